#include "runtime-loader/objects/travel/travel_room.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::detail {
namespace {

/// Whether a directory has only requests, and only resources that load for those.
bool is_travel_level(const Directory& directory) {
  const auto is_requested = [](const ResourceRecord& resource) {
    return resource.is_streamed != 0 && resource.is_on_demand != 0 &&
           resource.home != ResourceHome::borrowed;
  };
  return directory.prefabs.empty() && directory.places.empty() && directory.regions.empty() &&
         std::ranges::all_of(directory.resources, is_requested) &&
         std::ranges::none_of(directory.requests, &ChunkRecord::loads_with_level);
}

}  // namespace

std::optional<Directory> TravelRoom::open_level(const SceneExtras& extras, Bytes level_head) {
  const std::optional<Head> head = Head::open(level_head);
  const std::optional<Directory> directory = head ? Directory::open(*head) : std::nullopt;
  const bool is_valid =
      directory && is_travel_level(*directory) &&
      directory->agrees_with(plan::travel_level(extras), {0, extras.request_count, 0});
  return is_valid ? directory : std::nullopt;
}

bool TravelRoom::is_valid(const SceneExtras& extras, Bytes level_head) {
  return level_head.empty() || open_level(extras, level_head);
}

bool TravelRoom::set_up(Stack& stack, const SceneExtras& extras, Bytes level_head) {
  if (!copies_.set_up(stack, extras.copy_bytes, extras.max_travellers) ||
      !borrowed_.set_up(stack, plan::borrowing_bytes(extras), 2 * plan::borrowed_actors) ||
      !rooms_.buffer.set_up(stack, extras.resource_bytes, extras.resource_count) ||
      !stack.allocate_array<4>(extras.request_count, holders_)) {
    return false;
  }
  rooms_.gpu.capacity = static_cast<std::size_t>(
      std::min<std::uint64_t>(extras.gpu_bytes, std::numeric_limits<std::size_t>::max()));
  if (level_head.empty()) {
    return true;
  }
  record_ = plan::travel_level(extras);
  const std::optional<Directory> directory = open_level(extras, level_head);
  level_.emplace(world_.manifest, record_, LevelExtras{0, extras.request_count, 0}, nullptr);
  streamer_.emplace(world_.context, rooms_, *level_);
  if (!level_->set_up(*directory, stack) || !streamer_->set_up(stack)) {
    return false;
  }
  for (std::size_t index = 0; index < directory->resources.size(); ++index) {
    if (directory->resources[index].home == ResourceHome::disk) {
      level_->resources()[index].users = 1;
      level_->resources()[index].part.outcome = Code::ok;
    }
  }
  world_.context.loaders[LoadingContext::travel_level] = &streamer_->loader();
  return true;
}

void TravelRoom::close() {
  if (streamer_) {
    const bool was_stepping = std::exchange(world_.is_stepping, true);
    update();
    world_.queue.withdraw(streamer_->loader());
    world_.context.loaders[LoadingContext::travel_level] = nullptr;
    world_.is_stepping = was_stepping;
    streamer_.reset();
    level_.reset();
  }
}

FamilyCopy* TravelRoom::place(const Draft& draft, Room& room, bool is_borrowed) {
  const auto request_count =
      static_cast<std::uint32_t>(is_borrowed ? 0 : draft.items.size() - draft.page_count);
  const auto start = static_cast<std::size_t>(align_up(sizeof(FamilyCopy) +
                                                           plan::pointer_bytes * draft.page_count +
                                                           sizeof(std::uint32_t) * request_count,
                                                       array_alignment));
  std::byte* memory = room.take(start + draft.bytes.size());
  if (memory == nullptr) {
    return nullptr;
  }
  auto* copy = new (memory) FamilyCopy{1, draft.page_count, request_count, is_borrowed};
  std::ranges::copy(draft.bytes, memory + start);
  std::size_t requests = 0;
  for (const Draft::Item& item : draft.items) {
    if (item.source_page != no_index) {
      copy->pages()[item.number] =
          reinterpret_cast<const PageHeader*>(memory + start + item.offset);
    } else if (!is_borrowed) {
      copy->requests()[requests++] = item.number;
    }
  }
  return copy;
}

FamilyCopy* TravelRoom::add_borrowed(const Draft& draft) {
  return place(draft, borrowed_, true);
}

FamilyCopy* TravelRoom::add(const Draft& draft) {
  update();
  FamilyCopy* copy = place(draft, copies_, false);
  if (copy == nullptr || copy->request_count == 0) {
    return copy;
  }
  const std::span<std::uint32_t> requests = copy->requests();
  const auto refused =
      std::ranges::find_if_not(requests, [&](std::uint32_t each) { return hold(each); });
  if (refused != requests.end()) {
    std::for_each(requests.begin(), refused, [&](std::uint32_t each) { let_go(each); });
    copies_.give_back(copy);
    return nullptr;
  }
  for (const std::uint32_t request : requests) {
    for (const std::uint32_t resource : directory().resources_of(request)) {
      take_from_levels(resource);
    }
  }
  streamer_->review(announcer());
  return copy;
}

bool TravelRoom::hold(std::uint32_t request) {
  UnitState& state = level_->units()[request];
  if (!state.is_needed && !streamer_->admit(request)) {
    return false;
  }
  ++holders_[request];
  return state.is_held = true;
}

void TravelRoom::let_go(std::uint32_t request) {
  if (--holders_[request] == 0) {
    level_->units()[request].is_held = false;
    streamer_->invalidate();
  }
}

// An object that leaves its chunk behind must not be without its resources for a frame. Those in a
// buffer are copied, and those on the GPU become twins of the level's.
void TravelRoom::take_from_levels(std::uint32_t resource) {
  const ResourceRecord& name = directory().resources[resource];
  const std::uint32_t owner = directory().owner_of(resource);
  ResourceState& state = level_->resources()[owner];
  if (state.part.outcome != Code::loading || state.part.is_requested || !state.part.has_blocks) {
    return;
  }
  const std::optional<Resource> loaded = world_.ask_levels(
      [&](const LoadedLevel& level) { return level.find_resource({name.id}, name.kind); });
  const ResourceRecord& record = directory().resources[owner];
  if (loaded && record.home == ResourceHome::gpu) {
    streamer_->loader().request_resource(owner, world_.queue, false);
  } else if (loaded && loaded->bytes.size() == record.blob.memory_size) {
    std::ranges::copy(loaded->bytes, state.memory);
    state.part.outcome = Code::ok;
  }
}

void TravelRoom::release(FamilyCopy& copy) {
  if (--copy.users == 0) {
    std::ranges::for_each(copy.requests(), [&](std::uint32_t each) { let_go(each); });
    freed_count_ += copy.is_borrowed ? 0 : 1;
    (copy.is_borrowed ? borrowed_ : copies_).give_back(&copy);
  }
}

Status TravelRoom::status_of(FamilyCopy& copy) const {
  for (const std::uint32_t request : copy.requests()) {
    if (!level_->is_loaded(request)) {
      return level_->status_of(request);
    }
  }
  return {};
}

void TravelRoom::update() {
  if (streamer_) {
    streamer_->update({}, world_.queue, announcer());
  }
}

void TravelRoom::request(bool must_fit) {
  if (streamer_) {
    streamer_->request(world_.queue, must_fit);
    if (!streamer_->loader().uploads.status) {
      world_.context.uploader->catch_up(streamer_->loader(), world_.queue, must_fit);
    }
  }
}

void TravelRoom::retry() {
  if (streamer_) {
    streamer_->retry();
  }
}

}  // namespace worldbake::detail
