#include "runtime-loader/objects/storage/class_table.hpp"

#include <algorithm>
#include <cstdio>

namespace worldbake::detail {

bool ClassTable::reserve(std::uint32_t index) {
  ClassState* owner = class_of(index);
  if (owner == nullptr || scene_->has(index, flag::has_storage)) {
    return true;
  }
  void* memory = owner->count < owner->capacity ? allocate(*owner, index) : nullptr;
  if (memory != nullptr) {
    enlist(*owner, index, memory);
    scene_->block_of(index).is_written = true;
  }
  return memory != nullptr;
}

void ClassTable::move_owner(std::uint32_t index) {
  const ClassState& owner = *class_of(index);
  const std::uint32_t place = scene_->slot_table[index].link;
  owner.owners[place] = index;
  if (owner.storage.kind == Storage::Kind::heap) {
    heap_.set_owner(owner.instance_at(place), index);
  }
}

void* ClassTable::allocate(const ClassState& owner, std::uint32_t index) {
  if (owner.pool != nullptr) {
    return owner.pool->allocate();
  }
  return owner.storage.kind == Storage::Kind::small_memory
             ? small_.allocate(owner.size_class)
             : heap_.allocate(owner.traits.size, index);
}

void ClassTable::free(const ClassState& owner, void* memory) {
  owner.storage.kind == Storage::Kind::small_memory ? small_.free(memory, owner.size_class)
                                                    : heap_.free(memory);
}

Status ClassTable::exhaustion(std::uint32_t index) const {
  const ClassState& owner = *class_of(index);
  if (owner.pool == nullptr) {
    const bool is_small = owner.storage.kind == Storage::Kind::small_memory;
    return Status(Code::class_storage_full,
                  is_small ? "SceneOptions::small_bytes" : "SceneOptions::heap_bytes");
  }
  char subject[64];
  std::snprintf(subject, sizeof(subject), "Storage::pool for %s", owner.traits.type->name);
  return Status(Code::class_storage_full, subject);
}

void ClassTable::relocate(std::uint32_t index, void* from, void* to) {
  const ClassState& owner = *class_of(index);
  const std::uint32_t place = scene_->slot_table[index].link;
  if (scene_->has(index, flag::constructed)) {
    if (static_cast<std::byte*>(to) + owner.traits.size > from) {
      owner.traits.relocate(std::exchange(from, halfway_), halfway_);
    }
    owner.traits.relocate(from, to);
  }
  owner.put_instance(place, to);
}

void ClassTable::compact() {
  const auto move = [](void* context, std::uint32_t owner, void* from, void* to) {
    auto& table = *static_cast<ClassTable*>(context);
    table.relocate(table.scene_->follow(owner), from, to);
  };
  heap_.compact(compaction_per_frame_, {this, move});
}

}  // namespace worldbake::detail
