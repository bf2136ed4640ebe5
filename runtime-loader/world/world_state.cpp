#include "runtime-loader/world/world_state.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "formats/file/memory_plan.hpp"
#include "formats/overlays/overlay_records.hpp"
#include "runtime-loader/decoding/whole_head.hpp"

namespace worldbake::detail {

Result<Head> WorldState::read_manifest_head(Stack& memory) {
  const BakedFile file(files, FileName());
  const Result<FileHeader> header = read_whole_header(file);
  if (!header) {
    return header.status();
  }
  std::byte* bytes = memory.allocate(header->head_size);
  if (bytes == nullptr) {
    return file.status(Code::out_of_memory);
  }
  const std::span target(bytes, header->head_size);
  if (&memory != &stack) {
    return read_head(file, target, header->head_checksum);
  }
  // There is no decoder yet, but the memory in which the first will lie is free.
  Stack spare = stack;
  const std::size_t size = spare.capacity() - spare.used();
  return read_whole_head(file, target, header->head_checksum, {spare.allocate(size), size});
}

Result<Head> WorldState::read_head(const BakedFile& file, std::span<std::byte> target,
                                   std::uint64_t checksum) {
  if (!is_cut(file, target.size())) {
    return file.read_head(target, checksum);
  }
  Result<Head> read = Head();
  queue.with_decoder(
      [&](Decoder& decoder) { read = read_whole_head(file, target, checksum, decoder); });
  return read;
}

WorldState* WorldState::create(Files& files, std::span<std::byte> buffer,
                               const OpenOptions& options) {
  static_assert(sizeof(WorldState) <= plan::world_state_bytes);
  Stack stack(buffer);
  std::byte* memory = stack.allocate(plan::world_state_bytes);
  return memory != nullptr ? new (memory) WorldState{files, buffer, options, stack, {files}}
                           : nullptr;
}

Status WorldState::set_up(const Head& manifest_head, std::size_t kept_departures) {
  const BakedFile file(files, FileName());
  head = manifest_head;
  const std::optional<Manifest> opened = Manifest::open(head);
  if (!opened || is_overlay(head)) {
    return file.status(opened ? Code::wrong_bake : Code::damaged);
  }
  manifest = *opened;
  manifest.schema.mismatch = &mismatch;

  const std::size_t type_count = manifest.schema.types.size();
  const auto set_up_slot = [&](RequestQueue::DecoderSlot& slot) {
    return slot.decoder.set_up(stack, plan::scratch_bytes(manifest.world, type_count), type_count);
  };
  std::span<RequestQueue::DecoderSlot> slots;
  std::span<LayoutDigest> digests;
  if (!stack.allocate_array<plan::digest_bytes>(type_count, digests) ||
      !stack.allocate_array<plan::source_bytes>(manifest.world.source_count, sources) ||
      !stack.allocate_array<plan::decoder_slot_bytes>(std::max(1U, options.parallel_jobs), slots) ||
      !std::ranges::all_of(slots, set_up_slot) || !set_up_rooms(kept_departures)) {
    return file.status(Code::out_of_memory);
  }
  queue.set_up(slots);
  manifest.study_schema(digests, slots.front().decoder.scratch());
  const bool is_true = manifest.has_true_layout_hashes(slots.front().decoder.scratch());
  return is_true ? manifest.check_types(options.types) : file.status(Code::damaged);
}

bool WorldState::set_up_rooms(std::size_t kept_departures) {
  const WorldExtras& extras = manifest.extras;
  const std::uint64_t size =
      plan::block(std::max<std::uint64_t>(extras.departure_bytes, kept_departures));
  std::byte* room = stack.allocate(size, Stack::End::high);
  if (room == nullptr || size < kept_departures ||
      !context.on_demand.buffer.set_up(stack, extras.on_demand_bytes, extras.on_demand_blocks)) {
    return false;
  }
  departures.set_up({room, static_cast<std::size_t>(size)}, kept_departures);
  context.on_demand.gpu.capacity = static_cast<std::size_t>(
      std::min<std::uint64_t>(extras.on_demand_gpu_bytes, std::numeric_limits<std::size_t>::max()));
  if (options.observer == nullptr || extras.upload_bytes == 0) {
    return true;
  }
  context.uploader = options.observer->create_uploader_(*options.observer, context, extras, stack);
  return context.uploader != nullptr;
}

void WorldState::step(const Listener& listener, bool streams) {
  is_stepping = true;
  Site site{context, manifest, stack, queue};
  const Announcer announcer(context, follower, options.observer, listener, departures);
  announcer.catch_up_on_departures();
  if (std::exchange(wants_uploads_again, false)) {
    context.uploader->start_again();
  }
  queue.collect();
  if (follower != nullptr) {
    follower->begin_step();
  }
  advance_levels(site, announcer);
  if (streams) {
    stream(announcer);
  }
  if (follower != nullptr) {
    follower->follow_sources(streams);
  }
  fill_queue(site, streams);
  watch_for_failures();
  is_stepping = false;
}

void WorldState::advance_levels(Site& site, const Announcer& announcer) {
  const LevelPlace& resident = place(LevelRole::resident);
  for (const LevelRole role : {LevelRole::resident, LevelRole::airlock, LevelRole::ordinary}) {
    LevelPlace& each = place(role);
    const bool had_level = each.level() != nullptr;
    // The resident level lies below the others, so they wait for it. It can fail only in a reload.
    role == LevelRole::resident || site.resident != nullptr
        ? each.advance(site, announcer)
        : each.fail_with(resident.status(manifest));
    site.resident = resident.level();
    if (had_level == (each.level() != nullptr)) {
      continue;
    }
    tickets.has_changed = tickets.hold != nullptr;
    if (role == LevelRole::ordinary && had_level) {
      for (Source& source : sources) {
        source.chunk = no_index;
      }
    }
  }
}

void WorldState::stream(const Announcer& announcer) {
  if (tickets.hold != nullptr) {
    tickets.hold(*this);
  }
  for (LevelPlace& each : places) {
    if (Streamer* streamer = each.streamer()) {
      const bool has_sources = &each == &place(LevelRole::ordinary);
      streamer->update(has_sources ? sources : std::span<Source>(), queue, announcer);
    }
  }
  if (tickets.admit != nullptr) {
    tickets.admit(*this, announcer);
  }
}

void WorldState::fill_queue(const Site& site, bool streams) {
  queue.recall_queued();
  const bool no_blocks_are_due_back = queue.is_empty();
  for (LevelPlace& each : places) {
    each.request(queue);
  }
  if (follower != nullptr) {
    follower->end_step(no_blocks_are_due_back);
  }
  for (const LevelRole role : {LevelRole::resident, LevelRole::airlock, LevelRole::ordinary}) {
    if (Streamer* streamer = streams ? place(role).streamer() : nullptr) {
      streamer->request(queue, no_blocks_are_due_back);
    }
    place(role).request_uploads(site, no_blocks_are_due_back);
  }
}

void WorldState::look_for_new_bake() {
  FileHeader header;
  if (peek_at_whole_header(BakedFile(files, FileName()), header) == Code::ok) {
    has_new_bake =
        header.head_checksum != head.header().head_checksum && header.head_checksum != refused_bake;
  }
}

// A file that has gone, or is not the one expected, is the first sign of a new bake.
void WorldState::watch_for_failures() {
  std::size_t failures = 0;
  for (const LevelPlace& each : places) {
    failures += each.streamer() != nullptr ? each.streamer()->failed_count() : 0;
    failures += each.has_failed() ? 1U : 0U;
  }
  if (failures > std::exchange(failure_count, failures)) {
    look_for_new_bake();
  }
}

void WorldState::unload_all(const Listener& listener) {
  is_closing = true;
  for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock, LevelRole::resident}) {
    static_cast<void>(replace(role, nullptr, listener));
  }
  queue.close();
}

