#include "runtime-loader/streaming/part_loader.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::detail {

template <class Visit>
bool PartLoader::all_items_of(std::uint32_t unit, Visit visit) {
  return visit(unit) &&
         std::ranges::all_of(level_.directory().resources_of(unit), [&](std::uint32_t resource) {
           return visit(item_of_resource(resource));
         });
}

void PartLoader::expect_upload(std::uint32_t resource) {
  const Code outcome = context_.uploader != nullptr ? Code::loading : Code::ok;
  level_.resources()[resource].part.outcome = outcome;
  uploads.status = Status(outcome);
}

void PartLoader::need(std::uint32_t unit) {
  level_.units()[unit].is_needed = true;
  for (const std::uint32_t resource : level_.directory().resources_of(unit)) {
    ++level_.resources()[resource].name_users;
    ++level_.resources()[level_.directory().owner_of(resource)].users;
  }
}

void PartLoader::release(std::uint32_t unit, const Announcer& announcer) {
  level_.units()[unit].is_needed = false;
  drop_if_unwanted(unit);
  for (const std::uint32_t resource : level_.directory().resources_of(unit)) {
    if (level_.resources()[resource].name_users == 1) {
      announcer.resource_leaving(level_, resource);
    }
    --level_.resources()[resource].name_users;
    --level_.resources()[level_.directory().owner_of(resource)].users;
    drop_if_unwanted(item_of_resource(resource));
  }
}

bool PartLoader::reserve(std::uint32_t unit) {
  return all_items_of(unit, [&](std::uint32_t item) {
    return !is_on_demand(item) || part_of(item).has_blocks || take_blocks(item);
  });
}

void PartLoader::unreserve(std::uint32_t unit) {
  all_items_of(unit, [&](std::uint32_t item) {
    drop_if_unwanted(item);
    return true;
  });
}

bool PartLoader::request(std::uint32_t unit, RequestQueue& queue, bool must_fit) {
  return all_items_of(unit,
                      [&](std::uint32_t item) { return request_item(item, queue, must_fit); });
}

bool PartLoader::request_resource(std::uint32_t resource, RequestQueue& queue, bool must_fit) {
  return request_item(item_of_resource(resource), queue, must_fit);
}

bool PartLoader::request_item(std::uint32_t item, RequestQueue& queue, bool must_fit) {
  Part& part = part_of(item);
  if (part.is_requested || part.outcome != Code::loading) {
    return true;
  }
  if (queue.is_full()) {
    return false;
  }
  if (!part.has_blocks && !take_blocks(item)) {
    if (must_fit) {
      set_outcome(item, Code::out_of_memory);
    }
    return must_fit;
  }
  Code code = Code::loading;
  if (is_for_gpu(item)) {
    Uploader* uploader = context_.uploader;
    code = uploader != nullptr ? uploader->prepare(*this, item - unit_count(), queue, must_fit)
                               : Code::ok;
  }
  if (code == Code::loading) {
    part.is_requested = true;
    queue.add(*this, item);
  } else if (code != Code::busy) {
    set_outcome(item, code);
  }
  return true;
}

void PartLoader::retry(std::uint32_t unit) {
  all_items_of(unit, [&](std::uint32_t item) {
    Code& outcome = part_of(item).outcome;
    outcome = outcome == Code::ok ? Code::ok : Code::loading;
    return true;
  });
}

void PartLoader::retry_uploads() {
  if (uploads.status) {
    return;
  }
  uploads.status = Status(Code::loading);
  for (std::uint32_t item = unit_count(); item - unit_count() < level_.resources().size(); ++item) {
    if (is_for_gpu(item) && part_of(item).outcome != Code::ok) {
      part_of(item).outcome = Code::loading;
    }
  }
}

void PartLoader::give_back_all() {
  for (std::uint32_t item = 0; item < unit_count() + level_.resources().size(); ++item) {
    if (part_of(item).has_blocks && (is_on_demand(item) || is_for_gpu(item))) {
      give_back_blocks(item);
    }
  }
}

bool PartLoader::waits_for_lender() const {
  const PartLoader* resident = context_.loaders[static_cast<std::size_t>(LevelRole::resident)];
  return resident != this && resident != nullptr &&
         resident->uploads.status.code() == Code::loading;
}

bool PartLoader::take_news() {
  return std::exchange(has_news_, false);
}

Code PartLoader::perform(std::uint32_t item, Decoder& decoder,
                         const std::atomic<bool>& is_cancelled) {
  if (is_for_gpu(item)) {
    return context_.uploader->perform(level_, item - unit_count(), decoder, is_cancelled);
  }
  if (item >= unit_count()) {
    return level_.read_resource(item - unit_count(), context_.files, decoder, is_cancelled).code();
  }
  const ChunkRecord& unit = level_.directory().unit(item);
  const BakedFile file(context_.files, level_.file_of(unit, level_.directory().is_chunk(item)));
  return level_.read_pages(unit, file, decoder, is_cancelled).code();
}

