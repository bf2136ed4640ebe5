#include "worldbake/object.hpp"

#include <algorithm>

namespace worldbake {

bool Object::has_tag(Id tag) const {
  const std::span<const Id> all = tags();
  return std::ranges::find(all, tag) != all.end();
}

std::string_view Object::type_name() const {
  return fields().type_name();
}

bool Object::is(std::string_view type_name) const {
  return detail::match_named(place_.schema, type_name).includes(place_.group->type_index);
}

Value Object::fields() const {
  if (!*this) {
    return {};
  }
  return {*place_.schema, place_.schema->types[place_.group->type_index], place_.fields()};
}

Value Object::component(std::string_view name) const {
  const detail::TypeMatch match = detail::match_named(place_.schema, name);
  const std::byte* found = detail::find_component(place_, match);
  return found != nullptr ? Value(*place_.schema, place_.schema->types[match.first], found)
                          : Value();
}

Value Object::component_at(std::size_t index) const {
  if (index >= component_count()) {
    return {};
  }
  const detail::ComponentRecord& component = component_records()[index];
  const detail::RunRecord& run = place_.page->runs()[component.run];
  return {*place_.schema, place_.schema->types[run.type_index],
          place_.page->bytes() + run.offset_of(component.index)};
}

const std::byte* detail::find_component(const ObjectPlace& place, TypeMatch match) {
  for (const ComponentRecord& component : Object(place).component_records()) {
    const RunRecord& run = place.page->runs()[component.run];
    if (match.includes(run.type_index)) {
      return place.page->bytes() + run.offset_of(component.index);
    }
  }
  return nullptr;
}

}  // namespace worldbake
