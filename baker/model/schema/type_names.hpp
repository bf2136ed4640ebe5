#pragma once

#include <map>
#include <string>
#include <string_view>

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// Whether a name is built in, so that a schema may not declare it.
bool is_reserved_type_name(std::string_view name);

/// The kind of resource with that name. If there is none, this reports it and gives nothing.
std::optional<ResourceKind> read_resource_kind(const Mention& name, Diagnostics& diagnostics);

/// Adds a type to a schema.
Type& add_type(Schema& schema, Kind kind, std::string name);

/// Turns field types as they are written, such as `list<ref<Door>>`, into types of a schema. Each
/// built-in or compound type is added once, when it is first needed.
class TypeNames {
 public:
  TypeNames(Schema& schema, Diagnostics& diagnostics)
      : schema_(schema), diagnostics_(diagnostics) {}

  /// Returns null if the type is wrong, which is reported.
  const Type* read(const Mention& written) { return read(written, 0); }

 private:
  const Type* read(const Mention& written, std::size_t depth);
  const Type* read_simple(const Mention& written);
  const Type* read_compound(Kind kind, std::string_view head, const Mention& argument,
                            std::size_t depth);
  const Type* entry_of(const Type& value);
  Type& intern(Kind kind, std::string name, const Type* element = nullptr);

  Schema& schema_;
  Diagnostics& diagnostics_;
  std::map<std::string, Type*> made_;
};

}  // namespace worldbake::baker
