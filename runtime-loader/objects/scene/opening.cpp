#include "runtime-loader/objects/scene/opening.hpp"

#include <cmath>
#include <new>

#include "formats/exact_math.hpp"
#include "runtime-loader/objects/scene/arrivals.hpp"

namespace worldbake::detail {
namespace {

Result<SaveRules> open_rules(const Head& head, const SceneRecord& record,
                             const SchemaView& schema) {
  const std::optional<SaveRules> rules = SaveRules::open(head, schema);
  if (!rules || rules->rules.size() != record.rule_count ||
      rules->switches.size() != record.switch_count) {
    return Status(Code::damaged, FileName(FileKind::objects, record.file).view());
  }
  return *rules;
}

/// Puts the save rules in `target`. They come from a head that has been checked already, or else
/// from the file.
Result<SaveRules> fetch_rules(WorldState& world, const SceneRecord& record, Bytes known,
                              std::span<std::byte> target) {
  if (known.empty() || record.file == 0) {
    return read_rules(world.files, record, world.manifest.schema, target);
  }
  std::ranges::copy(known, target.begin());
  return open_rules(*Head::open(target), record, world.manifest.schema);
}

}  // namespace

Result<SaveRules> read_rules(Files& files, const SceneRecord& record, const SchemaView& schema,
                             std::span<std::byte> target) {
  if (record.file == 0) {
    return SaveRules();
  }
  const Result<Head> head =
      BakedFile(files, {FileKind::objects, record.file}).read_head(target, record.head_checksum);
  return head ? open_rules(*head, record, schema) : head.status();
}

Status check_setup(const SceneSetup& setup, const SchemaView& schema, const SceneFigures& figures) {
  const Result<std::size_t> class_bytes =
      ClassTable::required_bytes(schema, figures, setup.options);
  if (!class_bytes) {
    return class_bytes.status();
  }
  if (setup.objects.size() < plan::objects_bytes(figures.record)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  return Status(setup.classes.size() < *class_bytes ? Code::out_of_memory : Code::ok,
                "the buffer for classes");
}

Result<SceneState*> create_scene(WorldState& world, const SceneSetup& setup, Bytes objects_head) {
  static_assert(sizeof(SceneState) <= plan::scene_state_bytes);
  const SceneFigures figures = *SceneFigures::open(world.head, world.manifest.schema);
  const SceneRecord& record = figures.record;
  Stack stack(setup.objects);
  SceneState& scene = *new (stack.allocate(plan::scene_state_bytes)) SceneState(world, setup);
  scene.schema = &world.manifest.schema;
  scene.epoch = setup.first_epoch;

  const std::uint64_t slot_count = plan::slot_count(record);
  const double wanted_cell = setup.options.cell_size;
  const double cell_size =
      wanted_cell > 0 && is_finite(wanted_cell) ? wanted_cell : record.cell_size;
  std::byte* head = stack.allocate(record.head_size);
  std::span<PartLayout::Measure> measures;
  if (head == nullptr || !stack.allocate_array<plan::measure_bytes>(record.rule_count, measures) ||
      !stack.allocate_array<1>(record.switch_count, scene.switches) ||
      !scene.table.set_up(stack, scene, record, setup.first_generation) ||
      !scene.grid.set_up(stack, scene, slot_count, cell_size) ||
      !scene.store.set_up(stack, record.state_size) || !scene.waiting.set_up(stack, slot_count) ||
      !scene.deferred.set_up(stack, slot_count)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  const Result<SaveRules> rules =
      fetch_rules(world, record, objects_head, {head, record.head_size});
  if (!rules) {
    return rules.status();
  }
  scene.rules = *rules;
  scene.layout = PartLayout(*scene.schema, rules->rules, measures.first(rules->rules.size()));
  scene.classes.set_up(scene, figures, setup.options, setup.classes);

  reset_switches(scene);
  for (std::size_t index = 0; index < rules->switches.size(); ++index) {
    // The game may have switched some layers already.
    scene.switches[index] = is_switch_on(scene, index);
  }
  world.follower = &scene;
  return &scene;
}

}  // namespace worldbake::detail
