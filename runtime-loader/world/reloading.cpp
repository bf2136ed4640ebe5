#include "runtime-loader/world/reloading.hpp"

#include <algorithm>
#include <new>

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/whole_head.hpp"

namespace worldbake {
namespace detail {

Status Reloading::prepare(Stack& scratch) {
  const BakedFile file(world_.files, FileName());
  FileHeader header;
  world_.has_new_bake = false;
  if (peek_at_whole_header(file, header) == Code::ok) {
    // The bake counts as refused until the world is set up afresh.
    world_.refused_bake = header.head_checksum;
  }
  const Result<Head> read = world_.read_manifest_head(scratch);
  if (!read) {
    return read.status().code() == Code::out_of_memory ? scratch_is_too_small() : read.status();
  }
  const std::optional<Manifest> opened = Manifest::open(head_ = *read);
  if (!opened) {
    return file.status(Code::damaged);
  }
  manifest_ = *opened;

  const std::size_t type_count = manifest_.schema.types.size();
  const auto hashing_size = static_cast<std::size_t>(plan::scratch_bytes({}, type_count));
  std::byte* hashing = scratch.allocate(hashing_size);
  std::span<LayoutDigest> digests;
  if (hashing == nullptr || !scratch.allocate_array<plan::digest_bytes>(type_count, digests)) {
    return scratch_is_too_small();
  }
  manifest_.study_schema(digests, {hashing, hashing_size});
  if (!manifest_.has_true_layout_hashes({hashing, hashing_size})) {
    return file.status(Code::damaged);
  }
  if (const Status status = manifest_.check_types(world_.options.types); !status) {
    return status;
  }
  WorldExtras extras = manifest_.extras;
  extras.departure_bytes = std::max(extras.departure_bytes, untold_departure_bytes());
  const std::uint64_t base =
      plan::base_bytes(manifest_.world, extras, type_count, head_.bytes().size(),
                       std::max(1U, world_.options.parallel_jobs));
  if (base > world_.buffer.size() || manifest_.bytes_of_levels() > world_.buffer.size() - base) {
    return Status(Code::out_of_memory, "the world's buffer");
  }
  return take_notes() ? Status() : Status(Code::out_of_memory, "over 1,024 switched layers");
}

std::uint64_t Reloading::untold_departure_bytes() const {
  if (listener_) {
    return 0;
  }
  std::uint64_t bytes = world_.departures.size();
  for (const LevelPlace& place : world_.places) {
    const LoadedLevel* level = place.level();
    for (std::uint32_t chunk = 0; level != nullptr && level->directory().is_chunk(chunk); ++chunk) {
      if (level->units()[chunk].is_told) {
        bytes +=
            plan::departure_bytes(level->name().size(), level->directory().name_of(chunk).size());
      }
    }
  }
  return bytes;
}

bool Reloading::take_notes() {
  is_in_airlock_ = world_.is_in_airlock;
  for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock}) {
    const LevelRecord* wanted = world_.place(role).wanted();
    levels_[role == LevelRole::ordinary ? 1 : 0] =
        wanted != nullptr ? id_of(world_.manifest.name_of(*wanted)) : Id();
  }
  const LoadedLevel* level = world_.place(LevelRole::ordinary).level();
  for (std::size_t index = 0; index < std::min(most_sources, world_.sources.size()); ++index) {
    sources_[index] = world_.sources[index];
    if (const std::uint32_t chunk = std::exchange(sources_[index].chunk, no_index);
        chunk != no_index && level != nullptr) {
      held_chunks_[index] = id_of(level->directory().name_of(chunk));
    }
  }
  for (std::size_t index = 0; level != nullptr && index < level->layers().size(); ++index) {
    const LayerRecord& layer = level->directory().layers[index];
    if (level->layers()[index] != (layer.starts_enabled != 0)) {
      if (switched_count_ == most_switched) {
        return false;
      }
      is_on_[switched_count_] = level->layers()[index];
      switched_[switched_count_++] = id_of(layer.name.of(level->directory().text));
    }
  }
  return true;
}

void Reloading::switch_over() {
  world_.unload_all(listener_);
  const OpenOptions options = world_.options;
  const Tickets tickets = world_.tickets;
  const std::size_t departures = world_.departures.size();
  WorldState& fresh = *WorldState::create(world_.files, world_.buffer, options);

  // Nothing here can fail, since `prepare` has made the same checks.
  const std::span copy(fresh.stack.allocate(head_.bytes().size()), head_.bytes().size());
  std::ranges::copy(head_.bytes(), copy.begin());
  static_cast<void>(fresh.set_up(*Head::open(copy), departures));
  fresh.tickets = tickets;
  fresh.queue.send_to(options.jobs);
}

Status Reloading::load_level(Id name) {
  for (const LevelRecord& record : world_.manifest.levels.subspan(1)) {
    if (id_of(world_.manifest.name_of(record)) == name) {
      return world_.replace(record.role, &record, listener_);
    }
  }
  return Status(name ? Code::unknown_level : Code::ok, "the level that was loaded");
}

void Reloading::restore_wishes(LoadedLevel& level) {
  const Directory& directory = level.directory();
  for (std::size_t index = 0; index < directory.layers.size(); ++index) {
    const std::span switched = std::span(switched_).first(switched_count_);
    const auto found =
        std::ranges::find(switched, id_of(directory.layers[index].name.of(directory.text)));
    if (found != switched.end() && directory.layers[index].is_switchable != 0) {
      level.layers()[index] = is_on_[static_cast<std::size_t>(found - switched.begin())];
    }
  }
  for (std::size_t index = 0; index < std::min(most_sources, world_.sources.size()); ++index) {
    for (std::uint32_t chunk = 0; held_chunks_[index] && chunk < directory.chunks.size(); ++chunk) {
      if (id_of(directory.name_of(chunk)) == held_chunks_[index]) {
        world_.sources[index].chunk = chunk;
      }
    }
  }
  world_.invalidate();
}

Status Reloading::load_again() {
  std::copy_n(sources_.begin(), std::min(most_sources, world_.sources.size()),
              world_.sources.begin());
  Status first = world_.replace(LevelRole::resident, world_.manifest.levels.data(), listener_);
  for (const Id name : levels_) {
    const Status status = load_level(name);
    first = first ? status : first;
  }
  if (LoadedLevel* level = world_.place(LevelRole::ordinary).level()) {
    restore_wishes(*level);
  }
  world_.is_in_airlock = is_in_airlock_;
  const Status settled = world_.settle(listener_);
  return first ? settled : first;
}

}  // namespace detail

bool World::look_for_new_bake() {
  state_->look_for_new_bake();
  return has_new_bake();
}

bool World::has_new_bake() const {
  return state_->has_new_bake;
}

Status World::reload(std::span<std::byte> scratch, const Listener& listener) {
  if (state_->follower != nullptr || state_->is_stepping) {
    return Status(Code::busy, name());
  }
  detail::Stack stack(scratch);
  detail::Reloading reloading(*state_, listener);
  if (const Status status = reloading.prepare(stack); !status) {
    return status;
  }
  reloading.switch_over();
  return reloading.load_again();
}

}  // namespace worldbake
