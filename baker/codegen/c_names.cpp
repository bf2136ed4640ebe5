#include "baker/codegen/c_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/codegen/cpp_text.hpp"

namespace worldbake::baker {
namespace {

/// An optional string or link stands in place, with zero for null.
bool has_own_struct(const Type& type) {
  const bool is_in_place =
      type.kind == Kind::optional &&
      (type.element->kind == Kind::string || type.element->category() == Category::link);
  return type.is_container() && !is_in_place;
}

std::string built_in_name_of(const Type& type) {
  const std::string_view cpp_name = detail::row_of(type.kind).cpp_name;
  if (type.category() == Category::link) {
    return "wb_id";
  }
  if (cpp_name.starts_with("worldbake::")) {
    return "wb_" + std::string(detail::row_of(type.kind).name);
  }
  return std::string(cpp_name.substr(cpp_name.rfind(':') + 1));
}

}  // namespace

CNames::CNames(const CppNames& cpp, std::string_view world, Diagnostics& diagnostics) : cpp_(cpp) {
  for (const std::span<const Type* const> types : {cpp.enums(), cpp.records()}) {
    for (const Type* type : types) {
      const std::string& name = types_[type] = cpp.cpp_namespace() + '_' + cpp.of(*type);
      add({type->name, type->place}, name, diagnostics);
      for (const Constant& constant : type->constants) {
        add(constant.name, of(*type, constant), diagnostics);
      }
      if (type->category() == Category::record) {
        add({type->name, type->place}, name + "_type", diagnostics);
        add({type->name, type->place}, name + "_of", diagnostics);
      }
    }
  }
  for (const Type* type : cpp.records()) {
    std::ranges::for_each(type->own_fields(), [&](Field* field) { name_container(*field->type); });
  }
  list_of_types_ =
      claim(cpp_identifier(fmt::format("{}_{}_types", cpp.cpp_namespace(), world)), {"", "_count"});
}

void CNames::add(const Mention& name, const std::string& identifier, Diagnostics& diagnostics) {
  if (const auto [other, is_new] = taken_.emplace(identifier, name); !is_new) {
    diagnostics.error(name.place,
                      fmt::format("{} and {} would both need the name {} in C; rename one of them",
                                  quote(other->second.name), quote(name.name), quote(identifier)),
                      {{other->second.place, "the other is here"}});
  }
}

std::string CNames::claim(std::string name, std::initializer_list<std::string_view> suffixes) {
  const auto is_taken = [&](std::string_view suffix) {
    return taken_.contains(name + std::string(suffix));
  };
  while (std::ranges::any_of(suffixes, is_taken)) {
    name += '_';
  }
  for (const std::string_view suffix : suffixes) {
    taken_.emplace(name + std::string(suffix), Mention());
  }
  return name;
}

void CNames::name_container(const Type& type) {
  if (!has_own_struct(type) || types_.contains(&type)) {
    return;
  }
  name_container(type.item());
  std::string name = cpp_identifier(cpp_.cpp_namespace() + '_' + type.name);
  name.erase(name.find_last_not_of('_') + 1);
  types_[&type] = claim(name, {"", "_items", "_get", "_entry"});
  if (type.kind == Kind::map) {
    types_[type.element] = types_[&type] + "_entry";
  }
  containers_.push_back(&type);
}

std::string CNames::of(const Type& type) const {
  const auto own = types_.find(&type);
  return own != types_.end() ? own->second : built_in_name_of(type.required());
}

std::string CNames::of(const Type& type, const Constant& constant) const {
  return of(type) + '_' + cpp_identifier(constant.name.name);
}

// In C++ a member may not have the name of a type that its struct uses.
std::string CNames::of(const Field& field) const {
  const std::string& own = cpp_.of(field);
  const std::string name = own.empty() ? std::string(field.name) : own;
  const bool is_type =
      taken_.contains(name) || name.starts_with("wb_") ||
      (name.ends_with("_t") && (name.starts_with("int") || name.starts_with("uint")));
  return is_type || name == "restrict" ? name + "_field" : name;
}

}  // namespace worldbake::baker
