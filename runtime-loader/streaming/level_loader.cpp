#include "runtime-loader/streaming/level_loader.hpp"

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/whole_head.hpp"

namespace worldbake::detail {
namespace {

constexpr std::size_t bytes_per_job = 256 * 1024;

}  // namespace

void LevelLoader::request(RequestQueue& queue) {
  if (!has_finished_ && !is_requested_ && !is_abandoned_ && !queue.is_full()) {
    is_requested_ = true;
    queue.add(*this, 0);
  }
}

Code LevelLoader::perform(std::uint32_t /*item*/, Decoder& decoder,
                          const std::atomic<bool>& is_cancelled) {
  const std::size_t start = stack_.used();
  while (status_ && next_step_ < step_count()) {
    if (is_cancelled || stack_.used() - start >= bytes_per_job) {
      return Code::loading;
    }
    status_ = take_step(next_step_++, decoder, is_cancelled);
    const std::size_t unfilled = level_.memory().usage().capacity;
    bytes_done_.store(static_cast<float>(stack_.used() - unfilled), std::memory_order_relaxed);
  }
  return status_.code();
}

void LevelLoader::finish(std::uint32_t /*item*/, Code result) {
  is_requested_ = false;
  has_finished_ = result != Code::loading;
}

/// There is a step for the directory, and then one for each resource, prefab and chunk. The count
/// grows once the directory has been read.
std::size_t LevelLoader::step_count() const {
  const Directory& directory = level_.directory();
  return 1 + directory.resources.size() + directory.prefabs.size() + directory.chunks.size();
}

Status LevelLoader::take_step(std::size_t step, Decoder& decoder,
                              const std::atomic<bool>& is_cancelled) {
  if (step == 0) {
    return load_directory(decoder);
  }
  const Directory& directory = level_.directory();
  auto index = static_cast<std::uint32_t>(step - 1);
  if (index < directory.resources.size()) {
    return load_resource(index, decoder, is_cancelled);
  }
  index -= static_cast<std::uint32_t>(directory.resources.size());
  if (index < directory.prefabs.size()) {
    const ChunkRecord& prefab = directory.prefabs[index];
    const BakedFile file(files_, level_.file_of(prefab, false));
    return prefab.loads_with_level != 0 ? load_pages(prefab, file, decoder, is_cancelled)
                                        : Status();
  }
  index -= static_cast<std::uint32_t>(directory.prefabs.size());
  const ChunkRecord& chunk = directory.chunks[index];
  if (chunk.loads_with_level == 0) {
    return {};
  }
  const BakedFile file(files_, {FileKind::chunk, chunk.key});
  const Status status = load_pages(chunk, file, decoder, is_cancelled);
  return !status || level_.publish(index) ? status : file.status(Code::damaged);
}

Status LevelLoader::load_directory(Decoder& decoder) {
  const LevelRecord& record = level_.record();
  const BakedFile file = level_file();
  std::byte* memory = stack_.allocate(record.head_size);
  if (memory == nullptr) {
    return no_room();
  }
  const Result<Head> head =
      read_whole_head(file, {memory, record.head_size}, record.head_checksum, decoder);
  if (!head) {
    return head.status();
  }
  const std::optional<Directory> directory = Directory::open(*head);
  if (!directory || !directory->agrees_with(record, level_.extras())) {
    return file.status(Code::damaged);
  }
  return level_.set_up(*directory, stack_) && streamer_.set_up(stack_) ? Status() : no_room();
}

Status LevelLoader::load_resource(std::uint32_t resource, Decoder& decoder,
                                  const std::atomic<bool>& is_cancelled) {
  const ResourceRecord& record = level_.directory().resources[resource];
  ResourceState& state = level_.resources()[resource];
  const bool has_no_bytes_to_load =
      record.home == ResourceHome::disk || record.home == ResourceHome::borrowed;
  // The level itself counts as a user, so that streaming never drops the resource.
  state.name_users = record.is_streamed == 0 ? 1 : 0;
  state.users = record.is_streamed == 0 || has_no_bytes_to_load ? 1 : 0;
  if (has_no_bytes_to_load) {
    state.part.outcome = Code::ok;
    const bool has_bytes =
        record.home == ResourceHome::disk || level_.lender_of(resource) != no_index;
    return level_file().status(has_bytes ? Code::ok : Code::damaged);
  }
  if (record.is_streamed != 0 || record.home == ResourceHome::shared) {
    return {};
  }
  if (record.home == ResourceHome::gpu) {
    streamer_.loader().expect_upload(resource);
    return {};
  }
  state.memory = stack_.allocate(record.blob.memory_size);
  if (state.memory == nullptr) {
    return no_room();
  }
  const Status status = level_.read_resource(resource, files_, decoder, is_cancelled);
  state.part.outcome = status.code();
  return status;
}

Status LevelLoader::load_pages(const ChunkRecord& chunk, const BakedFile& file, Decoder& decoder,
                               const std::atomic<bool>& is_cancelled) {
  for (std::uint32_t page = chunk.pages.first; page < chunk.pages.end(); ++page) {
    std::byte* memory = stack_.allocate(level_.directory().pages[page].memory_size);
    if (memory == nullptr) {
      return no_room();
    }
    level_.place_page(page, memory);
  }
  return level_.read_pages(chunk, file, decoder, is_cancelled);
}

}  // namespace worldbake::detail
