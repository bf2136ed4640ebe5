// How the second buffer is shared out. The same steps measure it and then divide it up.

#include <algorithm>
#include <limits>
#include <memory>

#include "runtime-loader/objects/storage/class_table.hpp"

namespace worldbake::detail {

class ClassPlan {
 public:
  /// With no `memory`, the plan only measures.
  ClassPlan(const SchemaView& schema, const SceneFigures& figures, const SceneOptions& options,
            std::byte* memory)
      : schema_(schema), figures_(figures), options_(options), memory_(memory) {}

  Status check() const {
    for (const Class& each : options_.classes) {
      if (each.traits == nullptr) {
        return Status(Code::bad_class);
      }
      const Expectation& type = *each.traits->type;
      const TypeMatch match = match_type(&schema_, type);
      if (match.code != Code::ok) {
        return Status(match.code, type.name);
      }
      const bool is_struct = match.count != 0 && schema_.types[match.first].kind != Kind::object;
      if (is_struct || find_class(type.name_hash) != &each || !suits_its_storage(each)) {
        return Status(Code::bad_class, type.name);
      }
    }
    return {};
  }

  /// Gives the number of bytes used.
  std::uint64_t lay_out(ClassTable& table) {
    table.classes_ = take<ClassState>(options_.classes.size());
    table.class_of_type_ = take<ClassState*>(figures_.type_counts.size());
    ClassState unkept;
    for (std::size_t index = 0; index < options_.classes.size(); ++index) {
      add_class(table, options_.classes[index],
                memory_ != nullptr ? table.classes_[index] : unkept);
    }

    const std::uint64_t page_count = options_.small_bytes != 0
                                         ? (options_.small_bytes - 1) / SmallMemory::page_size + 1
                                         : small_pages_;
    const std::span pages = take<SmallMemory::Page>(page_count);
    table.small_.set_up(take_bytes(page_count * SmallMemory::page_size).data(), pages);
    table.heap_ =
        RelocatingHeap(take_bytes(options_.heap_bytes != 0 ? options_.heap_bytes : heap_bytes_));
    table.halfway_ = take_bytes(largest_in_heap_).data();
    return size_;
  }

 private:
  static bool suits_its_storage(const Class& each) {
    const ClassTraits& traits = *each.traits;
    if (each.storage.kind == Storage::Kind::small_memory) {
      return SmallMemory::size_class(traits.size, traits.alignment) != no_index;
    }
    return each.storage.kind != Storage::Kind::heap ||
           (traits.relocate != nullptr && traits.alignment <= RelocatingHeap::alignment);
  }

  static std::size_t block_size_of(const Class& each) {
    return static_cast<std::size_t>(align_up(each.traits->size, InstanceList::unit));
  }

  const Class* find_class(std::uint64_t name_hash) const {
    const auto found = std::ranges::find_if(options_.classes, [&](const Class& each) {
      return each.traits->type->name_hash == name_hash;
    });
    return found != options_.classes.end() ? &*found : nullptr;
  }

  /// A class may know its type by an earlier name.
  bool has_own_class(std::uint32_t type) const {
    const auto is_its_class = [&](const EarlierType& earlier) {
      return earlier.type == type && find_class(earlier.name_hash) != nullptr;
    };
    return find_class(schema_.types[type].name_hash) != nullptr ||
           std::ranges::any_of(schema_.earlier_types, is_its_class);
  }

  /// Assigns to a class its own type and the derived types that have no nearer class, and returns
  /// how many objects those types can have.
  std::uint32_t claim_types(ClassTable& table, const Class& each, ClassState& state) const {
    const TypeMatch family = match_type(&schema_, *each.traits->type);
    std::uint64_t baked = 0;
    std::uint64_t spawned = 0;
    for (std::uint32_t type = family.first; family.includes(type);) {
      if (type != family.first && has_own_class(type)) {
        type += schema_.types[type].family_size;
        continue;
      }
      baked += figures_.type_counts[type].baked;
      spawned += figures_.type_counts[type].spawned;
      if (memory_ != nullptr) {
        table.class_of_type_[type] = &state;
      }
      ++type;
    }
    return static_cast<std::uint32_t>(
        std::min(baked,
                 std::uint64_t{figures_.record.max_loaded} + figures_.extras.max_travellers) +
        std::min<std::uint64_t>(spawned, figures_.record.max_spawned));
  }

