#include "baker/output/overlays/modding_file.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/tree_writer.hpp"
#include "baker/modding/stored_nodes.hpp"

namespace worldbake::baker {
namespace {

void add_declaration(ModdingData& data, std::string_view section, std::string_view name,
                     Node body) {
  data.declarations.push_back(
      {std::string(section), std::string(name), body.location().file->folder, store_nodes(body)});
}

/// A profile is folded in, since an overlay is for the base as it was baked.
void add_declarations(const Sections& sections, ModdingData& data) {
  std::vector<Node> rules = sections.resource_rules;
  if (sections.settings) {
    add_declaration(data, "settings", "", *sections.settings);
  }
  for (const Profile* profile : sections.profiles.applied) {
    if (profile->settings) {
      add_declaration(data, "settings", profile->name.name, *profile->settings);
    }
    rules.insert(rules.end(), profile->resource_rules.begin(), profile->resource_rules.end());
  }
  for (const Node rule : rules) {
    add_declaration(data, "resource_rules", "", rule);
  }
  for (const Declarations* declarations : {&sections.schema, &sections.prefabs}) {
    for (const auto& [name, declaration] : *declarations) {
      add_declaration(data, declaration.section, name, declaration.body);
    }
  }
  for (const auto& [name, nodes] : sections.scenes) {
    add_declaration(data, "scene", name, nodes);
  }
}

/// What a layer stands in for is left out, since an overlay adds nothing to the base's stand-ins.
std::string nodes_of_layer(const Layer& layer) {
  Tree tree;
  TreeWriter writer(tree);
  const auto add = [&](std::string_view key, auto value) {
    writer.key(key).scalar(fmt::format("{}", value));
  };
  writer.mapping([&] {
    if (layer.cell_size) {
      add("cell_size", *layer.cell_size);
      add("load_distance", layer.load_distance);
      add("unload_margin", layer.unload_margin);
    }
    if (layer.enabled) {
      add("enabled", *layer.enabled);
    }
    add("priority", layer.priority);
  });
  return store_nodes(Node(tree, tree.documents.front()));
}

class LevelDescriber {
 public:
  LevelDescriber(const Model& model, ModdingData& data, Diagnostics& diagnostics)
      : model_(model), data_(data), diagnostics_(diagnostics) {}

  void add(const Level& level) {
    BaseLevel& stored = data_.levels.emplace_back(
        BaseLevel{std::string(level.name.name), level.role == LevelRole::airlock});
    for (const auto& [name, layer] : level.layers) {
      const auto namesake = level.chunks.find(name);
      if (namesake == level.chunks.end() || namesake->second.layer != nullptr) {
        data_.declarations.push_back(
            {"layers", std::string(name), stored.name, nodes_of_layer(layer)});
      }
    }
    for (const auto& [name, chunk] : level.chunks) {
      add_objects(chunk, stored);
      add_refs(chunk);
    }
    for (const auto& [name, prefab] : level.prefabs) {
      add_refs(prefab);
    }
    std::ranges::sort(stored.objects, {}, &BaseObject::id);
  }

  /// Objects are met in the order in which they were written, which must not show in the file.
  void sort_texts() {
    std::vector<std::uint32_t> numbers(numbers_.size());
    data_.texts.clear();
    for (const auto& [text, number] : numbers_) {
      numbers[number] = size_of(data_.texts);
      data_.texts.push_back(text);
    }
    for (BaseLevel& level : data_.levels) {
      for (BaseObject& object : level.objects) {
        object.type = numbers[object.type];
      }
    }
    for (BaseRef& ref : data_.refs) {
      ref = {ref.target,         ref.holder,         numbers[ref.key],
             numbers[ref.field], numbers[ref.chunk], ref.is_hard};
    }
    std::ranges::sort(data_.refs);
    data_.refs.erase(std::unique(data_.refs.begin(), data_.refs.end()), data_.refs.end());
  }

 private:
  std::uint32_t number_of(std::string_view text) {
    const auto known = numbers_.find(text);
    return known != numbers_.end() ? known->second
                                   : numbers_.emplace(text, size_of(numbers_)).first->second;
  }

  static std::uint64_t nearest_id(const PackedObject* object) {
    while (object != nullptr && !object->has_id()) {
      object = object->parent;
    }
    return object != nullptr ? object->id().value : 0;
  }

  void add_objects(const Chunk& chunk, BaseLevel& stored) {
    const std::size_t count = stored.objects.size();
    for (const PackedObject* object : chunk.objects) {
      if (object->has_id()) {
        stored.objects.push_back({std::string(object->bare_id()), number_of(object->type()->name),
                                  size_of(stored.chunks), nearest_id(object->parent)});
      }
    }
    if (stored.objects.size() != count || !chunk.cell) {
      stored.chunks.push_back(
          {chunk.name, chunk.layer == nullptr, chunk.is_streamed, chunk.is_on_demand});
    }
  }

