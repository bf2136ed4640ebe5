#include <algorithm>

#include "baker/levels/level_reader.hpp"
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

void build_objects(Model& model, const Workers& workers, Diagnostics& diagnostics) {
  const Up up = model.settings.up;
  const std::vector<ObjectList> lists =
      read_levels(model.sections, up, *model.resources, model.levels, diagnostics);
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
    std::vector<Object*>& objects = batch.list->level->objects;
    objects.insert(objects.end(), batch.objects.begin(), batch.objects.end());
    model.index.add(batch.objects, diagnostics);
  }
  model.index.check_earlier_names(diagnostics);
}

}  // namespace worldbake::baker
