#include "baker/output/overlays/overlay_tables.hpp"

#include <algorithm>
#include <tuple>

namespace worldbake::baker {
namespace {

using detail::TypeUse;

bool is_declared_by_base(const Type& type) {
  return type.body && type.place.file->is_of_base;
}

/// Follows all that the overlay's own types and its objects' types can hold. A ref needs only the
/// name of the type that it asks for.
std::vector<TypeUse> find_type_uses(const Model& model, const SchemaTables& schema) {
  std::vector<TypeUse> uses(schema.types.size());
  std::vector<const Type*> pending(model.overlay->stored_types.begin(),
                                   model.overlay->stored_types.end());
  for (const Type& type : model.schema.types) {
    if (type.body && !is_declared_by_base(type)) {
      pending.push_back(&type);
    }
  }
  while (!pending.empty()) {
    const Type& type = *pending.back();
    pending.pop_back();
    TypeUse& use = uses[schema.indices[type.number]];
    if (use >= TypeUse::laid_out) {
      continue;
    }
    use = is_declared_by_base(type) ? TypeUse::laid_out : TypeUse::added;
    for (const Field* field : type.own_fields()) {
      pending.push_back(field->type);
    }
    if (type.element != nullptr && type.category() == Category::link) {
      TypeUse& asked = uses[schema.indices[type.element->number]];
      asked = std::max(asked, TypeUse::named);
    } else if (type.element != nullptr) {
      pending.push_back(type.element);
    }
  }
  return uses;
}

detail::HardRefRecord record_of_hard_ref(const LooseHardRef& ref,
                                         std::span<const LevelTables> levels) {
  if (ref.unit == nullptr) {
    return {ref.target, ref.holder};
  }
  const auto level = std::ranges::find(levels, ref.unit->level, &LevelTables::level);
  return {ref.target, 0, static_cast<std::uint32_t>(level - levels.begin()),
          level->unit_numbers.at(ref.unit)};
}

}  // namespace

OverlaySections::OverlaySections(const Model& model, std::span<const LevelTables> levels,
                                 bool strips_names, SchemaTables& schema)
    : base(model.overlay->base.world), type_uses(find_type_uses(model, schema)) {
  const Overlay& overlay = *model.overlay;
  for (const Import& each : overlay.imports) {
    const bool is_stripped = strips_names && each.kind == detail::ImportRecord::Kind::object;
    imports.push_back(
        {each.id, each.detail, schema.text.add(is_stripped ? "" : each.name), each.kind});
  }
  for (const LooseHardRef& ref : overlay.hard_refs) {
    hard_refs.push_back(record_of_hard_ref(ref, levels));
  }
  std::ranges::stable_sort(hard_refs, {}, [](const detail::HardRefRecord& each) {
    return std::tuple(each.target, each.holder, each.level, each.unit);
  });
  for (const auto& [id, change] : overlay.changes) {
    changes.push_back({id,
                       schema.text.add(strips_names ? "" : change.object->name()),
                       {size_of(edits), size_of(change.edits)}});
    edits += change.edits;
  }
}

void OverlaySections::add_to(FileWriter& file) const {
  file.add_section(detail::Tag::base, base);
  file.add_section(detail::Tag::type_uses, type_uses);
  file.add_section(detail::Tag::imports, imports);
  file.add_section(detail::Tag::hard_refs, hard_refs);
  file.add_section(detail::Tag::changes, changes);
  file.add_section(detail::Tag::edits, edits);
}

}  // namespace worldbake::baker
