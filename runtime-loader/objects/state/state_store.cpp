#include "runtime-loader/objects/state/state_store.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace worldbake::detail {

static_assert(sizeof(Block) == plan::block_header_bytes);
static_assert(Block::room_for(sizeof(Placement)) == plan::placement_block_bytes);

bool StateStore::set_up(Stack& stack, std::uint32_t size) {
  std::byte* memory = stack.allocate(size);
  memory_ = {memory, memory != nullptr ? size : 0};
  return memory != nullptr && buckets_.set_up(stack, size / plan::placement_block_bytes);
}

Block* StateStore::add(Id id, std::uint32_t kind, std::uint64_t size, Bytes* source) {
  if (!has_room(Block::room_for(size))) {
    return nullptr;
  }
  if (Block::room_for(size) > memory_.size() - top_) {
    compact(source);
  }
  const std::uint32_t next = std::exchange(buckets_.of(id.value), top_);
  auto* block = new (&memory_[top_]) Block{id, kind, static_cast<std::uint32_t>(size), next};
  std::ranges::fill(block->contents(), std::byte{0});
  top_ += room_of(*block);
  used_ += room_of(*block);
  peak_ = std::max(peak_, used_);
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
  block.kind = Block::unused;
  used_ -= room_of(block);
}

void StateStore::forget(Id id, std::uint32_t spared) {
  while (Block* block = find_if(id, [&](const Block& each) { return each.kind != spared; })) {
    remove(*block);
  }
}

void StateStore::clear() {
  buckets_.clear();
  top_ = used_ = 0;
}

void StateStore::compact(Bytes* source) {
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

}  // namespace worldbake::detail
