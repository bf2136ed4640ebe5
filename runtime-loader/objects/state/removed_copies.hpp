#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "formats/saves/save_rules.hpp"
#include "formats/saves/saved_copies.hpp"
#include "runtime-loader/objects/state/state_store.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

/// A view of the block that says which copies of one group have been removed. It is good until
/// something is next added to the store.
///
/// Scattered copies are numbered densely, so the block has a bit for each number. Listed copies are
/// numbered by where they stand, so for those it has a count and then a sorted list. Either way the
/// block has room for the whole group from the start, and never grows.
class RemovedCopies {
 public:
  /// The view is empty if nothing of the group has ever been removed.
  RemovedCopies(const SaveRules& rules, const StateStore& store, Id group) {
    Block* block = store.find(group, Block::removed_copies);
    if (const CopyGroupRecord* record = block != nullptr ? rules.find_group(group) : nullptr) {
      bytes_ = block->contents();
      is_listed_ = record->is_listed != 0;
    }
  }

  bool has_block() const { return !bytes_.empty(); }

  bool contains(std::uint64_t number) const {
    if (is_listed_) {
      const std::size_t place = place_for(number);
      return place < count() && listed_at(place) == number;
    }
    return number / 8 < bytes_.size() && (byte_of(number) & bit_of(number)) != std::byte{0};
  }

  /// Returns false if the block has no room for the number.
  bool add(std::uint64_t number) const {
    if (!is_listed_) {
      return number / 8 < bytes_.size() && (byte_of(number) |= bit_of(number)) != std::byte{0};
    }
    if (contains(number)) {
      return true;
    }
    if (plan::listed_copies_bytes(count() + 1) > bytes_.size()) {
      return false;
    }
    const std::size_t place = place_for(number);
    std::memmove(entry(place + 1), entry(place), (count() - place) * plan::listed_copy_bytes);
    std::memcpy(entry(place), &number, plan::listed_copy_bytes);
    store(bytes_.data(), count() + 1);
    return true;
  }

  void erase(std::uint64_t number) const {
    if (contains(number) && is_listed_) {
      const std::size_t place = place_for(number);
      store(bytes_.data(), count() - 1);
      std::memmove(entry(place), entry(place + 1), (count() - place) * plan::listed_copy_bytes);
    } else if (contains(number)) {
      byte_of(number) &= ~bit_of(number);
    }
  }

  /// Erases each listed number for which `is_stale(number)`.
  template <class IsStale>
  void erase_listed_if(IsStale is_stale) const {
    for (std::size_t place = is_listed_ ? count() : 0; place-- > 0;) {
      is_stale(listed_at(place)) ? erase(listed_at(place)) : void();
    }
  }

  /// Calls `visit(number)` for each, in ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t place = 0; is_listed_ && place < count(); ++place) {
      visit(listed_at(place));
    }
    for_each_set_bit(is_listed_ ? Bytes() : Bytes(bytes_), visit);
  }

 private:
  static std::byte bit_of(std::uint64_t number) { return std::byte{1} << (number % 8); }

  std::byte& byte_of(std::uint64_t number) const {
    return bytes_[static_cast<std::size_t>(number / 8)];
  }

  std::uint32_t count() const { return load<std::uint32_t>(bytes_.data()); }

  std::byte* entry(std::size_t place) const {
    return bytes_.data() + static_cast<std::size_t>(plan::listed_copies_bytes(place));
  }

  std::uint64_t listed_at(std::size_t place) const {
    std::uint64_t number = 0;
    std::memcpy(&number, entry(place), plan::listed_copy_bytes);
    return number;
  }

  std::size_t place_for(std::uint64_t number) const {
    return first_where(count(), [&](std::size_t place) { return listed_at(place) >= number; });
  }

  std::span<std::byte> bytes_;
  bool is_listed_ = false;
};

}  // namespace worldbake::detail
