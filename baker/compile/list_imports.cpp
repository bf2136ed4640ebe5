// An overlay fits any base that still has what is listed here, so no more is listed than the
// overlay's own files rest on.

#include <algorithm>

#include "baker/compile/model.hpp"

namespace worldbake::baker {
namespace {

using ImportKind = detail::ImportRecord::Kind;

class ImportLister {
 public:
  ImportLister(Model& model, Diagnostics& diagnostics)
      : model_(model), overlay_(*model.overlay), diagnostics_(diagnostics) {}

  void add_level(const Level& level) {
    const std::vector<BaseLevel>& bases = overlay_.base.levels;
    if (std::ranges::find(bases, level.name.name, &BaseLevel::name) != bases.end()) {
      add(ImportKind::level, level.name.name);
    }
    for (const auto& [name, chunk] : level.chunks) {
      add_unit(chunk);
      if (chunk.layer != nullptr && chunk.layer->name.place.file->is_of_base) {
        add(ImportKind::layer, chunk.layer->name.name, id_of(level.name.name).value);
      }
    }
    for (const auto& [name, prefab] : level.prefabs) {
      add_unit(prefab);
      if (prefab.place.file->is_of_base) {
        overlay_.imports.insert(
            {ImportKind::copied_prefab, id_of("", name).value, 0, std::string(name)});
      }
    }
    for (const Resource* resource : resources_named_in(level)) {
      add_resource(*resource);
    }
  }

 private:
  void add(ImportKind kind, std::string_view name, std::uint64_t detail = 0) {
    overlay_.imports.insert({kind, id_of(name).value, detail, std::string(name)});
  }

  /// What an imported resource needs is for the base to say when a game merges the two.
  void add_resource(const Resource& resource) {
    if (resource.is_imported()) {
      add(ImportKind::resource, resource.name, static_cast<std::uint64_t>(resource.kind));
    } else if (seen_.insert(&resource).second) {
      if (resource.in_base != nullptr) {
        add(ImportKind::copied_resource, resource.name, static_cast<std::uint64_t>(resource.kind));
      }
      std::ranges::for_each(resource.needs, [&](const Resource* each) { add_resource(*each); });
    }
  }

  void add_unit(const Chunk& unit) {
    const OpenChunk open(unit, model_.index, diagnostics_, Opening::whole_with_refs);
    for (const Object* object : open.objects) {
      overlay_.stored_types.insert(object->type);
      for (const Component& component : object->traits.components) {
        overlay_.stored_types.insert(component.type);
      }
    }
    std::set<std::uint64_t> targets;
    for (const RefUse& ref : open.refs) {
      overlay_.add_import(ref);
      if (ref.is_hard && ref.target->is_of_base()) {
        targets.insert(ref.target->id().value);
      }
    }
    for (const std::uint64_t target : targets) {
      overlay_.hard_refs.push_back({target, 0, &unit});
    }
    for (const auto& [name, prefab] : unit.prefabs) {
      if (prefab->is_resident_in_base()) {
        overlay_.imports.insert(
            {ImportKind::resident_prefab, id_of("", name).value, 0, std::string(name)});
      }
    }
  }

  Model& model_;
  Overlay& overlay_;
  Diagnostics& diagnostics_;
  ResourceSet seen_;
};

}  // namespace

void list_imports(Model& model, Diagnostics& diagnostics) {
  if (!model.overlay || diagnostics.failed()) {
    return;
  }
  ImportLister lister(model, diagnostics);
  for (const Level& level : model.levels) {
    lister.add_level(level);
  }
}

}  // namespace worldbake::baker
