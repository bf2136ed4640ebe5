#include "baker/model/schema/type_layout.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "baker/base/support/graph_order.hpp"
#include "baker/base/support/limits.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::baker {
namespace {

bool is_record(const Type& type) {
  return type.kind == Kind::structure || type.kind == Kind::object;
}

std::vector<std::size_t> held_in_place(const Type& type) {
  std::vector<std::size_t> held;
  if (type.kind == Kind::object && type.element != nullptr) {
    held.push_back(type.element->number);
  }
  for (const Field* field : type.fields) {
    if (field->type != nullptr && field->type->kind == Kind::structure) {
      held.push_back(field->type->number);
    }
  }
  return held;
}

void cut_cycle(Schema& schema, std::span<const std::size_t> cycle, Diagnostics& diagnostics) {
  const Type& first = schema.types[cycle.front()];
  Type& last = schema.types[cycle.back()];
  const std::string chain = describe_cycle(cycle.size(), [&](std::size_t at) -> std::string_view {
    return schema.types[cycle[at]].name;
  });
  if (last.kind == Kind::object) {
    diagnostics.error(last.body->find("extends")->location(),
                      "types may not extend each other: " + chain);
    last.element = nullptr;
    last.is_broken = true;
    return;
  }
  for (Field* field : last.fields) {
    if (field->type == &first) {
      diagnostics.error(field->place,
                        fmt::format("the struct {} contains itself: {}; put it in a list, map or "
                                    "optional",
                                    first.name, chain));
      field->type = nullptr;
    }
  }
}

detail::Shape shape_of(const Type& type) {
  if (type.kind == Kind::flags) {
    return detail::shape_of_flags(type.constants.size());
  }
  const bool stands_in_place =
      type.kind == Kind::optional && detail::is_optional_in_place(type.element->kind);
  return detail::shape_of(stands_in_place ? type.element->kind : type.kind);
}

std::vector<Field*> fields_in_layout_order(const Type& type) {
  std::vector<Field*> fields(type.own_fields().begin(), type.own_fields().end());
  std::erase_if(fields, [](const Field* field) { return field->type == nullptr; });
  if (type.body) {  // A map's entry keeps its key first.
    std::ranges::stable_sort(fields, std::greater(),
                             [](const Field* field) { return field->type->alignment; });
  }
  return fields;
}

void lay_out_record(Type& type, Diagnostics& diagnostics) {
  const Type* base = type.element;
  std::uint64_t size = base != nullptr ? base->size : 0;
  type.alignment = base != nullptr ? base->alignment : 1;
  type.depth = 1;
  for (Field* field : fields_in_layout_order(type)) {
    const Type& held = *field->type;
    const std::uint64_t offset = detail::align_up(size, held.alignment);
    const bool is_too_large = offset + held.size > limits::struct_bytes;
    if (type.body && (is_too_large || held.depth >= limits::nesting)) {
      diagnostics.error(
          field->place,
          is_too_large ? fmt::format("{} takes {} past the limit of {} for one struct",
                                     field->label, type.name, readable_size(limits::struct_bytes))
                       : fmt::format("{} nests structs past the limit of {}", field->label,
                                     limits::nesting));
      field->type = nullptr;
      continue;
    }
    field->offset = static_cast<std::uint32_t>(offset);
    size = offset + held.size;
    type.alignment = std::max(type.alignment, held.alignment);
    type.depth = std::max(type.depth, static_cast<std::uint8_t>(held.depth + 1));
  }
  // As in C++, an empty struct takes a byte, but an empty base takes none.
  const std::uint64_t least = type.kind == Kind::structure ? 1 : 0;
  type.size = static_cast<std::uint32_t>(std::max(detail::align_up(size, type.alignment), least));
}

/// `schema.records` must already be in order.
void rank_object_types(Schema& schema) {
  std::vector<Type*> objects;
  for (const Type* record : schema.records) {
    if (record->kind == Kind::object) {
      objects.push_back(&schema.types[record->number]);
    }
  }
  for (auto type = objects.rbegin(); type != objects.rend(); ++type) {
    ++(*type)->family_size;
    if (const Type* base = (*type)->element) {
      schema.types[base->number].family_size += (*type)->family_size;
    }
  }
  std::size_t next_root = 1;  // Rank zero is for the types that are not object types.
  std::vector<std::size_t> next_derived(schema.types.size());
  for (Type* type : objects) {
    std::size_t& next = type->element != nullptr ? next_derived[type->element->number] : next_root;
    type->rank = std::exchange(next, next + type->family_size);
    next_derived[type->number] = type->rank + 1;
  }
}

}  // namespace

void order_records(Schema& schema, Diagnostics& diagnostics) {
  const std::vector<std::size_t> order = dependency_order(
      schema.types.size(), [&](std::size_t number) { return held_in_place(schema.types[number]); },
      [&](std::span<const std::size_t> cycle) { cut_cycle(schema, cycle, diagnostics); });
  for (const std::size_t number : order) {
    if (is_record(schema.types[number])) {
      schema.records.push_back(&schema.types[number]);
    }
  }
  rank_object_types(schema);
}

void lay_out(Schema& schema, Diagnostics& diagnostics) {
  for (Type& type : schema.types) {
    if (!is_record(type)) {
      const detail::Shape shape = shape_of(type);
      type.size = shape.size;
      type.alignment = shape.alignment;
    }
  }
  for (const Type* record : schema.records) {
    lay_out_record(schema.types[record->number], diagnostics);
  }
}

std::vector<const Field*> own_fields_by_offset(const Type& type) {
  const std::vector<Field*> fields = fields_in_layout_order(type);
  return {fields.begin(), fields.end()};
}

}  // namespace worldbake::baker
