#include "baker/output/saves/rule_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "baker/model/schema/type_layout.hpp"
#include "formats/saves/datum.hpp"
#include "formats/saves/part_layout.hpp"
#include "formats/saves/scene_plan.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

using detail::ByteWriter;
using detail::Datum;
using detail::RuleRecord;

/// The structs that lie in saved values, by `Type::number`.
std::vector<bool> find_saved_structs(const Schema& schema) {
  std::vector<bool> found(schema.types.size());
  std::vector<const Field*> pending;
  for (const Field& field : schema.fields) {
    if (field.is_saved) {
      pending.push_back(&field);
    }
  }
  while (!pending.empty()) {
    const Type& held = pending.back()->type->innermost();
    pending.pop_back();
    if (held.kind == Kind::structure && !found[held.number]) {
      found[held.number] = true;
      pending.insert(pending.end(), held.fields.begin(), held.fields.end());
    }
  }
  return found;
}

void set_bounds(const Field& field, RuleRecord& rule) {
  const Type& type = field.type->innermost();
  if (detail::is_integer(type.kind)) {
    const auto [least, most] = range_of(type, field);
    rule.min = least.bits();
    rule.max = most.bits();
  } else {
    constexpr double endless = std::numeric_limits<double>::infinity();
    rule.min = std::bit_cast<std::uint64_t>(field.min ? field.min->real : -endless);
    rule.max = std::bit_cast<std::uint64_t>(field.max ? field.max->real : endless);
  }
}

void write_datum(Value value, const Type& declared, ByteWriter& writer);

void write_record(Value value, const Type& type, ByteWriter& writer) {
  const auto count = std::ranges::count(value.items(), false, &Value::is_missing);
  Datum{Datum::Form::record, static_cast<std::uint64_t>(count)}.write(writer);
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    if (!value.items()[index].is_missing()) {
      writer.plain(detail::hash(type.fields[index]->name));
      write_datum(value.items()[index], *type.fields[index]->type, writer);
    }
  }
}

void write_flags(std::uint64_t bits, const Type& type, ByteWriter& writer) {
  Datum{Datum::Form::flags, static_cast<std::uint64_t>(std::popcount(bits))}.write(writer);
  for (; bits != 0; bits &= bits - 1) {
    const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
    writer.plain(detail::hash(type.constants[bit].name.name));
  }
}

void write_datum(Value value, const Type& declared, ByteWriter& writer) {
  const Type& type = declared.required();
  // What a ref's default names depends on the object that holds it, so it is stored as no target.
  if (!value.is_set() || (type.kind == Kind::ref && &type != &declared)) {
    return Datum().write(writer);
  }
  switch (type.category()) {
    case Category::text:
      return Datum::of_text(value.bytes()).write(writer);
    case Category::vector:
    case Category::quat:
      return Datum::of_floats(type.kind, detail::bytes_of(value.bytes())).write(writer);
    case Category::enumeration: {
      const auto constant = std::ranges::find(
          type.constants, static_cast<std::int32_t>(value.bits()), &Constant::value);
      return Datum{Datum::Form::constant, detail::hash(constant->name.name)}.write(writer);
    }
    case Category::flags:
      return write_flags(value.bits(), type, writer);
    case Category::record:
      return write_record(value, type, writer);
    case Category::list:
      Datum{Datum::Form::list, value.items().size()}.write(writer);
      for (const Value item : value.items()) {
        write_datum(item, type.item(), writer);
      }
      return;
    case Category::boolean:
    case Category::signed_integer:
    case Category::unsigned_integer:
    case Category::real:
    case Category::color:
    case Category::link:
      return Datum::of_bits(type.kind, type.kind == Kind::ref ? 0 : bits_of(value, type.kind))
          .write(writer);
    case Category::null:
    case Category::map:
    case Category::optional:
      return Datum().write(writer);
  }
}

detail::Range append_default(Value value, const Type& type, std::vector<std::byte>& defaults) {
  const std::size_t start = defaults.size();
  ByteWriter counter;
  write_datum(value, type, counter);
  defaults.resize(start + counter.size());
  ByteWriter writer({&defaults[start], counter.size()});
  write_datum(value, type, writer);
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(counter.size())};
}

struct RuledField {
  const Field* field;
  bool is_in_saved_value;
};

/// Finds the fields that need a rule, keyed by their indices in the manifest.
std::map<std::uint32_t, RuledField> find_ruled_fields(const Schema& schema,
                                                      const SchemaTables& tables) {
  const std::vector<bool> is_saved_struct = find_saved_structs(schema);
  std::vector<bool> has_saved(schema.types.size());
  std::map<std::uint32_t, RuledField> ruled;
  for (const Type* type : schema.records) {
    std::uint32_t index = tables.record_of(*type).members.first;
    for (const Field* field : own_fields_by_offset(*type)) {
      const bool leads_to_saved = field->is_saved || has_saved[field->type->number];
      if (leads_to_saved || is_saved_struct[type->number]) {
        ruled.emplace(index, RuledField{field, is_saved_struct[type->number]});
      }
      has_saved[type->number] = has_saved[type->number] || leads_to_saved;
      ++index;
    }
  }
  return ruled;
}

}  // namespace

RuleTable::RuleTable(const InheritedDefaults& inherited, const SchemaTables& tables,
                     Diagnostics& diagnostics)
    : block_sizes(inherited.schema.types.size()) {
  const std::map<std::uint32_t, RuledField> ruled = find_ruled_fields(inherited.schema, tables);
  for (const auto& [index, each] : ruled) {
    RuleRecord& rule = rules.emplace_back();
    rule.name_hash = detail::hash(each.field->name);
    rule.field = index;
    rule.max_length = static_cast<std::uint32_t>(each.field->max_length.value_or(0));
    rule.is_saved = each.field->is_saved ? 1 : 0;
    set_bounds(*each.field, rule);
  }

  const detail::SchemaView view{tables.types, tables.keys, tables.fields, tables.constants, {}};
  std::vector<detail::PartLayout::Measure> measures(rules.size());
  const detail::PartLayout layout(view, rules, measures);
  std::vector<detail::PartLayout::Extent> extents(block_sizes.size());
  for (const Type* type : inherited.schema.records) {
    auto& extent = extents[type->number];
    extent = layout.extended(type->element != nullptr ? extents[type->element->number] : extent,
                             tables.record_of(*type));
    const std::uint64_t size = type->body ? extent.part_size() : 0;
    if (size > detail::plan::largest_part) {
      diagnostics.error(type->place,
                        fmt::format("the saved fields of {} could take more than the limit of {}; "
                                    "lower a max_length",
                                    type->name, readable_size(detail::plan::largest_part)));
      return;
    }
    block_sizes[type->number] = size != 0 ? detail::plan::block_header_bytes + size : 0;
  }

  for (RuleRecord& rule : rules) {
    const auto [field, is_in_saved_value] = ruled.at(rule.field);
    const Value value = inherited.defaults.of_fields[field->number];
    if (is_in_saved_value && value.is_set()) {
      rule.default_value = append_default(value, *field->type, defaults);
    }
  }
}

}  // namespace worldbake::baker
