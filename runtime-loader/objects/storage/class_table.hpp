#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/storage/pool.hpp"
#include "runtime-loader/objects/storage/relocating_heap.hpp"
#include "runtime-loader/objects/storage/small_memory.hpp"
#include "worldbake/scene.hpp"

namespace worldbake::detail {

/// A registered class, and the list of its instances. The instances that are constructed come
/// first, and then those that only have storage.
struct ClassState {
  ClassTraits traits{};
  const ClassTraits* registered_traits = nullptr;
  Storage storage;
  void* context = nullptr;
  std::byte* base = nullptr;
  std::uint32_t* instances = nullptr;  ///< See InstanceList.
  std::uint32_t* owners = nullptr;     ///< The slot of each instance.
  std::uint32_t capacity = 0;
  std::uint32_t count = 0;
  std::uint32_t constructed = 0;
  std::uint32_t size_class = 0;  ///< The class's size class in the small memory.
  /// The class's own pool, or an earlier class's. It is null if the class is not pooled.
  Pool* pool = nullptr;
  Pool own_pool;

  bool has_block_ready() const { return pool != nullptr && count < capacity && !pool->is_full(); }
  InstanceList live() const { return {base, {instances, constructed}}; }
  void* instance_at(std::uint32_t place) const { return live().at(instances[place]); }

  void put_instance(std::uint32_t place, void* memory) const {
    const auto distance = static_cast<std::size_t>(static_cast<std::byte*>(memory) - base);
    instances[place] = static_cast<std::uint32_t>(distance / InstanceList::unit);
  }
};

/// The game's classes and all their storage, in the second buffer.
class ClassTable {
 public:
  /// The size of the buffer, or why a class cannot be used.
  static Result<std::size_t> required_bytes(const SchemaView& schema, const SceneFigures& figures,
                                            const SceneOptions& options);

  /// `buffer` has at least the required size.
  void set_up(SceneCore& scene, const SceneFigures& figures, const SceneOptions& options,
              std::span<std::byte> buffer);

  std::span<const ClassState> classes() const { return classes_; }

  /// Returns null for an object that stays plain data.
  ClassState* class_of(const GroupRecord& group) const {
    return class_of_type_.empty() ? nullptr : class_of_type_[group.type_index];
  }

  ClassState* class_of(std::uint32_t index) const {
    return class_of_type_.empty() ? nullptr : class_of(*scene_->place_of(index).group);
  }

  /// Gives an object storage for its class, if it has a class. It returns false if there is no
  /// room.
  [[nodiscard]] bool reserve(std::uint32_t index);

  /// Does what `reserve` does, with memory that is already allocated.
  void enlist(ClassState& owner, std::uint32_t index, void* memory) const {
    const std::uint32_t place = owner.count++;
    owner.put_instance(place, memory);
    owner.owners[place] = index;
    scene_->slot_table[index].link = place;
    scene_->set(index, flag::has_storage);
  }

  /// Takes an object out of its class's list, and gives the memory that it had.
  void* delist(ClassState& owner, std::uint32_t index, bool is_constructed) {
    std::uint32_t gap = scene_->slot_table[index].link;
    void* memory = owner.instance_at(gap);
    if (is_constructed) {
      gap = copy_in_list(owner, --owner.constructed, gap);
    }
    copy_in_list(owner, --owner.count, gap);
    return memory;
  }

  /// Says that an object which has storage has changed its slot.
  void move_owner(std::uint32_t index);

  /// Says which setting to raise, after `reserve` has failed.
  Status exhaustion(std::uint32_t index) const;

  /// The object must have storage and no instance. This method and the next run the game's code,
  /// which may move the object to another slot.
  void construct(std::uint32_t index) {
    ClassState& owner = *class_of(index);
    void* memory = owner.instance_at(scene_->slot_table[index].link);
    owner.traits.construct(memory, *scene_, scene_->handle_of(index),
                           scene_->place_of(index).fields(), scene_->epoch_of(index),
                           owner.context);
    count_constructed(owner, scene_->follow(index), memory);
  }

  /// Puts an instance whose constructor has just returned among those that are constructed.
  void count_constructed(ClassState& owner, std::uint32_t index, void* memory) {
    Slot& slot = scene_->slot_table[index];
    if (const std::uint32_t place = owner.constructed++; place != slot.link) [[unlikely]] {
      copy_in_list(owner, place, slot.link);
      owner.put_instance(place, memory);
      owner.owners[place] = index;
      slot.link = place;
    }
    scene_->set(index, flag::constructed);
  }

  /// Destroys an object's instance and frees its storage, if it has those.
  void release(std::uint32_t index) {
    if (!scene_->has(index, flag::has_storage)) {
      return;
    }
    ClassState& owner = *class_of(index);
    const bool is_constructed = scene_->has(index, flag::constructed);
    scene_->clear(index, flag::constructed | flag::has_storage);
    void* memory = delist(owner, index, is_constructed);
    if (is_constructed && owner.traits.destroy != nullptr) {
      owner.traits.destroy(memory);
    }
    owner.pool != nullptr ? owner.pool->free(memory) : free(owner, memory);
  }

  void compact();

  Usage small_usage() const { return small_.usage(); }
  Usage heap_usage() const { return heap_.usage(); }

 private:
  friend class ClassPlan;

  /// Moves an instance to another place in its list, and gives the place that it leaves.
  std::uint32_t copy_in_list(ClassState& owner, std::uint32_t from, std::uint32_t to) {
    if (from != to) {
      owner.instances[to] = owner.instances[from];
      owner.owners[to] = owner.owners[from];
      scene_->slot_table[owner.owners[to]].link = to;
    }
    return from;
  }

  void* allocate(const ClassState& owner, std::uint32_t index);
  [[gnu::noinline]] void free(const ClassState& owner, void* memory);
  void relocate(std::uint32_t index, void* from, void* to);

  SceneCore* scene_ = nullptr;
  std::span<ClassState> classes_;
  std::span<ClassState*> class_of_type_;
  SmallMemory small_;
  RelocatingHeap heap_;
  /// An instance whose new place overlaps its old one is moved by way of this memory.
  std::byte* halfway_ = nullptr;
  std::size_t compaction_per_frame_ = 0;
};

}  // namespace worldbake::detail
