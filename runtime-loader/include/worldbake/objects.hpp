#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "worldbake/detail/group_cursor.hpp"
#include "worldbake/object.hpp"

namespace worldbake {

/// The loaded objects of the type `T` and of those derived from it; of every type if `T` is `void`.
///
/// It is good until something is next loaded or unloaded, and must outlive its iterators.
template <class T = void>
class Objects {
 public:
  class Iterator {
   public:
    using value_type = ObjectOf<T>;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const Objects& range) : range_(&range) { enter_next_group(); }

    value_type operator*() const {
      assert(cursor_.group != nullptr);
      return value_type({range_->pages_.schema, cursor_.page, cursor_.group, index_});
    }

    Iterator& operator++() {
      if (++index_ == count_) {
        enter_next_group();
      }
      return *this;
    }

    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ == count_; }

   private:
    void enter_next_group() {
      cursor_ = detail::next_group(range_->pages_, range_->match_, cursor_);
      index_ = 0;
      count_ = cursor_.group != nullptr ? cursor_.group->count : 0;
    }

    const Objects* range_ = nullptr;
    detail::GroupCursor cursor_;
    std::uint32_t index_ = 0;
    std::uint32_t count_ = 0;
  };

  explicit Objects(const detail::PageSet& pages)
      : pages_(pages), match_(detail::match_type<T>(pages.schema)) {}

  Objects(const detail::PageSet& pages, std::string_view type) requires std::is_void_v<T>
      : pages_(pages), match_(detail::match_named(pages.schema, type)) {}

  /// `layout_mismatch` if `T` has changed since the header was generated; there are then no
  /// objects. A type that the world does not have is no failure.
  Status status() const { return detail::status_about<T>(match_.code); }

  Iterator begin() const { return Iterator(*this); }
  std::default_sentinel_t end() const { return {}; }
  bool empty() const { return begin() == end(); }

  /// Counts them, in a step for each page's types.
  std::size_t count() const {
    std::size_t total = 0;
    for (auto cursor = detail::next_group(pages_, match_, {}); cursor.group != nullptr;
         cursor = detail::next_group(pages_, match_, cursor)) {
      total += cursor.group->count;
    }
    return total;
  }

 private:
  detail::PageSet pages_;
  detail::TypeMatch match_;
};

}  // namespace worldbake
