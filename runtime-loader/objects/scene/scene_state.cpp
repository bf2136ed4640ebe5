#include "runtime-loader/objects/scene/scene_state.hpp"

#include <cmath>

namespace worldbake::detail {
namespace {

constexpr LevelRole arrival_order[] = {LevelRole::resident, LevelRole::airlock,
                                       LevelRole::ordinary};

Status read_rules(Files& files, const SceneRecord& record, const SchemaView& schema,
                  std::byte* memory, SaveRules& rules) {
  if (record.file == 0) {
    return {};
  }
  const BakedFile file(files, {FileKind::objects, record.file});
  const Result<Head> head = file.read_head({memory, record.head_size}, record.head_checksum);
  if (!head) {
    return head.status();
  }
  const std::optional<SaveRules> opened = SaveRules::open(*head, schema);
  if (!opened || opened->rules.size() != record.rule_count ||
      opened->switches.size() != record.switch_count) {
    return file.status(Code::damaged);
  }
  rules = *opened;
  return {};
}

}  // namespace

Status SceneState::set_up(Stack& stack, const SceneRecord& record, double cell_size) {
  schema = &world.manifest.schema;
  const std::uint64_t slot_count = plan::slot_count(record);
  cell_size = cell_size > 0 && std::isfinite(cell_size) ? cell_size : record.cell_size;
  std::byte* head = stack.allocate(record.head_size);
  std::span<PartLayout::Measure> measures;
  if (head == nullptr || !stack.allocate_array<plan::measure_bytes>(record.rule_count, measures) ||
      !stack.allocate_array<1>(record.switch_count, switches) ||
      !table.set_up(stack, *this, record) || !grid.set_up(stack, *this, slot_count, cell_size) ||
      !store.set_up(stack, record.state_size) || !waiting.set_up(stack, slot_count) ||
      !deferred.set_up(stack, slot_count)) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  if (Status status = read_rules(world.files, record, *schema, head, rules); !status) {
    return status;
  }
  layout = PartLayout(*schema, rules.rules, measures.first(rules.rules.size()));
  reset_switches();
  for (std::size_t index = 0; index < rules.switches.size(); ++index) {
    switches[index] = is_on(index);  // The game may have switched some before it opened the scene.
  }
  return {};
}

void SceneState::reset_switches() {
  for (std::size_t index = 0; index < rules.switches.size(); ++index) {
    switches[index] = rules.switches[index].starts_enabled != 0;
  }
}

void SceneState::attach() {
  for (const LevelRole role : arrival_order) {
    if (LoadedLevel* level = world.place(role).level()) {
      level_arrived(*level);
      for (std::uint32_t chunk = 0; chunk < level->chunks().size(); ++chunk) {
        if (level->is_loaded(chunk)) {
          chunk_arrived(*level, chunk);
        }
      }
    }
  }
  world.invalidate();
}

void SceneState::detach() {
  for (std::size_t place = std::size(arrival_order); place-- > 0;) {
    if (LoadedLevel* level = world.place(arrival_order[place]).level()) {
      for (std::uint32_t chunk = 0; chunk < level->chunks().size(); ++chunk) {
        if (level->is_loaded(chunk)) {
          chunk_leaving(*level, chunk);
        }
      }
      level_leaving(*level);
    }
  }
}

Entity SceneState::find(Id id) {
  const std::uint32_t index = table.find(id);
  if (index != no_index && !slots[index].has(Slot::absent)) {
    return slots[index].has(Slot::named) ? Entity(*this, index) : Entity(Code::not_loaded);
  }
  bool is_destroyed = false;
  if (index != no_index) {
    is_destroyed = !table.is_spawned(index);
  } else if (is_spawned_id(id)) {
    is_destroyed = store.find(id, Block::unknown_spawn) == nullptr;
  } else if (const Block* block = store.find(id, Block::placement)) {
    is_destroyed = (block->happenings & happened::destroyed) != 0;
  }
  return Entity(is_destroyed ? Code::destroyed : Code::not_loaded);
}

Status SceneState::construct_waiting(std::size_t limit) {
  Status status;
  const InnerPass pass(*this);
  for (std::size_t left = waiting.size(); left > 0 && limit > 0 && !waiting.empty(); --left) {
    const std::uint32_t index = waiting.take();
    if (slots[index].has(Slot::doomed)) {
      continue;
    }
    if (classes.reserve(index)) {
      classes.construct(index);
      --limit;
    } else {
      status = status ? classes.exhaustion(slots[index]) : status;
      waiting.put_back(index);
    }
  }
  return status;
}

}  // namespace worldbake::detail
