#pragma once

#include <cstddef>
#include <span>

#include "worldbake/object.hpp"

namespace worldbake::cli {

/// A baked value, with where it lies. A page stores equal values once, and a Value alone cannot
/// tell that it is one that has been seen before. It lives as long as its chunk.
struct StoredValue {
  Value value;
  const detail::TypeRecord* type = nullptr;  ///< Never an optional.
  const std::byte* bytes = nullptr;
  const detail::FieldRecord* field = nullptr;  ///< Set if it is a field of a struct or an object.

  /// The same for all values that share their text, items or fields.
  const void* contents() const;

  /// A member of a struct, an object, a list or a map, in the order of `Value::at`.
  StoredValue at(const detail::SchemaView& schema, std::size_t index) const;
};

StoredValue stored_fields(const Object& object);

/// Objects that have equal components share the list.
std::span<const detail::ComponentRecord> component_list(const Object& object);

StoredValue stored_component(const Object& object, const detail::ComponentRecord& component);

}  // namespace worldbake::cli
