// The methods of World that open it and change what is loaded.

#include <algorithm>
#include <cmath>

#include "formats/exact_math.hpp"
#include "runtime-loader/world/world_state.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake {

using detail::LevelRole;
using detail::LoadedLevel;
using detail::no_index;

namespace {

/// A bake of format version 1 does not list its switches, so any name is taken for one.
Status switch_on_arrival(detail::WorldState& state, std::string_view layer, bool is_on) {
  detail::LevelPlace& place = state.place(LevelRole::ordinary);
  const std::uint64_t key =
      detail::switch_key(id_of(state.manifest.name_of(*place.wanted())).value, id_of(layer).value);
  const std::span switches = state.head.table<std::uint64_t>(detail::Tag::switches);
  if (state.head.header().version > 1 &&
      detail::find_sorted(switches, key, [](std::uint64_t each) { return each; }) == nullptr) {
    return Status(Code::unknown_layer, layer);
  }
  return place.switch_on_arrival(id_of(layer), is_on)
             ? Status()
             : Status(Code::out_of_memory, "over 64 layers switched before their level loads");
}

}  // namespace

Result<World> World::open(Files& files, std::span<std::byte> buffer, const OpenOptions& options) {
  const detail::BakedFile file(files, detail::FileName());
  detail::WorldState* created = detail::WorldState::create(files, buffer, options);
  if (created == nullptr) {
    return file.status(Code::out_of_memory);
  }
  detail::WorldState& state = *created;
  const Result<detail::Head> head = state.read_manifest_head(state.stack);
  Status status = head ? state.set_up(*head) : head.status();
  if (status) {
    status = state.replace(LevelRole::resident, state.manifest.levels.data(), {});
  }
  if (!status) {
    return status;
  }
  // The queue gets its jobs only now, so that a failure above leaves no job behind.
  state.queue.send_to(options.jobs);
  return World(state, options.jobs != nullptr || options.observer != nullptr);
}

World& World::operator=(World&& other) noexcept {
  World old(std::move(other));
  std::swap(state_, old.state_);
  std::swap(must_close_, old.must_close_);
  return *this;
}

World::~World() {
  if (!must_close_) {
    return;
  }
  state_->options.observer != nullptr ? state_->unload_all({}) : state_->queue.close();
  for (detail::Wish* wish = state_->tickets.first; wish != nullptr; wish = wish->next) {
    wish->world = nullptr;
  }
}

Status World::load_level(std::string_view name, const Listener& listener) {
  const detail::LevelRecord* record = state_->manifest.find_level(name);
  if (record == nullptr || state_->is_busy()) {
    return Status(record == nullptr ? Code::unknown_level : Code::busy, name);
  }
  return record->role == LevelRole::resident ? Status()
                                             : state_->replace(record->role, record, listener);
}

Status World::request_level(std::string_view name) {
  const detail::LevelRecord* record = state_->manifest.find_level(name);
  if (record == nullptr || state_->is_closing) {
    return Status(record == nullptr ? Code::unknown_level : Code::busy, name);
  }
  detail::LevelPlace& place = state_->place(record->role);
  place.want(record, false);
  state_->note_wanted_levels(true);
  return {};
}

Code World::unload_level(const Listener& listener) {
  return state_->is_busy() ? Code::busy
                           : state_->replace(LevelRole::ordinary, nullptr, listener).code();
}

Code World::unload_airlock(const Listener& listener) {
  return state_->is_busy() ? Code::busy
                           : state_->replace(LevelRole::airlock, nullptr, listener).code();
}

Code World::set_source(std::size_t index, const Position& position) {
  const detail::Point point{position.x, position.y, position.z};
  if (index >= source_count() || !std::ranges::all_of(point, detail::is_finite)) {
    return Code::bad_source;
  }
  detail::Source& source = state_->sources[index];
  if (!source.has_position || source.position != point) {
    source = {point, no_index, source.reach, true};
    state_->invalidate();
  }
  return Code::ok;
}

Code World::set_reach(std::size_t source, double share) {
  if (source >= source_count() || !detail::is_finite(share) || share < 0 || share > 1) {
    return Code::bad_source;
  }
  state_->sources[source].reach = static_cast<float>(share);
  state_->invalidate();
  return Code::ok;
}

Status World::hold_chunk(std::size_t source, std::string_view name) {
  if (source >= source_count()) {
    return Status(Code::bad_source);
  }
  const LoadedLevel* level = state_->place(LevelRole::ordinary).level();
  const std::uint32_t chunk = level != nullptr ? level->directory().find_chunk(name) : no_index;
  if (chunk == no_index) {
    return Status(Code::unknown_chunk, name);
  }
  if (level->directory().chunks[chunk].is_on_demand != 0) {
    return Status(Code::wrong_type, name);
  }
  state_->sources[source] = {{}, chunk, state_->sources[source].reach, false};
  state_->invalidate();
  return {};
}

void World::clear_source(std::size_t index) {
  if (index < source_count()) {
    state_->sources[index] = {.reach = state_->sources[index].reach};
    state_->invalidate();
  }
}

Status World::set_layer(std::string_view name, bool is_on) {
  detail::LevelPlace& place = state_->place(LevelRole::ordinary);
  if (place.wanted() != nullptr && !place.is_settled()) {
    return switch_on_arrival(*state_, name, is_on);
  }
  LoadedLevel* level = place.level();
  const std::uint32_t layer = level != nullptr ? level->directory().find_switch(name) : no_index;
  if (layer == no_index) {
    return Status(Code::unknown_layer, name);
  }
  if (std::exchange(level->layers()[layer], is_on) != is_on) {
    state_->invalidate();
  }
  return {};
}

void World::upload_again() {
  state_->wants_uploads_again = state_->context.uploader != nullptr;
}

Code World::update(const Listener& listener) {
  if (state_->is_busy()) {
    return Code::busy;
  }
  if (state_->options.jobs == nullptr) {
    static_cast<void>(state_->settle(listener));
    return Code::ok;
  }
  state_->retry_if_wanted();
  state_->step(listener, true);
  state_->queue.dispatch();
  return Code::ok;
}

Status World::settle(const Listener& listener) {
  const Status status = state_->is_busy() ? Status(Code::busy) : state_->settle(listener);
  return status ? state_->mismatch.take() : status;
}

// The retry waits for the next update. If a listener could retry at once, a file that stays missing
// would keep `settle` busy for ever.
void World::retry() {
  state_->wants_retry = true;
  if (!state_->is_stepping) {
    state_->retry_if_wanted();
  }
}

Progress World::progress() const {
  const bool will_stream = std::ranges::any_of(state_->sources, &detail::Source::has_position);
  Progress progress;
  progress.is_done = state_->is_done() && !state_->wants_retry;
  double done = 0;
  double total = 0;
  for (const detail::LevelPlace& place : state_->places) {
    detail::Streamer::Bytes bytes = place.bytes(state_->manifest, will_stream);
    if (const detail::Streamer* streamer = place.streamer()) {
      progress.chunks_loading += streamer->loading_count();
      progress.chunks_failed += streamer->failed_count();
      // What has loaded with the resident level would only make every loading bar start part way.
      bytes = &place == &state_->place(LevelRole::resident) ? streamer->bytes() : bytes;
    }
    done += bytes.done;
    total += bytes.total;
  }
  progress.fraction = progress.is_done || total == 0 ? 1 : static_cast<float>(done / total);
  return progress;
}

}  // namespace worldbake