  void add_refs(const Chunk& unit) {
    for (const RefUse& ref :
         OpenChunk(unit, model_.index, diagnostics_, Opening::whole_with_refs).refs) {
      if (!ref.target->chunk->is_prefab) {
        const bool is_named = ref.holder->has_id() && !unit.is_prefab;
        data_.refs.push_back({ref.target->id().value, unit.is_prefab ? 0 : nearest_id(ref.holder),
                              number_of(is_named ? ref.key : ""), number_of(ref.field->label),
                              number_of(unit.label()), ref.is_hard ? 1U : 0U});
      }
    }
  }

  const Model& model_;
  ModdingData& data_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::uint32_t, std::less<>> numbers_{{"", 0}};
};

BaseResource describe_resource(const Resource& resource, Model& model) {
  const ResourceOptions& options = resource.options;
  const bool is_named_for_file = !resource.is_declared && !resource.is_derived();
  BaseResource stored{resource.name,
                      resource.kind,
                      resource.is_declared,
                      is_named_for_file
                          ? model.sources.folder->answer({InputKind::contents, resource.file})
                          : Digest(),
                      static_cast<std::uint8_t>(options.load),
                      options.is_for_gpu,
                      options.is_resident};
  if (resource.kind == ResourceKind::mesh && !resource.is_derived()) {
    const MeshMeasures& measures = model.source_meshes->measures_of(resource);
    stored.mesh = {measures.size, measures.reach, options.cook.mesh.has_materials};
  }
  return stored;
}

/// A resource that is read in pieces is stored just as it was cooked, so each is cooked as one.
void add_cooked_bytes(const ResourceSet& all, const StoredParts& stored, ResourceCooker& cooker,
                      ModdingData& data, const Diagnostics& diagnostics) {
  std::deque<Resource> copies;
  std::vector<const Resource*> unshipped;
  std::vector<BaseResource*> targets;
  auto target = data.resources.begin();
  for (const Resource* resource : all) {
    if (const auto found = stored.resources.find(resource); found != stored.resources.end()) {
      target->blob = found->second.record.blob;
      target->pieces = found->second.details.pieces;
    } else {
      copies.emplace_back(*resource).options.load = Load::in_pieces;
      unshipped.push_back(&copies.back());
      targets.push_back(&*target);
    }
    ++target;
  }
  cooker.find_records(unshipped);
  if (!diagnostics.failed()) {
    cooker.fetch_bytes(unshipped);
  }
  // The cooker hands equal results over only once.
  std::map<std::uint64_t, const BaseResource*> taken;
  for (std::size_t index = 0; index < unshipped.size() && !diagnostics.failed(); ++index) {
    const auto [first, is_new] =
        taken.emplace(cooker.record_of(*unshipped[index]).checksum, targets[index]);
    targets[index]->cooked = is_new ? cooker.take(*unshipped[index]).stored : first->second->cooked;
  }
}

}  // namespace

std::optional<OutputFile> make_modding_file(Model& model, const StoredParts& stored,
                                            std::uint64_t manifest_checksum,
                                            const EncodingOptions& encoding,
                                            std::span<Compressor> compressors, BakeContext& context,
                                            Diagnostics& diagnostics) {
  ModdingData data;
  data.world = model.sections.world.name;
  data.manifest_checksum = manifest_checksum;
  add_declarations(model.sections, data);
  LevelDescriber levels(model, data, diagnostics);
  std::ranges::for_each(model.levels, [&](const Level& level) { levels.add(level); });
  levels.sort_texts();

  ResourceSet all = model.resources->all_from_files();
  std::erase_if(all, [&](const Resource* each) { return stored.resources.contains(each); });
  all = find_needs(model, std::move(all), context);
  for (const auto& [resource, record] : stored.resources) {
    all.insert(resource);
  }
  const std::vector<const Resource*> in_order(all.begin(), all.end());
  for (const Resource* resource : in_order) {
    BaseResource& described = data.resources.emplace_back(describe_resource(*resource, model));
    for (const Resource* needed : ResourceSet(resource->needs.begin(), resource->needs.end())) {
      described.needs.push_back(static_cast<std::uint32_t>(
          std::ranges::lower_bound(in_order, needed, ByIdAndKind()) - in_order.begin()));
    }
  }
  ResourceCooker cooker(*model.sources.folder, encoding, compressors, context, diagnostics);
  add_cooked_bytes(all, stored, cooker, data, diagnostics);

  std::optional<std::string> bytes = encode_modding_file(data, encoding.compression);
  if (!bytes) {
    diagnostics.error(model.sections.world.place,
                      fmt::format("the file for the authors of overlays is past the limit of {}; "
                                  "it holds each declared resource that no level uses",
                                  readable_size(limits::file_bytes)));
  }
  if (diagnostics.failed()) {
    return std::nullopt;
  }
  return OutputFile{{detail::FileKind::modding, 0}, {}, std::move(*bytes)};
}

}  // namespace worldbake::baker
