#include "cli/report/stored_value.hpp"

#include "formats/schema/kinds.hpp"
#include "runtime-loader/reading/stored_values.hpp"

namespace worldbake::cli {
namespace {

StoredValue stored_at(const detail::SchemaView& schema, const detail::TypeRecord& type,
                      const std::byte* bytes) {
  StoredValue stored{Value(schema, type, bytes), &type, bytes};
  if (type.kind == Kind::optional && stored.value) {
    stored.type = schema.element_of(type);
    if (!detail::is_optional_in_place(stored.type->kind)) {
      stored.bytes = reinterpret_cast<const detail::Offset*>(bytes)->target<std::byte>();
    }
  }
  return stored;
}

}  // namespace

const void* StoredValue::contents() const {
  if (value.kind() == Kind::string) {
    return detail::text_at(bytes).data();
  }
  const bool has_items = value.kind() == Kind::list || value.kind() == Kind::map;
  return has_items ? detail::list_at(bytes).data() : bytes;
}

StoredValue StoredValue::at(const detail::SchemaView& schema, std::size_t index) const {
  if (value.kind() == Kind::list || value.kind() == Kind::map) {
    const detail::TypeRecord& element = *schema.element_of(*type);
    const std::byte* item = detail::list_at(bytes).data() + index * element.size;
    if (value.kind() == Kind::list) {
      return stored_at(schema, element, item);
    }
    // A map's entry is a struct of its key and its value.
    const detail::FieldRecord& held = element.members.of(schema.fields)[1];
    return stored_at(schema, schema.types[held.type], item + held.offset);
  }
  const detail::TypeRecord* owner = type;
  for (; index >= owner->members.count; owner = schema.element_of(*owner)) {
    index -= owner->members.count;
  }
  const detail::FieldRecord& record = owner->members.of(schema.fields)[index];
  StoredValue member = stored_at(schema, schema.types[record.type], bytes + record.offset);
  member.field = &record;
  return member;
}

StoredValue stored_fields(const Object& object) {
  const auto& [schema, page, group, index] = object.place();
  return stored_at(*schema, schema->types[group->type_index],
                   page->bytes() + group->offset_of(detail::Column::fields) +
                       std::size_t{index} * group->stride);
}

std::span<const detail::ComponentRecord> component_list(const Object& object) {
  const detail::ObjectPlace& place = object.place();
  const std::uint32_t column = place.group->offset_of(detail::Column::components);
  if (column == 0) {
    return {};
  }
  return place.page->at<List<detail::ComponentRecord>>(column)[place.index].view();
}

StoredValue stored_component(const Object& object, const detail::ComponentRecord& component) {
  const detail::ObjectPlace& place = object.place();
  const detail::RunRecord& run = place.page->runs()[component.run];
  return stored_at(*place.schema, place.schema->types[run.type_index],
                   place.page->bytes() + run.offset_of(component.index));
}

}  // namespace worldbake::cli
