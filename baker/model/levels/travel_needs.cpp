#include "baker/model/levels/travel_needs.hpp"

#include <algorithm>

#include "baker/base/support/limits.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

bool descends_from_named(const Object& object) {
  const Object* root = &object;
  while (!root->id && root->parent != nullptr) {
    root = root->parent;
  }
  return static_cast<bool>(root->id);
}

}  // namespace

void TravelMeasurer::Luggage::add_array(std::uint64_t size) {
  bytes += detail::align_up(size, detail::array_alignment);
}

void TravelMeasurer::Luggage::add(const Luggage& other) {
  objects += other.objects;
  bytes = std::min(bytes + other.bytes, limits::object_bytes);
  resources.insert(resources.end(), other.resources.begin(), other.resources.end());
}

void TravelMeasurer::Luggage::tidy() {
  std::ranges::sort(resources);
  resources.erase(std::unique(resources.begin(), resources.end()), resources.end());
}

TravelMeasurer::Luggage TravelMeasurer::weigh(const Object& object) {
  Luggage luggage{1, plan::copied_object_bytes + sizeof(Id) * object.traits.tags.size()};
  const auto add_record = [&](Value value, const Type& type) {
    luggage.add_array(type.size);
    add_items(value, type, luggage);
  };
  add_record(object.traits.fields, *object.type);
  for (const Component& component : object.traits.components) {
    luggage.bytes += plan::copied_component_bytes;
    add_record(component.value, *component.type);
  }
  return luggage;
}

void TravelMeasurer::add_items(Value value, const Type& type, Luggage& luggage) {
  const std::span<const Value> items = value.items();
  for (std::size_t index = 0; index < items.size(); ++index) {
    add_value(items[index], type.is_container() ? *type.element : *type.fields[index]->type,
              luggage);
  }
}

void TravelMeasurer::add_value(Value value, const Type& type, Luggage& luggage) {
  if (value.form() == Value::Form::resource) {
    luggage.resources.push_back(
        detail::request_key(value.resource().id.value, value.resource().kind));
  } else if (!value.is_set()) {
    return;
  } else if (type.storage() == ValueStorage::text) {
    luggage.add_array(sizeof(std::uint32_t) + value.bytes().size() + 1);
  } else if (type.storage() == ValueStorage::optional) {
    luggage.add_array(detail::is_optional_in_place(type.element->kind) ? 0 : type.element->size);
    add_value(value, *type.element, luggage);
  } else if (value.form() == Value::Form::items) {
    luggage.add_array(type.is_container() ? value.items().size() * type.element->size : 0);
    value.depth() > 1 ? add_nested(value, type, luggage) : add_items(value, type, luggage);
  }
}

/// Defaults can hold one value many times over, so a nested one is weighed only once.
void TravelMeasurer::add_nested(Value value, const Type& type, Luggage& luggage) {
  if (!nested_.contains(value.address())) {
    Luggage own;
    add_items(value, type, own);
    own.tidy();
    nested_.emplace(value.address(), std::move(own));
  }
  luggage.add(nested_.at(value.address()));
}

std::uint64_t TravelMeasurer::count_family(const Luggage& family) {
  const std::uint64_t bytes = family.bytes + plan::copied_family_bytes +
                              family.resources.size() * plan::copied_resource_bytes;
  needs_.largest_bytes = std::max(needs_.largest_bytes, bytes);
  return bytes;
}

void TravelMeasurer::add(std::span<Object* const> objects, const Arena& passing) {
  tsl::robin_pg_map<const Object*, Luggage> descendants;
  for (auto each = objects.rbegin(); each != objects.rend(); ++each) {
    const Object& object = **each;
    if (!descends_from_named(object)) {
      continue;
    }
    Luggage luggage = weigh(object);
    all_.insert(luggage.resources.begin(), luggage.resources.end());
    needs_.total_bytes += count_family(luggage);
    ++needs_.object_count;
    if (const auto found = descendants.find(&object); found != descendants.end()) {
      luggage.add(found->second);
      descendants.erase(found);
    }
    luggage.tidy();
    if (luggage.objects > TravelNeeds::largest_family) {
      luggage = {luggage.objects};
    } else if (object.id && count_family(luggage) != 0 && !luggage.resources.empty()) {
      by_family_.insert(luggage.resources);
    }
    if (object.parent != nullptr) {
      descendants[object.parent].add(luggage);
    }
  }
  forget_addresses_in(passing, nested_);
}

TravelNeeds TravelMeasurer::finish() {
  needs_.resources.assign(all_.begin(), all_.end());
  needs_.resources_by_family.assign(by_family_.begin(), by_family_.end());
  return std::move(needs_);
}

}  // namespace worldbake::baker
