#include "baker/codegen/cpp_names.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "baker/codegen/cpp_text.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {

/// The identifiers of one namespace, struct or enum.
class CppNames::Scope {
 public:
  Scope(std::set<std::string>& possible_macros, Diagnostics& diagnostics)
      : possible_macros_(possible_macros), diagnostics_(diagnostics) {}

  void add(const Mention& name, const std::string& identifier) {
    if (const auto [other, is_new] = taken_.emplace(identifier, name); !is_new) {
      diagnostics_.error(
          name.place,
          fmt::format("{} and {} would both be {} in C++; rename one of them",
                      quote(other->second.name), quote(name.name), quote(identifier)),
          {{other->second.place, "the other is here"}});
    }
    if (may_be_macro(identifier)) {
      possible_macros_.insert(identifier);
    }
  }

 private:
  std::map<std::string, Mention> taken_;
  std::set<std::string>& possible_macros_;
  Diagnostics& diagnostics_;
};

CppNames::CppNames(const Schema& schema, std::string_view cpp_namespace, Diagnostics& diagnostics)
    : namespace_(cpp_namespace), types_(schema.types.size()), fields_(schema.fields.size()) {
  for (const Type& type : schema.types) {
    if (type.kind == Kind::enumeration || type.kind == Kind::flags) {
      enums_.push_back(&type);
    }
  }
  std::ranges::copy_if(schema.records, std::back_inserter(records_),
                       [](const Type* type) { return !type->name.starts_with("wb.entry<"); });
  name_types(diagnostics);
  name_fields(diagnostics);
  for (const Type* type : enums_) {
    Scope scope(possible_macros_, diagnostics);
    for (const Constant& constant : type->constants) {
      scope.add(constant.name, cpp_identifier(constant.name.name));
    }
  }
}

void CppNames::name_types(Diagnostics& diagnostics) {
  const std::string outermost = namespace_.substr(0, namespace_.find("::"));
  bool hides_namespace = (namespace_ + "::").find("::" + outermost + "::") != std::string::npos;
  Scope scope(possible_macros_, diagnostics);
  for (const std::span<const Type* const> types : {enums(), records()}) {
    for (const Type* type : types) {
      const std::string& name = types_[type->number] = cpp_identifier(type->name);
      scope.add({type->name, type->place}, name);
      hides_namespace |= name == "std" || name == "worldbake" || name == outermost;
    }
  }
  root_ = hides_namespace ? "::" : "";
}

// In a struct, its own name means the struct, and so would hide a field that it has or inherits.
void CppNames::name_fields(Diagnostics& diagnostics) {
  std::map<std::string_view, const Type*> records_by_name;
  for (const Type* type : records_) {
    records_by_name.emplace(of(*type), type);
  }
  for (const Type* type : records_) {
    const auto is_hidden = [&](std::string_view name) {
      const auto found = records_by_name.find(name);
      return found != records_by_name.end() && found->second->is_a(*type);
    };
    for (const Field* field : type->own_fields()) {
      std::string& name = fields_[field->number] = cpp_identifier(field->name);
      while (is_hidden(name)) {
        name += '_';
      }
    }
    Scope scope(possible_macros_, diagnostics);
    for (const Field* field : type->fields) {
      scope.add({field->name, field->place}, of(*field));
    }
  }
}

std::string CppNames::field_type(const Type& type) const {
  const std::string_view plain = detail::row_of(type.kind).cpp_name;
  std::string name = plain.find(':') != std::string_view::npos ? global(plain) : std::string(plain);
  switch (type.category()) {
    case Category::enumeration:
    case Category::record:
      return qualified(type);
    case Category::flags:
      return fmt::format("{}<{}>", name, qualified(type));
    case Category::link:
      if (type.kind == Kind::resource) {
        return fmt::format("{}<{}::{}>", name, global("worldbake::ResourceKind"),
                           detail::name_of(type.resource_kind));
      }
      return fmt::format("{}<{}>", name, type.element != nullptr ? qualified(*type.element) : "");
    case Category::list:
    case Category::map:
    case Category::optional:
      return fmt::format("{}<{}>", name, field_type(type.item()));
    case Category::null:
    case Category::boolean:
    case Category::signed_integer:
    case Category::unsigned_integer:
    case Category::real:
    case Category::text:
    case Category::vector:
    case Category::quat:
    case Category::color:
      break;
  }
  return name;
}

}  // namespace worldbake::baker
