#include "baker/model/schema/schema_tables.hpp"

#include <algorithm>
#include <map>

#include "baker/model/schema/type_layout.hpp"
#include "formats/schema/layout_hash.hpp"

namespace worldbake::baker {
namespace {

/// Object types come first, each directly before the types that derive from it. Apart from that,
/// types are in order of name.
std::vector<const Type*> in_table_order(const Schema& schema) {
  std::vector<const Type*> by_name;
  for (const Type& type : schema.types) {
    by_name.push_back(&type);
  }
  std::ranges::sort(by_name, {}, &Type::name);
  std::map<const Type*, std::vector<const Type*>> derived;
  for (const Type* type : by_name) {
    if (type->kind == Kind::object) {
      derived[type->element].push_back(type);
    }
  }
  std::vector<const Type*> order;
  std::vector<const Type*> pending(derived[nullptr].rbegin(), derived[nullptr].rend());
  while (!pending.empty()) {
    const std::vector<const Type*>& next = derived[order.emplace_back(pending.back())];
    pending.pop_back();
    pending.insert(pending.end(), next.rbegin(), next.rend());
  }
  std::ranges::copy_if(by_name, std::back_inserter(order),
                       [](const Type* type) { return type->kind != Kind::object; });
  return order;
}

detail::Range add_members(const Type& type, SchemaTables& tables) {
  const std::size_t first = type.constants.empty() ? tables.fields.size() : tables.constants.size();
  for (const Constant& constant : type.constants) {
    tables.constants.push_back({tables.text.add(constant.name.name), constant.value});
  }
  for (const Field* field : own_fields_by_offset(type)) {
    if (field->is_hard) {
      tables.hard_fields.push_back(static_cast<std::uint32_t>(tables.fields.size()));
    }
    tables.fields.push_back(
        {tables.text.add(field->name), tables.indices[field->type->number], field->offset});
  }
  const std::size_t count = type.constants.size() + type.own_fields().size();
  return {count != 0 ? static_cast<std::uint32_t>(first) : 0, static_cast<std::uint32_t>(count)};
}

detail::TypeRecord describe(const Type& type, SchemaTables& tables) {
  detail::TypeRecord record;
  record.name_hash = type.name_hash;
  record.name = tables.text.add(type.name);
  record.members = add_members(type, tables);
  record.size = type.size;
  record.element =
      type.element != nullptr ? tables.indices[type.element->number] : detail::no_index;
  record.kind = type.kind;
  record.alignment = type.alignment;
  record.depth = type.depth;
  record.resource_kind = type.resource_kind;
  return record;
}

void count_families(std::vector<detail::TypeRecord>& types) {
  for (auto type = types.rbegin(); type != types.rend(); ++type) {
    if (type->kind == Kind::object) {
      ++type->family_size;
      if (type->element != detail::no_index) {
        types[type->element].family_size += type->family_size;
      }
    }
  }
}

void hash_layouts(SchemaTables& tables) {
  const detail::SchemaView view{tables.types, tables.keys, tables.fields, tables.constants,
                                tables.text.text()};
  std::vector<std::byte> scratch(tables.types.size() * detail::LayoutHasher::scratch_per_type);
  detail::LayoutHasher hasher(view, scratch);
  for (std::uint32_t index = 0; index < tables.types.size(); ++index) {
    tables.types[index].layout_hash = hasher.layout_hash(index);
  }
}

}  // namespace

SchemaTables::SchemaTables(const Schema& schema) : indices(schema.types.size()) {
  const std::vector<const Type*> order = in_table_order(schema);
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    indices[order[index]->number] = index;
    keys.push_back({order[index]->name_hash, index, 0});
  }
  std::ranges::sort(keys, {}, &detail::TypeKey::name_hash);
  for (const Type* type : order) {
    types.push_back(describe(*type, *this));
  }
  count_families(types);
  hash_layouts(*this);
}

}  // namespace worldbake::baker
