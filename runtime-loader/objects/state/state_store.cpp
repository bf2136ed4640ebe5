#include "runtime-loader/objects/state/state_store.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

static_assert(sizeof(Block) == plan::block_header_bytes && sizeof(Parked) == plan::parked_bytes);

bool StateStore::set_up(Stack& stack, std::uint32_t size, const SceneExtras& extras) {
  std::byte* memory = stack.allocate(size);
  memory_ = {memory, memory != nullptr ? size - size % alignof(Parked) : 0};
  limits_ = plan::store_limits(extras, size);
  return memory != nullptr && buckets_.set_up(stack, size / 64) &&
         by_id_.set_up(stack, size / sizeof(Parked)) &&
         by_carrier_.set_up(stack, size / sizeof(Parked));
}

std::uint64_t StateStore::buffer_for(std::uint64_t size) {
  return plan::store_bytes(size) + 2 * page_alignment;
}

std::uint32_t StateStore::size_in(std::size_t buffer_size) {
  const auto most =
      static_cast<std::size_t>(std::min<std::uint64_t>(buffer_size, plan::largest_state));
  return static_cast<std::uint32_t>(first_where(
      most, [&](std::size_t size) { return buffer_for(std::uint64_t{size} + 1) > buffer_size; }));
}

void StateStore::copy_from(const StateStore& other) {
  other.for_each_block([&](Block& block) {
    std::memcpy(&memory_[top_], &block, room_of(block));
    at(top_).next = std::exchange(buckets_.of(block.id.value), top_);
    top_ += room_of(block);
  });
  for (std::uint32_t index = 0; index < other.parked_count_; ++index) {
    park(other.record_at(index));
  }
  used_ = other.used_;
  shared_ = other.shared_;
  peak_ = other.peak_;
  saved_spawns_ = other.saved_spawns_;
}

Block* StateStore::add(Id id, std::uint32_t kind, std::uint64_t size, Bytes* source) {
  const Block header{id, kind, static_cast<std::uint32_t>(size)};
  const std::uint64_t room = Block::room_for(size);
  if (header.has_own_room() ? room > memory_.size() - used_ : !can_share(room)) {
    return nullptr;
  }
  make_way(room, source);
  auto* block = new (&memory_[top_]) Block(header);
  block->next = std::exchange(buckets_.of(id.value), top_);
  std::ranges::fill(block->contents(), std::byte{0});
  top_ += room_of(*block);
  count_use(room_of(*block), !block->has_own_room());
  return block;
}

void StateStore::remove(Block& block) {
  std::uint32_t* link = &buckets_.of(block.id.value);
  while (&at(*link) != &block) {
    link = &at(*link).next;
  }
  if (*link + room_of(block) == top_) {
    top_ = *link;
  }
  *link = block.next;
  used_ -= room_of(block);
  shared_ -= block.has_own_room() ? 0 : room_of(block);
  block.kind = Block::unused;
}

void StateStore::forget(Id id) {
  while (Block* block = find_if(id, [](const Block& each) { return each.kind != Block::marks; })) {
    remove(*block);
  }
}

void StateStore::clear() {
  for (Buckets* each : {&buckets_, &by_id_, &by_carrier_}) {
    each->clear();
  }
  top_ = used_ = shared_ = parked_count_ = 0;
  saved_spawns_ = 0;
}

void StateStore::make_way(std::uint64_t bytes, Bytes* source) {
  if (bytes <= memory_.size() - parked().size_bytes() - top_) {
    return;
  }
  const std::uintptr_t followed =
      (source != nullptr ? reinterpret_cast<std::uintptr_t>(source->data()) : 0) -
      reinterpret_cast<std::uintptr_t>(memory_.data());
  buckets_.clear();
  const std::uint32_t end = std::exchange(top_, 0);
  for (std::uint32_t place = 0, room = 0; place < end; place += room) {
    room = room_of(at(place));
    if (at(place).kind == Block::unused) {
      continue;
    }
    if (source != nullptr && followed - place < room) {
      *source = {source->data() - (place - top_), source->size()};
    }
    std::memmove(&memory_[top_], &memory_[place], room);
    at(top_).next = std::exchange(buckets_.of(at(top_).id.value), top_);
    top_ += room;
  }
}

void StateStore::link(std::uint32_t index) {
  Parked& record = record_at(index);
  record.next_by_id = std::exchange(by_id_.of(record.id.value), index);
  if (record.carrier) {
    record.next_by_carrier = std::exchange(by_carrier_.of(record.carrier.value), index);
  }
}

void StateStore::unlink(std::uint32_t index) {
  const auto take_out = [&](std::uint32_t* link, std::uint32_t Parked::*next) {
    while (*link != index) {
      link = &(record_at(*link).*next);
    }
    *link = record_at(index).*next;
  };
  const Parked& record = record_at(index);
  take_out(&by_id_.of(record.id.value), &Parked::next_by_id);
  if (record.carrier) {
    take_out(&by_carrier_.of(record.carrier.value), &Parked::next_by_carrier);
  }
}

void StateStore::park(const Parked& record) {
  make_way(sizeof(Parked), nullptr);
  const std::uint32_t index = parked_count_++;
  new (&record_at(index)) Parked(record);
  link(index);
}

// The last record fills the gap.
Parked StateStore::unpark(Parked& record) {
  const Parked taken = record;
  const std::uint32_t last = parked_count_ - 1;
  const std::uint32_t index = last - static_cast<std::uint32_t>(&record - parked().data());
  unlink(index);
  if (index != last) {
    unlink(last);
    record = record_at(last);
    link(index);
  }
  --parked_count_;
  return taken;
}

}  // namespace worldbake::detail
