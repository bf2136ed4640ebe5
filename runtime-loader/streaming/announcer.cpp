#include "runtime-loader/streaming/announcer.hpp"

#include <utility>

#include "runtime-loader/streaming/part_loader.hpp"

namespace worldbake::detail {

void Announcer::level_arriving(LoadedLevel& level) const {
  if (follower_ != nullptr) {
    follower_->level_arrived(level);
  }
}

void Announcer::level_arrived(LoadedLevel& level) const {
  for (std::uint32_t index = 0; observer_ != nullptr && index < level.resources().size(); ++index) {
    resource_arrived(level, index);
  }
  for (std::uint32_t chunk = 0; level.directory().is_chunk(chunk); ++chunk) {
    if (level.is_loaded(chunk)) {
      unit_arrived(level, chunk);
    }
  }
}

void Announcer::level_leaving(LoadedLevel& level) const {
  for (std::uint32_t chunk = level.record().chunk_count; chunk-- > 0;) {
    if (level.is_loaded(chunk)) {
      unit_leaving(level, chunk);
    }
  }
  if (follower_ != nullptr) {
    follower_->level_leaving(level);
  }
  for (std::uint32_t index = 0; observer_ != nullptr && index < level.resources().size(); ++index) {
    resource_leaving(level, index);
  }
}

void Announcer::resources_arrived(LoadedLevel& level, std::uint32_t unit) const {
  if (observer_ != nullptr) {
    for (const std::uint32_t resource : level.directory().resources_of(unit)) {
      resource_arrived(level, resource);
    }
  }
}

std::pair<LoadedLevel*, std::uint32_t> Announcer::other_copy(const LoadedLevel& level,
                                                             std::uint32_t resource) const {
  const ResourceRecord& record = level.directory().resources[resource];
  for (const PartLoader* loader : context_.loaders) {
    if (loader != nullptr && &loader->level() != &level) {
      LoadedLevel& other = loader->level();
      const std::uint32_t copy = other.directory().find_resource({record.id}, record.kind);
      if (copy != no_index && other.resources()[copy].is_shown) {
        return {&other, copy};
      }
    }
  }
  return {nullptr, no_index};
}

void Announcer::resource_arrived(LoadedLevel& level, std::uint32_t resource) const {
  ResourceState& state = level.resources()[resource];
  if (!state.is_shown && level.loaded_resource(resource)) {
    state.is_shown = true;
    state.is_told = other_copy(level, resource).first == nullptr;
    if (state.is_told) {
      tell_resource(ChunkEvent::Kind::loaded, level, resource);
    }
  }
}

// The observer may have kept this copy's view. So if another level's copy stays, the resource goes
// and arrives again, unless the two copies are twins, which have no bytes here to point at.
void Announcer::resource_leaving(LoadedLevel& level, std::uint32_t resource) const {
  ResourceState& state = level.resources()[resource];
  if (!std::exchange(state.is_told, false)) {
    state.is_shown = false;
    return;
  }
  const auto [other, copy] = other_copy(level, resource);
  const bool has_twin = other != nullptr && level.twin_in(*other, resource) != no_index;
  if (!has_twin) {
    tell_resource(ChunkEvent::Kind::unloading, level, resource);
  }
  state.is_shown = false;
  if (other != nullptr) {
    other->resources()[copy].is_told = true;
    if (!has_twin) {
      tell_resource(ChunkEvent::Kind::loaded, *other, copy);
    }
  }
}

void Announcer::tell_resource(ChunkEvent::Kind kind, const LoadedLevel& level,
                              std::uint32_t resource) const {
  observer_->on_resource({kind, level.view_of(resource), {}});
}

void Announcer::unit_arrived(LoadedLevel& level, std::uint32_t unit) const {
  if (!level.directory().is_chunk(unit)) {
    if (follower_ != nullptr && !level.directory().is_request(unit)) {
      follower_->prefab_arrived();
    }
    return;
  }
  if (follower_ != nullptr) {
    follower_->chunk_arrived(level, unit);
  }
  if (observer_ != nullptr) {
    observer_->on_chunk({ChunkEvent::Kind::loaded, Chunk(level, unit), {}});
  }
  if (listener_) {
    tell_loaded(level, unit);
  } else {
    level.has_untold_arrivals = true;
  }
}

void Announcer::unit_leaving(LoadedLevel& level, std::uint32_t unit) const {
  if (!level.directory().is_chunk(unit)) {
    return;
  }
  const ChunkEvent event{ChunkEvent::Kind::unloading, Chunk(level, unit), {}};
  if (std::exchange(level.units()[unit].is_told, false)) {
    listener_ ? listener_.tell(event)
              : departures_.add({level.name(), level.directory().name_of(unit)});
  }
  if (observer_ != nullptr) {
    observer_->on_chunk(event);
  }
  if (follower_ != nullptr) {
    follower_->chunk_leaving(level, unit);
  }
}

void Announcer::unit_withdrawn(const LoadedLevel& level, std::uint32_t unit) const {
  const Directory& directory = level.directory();
  if (follower_ != nullptr && !directory.is_chunk(unit) && !directory.is_request(unit)) {
    follower_->prefab_left(level, unit);
  }
}

void Announcer::unit_failed(const LoadedLevel& level, std::uint32_t unit,
                            const Status& status) const {
  const Directory& directory = level.directory();
  if (directory.is_chunk(unit)) {
    const ChunkEvent event{ChunkEvent::Kind::failed, Chunk(level, unit), status};
    if (observer_ != nullptr) {
      observer_->on_chunk(event);
    }
    if (listener_) {
      listener_.tell(event);
    }
  } else if (observer_ != nullptr && directory.is_request(unit)) {
    for (const std::uint32_t resource : directory.resources_of(unit)) {
      const ResourceRecord& record = directory.resources[resource];
      if (request_key(record.id, record.kind) == directory.unit(unit).key) {
        observer_->on_resource({ChunkEvent::Kind::failed,
                                {record.kind, {}, {record.id}, record.blob.memory_size},
                                status});
      }
    }
  }
}

void Announcer::catch_up_on_departures() const {
  if (listener_) {
    departures_.flush([&](const Departure& departure) {
      listener_.tell({ChunkEvent::Kind::unloading, Chunk(departure), {}});
    });
  }
}

void Announcer::catch_up(LoadedLevel& level) const {
  if (!listener_ || !std::exchange(level.has_untold_arrivals, false)) {
    return;
  }
  for (std::uint32_t chunk = 0; level.directory().is_chunk(chunk); ++chunk) {
    if (level.is_loaded(chunk) && !level.units()[chunk].is_told) {
      tell_loaded(level, chunk);
    }
  }
}

void Announcer::tell_loaded(LoadedLevel& level, std::uint32_t chunk) const {
  level.units()[chunk].is_told = true;
  listener_.tell({ChunkEvent::Kind::loaded, Chunk(level, chunk), {}});
}

}  // namespace worldbake::detail
