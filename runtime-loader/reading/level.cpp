#include "worldbake/level.hpp"

#include <cassert>

#include "runtime-loader/level/loaded_level.hpp"

namespace worldbake {

std::string_view Chunk::name() const {
  return level_ != nullptr ? level_->directory().name_of(index_) : departure_->chunk;
}

std::string_view Chunk::level_name() const {
  return level_ != nullptr ? level_->name() : departure_->level;
}

bool Chunk::is_streamed() const {
  return level_ != nullptr && level_->directory().chunks[index_].is_streamed != 0;
}

bool Chunk::is_loaded() const {
  return level_ != nullptr && level_->is_loaded(index_);
}

Status Chunk::status() const {
  return level_ != nullptr ? level_->status_of(index_) : Status(Code::not_loaded, name());
}

std::size_t Chunk::object_count() const {
  return level_ != nullptr ? level_->directory().chunks[index_].object_count : 0;
}

std::size_t Chunk::resource_count() const {
  return level_ != nullptr ? level_->directory().resources_of(index_).size() : 0;
}

Result<Resource> Chunk::resource_at(std::size_t index) const {
  assert(index < resource_count());
  const auto found = level_->loaded_resource(level_->directory().resources_of(index_)[index]);
  return found ? Result<Resource>(*found) : Status(Code::not_loaded);
}

Page Chunk::page(std::size_t index) const {
  assert(index < page_count());
  return {level_->schema(), *pages().lists[0][index]};
}

detail::PageSet Chunk::pages() const {
  if (level_ == nullptr) {
    return {};
  }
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
  return level_->memory().usage();
}

std::size_t Level::pool_count() const {
  return level_->memory().count();
}

PoolUse Level::pool_at(std::size_t index) const {
  assert(index < pool_count());
  return level_->memory().use_of(index);
}

detail::PageSet Level::pages() const {
  return {&level_->schema(), nullptr, {level_->live_pages()}};
}

}  // namespace worldbake