void WorldState::note_wanted_levels(bool may_enter_airlock) {
  ++wish_count;
  const bool is_changing_level = may_enter_airlock && !place(LevelRole::ordinary).is_settled();
  is_in_airlock =
      (is_in_airlock || is_changing_level) && place(LevelRole::airlock).wanted() != nullptr;
}

Status WorldState::replace(LevelRole role, const LevelRecord* record, const Listener& listener) {
  LevelPlace& target = place(role);
  target.want(record, true);
  note_wanted_levels(role == LevelRole::airlock);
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
  if (follower != nullptr) {
    follower->retry();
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
  for (const LevelPlace& each : places) {
    if (Status status = each.streamer() != nullptr ? each.streamer()->first_failure() : Status();
        !status) {
      return status;
    }
  }
  return tickets.refusal && follower != nullptr ? follower->first_failure() : tickets.refusal;
}

bool WorldState::is_done() const {
  return !wants_uploads_again && !tickets.has_changed && !tickets.is_waiting &&
         (follower == nullptr || follower->is_done()) &&
         std::ranges::all_of(places, [](const LevelPlace& each) {
           return each.is_settled() && (each.streamer() == nullptr || each.streamer()->is_done());
         });
}

void WorldState::invalidate() {
  ++wish_count;
  if (Streamer* streamer = place(LevelRole::ordinary).streamer()) {
    streamer->invalidate();
  }
}

}  // namespace worldbake::detail
