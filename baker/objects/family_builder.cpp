#include "baker/objects/family_builder.hpp"

#include <array>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "baker/objects/prefab_table.hpp"
#include "baker/values/gaps.hpp"

namespace worldbake::baker {

FamilyBuilder::FamilyBuilder(Blueprints& blueprints, Arena& arena, Arena& lasting)
    : blueprints_(blueprints),
      diagnostics_(blueprints.context.diagnostics),
      arena_(arena),
      lasting_(lasting),
      merger_(blueprints.schema, blueprints.context, blueprints.defaults, arena),
      shared_merger_(blueprints.schema, blueprints.context, blueprints.defaults, lasting),
      lineages_(blueprints.context.prefabs.size()),
      sizes_(lineages_) {}

void FamilyBuilder::build(const Spec& spec, std::string_view level, std::vector<Object*>& objects) {
  Family family{spec, &objects};
  add(family, std::array{&spec}, spec.id ? join(level, ':', spec.id->name) : "", nullptr);
}

void FamilyBuilder::build(const Prefab& prefab, std::vector<Object*>& objects) {
  Family family{prefab.spec, &objects};
  add(family, std::array{&prefab.spec}, join("", ':', prefab.name.name), nullptr);
}

bool FamilyBuilder::check(const Prefab& prefab) {
  Family family{prefab.spec, nullptr};
  add(family, std::array{&prefab.spec}, "", nullptr);
  return !family.is_past_limit;
}

void FamilyBuilder::add(Family& family, Own own, std::string_view name, Object* parent) {
  const Lineage lineage = lineages_.find(own);
  const Type* type = nullptr;
  const bool is_sound = find_type(lineage, type, diagnostics_) && !is_broken(lineage);
  const Traits* inherited = nullptr;
  const Traits traits = merge_traits(lineage, type, inherited);

  Object* object = nullptr;
  if (family.objects != nullptr) {
    const Spec& last = *own.back();
    object = family.objects->emplace_back(arena_.make<Object>(1).data());
    object->name = name;
    object->place = last.id ? last.id->place : last.place;
    object->type = is_sound ? type : nullptr;
    object->traits = traits;
    object->inherited = inherited;
    object->parent = parent;
    place(lineage, *object);
    name_earlier_ids(own, *object);
    if (is_sound) {
      check_complete(family, last, *object);
    }
  }
  if (own.front() == &family.root && !is_within_limits(family.root, lineage)) {
    family.is_past_limit = true;
    return;
  }
  for (const std::vector<const Spec*>& child : merge_children(lineage)) {
    const std::optional<Mention>& id = child.front()->id;
    add(family, child, id && !name.empty() ? join(name, '/', id->name) : "", object);
  }
}

bool FamilyBuilder::is_within_limits(const Spec& root, const Lineage& lineage) {
  const FamilySize size = sizes_.measure(lineage);
  check_limits(size, root.place, diagnostics_);
  return size.is_within_limits();
}

Traits FamilyBuilder::merge_traits(const Lineage& lineage, const Type* type,
                                   const Traits*& inherited) {
  static const Traits none{};
  inherited = type != nullptr ? &blueprints_.type_traits[type->number] : &none;
  auto spec = lineage.begin();
  for (; spec != lineage.end() && (*spec)->is_shared; ++spec) {
    const Traits*& merged = merged_[{inherited, *spec}];
    if (merged == nullptr) {
      merged = lasting_.keep(shared_merger_.merge(*inherited, (*spec)->traits, type));
    }
    inherited = merged;
  }
  Traits traits = *inherited;
  for (; spec != lineage.end(); ++spec) {
    traits = merger_.merge(traits, (*spec)->traits, type);
  }
  return traits;
}

void FamilyBuilder::place(const Lineage& lineage, Object& object) {
  Transform& transform = object.transform;
  std::optional<Mention> layer;
  for (const Spec* spec : lineage) {
    transform = {spec->position.value_or(transform.position),
                 spec->rotation.value_or(transform.rotation),
                 spec->scale.value_or(transform.scale)};
    layer = spec->layer ? spec->layer : layer;
  }
  const std::optional<Mention>& parent = lineage.back()->parent;
  object.layer_key = layer ? arena_.keep(*layer) : nullptr;
  object.parent_key = parent ? arena_.keep(*parent) : nullptr;
}

// A child's bare earlier id is one that it had under the same parent.
void FamilyBuilder::name_earlier_ids(Own own, Object& object) {
  std::vector<Mention> names;
  for (const Spec* spec : object.name.empty() ? Own() : own) {
    for (auto [name, place] : spec->earlier_names) {
      if (name.find_first_of(":/") == std::string_view::npos && object.parent != nullptr) {
        name = join(object.parent->name, '/', name);
      } else if (name.find(':') == std::string_view::npos) {
        name = join(level_in(object.name), ':', name);
      }
      names.push_back({name, place});
    }
  }
  if (!names.empty()) {
    object.earlier_names = arena_.copy_all(names);
  }
}

void FamilyBuilder::check_complete(const Family& family, const Spec& own, Object& object) const {
  const bool is_prefab = own.is_shared && &own == &family.root;
  const auto notes = [&] {
    const Note why{own.place, "a prefab has to be complete if it is spawnable or a field names it"};
    return is_prefab ? std::vector{why} : std::vector<Note>();
  };
  const Type* type = object.type;
  if (type == nullptr) {
    diagnostics_.error(own.place,
                       own.prefabs.empty() ? "this needs a 'type' or a 'prefab'"
                                           : "this needs a 'type', since its prefabs give it none",
                       notes());
    return;
  }
  if (type->is_abstract) {
    diagnostics_.error(own.type == type ? own.type_place : own.place,
                       fmt::format("{} is abstract, so use a type derived from it", type->name),
                       {{type->place, "declared here"}});
    return;
  }
  report_gaps(object.traits.fields, *type, own.place, diagnostics_, notes());
  for (const Component& component : object.traits.components) {
    report_gaps(component.value, *component.type, own.place, diagnostics_, notes());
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
