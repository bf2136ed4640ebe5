#include "baker/model/objects/family_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/prefabs/prefab_table.hpp"
#include "baker/model/values/gaps.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

void take_placement(const Lineage& lineage, Object& object) {
  Transform& transform = object.transform;
  if (lineage.position != nullptr) {
    transform.position = *lineage.position->position;
  }
  if (lineage.rotation != nullptr) {
    transform.rotation = *lineage.rotation->rotation;
  }
  if (lineage.scale != nullptr) {
    transform.scale = *lineage.scale->scale;
  }
  object.layer_key = lineage.layer != nullptr ? &*lineage.layer->layer : nullptr;
  object.ground_key = lineage.ground != nullptr ? &*lineage.ground->ground : nullptr;
  object.has_own_layer = lineage.has_own_layer;
  object.is_split = lineage.is_split;
  object.parent_key = lineage.written->parent ? &*lineage.written->parent : nullptr;
}

void add_tags(const Traits& traits, TagSet& tags) {
  for (const std::string_view tag : traits.tags) {
    if (!tags.contains(tag)) {
      tags.emplace(tag);
    }
  }
}

}  // namespace

FamilyBuilder::FamilyBuilder(InheritedDefaults& inherited, Arena& arena, Arena& lasting)
    : inherited_(inherited),
      diagnostics_(inherited.context.diagnostics),
      arena_(arena),
      lasting_(lasting),
      merger_(inherited.schema, inherited.context, inherited.defaults, arena),
      shared_merger_(inherited.schema, inherited.context, inherited.defaults, lasting),
      lineages_(arena, diagnostics_),
      sizes_(lineages_) {}

void FamilyBuilder::build(const WrittenObject& written, std::string_view level,
                          std::vector<Object*>& objects) {
  Family family{written, &objects};
  add_root(family, written.id ? join(level, ':', written.id->name) : "");
}

void FamilyBuilder::build(const Prefab& prefab, std::vector<Object*>& objects) {
  const std::size_t root = objects.size();
  Family family{prefab.written, &objects};
  add_root(family, join("", ':', prefab.name.name));
  const std::span<Mention> earlier = arena_.copy_all(prefab.earlier_names);
  for (Mention& each : earlier) {
    each.name = join("", ':', each.name);
  }
  objects[root]->earlier_names = earlier;
  for (Object* object : std::span(objects).subspan(root)) {
    object->is_split = false;  // What is spawned is one family, wherever its members stand.
  }
}

bool FamilyBuilder::check(const Prefab& prefab, TypedTraits& members) {
  Family family{prefab.written, nullptr, &members};
  add_root(family, "");
  return !family.is_past_limit;
}

const Omission* FamilyBuilder::omission_of(const Prefab& prefab) {
  const Traits* inherited = nullptr;
  return inherited_.profiles.omission_for(
      merge_traits(lineages_.of_root(prefab.written), prefab.type, merger_, inherited).tags);
}

void FamilyBuilder::add_root(Family& family, std::string_view name) {
  const Lineage& lineage = lineages_.of_root(family.root);
  const FamilySize size = sizes_.measure(lineage);
  check_limits(size, family.root.place, diagnostics_);
  family.is_past_limit = !size.is_within_limits();
  add(family, lineage, name, nullptr);
}

void FamilyBuilder::add(Family& family, const Lineage& lineage, std::string_view name,
                        Object* parent) {
  const Type* type = nullptr;
  const bool is_valid = find_type(lineage, type, diagnostics_) && !lineage.is_broken;
  const Traits* inherited = nullptr;
  const Traits traits =
      merge_traits(lineage, type, family.checked != nullptr ? shared_merger_ : merger_, inherited);
  if (inherited_.profiles.names_tags) {
    add_tags(traits, tags_);
  }

  Object* object = nullptr;
  if (family.objects != nullptr) {
    const WrittenObject& last = *lineage.written;
    object = family.objects->emplace_back(arena_.make<Object>(1).data());
    object->name = name;
    object->dropped_id = last.id && name.empty() ? last.id->name : "";
    object->place = last.id ? last.id->place : last.place;
    object->type = is_valid ? type : nullptr;
    object->traits = traits;
    object->inherited = inherited;
    object->parent = parent;
    object->is_childless = lineage.with_children == nullptr;
    object->omission = inherited_.profiles.omission_for(traits.tags);
    take_placement(lineage, *object);
    name_earlier_ids(lineage, *object);
    // The type that a child lacks may be in the part of its parent that could not be read.
    if (is_valid && (type != nullptr || parent == nullptr || parent->type != nullptr)) {
      check_complete(family, last, *object);
    }
  } else {
    family.checked->emplace(lineage.is_lasting ? inherited : lasting_.keep(traits), type);
  }
  if (family.is_past_limit) {
    return;
  }
  for (const Lineage* child : lineages_.children_of(lineage)) {
    const std::optional<Mention>& id = child->written->id;
    add(family, *child, id && !name.empty() ? join(name, '/', id->name) : "", object);
  }
}

