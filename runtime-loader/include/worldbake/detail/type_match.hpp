#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/generated.hpp"
#include "worldbake/detail/schema_records.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

/// The types in a world that a generated struct can read: its own, and all that derive from it.
struct TypeMatch {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Code code = Code::ok;

  bool includes(std::uint32_t type) const { return type - first < count; }
};

/// A type that the data lacks matches nothing, which is not a failure. A type whose layout differs
/// in the data is a failure, which the world remembers, even if its hashes agree. A type that has
/// been renamed with `was` matches under its earlier name too.
TypeMatch match_type(const SchemaView* schema, const Expectation& expected);

/// The same by name alone, with no check of the layout.
TypeMatch match_named(const SchemaView* schema, std::string_view type);

/// `void` stands for any type.
template <class T>
TypeMatch match_type(const SchemaView* schema) {
  if constexpr (std::is_void_v<T>) {
    return {0, no_index, Code::ok};
  } else {
    return match_type(schema, Generated<T>::expected);
  }
}

template <class T>
Status status_about(Code code) {
  if constexpr (std::is_void_v<T>) {
    return Status(code);
  } else {
    return Status(code, Generated<T>::expected.name);
  }
}

}  // namespace worldbake::detail
