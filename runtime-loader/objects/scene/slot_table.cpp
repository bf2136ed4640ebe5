#include "runtime-loader/objects/scene/slot_table.hpp"

namespace worldbake::detail {

bool SlotTable::set_up(Stack& stack, SceneCore& scene, const SceneRecord& record,
                       std::uint32_t first_generation) {
  const std::uint64_t count = plan::slot_count(record);
  if (!stack.allocate_array<plan::slot_bytes>(count, slots_) ||
      !stack.allocate_array<plan::spawn_bytes>(record.max_spawned, spawns_) ||
      !stack.allocate_array<4>(record.object_type_count, first_runs_) ||
      !stack.allocate_array<4>(plan::spawned_bucket_count(record), spawned_buckets_) ||
      !buckets_.set_up(stack, count)) {
    return false;
  }
  std::ranges::fill(spawned_buckets_, no_index);
  std::ranges::fill(first_runs_, no_index);
  for (auto index = static_cast<std::uint32_t>(count); index-- > 0;) {
    FreeList& list = free_[is_spawned(index) ? 1 : 0];
    slots_[index].next = std::exchange(list.first, index);
    slots_[index].generation = first_generation;
    ++list.count;
  }
  fewest_free_ = record.max_spawned;
  scene.slots = slots_;
  scene.first_runs = first_runs_;
  return true;
}

}  // namespace worldbake::detail
