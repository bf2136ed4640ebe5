#include "tests/runtime-loader/streaming/fake_renderer.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace worldbake::test {

FakeRenderer::~FakeRenderer() {
  EXPECT_TRUE(uploads_.empty());
  EXPECT_TRUE(resources_.empty());
  EXPECT_TRUE(chunks_.empty());
}

void FakeRenderer::note(ChunkEvent::Kind kind, std::string_view name, const Status& status) {
  events_.push_back(kind == ChunkEvent::Kind::failed
                        ? fmt::format("!{}:{}", name, status.name())
                        : fmt::format("{}{}", kind == ChunkEvent::Kind::loaded ? '+' : '-', name));
}

void FakeRenderer::on_chunk(const ChunkEvent& event) {
  const Chunk& chunk = event.chunk;
  note(event.kind, chunk.name(), event.status);
  if (event.kind == ChunkEvent::Kind::failed) {
    return;
  }
  const std::string name = fmt::format("{}:{}", chunk.level_name(), chunk.name());
  EXPECT_TRUE(event.kind == ChunkEvent::Kind::loaded ? chunks_.insert(name).second
                                                     : chunks_.erase(name) == 1)
      << name;
  for (std::size_t index = 0; index < chunk.resource_count(); ++index) {
    const Result<Resource> resource = chunk.resource_at(index);
    EXPECT_TRUE(resource && has(resource->id)) << name;
  }
}

void FakeRenderer::on_resource(const ResourceEvent& event) {
  const Id id = event.resource.id;
  note(event.kind, names_.contains(id) ? names_.at(id) : "?", event.status);
  if (event.kind == ChunkEvent::Kind::loaded) {
    EXPECT_TRUE(resources_.insert(id).second);
    EXPECT_TRUE(bytes_of(event.resource));
  } else if (event.kind == ChunkEvent::Kind::unloading) {
    EXPECT_EQ(resources_.erase(id), 1U);
  }
}

Upload FakeRenderer::begin_upload(const Resource& resource) {
  EXPECT_TRUE(resource.is_on_gpu && resource.bytes.empty());
  Held& held = uploads_[++begun_count];
  held.bytes.resize(resource.size);
  if (!names_memory()) {
    return {begun_count};
  }
  held.filled = resource.size;
  return {begun_count, std::as_writable_bytes(std::span(held.bytes))};
}

void FakeRenderer::upload_piece(const Resource& resource, const Piece& piece) {
  Held& held = uploads_.at(resource.handle);
  ASSERT_EQ(piece.offset, held.filled);
  ASSERT_LE(piece.offset + piece.bytes.size(), held.bytes.size());
  held.bytes.replace(piece.offset, piece.bytes.size(), detail::text_of(piece.bytes));
  held.filled += piece.bytes.size();
  if (on_piece) {
    on_piece(resource, piece);
  }
}

void FakeRenderer::end_upload(const Resource& resource) {
  Held& held = uploads_.at(resource.handle);
  EXPECT_EQ(held.filled, resource.size);
  EXPECT_FALSE(std::exchange(held.is_finished, true));
}

void FakeRenderer::release(const Resource& resource) {
  EXPECT_EQ(uploads_.erase(resource.handle), 1U);
}

std::optional<std::string_view> FakeRenderer::bytes_of(const Resource& resource) const {
  if (!resource.is_on_gpu) {
    return resource.text();
  }
  const auto found = uploads_.find(resource.handle);
  if (found == uploads_.end() || !found->second.is_finished) {
    return std::nullopt;
  }
  return found->second.bytes;
}

std::size_t FakeRenderer::bytes_held() const {
  std::size_t bytes = 0;
  for (const auto& [handle, held] : uploads_) {
    bytes += held.bytes.size();
  }
  return bytes;
}

void FakeRenderer::learn_names(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    names_[id_of(name)] = name;
  }
}

}  // namespace worldbake::test