void PartLoader::finish(std::uint32_t item, Code result) {
  part_of(item).is_requested = false;
  if (is_for_gpu(item)) {
    result = context_.uploader->finish(level_, item - unit_count(), result, is_wanted(item));
  }
  set_outcome(item, result);
}

void PartLoader::set_outcome(std::uint32_t item, Code outcome) {
  part_of(item).outcome = outcome;
  has_news_ = has_news_ || outcome != Code::loading;
  drop_if_unwanted(item);
}

bool PartLoader::is_wanted(std::uint32_t item) const {
  return !is_abandoned_ &&
         (item < unit_count() ? level_.units()[item].is_needed
                              : level_.resources()[item - unit_count()].users != 0);
}

Part& PartLoader::part_of(std::uint32_t item) {
  return item < unit_count() ? level_.units()[item].pages
                             : level_.resources()[item - unit_count()].part;
}

bool PartLoader::is_on_demand(std::uint32_t item) const {
  const Directory& directory = level_.directory();
  if (item < unit_count()) {
    return directory.unit(item).is_on_demand != 0;
  }
  const ResourceRecord& record = directory.resources[item - unit_count()];
  return record.is_on_demand != 0 && record.is_streamed != 0 && record.home <= ResourceHome::gpu;
}

bool PartLoader::is_for_gpu(std::uint32_t item) const {
  return item >= unit_count() &&
         level_.directory().resources[item - unit_count()].home == ResourceHome::gpu;
}

std::byte* PartLoader::take_block(std::uint32_t item, std::uint32_t size, std::uint64_t place) {
  if (!is_on_demand(item)) {
    return level_.memory().take(size, place);
  }
  return place != no_place ? rooms_.buffer.take_at(place, size) : rooms_.buffer.take(size);
}

void PartLoader::give_back_block(std::uint32_t item, const void* block, std::uint32_t size,
                                 std::uint64_t place) {
  is_on_demand(item) ? rooms_.buffer.give_back(block)
                     : level_.memory().give_back(block, size, place);
}

bool PartLoader::take_blocks(std::uint32_t item) {
  if (item >= unit_count()) {
    part_of(item).has_blocks = take_resource_block(item);
    return part_of(item).has_blocks;
  }
  const Directory& directory = level_.directory();
  const Range pages = directory.unit(item).pages;
  for (std::uint32_t page = pages.first; page < pages.end(); ++page) {
    std::byte* block =
        take_block(item, directory.pages[page].memory_size, directory.place_of_page(page));
    if (block == nullptr) {
      give_back_blocks(item);
      return false;
    }
    level_.place_page(page, block);
  }
  part_of(item).has_blocks = true;
  return true;
}

// What goes to the GPU has no block. If it loads on demand, it counts against the room there.
bool PartLoader::take_resource_block(std::uint32_t item) {
  const std::uint32_t resource = item - unit_count();
  const std::uint32_t size = level_.directory().resources[resource].blob.memory_size;
  if (!is_for_gpu(item)) {
    std::byte*& memory = level_.resources()[resource].memory;
    memory = take_block(item, size, level_.directory().place_of_resource(resource));
    return memory != nullptr;
  }
  Usage& room = rooms_.gpu;
  const std::size_t counted = is_on_demand(item) ? size : 0;
  const bool fits = counted <= room.capacity - room.used;
  add_use(room, fits ? counted : 0);
  return fits;
}

void PartLoader::give_back_blocks(std::uint32_t item) {
  const Directory& directory = level_.directory();
  if (item < unit_count()) {
    const Range pages = directory.unit(item).pages;
    for (std::uint32_t page = pages.first; page < pages.end(); ++page) {
      if (const PageHeader* block = level_.page(page)) {
        give_back_block(item, block, directory.pages[page].memory_size,
                        directory.place_of_page(page));
        level_.place_page(page, nullptr);
      }
    }
    return;
  }
  const std::uint32_t resource = item - unit_count();
  const std::uint32_t size = directory.resources[resource].blob.memory_size;
  if (!is_for_gpu(item)) {
    give_back_block(item, level_.resources()[resource].memory, size,
                    directory.place_of_resource(resource));
    return;
  }
  rooms_.gpu.used -= is_on_demand(item) ? size : 0;
  if (context_.uploader != nullptr) {
    context_.uploader->drop(level_, resource);
  }
}

void PartLoader::drop_if_unwanted(std::uint32_t item) {
  Part& part = part_of(item);
  if (!part.is_requested && !is_abandoned_ && !is_wanted(item)) {
    if (part.has_blocks) {
      give_back_blocks(item);
    }
    part = {};
  }
}

}  // namespace worldbake::detail
