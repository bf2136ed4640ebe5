#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "worldbake/entity.hpp"

namespace worldbake {

/// Up to 64 objects, as a range of Entity. It lives only for the event.
class ObjectBatch {
 public:
  class Iterator {
   public:
    using value_type = Entity;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const ObjectBatch& batch) : batch_(&batch), left_(batch.slots_) {}

    Entity operator*() const {
      return {*batch_->scene_,
              batch_->first_ + static_cast<std::uint32_t>(std::countr_zero(left_))};
    }

    Iterator& operator++() {
      left_ &= left_ - 1;
      return *this;
    }

    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

   private:
    const ObjectBatch* batch_ = nullptr;
    std::uint64_t left_ = 0;
  };

  ObjectBatch(detail::SceneCore& scene, std::uint32_t first, std::uint64_t members)
      : scene_(&scene), first_(first), slots_(members) {}

  std::size_t size() const { return static_cast<std::size_t>(std::popcount(slots_)); }
  Iterator begin() const { return Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

 private:
  detail::SceneCore* scene_;
  std::uint32_t first_;
  std::uint64_t slots_;  ///< A bit for each slot from the first on.
};

/// What `Observer::on_objects` is told. An object is *added* once queries can find it, and each
/// that was added is removed exactly once, while it can still be read and its instance still
/// exists.
struct ObjectEvent {
  enum class Kind : std::uint8_t {
    added,
    destroyed,
    unloaded,      ///< Its chunk or level has gone, or it has been left far from every source.
    put_to_sleep,  ///< It is dormant. Its handle stays good, and waking adds it again.
    replaced,      ///< A restore, a reload or a reset is putting another state in its place.
  };

  Kind kind;
  ObjectBatch objects;
};

}  // namespace worldbake
