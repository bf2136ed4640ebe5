#include "runtime-loader/world/world_state.hpp"

#include <algorithm>
#include <cassert>
#include <new>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

Result<Head> read_manifest_head(const BakedFile& file, Stack& stack) {
  const Result<FileHeader> header = file.read_checked_header();
  if (!header) {
    return header.status();
  }
  std::byte* memory = stack.allocate(header->head_size);
  if (memory == nullptr) {
    return file.status(Code::out_of_memory);
  }
  return file.read_head({memory, header->head_size}, header->head_checksum);
}

WorldState* WorldState::create(Files& files, std::span<std::byte> buffer,
                               const OpenOptions& options) {
  static_assert(sizeof(WorldState) <= plan::world_state_bytes);
  Stack stack(buffer);
  std::byte* memory = stack.allocate(plan::world_state_bytes);
  return memory != nullptr ? new (memory) WorldState{files, buffer, options, stack} : nullptr;
}

Status WorldState::set_up(const Head& manifest_head) {
  const BakedFile file(files, FileName());
  head = manifest_head;
  const std::optional<Manifest> opened = Manifest::open(head);
  if (!opened) {
    return file.status(Code::damaged);
  }
  manifest = *opened;

  const std::size_t type_count = manifest.schema.types.size();
  const auto set_up_slot = [&](RequestQueue::DecoderSlot& slot) {
    return slot.decoder.set_up(stack, plan::scratch_bytes(manifest.world, type_count), type_count);
  };
  std::span<RequestQueue::DecoderSlot> slots;
  if (!stack.allocate_array<plan::source_bytes>(manifest.world.source_count, sources) ||
      !stack.allocate_array<plan::decoder_slot_bytes>(std::max(1U, options.parallel_jobs), slots) ||
      !std::ranges::all_of(slots, set_up_slot)) {
    return file.status(Code::out_of_memory);
  }
  queue.set_up(slots);
  const bool is_true = manifest.has_true_layout_hashes(slots.front().decoder.scratch());
  return file.status(is_true ? Code::ok : Code::damaged);
}

void WorldState::step(const Listener& listener, bool streams) {
  assert(!is_stepping && "a listener may not make a call that takes a listener");
  is_stepping = true;
  const Site site{files, manifest, stack, queue};
  const Announcer announcer(observer, listener);
  LevelPlace& ordinary = place(LevelRole::ordinary);
  const bool had_level = ordinary.level() != nullptr;

  queue.collect();
  LevelPlace& resident = place(LevelRole::resident);
  resident.advance(site, announcer);
  for (const LevelRole role : {LevelRole::airlock, LevelRole::ordinary}) {
    // The resident level lies below the others, so they wait for it. It can fail only in a reload.
    resident.level() != nullptr ? place(role).advance(site, announcer)
                                : place(role).fail_with(resident.status(manifest));
  }
  if (had_level && ordinary.level() == nullptr) {
    for (Source& source : sources) {
      source.chunk = no_index;
    }
  }
  Streamer* streamer = streams ? ordinary.streamer() : nullptr;
  if (streamer != nullptr) {
    streamer->update(sources, queue, announcer);
  }

  queue.recall_queued();
  const bool no_blocks_are_due_back = queue.is_empty();
  for (LevelPlace& each : places) {
    each.request(queue);
  }
  if (streamer != nullptr) {
    streamer->request(queue, no_blocks_are_due_back);
  }
  // A file that has gone, or is not the one expected, is the first sign of a new bake.
  std::size_t failures = ordinary.streamer() != nullptr ? ordinary.streamer()->failed_count() : 0;
  failures += static_cast<std::size_t>(std::ranges::count_if(places, &LevelPlace::has_failed));
  if (failures > std::exchange(failure_count, failures)) {
    look_for_new_bake();
  }
  is_stepping = false;
}

Status WorldState::replace(LevelRole role, const LevelRecord* record, const Listener& listener) {
  LevelPlace& target = place(role);
  target.want(record, true);
  step_until(listener, false, [&] { return target.is_settled(); });
  return target.status(manifest);
}

void WorldState::retry_if_wanted() {
  if (!std::exchange(wants_retry, false)) {
    return;
  }
  for (LevelPlace& each : places) {
    each.want(each.wanted(), false);
    if (Streamer* streamer = each.streamer()) {
      streamer->retry();
    }
  }
}

Status WorldState::settle(const Listener& listener) {
  retry_if_wanted();
  step_until(listener, true, [&] { return is_done(); });
  for (const LevelPlace& each : places) {
    if (Status status = each.status(manifest); !status) {
      return status;
    }
  }
  const Streamer* streamer = place(LevelRole::ordinary).streamer();
  return streamer != nullptr ? streamer->first_failure() : Status();
}

bool WorldState::is_done() const {
  const Streamer* streamer = places[static_cast<std::size_t>(LevelRole::ordinary)].streamer();
  return std::ranges::all_of(places, &LevelPlace::is_settled) &&
         (streamer == nullptr || streamer->is_done());
}

void WorldState::invalidate() {
  if (Streamer* streamer = place(LevelRole::ordinary).streamer()) {
    streamer->invalidate();
  }
}

}  // namespace worldbake::detail
