#include <algorithm>
#include <utility>

#include "baker/compile/model.hpp"
#include "baker/input/tree/tape.hpp"
#include "baker/model/levels/grounding.hpp"
#include "baker/model/levels/partition.hpp"
#include "baker/model/objects/object_store.hpp"
#include "baker/model/prefabs/written_object_reader.hpp"

namespace worldbake::baker {
namespace {

/// Part of a list of objects, which is either some packed items or some parsed ones. Lists are cut
/// into batches so that one large file keeps every worker busy.
struct Batch {
  static constexpr std::size_t most_items = 1024;

  const ObjectList* list;
  PackedItems* packed;
  std::size_t first_item = 0;
  std::vector<PackedObject*> objects{};
  TagSet tags{};
};

std::vector<Batch> batches_of(std::span<const ObjectList> lists) {
  std::vector<Batch> batches;
  for (const ObjectList& list : lists) {
    for (PackedItems& packed : list.node.packed_items()) {
      batches.push_back({&list, &packed});
    }
    for (std::size_t first = 0; first < list.node.size(); first += Batch::most_items) {
      batches.push_back({&list, nullptr, first});
    }
  }
  return batches;
}

/// Builds one family of objects at a time, and packs it into the object store. The next family
/// reuses the memory.
class BatchBuilder {
 public:
  BatchBuilder(Model& model, Arena& lasting, Diagnostics& diagnostics)
      : diagnostics_(diagnostics),
        reader_(model.schema, *model.prefabs, model.settings.up, scratch_, diagnostics),
        builder_(*model.inherited, scratch_, lasting),
        store_(lasting) {}

  void make(Batch& batch) {
    const Node list = batch.list->node;
    if (batch.packed != nullptr) {
      const Tree items = unpack_items(std::move(batch.packed->tape), *list.location().file);
      batch.objects.reserve(items.documents.size());
      for (const std::uint32_t item : items.documents) {
        make(Node(items, item), {scratch_, items.scalars}, batch);
      }
    } else {
      const std::size_t end = std::min(batch.first_item + Batch::most_items, list.size());
      for (std::size_t index = batch.first_item; index < end; ++index) {
        make(list[index], {scratch_}, batch);
      }
    }
    batch.tags = builder_.take_tags();
  }

 private:
  void make(Node item, const Transient& transient, Batch& batch) {
    const auto& [node, level, chunk] = *batch.list;
    scratch_.clear();
    family_.clear();
    const WrittenObject written = reader_.read_object(item);
    builder_.build(written, level->name.name, family_);
    for (Object* object : family_) {
      if (object->layer_key != nullptr) {
        object->layer = find_layer(*object->layer_key, *level, diagnostics_);
      }
      if (object->ground_key != nullptr && !object->ground_key->name.empty()) {
        object->ground = find_ground(*object->ground_key, *level, diagnostics_);
      }
    }
    const Object& root = *family_.front();
    store_.keep(family_, chunk != nullptr, transient, batch.objects);
    root.packed->chunk = chunk;
  }

  Diagnostics& diagnostics_;
  Arena scratch_;
  WrittenObjectReader reader_;
  FamilyBuilder builder_;
  ObjectStore store_;
  std::vector<Object*> family_;
};

void gather_tags(std::span<Batch> batches, Model& model) {
  const std::map<const SourceFile*, std::string_view> paths = paths_by_source(model);
  for (Batch& batch : batches) {
    const auto path = paths.find(batch.list->node.location().file);
    model.marks_by_file[std::string(path != paths.end() ? path->second : "")].tags.merge(
        batch.tags);
  }
}

}  // namespace

void build_objects(Model& model, std::span<const ObjectList> lists, const Workers& workers,
                   Diagnostics& diagnostics) {
  std::vector<Batch> batches = batches_of(lists);
  std::deque<BatchBuilder> builders;
  for (Arena& arena : model.arenas) {
    builders.emplace_back(model, arena, diagnostics);
  }
  std::vector<ObjectIndex::Intake> intakes(batches.size());
  workers.run_in_stretches("merging", batches.size(), [&](std::size_t index, unsigned worker) {
    builders[worker].make(batches[index]);
    intakes[index] = ObjectIndex::Intake(batches[index].objects);
  });
  model.index.add(std::exchange(intakes, {}), workers, diagnostics);

  std::map<Level*, std::size_t> counts;
  for (const Batch& batch : batches) {
    counts[batch.list->level] += batch.objects.size();
  }
  for (const Batch& batch : batches) {
    std::vector<PackedObject*>& objects = batch.list->level->objects;
    objects.reserve(counts[batch.list->level]);
    objects.insert(objects.end(), batch.objects.begin(), batch.objects.end());
  }
  model.index.check_earlier_names(diagnostics);
  if (model.sections.profiles.names_tags && !diagnostics.failed()) {
    gather_tags(batches, model);
    warn_of_idle_tags(model, diagnostics);
  }
}

}  // namespace worldbake::baker
