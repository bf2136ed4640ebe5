#include "runtime-loader/objects/slots/actor_table.hpp"

#include <bit>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::detail {

bool ActorTable::set_up(Stack& stack, SceneCore& scene, const SceneFigures& figures,
                        std::uint32_t first_generation) {
  first_generation_ = first_generation;
  scene_ = &scene;
  const std::uint64_t count = plan::actor_count(figures.record, figures.extras);
  const std::uint64_t spawned = plan::spawned_actors(figures.record, figures.extras);
  if (!stack.allocate_array<plan::actor_bytes>(count, scene.actors) ||
      !stack.allocate_array<plan::spawn_bytes>(spawned, spawns_) ||
      !stack.allocate_array<4>(figures.record.object_type_count, scene.first_actors) ||
      !stack.allocate_array<4>(std::bit_ceil(spawned), spawned_buckets_) ||
      !buckets_.set_up(stack, count - spawned) ||
      !by_handle_.set_up(stack, figures.extras.max_travellers)) {
    return false;
  }
  std::ranges::fill(spawned_buckets_, no_index);
  std::ranges::fill(scene.first_actors, no_index);
  std::ranges::fill(
      scene.flags.first(static_cast<std::size_t>(plan::bit_words(count)) * block_slots),
      flag::absent);
  for (auto index = static_cast<std::uint32_t>(count); index-- > 0;) {
    Pool& kind = kinds_[is_spawned(index) ? 1 : 0];
    scene.slot_table[index].link = std::exchange(kind.first_free, index);
    kind.begin = kind.end = index;
    ++kind.free_count;
  }
  kinds_[0].usage.capacity = std::size_t{figures.extras.max_moved} + figures.extras.max_travellers;
  kinds_[1].usage.capacity = figures.record.max_spawned;
  return true;
}

void ActorTable::cut_loose(std::uint32_t index) {
  Actor& actor = scene_->actors[index];
  if (std::exchange(actor.static_slot, no_index) != no_index && actor.handle.index != index) {
    actor.next_by_handle = std::exchange(by_handle_.of(actor.handle.index), index);
  }
}

std::uint32_t ActorTable::find_loose(Handle handle) const {
  std::uint32_t index = by_handle_.of(handle.index);
  while (index != no_index && scene_->actors[index].handle != handle) {
    index = scene_->actors[index].next_by_handle;
  }
  return index;
}

}  // namespace worldbake::detail
