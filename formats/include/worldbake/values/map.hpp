#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/search.hpp"
#include "worldbake/values/list.hpp"
#include "worldbake/values/string.hpp"

namespace worldbake {

/// One key of a Map, with its value.
template <class T>
struct MapEntry {
  String key;
  // 32-bit x86 would give an eight-byte number only four bytes of alignment.
  // NOLINTNEXTLINE(misc-redundant-expression): the two are equal only on some platforms.
  alignas(std::is_arithmetic_v<T> ? sizeof(T) : alignof(T)) T value;
};

/// A `map<T>` field: entries, sorted by the bytes of their keys, that live in the same page.
template <class T>
class Map {
 public:
  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  const MapEntry<T>* begin() const { return entries_.begin(); }
  const MapEntry<T>* end() const { return entries_.end(); }

  /// The value of `key`, or null.
  const T* find(std::string_view key) const {
    const MapEntry<T>* entry = detail::find_sorted(
        entries_.view(), key, [](const MapEntry<T>& each) { return each.key.view(); });
    return entry != nullptr ? &entry->value : nullptr;
  }

 private:
  List<MapEntry<T>> entries_;
};

}  // namespace worldbake
