#include "runtime-loader/streaming/announcer.hpp"

#include <utility>

namespace worldbake::detail {

void Announcer::level_arrived(LoadedLevel& level) const {
  if (observer_ != nullptr) {
    observer_->level_arrived(level);
  }
  for (std::uint32_t chunk = 0; chunk < level.chunks().size(); ++chunk) {
    if (level.is_loaded(chunk)) {
      chunk_arrived(level, chunk);
    }
  }
}

void Announcer::level_leaving(LoadedLevel& level) const {
  for (auto chunk = static_cast<std::uint32_t>(level.chunks().size()); chunk > 0; --chunk) {
    if (level.is_loaded(chunk - 1)) {
      chunk_leaving(level, chunk - 1);
    }
  }
  if (observer_ != nullptr) {
    observer_->level_leaving(level);
  }
}

void Announcer::chunk_arrived(LoadedLevel& level, std::uint32_t chunk) const {
  if (observer_ != nullptr) {
    observer_->chunk_arrived(level, chunk);
  }
  if (listener_) {
    tell_loaded(level, chunk);
  } else {
    level.has_untold_arrivals = true;
  }
}

void Announcer::chunk_leaving(LoadedLevel& level, std::uint32_t chunk) const {
  if (std::exchange(level.chunks()[chunk].is_told, false) && listener_) {
    listener_.tell({ChunkEvent::Kind::unloading, Chunk(level, chunk), {}});
  }
  if (observer_ != nullptr) {
    observer_->chunk_leaving(level, chunk);
  }
}

void Announcer::chunk_failed(const LoadedLevel& level, std::uint32_t chunk) const {
  if (listener_) {
    listener_.tell({ChunkEvent::Kind::failed, Chunk(level, chunk), level.status_of(chunk)});
  }
}

void Announcer::catch_up(LoadedLevel& level) const {
  if (!listener_ || !std::exchange(level.has_untold_arrivals, false)) {
    return;
  }
  for (std::uint32_t chunk = 0; chunk < level.chunks().size(); ++chunk) {
    if (level.is_loaded(chunk) && !level.chunks()[chunk].is_told) {
      tell_loaded(level, chunk);
    }
  }
}

void Announcer::tell_loaded(LoadedLevel& level, std::uint32_t chunk) const {
  level.chunks()[chunk].is_told = true;
  listener_.tell({ChunkEvent::Kind::loaded, Chunk(level, chunk), {}});
}

}  // namespace worldbake::detail
