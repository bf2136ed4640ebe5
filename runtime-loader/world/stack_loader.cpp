#include "runtime-loader/world/stack_loader.hpp"

namespace worldbake::detail {

Status StackLoader::load_level() {
  const BakedFile file(files_, {FileKind::level, level_.record().file});
  Status status = load_directory(file);
  const Directory& directory = level_.directory();
  for (std::uint32_t index = 0; status && index < directory.resources.size(); ++index) {
    if (directory.resources[index].is_streamed == 0) {
      status = load_resource(index);
    }
  }
  for (std::size_t index = 0; status && index < directory.prefabs.size(); ++index) {
    status = load_pages(directory.prefabs[index], file);
  }
  for (std::uint32_t index = 0; status && index < directory.chunks.size(); ++index) {
    if (directory.chunks[index].loads_with_level != 0) {
      status = load_chunk(index, level_.ids());
    }
  }
  return status;
}

Status StackLoader::load_chunk(std::uint32_t chunk, IdIndex& ids) {
  const ChunkRecord& record = level_.directory().chunks[chunk];
  for (const std::uint32_t resource : record.resources.of(level_.directory().links)) {
    if (Status status = load_resource(resource); !status) {
      return status;
    }
  }
  const BakedFile file(files_, {FileKind::chunk, record.key});
  const Status status = load_pages(record, file);
  return !status || level_.publish(chunk, ids) ? status : file.status(Code::damaged);
}

Status StackLoader::load_directory(const BakedFile& file) {
  const LevelRecord& record = level_.record();
  std::byte* memory = stack_.allocate(record.head_size);
  if (memory == nullptr) {
    return no_room();
  }
  const Result<Head> head = file.read_head({memory, record.head_size}, record.head_checksum);
  if (!head) {
    return head.status();
  }
  const std::optional<Directory> directory = Directory::open(*head);
  if (!directory || directory->chunks.size() != record.chunk_count ||
      directory->pages.size() != record.page_count ||
      directory->resources.size() != record.resource_count) {
    return file.status(Code::damaged);
  }
  return level_.set_up(*directory, stack_) ? Status() : no_room();
}

Status StackLoader::load_resource(std::uint32_t resource) {
  if (level_.resources()[resource] != nullptr) {
    return {};
  }
  const ResourceRecord& record = level_.directory().resources[resource];
  std::byte* memory = stack_.allocate(record.blob.memory_size);
  if (memory == nullptr) {
    return no_room();
  }
  const Status status =
      decoder_.decode({files_, {FileKind::resources, record.file}}, record.blob, memory);
  level_.resources()[resource] = status ? memory : nullptr;
  return status;
}

Status StackLoader::load_pages(const ChunkRecord& chunk, const BakedFile& file) {
  for (std::uint32_t page = chunk.pages.first; page < chunk.pages.end(); ++page) {
    const BlobRecord& blob = level_.directory().pages[page];
    std::byte* memory = stack_.allocate(blob.memory_size);
    if (memory == nullptr) {
      return no_room();
    }
    if (Status status = decoder_.decode_page(file, blob, level_.schema(), memory); !status) {
      return status;
    }
    level_.pages()[page] = reinterpret_cast<const PageHeader*>(memory);
  }
  return {};
}

}  // namespace worldbake::detail