  void add_class(ClassTable& table, const Class& each, ClassState& state) {
    state.traits = *each.traits;
    state.registered_traits = each.traits;
    state.storage = each.storage;
    state.context = each.context;
    state.capacity = claim_types(table, each, state);
    if (each.storage.kind == Storage::Kind::reserved) {
      add_pool(state, block_size_of(each), state.capacity);
    } else if (each.storage.kind == Storage::Kind::pool) {
      join_pool(table, each, state);
    } else if (each.storage.kind == Storage::Kind::small_memory) {
      state.size_class = SmallMemory::size_class(state.traits.size, state.traits.alignment);
      const std::uint64_t each_page = SmallMemory::page_size / SmallMemory::sizes[state.size_class];
      small_pages_ += (state.capacity + each_page - 1) / each_page;
    } else {
      heap_bytes_ += std::uint64_t{state.capacity} * RelocatingHeap::block_size(state.traits.size);
      largest_in_heap_ = std::max(largest_in_heap_, state.traits.size);
    }
    state.base = memory_;
    state.instances = take<std::uint32_t>(state.capacity).data();
    state.owners = take<std::uint32_t>(state.capacity).data();
  }

  void add_pool(ClassState& state, std::size_t block_size, std::uint64_t count) {
    const std::span<std::byte> blocks = take_bytes(block_size * count);
    state.own_pool = Pool(blocks.data(), block_size, blocks.size() / block_size);
    state.pool = &state.own_pool;
  }

  /// The first pooled class of each size holds the pool for them all.
  void join_pool(ClassTable& table, const Class& each, ClassState& state) {
    const Class* holder = nullptr;
    std::uint64_t count = 0;
    for (const Class& other : options_.classes) {
      if (other.storage.kind == Storage::Kind::pool &&
          block_size_of(other) == block_size_of(each)) {
        holder = holder != nullptr ? holder : &other;
        count += other.storage.count;
      }
    }
    state.capacity = static_cast<std::uint32_t>(std::min<std::uint64_t>(state.capacity, count));
    if (holder == &each) {
      add_pool(state, block_size_of(each), count);
    } else if (memory_ != nullptr) {
      state.pool = table.classes_[static_cast<std::size_t>(holder - options_.classes.data())].pool;
    }
  }

  std::span<std::byte> take_bytes(std::uint64_t size) {
    constexpr std::uint64_t absurd = std::uint64_t{1} << 62U;
    const std::uint64_t start = size_;
    size_ = std::min(absurd, size_ + align_up(std::min(absurd, size), class_alignment));
    return memory_ != nullptr ? std::span(memory_ + start, static_cast<std::size_t>(size))
                              : std::span<std::byte>();
  }

  template <class T>
  std::span<T> take(std::uint64_t count) {
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    const std::span<std::byte> bytes = take_bytes(count * sizeof(T[1]));
    const std::span array(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T[1]));
    std::uninitialized_value_construct(array.begin(), array.end());
    return array;
  }

  const SchemaView& schema_;
  const SceneFigures& figures_;
  const SceneOptions& options_;
  std::byte* memory_;
  std::uint64_t size_ = 0;
  std::uint64_t small_pages_ = 0;
  std::uint64_t heap_bytes_ = 0;
  std::uint32_t largest_in_heap_ = 0;
};

Result<std::size_t> ClassTable::required_bytes(const SchemaView& schema,
                                               const SceneFigures& figures,
                                               const SceneOptions& options) {
  ClassPlan plan(schema, figures, options, nullptr);
  if (const Status status = plan.check(); !status) {
    return status;
  }
  ClassTable unkept;
  const std::uint64_t size = options.classes.empty() ? 0 : plan.lay_out(unkept) + class_alignment;
  if (size > std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()} ||
      size / InstanceList::unit > no_index) {
    return Status(Code::out_of_memory, "the buffer for classes");
  }
  return static_cast<std::size_t>(size);
}

void ClassTable::set_up(SceneCore& scene, const SceneFigures& figures, const SceneOptions& options,
                        std::span<std::byte> buffer) {
  scene_ = &scene;
  compaction_per_frame_ = options.compaction_per_frame;
  if (!options.classes.empty()) {
    const auto address = reinterpret_cast<std::uintptr_t>(buffer.data());
    std::byte* aligned = buffer.data() + (align_up(address, class_alignment) - address);
    ClassPlan(*scene.schema, figures, options, aligned).lay_out(*this);
  }
}

}  // namespace worldbake::detail
