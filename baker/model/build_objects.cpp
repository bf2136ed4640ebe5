#include <algorithm>

#include "baker/model/model.hpp"
#include "baker/objects/spec_reader.hpp"

namespace worldbake::baker {
namespace {

/// Part of a list, so that one large file keeps every worker busy.
struct Batch {
  static constexpr std::size_t most = 1024;

  const ObjectList* list;
  std::size_t first;
  std::vector<Object*> objects;
};

void build(Batch& batch, const SpecReader& reader, FamilyBuilder& builder) {
  const auto& [node, level, chunk] = *batch.list;
  const std::size_t end = std::min(batch.first + Batch::most, node.size());
  for (std::size_t index = batch.first; index < end; ++index) {
    const std::size_t root = batch.objects.size();
    builder.build(reader.read_object(node[index]), level->name.name, batch.objects);
    batch.objects[root]->chunk = chunk;
  }
}

}  // namespace

void build_objects(Model& model, std::span<const ObjectList> lists, const Workers& workers,
                   Diagnostics& diagnostics) {
  const Up up = model.settings.up;
  std::vector<Batch> batches;
  for (const ObjectList& list : lists) {
    for (std::size_t first = 0; first < list.node.size(); first += Batch::most) {
      batches.push_back({&list, first, {}});
    }
  }

  std::deque<FamilyBuilder> builders;
  for (Arena& arena : model.arenas) {
    builders.emplace_back(*model.blueprints, arena);
  }
  workers.run("merging", batches.size(), [&](std::size_t index, unsigned worker) {
    const SpecReader reader(model.schema, *model.prefabs, up, model.arenas[worker], diagnostics);
    build(batches[index], reader, builders[worker]);
  });

  for (const Batch& batch : batches) {
    for (std::vector<Object*>* objects :
         {&batch.list->level->objects,
          &model.objects_by_source[batch.list->node.location().file]}) {
      objects->insert(objects->end(), batch.objects.begin(), batch.objects.end());
    }
    model.index.add(batch.objects, diagnostics);
  }
  model.index.check_earlier_names(diagnostics);
}

std::map<std::string_view, std::span<Object* const>> objects_by_file(const Model& model) {
  std::map<std::string_view, std::span<Object* const>> objects;
  for (const YamlFile& file : model.sources.yaml_files) {
    const auto found =
        model.objects_by_source.find(file.tree != nullptr ? &file.tree->file : nullptr);
    if (found != model.objects_by_source.end()) {
      objects.emplace(file.path, found->second);
    }
  }
  return objects;
}

std::map<std::string_view, std::set<const Chunk*>> chunks_by_file(const Model& model) {
  std::map<std::string_view, std::set<const Chunk*>> chunks;
  for (const auto& [path, objects] : objects_by_file(model)) {
    std::set<const Chunk*>& own = chunks[path];
    for (const Object* object : objects) {
      own.insert(object->chunk);
    }
    own.erase(nullptr);
  }
  return chunks;
}

}  // namespace worldbake::baker
