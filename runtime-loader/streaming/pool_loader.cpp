#include "runtime-loader/streaming/pool_loader.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::detail {

void PoolLoader::need(std::uint32_t chunk) {
  level_.chunks()[chunk].is_needed = true;
  for (const std::uint32_t resource : level_.directory().resources_of(chunk)) {
    ++level_.resources()[resource].users;
  }
}

void PoolLoader::release(std::uint32_t chunk) {
  level_.chunks()[chunk].is_needed = false;
  drop_if_unwanted(chunk);
  for (const std::uint32_t resource : level_.directory().resources_of(chunk)) {
    --level_.resources()[resource].users;
    drop_if_unwanted(item_of_resource(resource));
  }
}

bool PoolLoader::request(std::uint32_t chunk, RequestQueue& queue, bool must_fit) {
  return request_item(chunk, queue, must_fit) &&
         std::ranges::all_of(level_.directory().resources_of(chunk), [&](std::uint32_t resource) {
           return request_item(item_of_resource(resource), queue, must_fit);
         });
}

bool PoolLoader::request_item(std::uint32_t item, RequestQueue& queue, bool must_fit) {
  Part& part = part_of(item);
  if (part.is_requested || part.outcome != Code::loading) {
    return true;
  }
  if (queue.is_full()) {
    return false;
  }
  if (!part.has_blocks && !take_blocks(item)) {
    if (must_fit) {
      finish(item, Code::out_of_memory);
    }
    return must_fit;
  }
  part.is_requested = true;
  queue.add(*this, item);
  return true;
}

void PoolLoader::retry(std::uint32_t chunk) {
  const auto forget_failure = [](Part& part) {
    part.outcome = part.outcome == Code::ok ? Code::ok : Code::loading;
  };
  forget_failure(part_of(chunk));
  for (const std::uint32_t resource : level_.directory().resources_of(chunk)) {
    forget_failure(part_of(item_of_resource(resource)));
  }
}

bool PoolLoader::take_news() {
  return std::exchange(has_news_, false);
}

Code PoolLoader::perform(std::uint32_t item, Decoder& decoder,
                         const std::atomic<bool>& is_cancelled) {
  if (item >= chunk_count()) {
    return level_.read_resource(item - chunk_count(), files_, decoder, is_cancelled).code();
  }
  const ChunkRecord& chunk = level_.directory().chunks[item];
  const BakedFile file(files_, {FileKind::chunk, chunk.key});
  return level_.read_pages(chunk, file, decoder, is_cancelled).code();
}

void PoolLoader::finish(std::uint32_t item, Code result) {
  Part& part = part_of(item);
  part.is_requested = false;
  part.outcome = result;
  has_news_ = has_news_ || result != Code::loading;
  drop_if_unwanted(item);
}

bool PoolLoader::is_wanted(std::uint32_t item) const {
  return !is_abandoned_ &&
         (item < chunk_count() ? level_.chunks()[item].is_needed
                               : level_.resources()[item - chunk_count()].users != 0);
}

Part& PoolLoader::part_of(std::uint32_t item) {
  return item < chunk_count() ? level_.chunks()[item].pages
                              : level_.resources()[item - chunk_count()].part;
}

bool PoolLoader::take_blocks(std::uint32_t item) {
  const Directory& directory = level_.directory();
  bool& has_blocks = part_of(item).has_blocks;
  if (item >= chunk_count()) {
    std::byte*& memory = level_.resources()[item - chunk_count()].memory;
    memory = level_.pools().take(directory.resources[item - chunk_count()].blob.memory_size);
    has_blocks = memory != nullptr;
    return has_blocks;
  }
  const Range pages = directory.chunks[item].pages;
  for (std::uint32_t page = pages.first; page < pages.end(); ++page) {
    std::byte* block = level_.pools().take(directory.pages[page].memory_size);
    if (block == nullptr) {
      give_back_blocks(item);
      return false;
    }
    level_.place_page(page, block);
  }
  has_blocks = true;
  return true;
}

void PoolLoader::give_back_blocks(std::uint32_t item) {
  const Directory& directory = level_.directory();
  if (item >= chunk_count()) {
    level_.pools().give_back(level_.resources()[item - chunk_count()].memory,
                             directory.resources[item - chunk_count()].blob.memory_size);
    return;
  }
  const Range pages = directory.chunks[item].pages;
  for (std::uint32_t page = pages.first; page < pages.end(); ++page) {
    if (const PageHeader* block = level_.page(page)) {
      level_.pools().give_back(block, directory.pages[page].memory_size);
      level_.place_page(page, nullptr);
    }
  }
}

void PoolLoader::drop_if_unwanted(std::uint32_t item) {
  Part& part = part_of(item);
  if (!part.is_requested && !is_abandoned_ && !is_wanted(item)) {
    if (part.has_blocks) {
      give_back_blocks(item);
    }
    part = {};
  }
}

}  // namespace worldbake::detail
