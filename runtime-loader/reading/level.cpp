#include "worldbake/level.hpp"

#include <cassert>

#include "runtime-loader/level/loaded_level.hpp"

namespace worldbake {

std::string_view Chunk::name() const {
  return level_->directory().name_of(index_);
}

std::string_view Chunk::level_name() const {
  return level_->name();
}

bool Chunk::is_streamed() const {
  return level_->directory().chunks[index_].is_streamed != 0;
}

bool Chunk::is_loaded() const {
  return level_->is_loaded(index_);
}

Status Chunk::status() const {
  return level_->status_of(index_);
}

std::size_t Chunk::object_count() const {
  return level_->directory().chunks[index_].object_count;
}

Page Chunk::page(std::size_t index) const {
  assert(index < page_count());
  return {level_->schema(), *pages().lists[0][index]};
}

detail::PageSet Chunk::pages() const {
  const detail::ChunkRecord& record = level_->directory().chunks[index_];
  return {
      &level_->schema(), nullptr, {is_loaded() ? level_->pages_of(record) : detail::PageList()}};
}

std::string_view Level::name() const {
  return level_->name();
}

std::size_t Level::chunk_count() const {
  return level_->directory().chunks.size();
}

Chunk Level::chunk_at(std::size_t index) const {
  assert(index < chunk_count());
  return {*level_, static_cast<std::uint32_t>(index)};
}

Result<Chunk> Level::chunk(std::string_view name) const {
  const std::uint32_t index = level_->directory().find_chunk(name);
  if (index == detail::no_index) {
    return Status(Code::unknown_chunk, name);
  }
  return Chunk(*level_, index);
}

Result<bool> Level::is_layer_on(std::string_view name) const {
  const std::uint32_t index = level_->directory().find_switch(name);
  if (index == detail::no_index) {
    return Status(Code::unknown_layer, name);
  }
  return level_->layers()[index];
}

Usage Level::pool_memory() const {
  return level_->pools().usage();
}

std::size_t Level::pool_count() const {
  return level_->pools().count();
}

PoolUse Level::pool_at(std::size_t index) const {
  assert(index < pool_count());
  return level_->pools().use_of(index);
}

detail::PageSet Level::pages() const {
  return {&level_->schema(), nullptr, {level_->live_pages()}};
}

}  // namespace worldbake
