#include <algorithm>
#include <map>

#include "baker/model/schema/schema_tables.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/layout_hash.hpp"

namespace worldbake::baker {
namespace {

using detail::EarlierType;

/// Some declared types, each with one of its earlier names.
using Naming = std::map<const Type*, std::string_view>;

/// A type that is made from another, as `list<Loot>` is, has the other's name inside its own.
std::string name_under(const Naming& naming, const Type& type) {
  if (type.body) {
    const auto found = naming.find(&type);
    return found != naming.end() ? std::string(found->second) : type.name;
  }
  const bool is_entry = type.kind == Kind::structure;
  const Type* inner = is_entry                  ? type.fields.back()->type
                      : type.element != nullptr ? &type.item()
                                                : nullptr;
  if (inner == nullptr) {
    return type.name;
  }
  return std::string(type.name).replace(type.name.find('<') + 1, inner->name.size(),
                                        name_under(naming, *inner));
}

std::vector<Naming> list_namings(std::span<const Type* const> types) {
  std::vector<Naming> namings;
  Naming latest;
  for (const Type* type : types) {
    for (const Mention& earlier : type->earlier_names) {
      latest[type] = earlier.name;
      if (namings.size() + 1 < EarlierType::most_namings) {
        namings.push_back({{type, earlier.name}});
      }
    }
  }
  if (latest.size() > 1) {
    namings.push_back(latest);
  }
  return namings;
}

}  // namespace

std::vector<EarlierType> list_earlier_types(const Schema& schema, const SchemaTables& tables) {
  std::vector<const Type*> types(tables.types.size());
  for (const Type& type : schema.types) {
    types[tables.indices[type.number]] = &type;
  }
  const detail::SchemaView view{tables.types, tables.keys, tables.fields, tables.constants,
                                tables.text.text()};
  std::vector<std::byte> scratch(types.size() * detail::LayoutHasher::scratch_per_type);
  std::vector<EarlierType> result;
  std::uint32_t number = 0;
  for (const Naming& naming : list_namings(types)) {
    std::vector<EarlierType> all;
    for (std::uint32_t index = 0; index < types.size(); ++index) {
      all.push_back({detail::hash(name_under(naming, *types[index])), 0, number, index});
    }
    detail::LayoutHasher hasher(view, scratch, all);
    for (EarlierType& type : all) {
      type.layout_hash = hasher.layout_hash(type.type);
      if (type.layout_hash != tables.types[type.type].layout_hash) {
        result.push_back(type);
      }
    }
    ++number;
  }
  return result;
}

}  // namespace worldbake::baker
