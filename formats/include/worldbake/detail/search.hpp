#pragma once

#include <cstddef>
#include <span>

// Binary searches that, unlike the standard's, are well defined on the unsorted records of a
// hand-made file.
namespace worldbake::detail {

/// The first index below `count` for which `holds` is true, given that it stays true from there on.
/// The result is `count` if there is no such index.
template <class Predicate>
std::size_t first_where(std::size_t count, Predicate holds) {
  std::size_t first = 0;
  for (; count > 0; count /= 2) {
    first += holds(first + count / 2) ? 0 : count - count / 2;
  }
  return first;
}

/// The item whose key is `key`, or null, among items sorted by `key_of`.
template <class T, class Key, class KeyOf>
T* find_sorted(std::span<T> items, const Key& key, KeyOf key_of) {
  const std::size_t index =
      first_where(items.size(), [&](std::size_t each) { return !(key_of(items[each]) < key); });
  return index < items.size() && key_of(items[index]) == key ? &items[index] : nullptr;
}

/// The items whose key is `key`, among items that are sorted by `key_of`.
template <class T, class Key, class KeyOf>
std::span<T> all_with(std::span<T> items, const Key& key, KeyOf key_of) {
  items = items.subspan(
      first_where(items.size(), [&](std::size_t each) { return !(key_of(items[each]) < key); }));
  return items.first(
      first_where(items.size(), [&](std::size_t each) { return key < key_of(items[each]); }));
}

}  // namespace worldbake::detail