/// Also sets `inherited` to the traits that come from types and prefabs, which last as long as the
/// bake.
Traits FamilyBuilder::merge_traits(const Lineage& lineage, const Type* type, TraitsMerger& merger,
                                   const Traits*& inherited) {
  if (lineage.is_lasting) {
    inherited = &lasting_traits(lineage, type);
    return *inherited;
  }
  return merger.merge(merge_traits(*lineage.earlier, type, merger, inherited),
                      lineage.written->traits, type);
}

const Traits& FamilyBuilder::lasting_traits(const Lineage& lineage, const Type* type) {
  static const Traits none{};
  const Traits* traits = type != nullptr ? &inherited_.type_traits[type->number] : &none;
  std::vector<const Lineage*> unread;
  for (const Lineage* link = &lineage; link->written != nullptr; link = link->earlier) {
    if (const auto found = merged_.find({link, type}); found != merged_.end()) {
      traits = found->second;
      break;
    }
    unread.push_back(link);
  }
  for (auto link = unread.rbegin(); link != unread.rend(); ++link) {
    traits = lasting_.keep(shared_merger_.merge(*traits, (*link)->written->traits, type));
    merged_.emplace(std::pair(*link, type), traits);
  }
  return *traits;
}

// A child's earlier id with no `/` is an id that it had under the same parent.
void FamilyBuilder::name_earlier_ids(const Lineage& lineage, Object& object) {
  std::vector<Mention> names;
  for (const Lineage* link = object.name.empty() ? nullptr : lineage.with_earlier_names;
       link != nullptr; link = link->earlier->with_earlier_names) {
    names.insert(names.begin(), link->written->earlier_names.begin(),
                 link->written->earlier_names.end());
  }
  for (auto& [name, place] : names) {
    if (name.find_first_of(":/") == std::string_view::npos && object.parent != nullptr) {
      name = join(object.parent->name, '/', name);
    } else if (name.find(':') == std::string_view::npos) {
      name = join(level_in(object.name), ':', name);
    }
  }
  if (!names.empty()) {
    object.earlier_names = arena_.copy_all(names);
  }
}

void FamilyBuilder::check_complete(const Family& family, const WrittenObject& own,
                                   Object& object) const {
  std::vector<Note> notes;
  if (own.is_shared && &own == &family.root) {
    notes.push_back(
        {own.place, "a prefab has to be complete if it is spawnable or a field names it"});
  }
  const Type* type = object.type;
  if (type == nullptr) {
    diagnostics_.error(own.place,
                       own.prefabs.empty() ? "this needs a 'type' or a 'prefab'"
                                           : "this needs a 'type', since its prefabs give it none",
                       notes);
    return;
  }
  if (type->is_abstract) {
    diagnostics_.error(own.type == type ? own.type_place : own.place,
                       fmt::format("{} is abstract, so use a type derived from it", type->name),
                       {{type->place, "declared here"}});
    return;
  }
  if (detail::landscape_type::is_object_type(type->name)) {
    diagnostics_.error(own.type == type ? own.type_place : own.place,
                       fmt::format("only the baker makes objects of the type {}", type->name));
    return;
  }
  report_gaps(object.traits.fields, *type, own.place, diagnostics_, notes);
  for (const Component& component : object.traits.components) {
    report_gaps(component.value, *component.type, own.place, diagnostics_, notes);
  }
}

std::string_view FamilyBuilder::join(std::string_view head, char separator, std::string_view tail) {
  const std::span<char> text = arena_.make<char>(head.size() + 1 + tail.size());
  head.copy(text.data(), head.size());
  text[head.size()] = separator;
  tail.copy(text.data() + head.size() + 1, tail.size());
  return {text.data(), text.size()};
}

}  // namespace worldbake::baker
