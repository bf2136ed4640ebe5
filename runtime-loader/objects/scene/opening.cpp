#include "runtime-loader/objects/scene/opening.hpp"

#include <new>

#include "formats/exact_math.hpp"
#include "runtime-loader/objects/scene/levels.hpp"

namespace worldbake::detail {
namespace {

FileName objects_file_of(const SceneFigures& figures) {
  return {FileKind::objects, figures.record.file};
}

Result<SaveRules> open_rules(const Head& head, const SceneFigures& figures,
                             const Manifest& manifest) {
  const std::optional<SaveRules> rules =
      SaveRules::open(head, manifest.schema, manifest.levels.size(), figures);
  return rules && TravelRoom::is_valid(figures.extras, rules->travel_level)
             ? Result<SaveRules>(*rules)
             : Status(Code::damaged, objects_file_of(figures).view());
}

/// Puts the save rules in `target`. They come from a head that has been checked already, or else
/// from the file.
Result<SaveRules> fetch_rules(WorldState& world, const SceneFigures& figures, Bytes known,
                              std::span<std::byte> target) {
  if (known.empty() || figures.record.file == 0) {
    return read_rules(world, figures, world.manifest, target);
  }
  std::ranges::copy(known, target.begin());
  return open_rules(*Head::open(target), figures, world.manifest);
}

bool set_up_slots(SceneState& scene, Stack& stack) {
  const SceneFigures& figures = scene.figures;
  const double wanted_cell = scene.setup.options.cell_size;
  const double cell_size =
      wanted_cell > 0 && is_finite(wanted_cell) ? wanted_cell : figures.record.cell_size;
  bool fits = scene.pages.set_up(stack, scene, figures, scene.setup.first_generation) &&
              scene.table.set_up(stack, scene, figures, scene.setup.first_generation) &&
              scene.grid.set_up(stack, scene, scene.actors.size(), cell_size);
  for (SlotSet* set : {&scene.waiting, &scene.deferred, &scene.condemned, &scene.leaving,
                       &scene.untold, &scene.told}) {
    fits = fits && set->set_up(stack, scene.blocks.size());
  }
  return fits;
}

bool set_up_state(SceneState& scene, Stack& stack) {
  const SceneFigures& figures = scene.figures;
  const std::uint32_t size = state_size_for(scene.setup, figures);
  Stack own(scene.setup.state);
  return scene.store.set_up(size != figures.record.state_size ? own : stack, size,
                            figures.extras) &&
         scene.marks.set_up(stack, figures.extras.named_count) &&
         stack.allocate_array<1>(figures.record.switch_count, scene.switches) &&
         stack.allocate_array<4>(figures.extras.layer_count, scene.following.layer_rules) &&
         scene.fetcher.set_up(stack, figures.extras);
}

}  // namespace

std::uint32_t state_size_for(const SceneSetup& setup, const SceneFigures& figures) {
  return std::max(figures.record.state_size, StateStore::size_in(setup.state.size()));
}

Result<SaveRules> read_rules(WorldState& world, const SceneFigures& figures,
                             const Manifest& manifest, std::span<std::byte> target) {
  if (figures.record.file == 0) {
    return SaveRules();
  }
  const Result<Head> head = world.read_head({world.files, objects_file_of(figures)}, target,
                                            figures.record.head_checksum);
  return head ? open_rules(*head, figures, manifest) : head.status();
}

Status check_setup(const SceneSetup& setup, const SchemaView& schema, const SceneFigures& figures) {
  const Result<std::size_t> class_bytes =
      ClassTable::required_bytes(schema, figures, setup.options);
  if (!class_bytes) {
    return class_bytes.status();
  }
  if (setup.objects.size() < plan::objects_bytes(figures.record, figures.extras)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  return Status(setup.classes.size() < *class_bytes ? Code::out_of_memory : Code::ok,
                "the buffer for classes");
}

Result<SceneState*> create_scene(WorldState& world, const SceneSetup& setup, Bytes objects_head) {
  static_assert(sizeof(SceneState) <= plan::scene_state_bytes);
  const SceneFigures figures = *SceneFigures::open(world.head, world.manifest.schema);
  Stack stack(setup.objects);
  SceneState& scene =
      *new (stack.allocate(plan::scene_state_bytes)) SceneState(world, setup, figures);
  scene.schema = &world.manifest.schema;
  scene.epoch = setup.first_epoch;
  scene.travellers.capacity = figures.extras.max_travellers;

  std::byte* head = stack.allocate(figures.record.head_size);
  std::span<PartLayout::Measure> measures;
  std::span<std::uint32_t> index;
  if (head == nullptr ||
      !stack.allocate_array<plan::measure_bytes>(figures.record.rule_count, measures) ||
      !stack.allocate_array<4>(plan::index_slots(figures.extras.named_count), index) ||
      !set_up_slots(scene, stack) || !set_up_state(scene, stack)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  const Result<SaveRules> rules =
      fetch_rules(world, figures, objects_head, {head, figures.record.head_size});
  if (!rules) {
    return rules.status();
  }
  scene.rules = *rules;
  if (!scene.room.set_up(stack, figures.extras, rules->travel_level)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  scene.homes = HomeIndex(scene.rules, index);
  scene.layout = PartLayout(*scene.schema, rules->rules, measures.first(rules->rules.size()));
  scene.classes.set_up(scene, figures, setup.options, setup.classes);

  reset_switches(scene);
  for (std::size_t each = 0; each < rules->switches.size(); ++each) {
    // The game may have switched some layers already.
    scene.switches[each] = is_switch_on(scene, each);
  }
  world.follower = &scene;
  return &scene;
}

}  // namespace worldbake::detail
