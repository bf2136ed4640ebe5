#include "runtime-loader/world/chunk_stack.hpp"

#include <functional>
#include <utility>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

Status ChunkStack::push_with_dependencies(std::uint32_t chunk) {
  const Pushed* before = top_;
  Status status = push(chunk);
  const Directory& directory = level_.directory();
  // The chunks pushed so far are also the queue of those whose dependencies are still to come.
  for (const Pushed* next = top_ != before ? top_ : nullptr; next != nullptr; next = next->above) {
    for (const std::uint32_t needed :
         directory.chunks[next->chunk].dependencies.of(directory.links)) {
      status = status ? push(needed) : status;
    }
  }
  if (!status) {
    pop_to(before);
  }
  return status;
}

Status ChunkStack::push(std::uint32_t chunk) {
  if (level_.is_loaded(chunk)) {
    return {};
  }
  const Stack::Marker start = stack_.mark();
  IdIndex ids;
  std::span<Pushed> entry;
  if (!stack_.allocate_array<plan::pushed_chunk_bytes>(1, entry) ||
      !ids.set_up(stack_, level_.directory().chunks[chunk].named_count, level_.pages())) {
    stack_.reset(start);
    return Status(Code::out_of_memory, level_.directory().name_of(chunk));
  }
  Pushed& pushed = entry[0] = {start, top_, nullptr, ids, chunk};
  const Status status = loader_.load_chunk(chunk, pushed.ids);
  if (!status) {
    release(pushed);
    return status;
  }
  if (top_ != nullptr) {
    top_->above = &pushed;
  }
  top_ = &pushed;
  return status;
}

void ChunkStack::pop_to(const Pushed* survivor) {
  while (top_ != survivor) {
    const Pushed& pushed = *std::exchange(top_, top_->below);
    level_.withdraw(pushed.chunk);
    release(pushed);
  }
}

// The resources that lie above a chunk's entry were loaded for it, and go with it.
void ChunkStack::release(const Pushed& pushed) {
  const Directory& directory = level_.directory();
  for (const std::uint32_t index : directory.chunks[pushed.chunk].resources.of(directory.links)) {
    const std::byte*& resource = level_.resources()[index];
    if (std::greater<const void*>()(resource, &pushed)) {
      resource = nullptr;
    }
  }
  stack_.reset(pushed.start);
}

std::optional<ObjectPlace> ChunkStack::find_object(Id id) const {
  for (const Pushed* pushed = top_; pushed != nullptr; pushed = pushed->below) {
    if (std::optional<ObjectPlace> place = pushed->ids.find(id, level_.schema())) {
      return place;
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::detail
