#include "baker/model/objects/traits.hpp"

#include <algorithm>
#include <set>

namespace worldbake::baker {

std::vector<Traits> TraitsMerger::read_types() {
  values_.read_defaults(schema_);
  std::vector<Traits> all(schema_.types.size());
  for (const Type* type : schema_.records) {
    if (type->kind == Kind::object) {
      Traits traits = type->element != nullptr ? all[type->element->number] : Traits();
      traits.fields = with_own_defaults(traits.fields, *type);
      const Node body = *type->body;
      const TraitNodes nodes{body.find("defaults"), body.find("components"), body.find("tags"),
                             body.find("radius"), std::nullopt};
      all[type->number] = merge(traits, nodes, type);
    }
  }
  return all;
}

Value TraitsMerger::with_own_defaults(Value inherited, const Type& type) {
  std::vector<Value> items(inherited.items().begin(), inherited.items().end());
  for (const Field* field : type.own_fields()) {
    items.push_back(values_.default_of(*field));
  }
  return Value::of_items(arena_.copy_all(items));
}

Traits TraitsMerger::merge(Traits traits, const TraitNodes& nodes, const Type* type) {
  if (nodes.fields && reader_.is_mapping(*nodes.fields, "fields") && type != nullptr) {
    traits.fields = values_.merge_fields(*nodes.fields, *type, traits.fields);
  }
  if (nodes.components && reader_.is_mapping(*nodes.components, "components")) {
    traits.components = merge_components(traits.components, *nodes.components);
  }
  if (nodes.tags) {
    traits.tags = merge_tags(traits.tags, *nodes.tags);
  }
  if (nodes.radius) {
    traits.radius = static_cast<float>(reader_.distance(*nodes.radius, "radius").value_or(0));
  }
  if (nodes.dormant) {
    traits.is_dormant = reader_.boolean(*nodes.dormant, "dormant").value_or(false);
  }
  return traits;
}

std::span<const Component> TraitsMerger::merge_components(std::span<const Component> inherited,
                                                          Node node) {
  std::vector<Component> components(node.replaces() ? inherited.end() : inherited.begin(),
                                    inherited.end());
  const auto name_of = [](const Component& each) -> std::string_view { return each.type->name; };
  std::vector<const Type*> seen;
  for (const auto [key, written] : node.entries()) {
    const Type* type =
        schema_.find({key.text(), key.location()}, Kind::structure, reader_.diagnostics());
    if (type == nullptr || !reader_.is_mapping(written, Subject(type->name))) {
      continue;
    }
    if (std::ranges::find(seen, type) != seen.end()) {
      reader_.complain(key, Subject(type->name), "is set twice, under two of its names");
    }
    seen.push_back(type);
    auto place = std::ranges::lower_bound(components, std::string_view(type->name), {}, name_of);
    if (place == components.end() || place->type != type) {
      place = components.insert(place, {type, {}});
    }
    if (written.is_null()) {
      components.erase(place);
    } else {
      place->value = values_.merge_fields(written, *type, place->value);
    }
  }
  return arena_.copy_all(components);
}

std::span<const std::string_view> TraitsMerger::merge_tags(
    std::span<const std::string_view> inherited, Node node) {
  std::set<std::string_view> tags(node.replaces() ? inherited.end() : inherited.begin(),
                                  inherited.end());
  // Removals come first, so that the order within the list does not matter.
  const std::vector<Mention> changes = reader_.names(node, "each tag");
  for (const Mention& change : changes) {
    if (change.name == "-") {
      reader_.diagnostics().error(change.place, "'-' needs the name of the tag to remove after it");
    } else if (change.name.starts_with('-')) {
      tags.erase(change.name.substr(1));
    }
  }
  for (const Mention& change : changes) {
    if (!change.name.starts_with('-')) {
      tags.insert(change.name);
    }
  }
  return arena_.copy_all(tags);
}

}  // namespace worldbake::baker
