#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "baker/base/support/digest.hpp"

// Turns values into bytes and back, for cache keys and entries. Equal values give equal bytes, and
// no length that is read is believed beyond the bytes that are left.
//
// It takes numbers, enums, records with no padding, optionals, pairs, tuples and containers, and a
// struct that lists its members: `static auto members(auto& self) { return tie_members<2>(self);
// }`.
namespace worldbake::baker {
namespace packing {

template <class T>
concept Listed = requires(T& value) {
  T::members(value);
};

template <class T>
concept Plain = !Listed<T> && !std::is_same_v<T, bool> && !std::is_pointer_v<T> &&
                !std::is_same_v<T, std::string_view> &&
                (std::is_floating_point_v<T> || std::has_unique_object_representations_v<T>);

template <class T>
concept Maybe = requires(T& value) {
  value.has_value();
};

/// A callback has no value that could be compared, so it adds nothing to a key.
template <class T>
concept Callback = requires(T& value) {
  value.target_type();
};

template <class T>
concept PlainRange = std::ranges::contiguous_range<T> && Plain<std::ranges::range_value_t<T>>;

template <class T>
void write(std::string& bytes, const T& value) {
  const auto write_each = [&](const auto&... parts) { (write(bytes, parts), ...); };
  if constexpr (Listed<T>) {
    std::apply(write_each, T::members(value));
  } else if constexpr (Callback<T>) {
    return;
  } else if constexpr (Maybe<T>) {
    value ? write_each(true, *value) : write_each(false);
  } else if constexpr (std::is_same_v<T, bool>) {
    bytes.push_back(value ? 1 : 0);
  } else if constexpr (PlainRange<T> && !requires { std::tuple_size<T>::value; }) {
    write(bytes, std::uint64_t{value.size()});
    bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(*value.data()));
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply(write_each, value);
  } else if constexpr (std::ranges::range<T>) {
    write(bytes, std::uint64_t{value.size()});
    for (const auto& item : value) {
      write(bytes, item);
    }
  } else {
    static_assert(Plain<T>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
  }
}

/// The bytes that are left, and how many containers are being read.
struct Input : std::string_view {
  static constexpr int deepest = 16;  // A type may hold a container of itself.

  int depth = 0;
};

inline bool read_bytes(std::string_view& bytes, void* target, std::size_t size) {
  if (size > bytes.size()) {
    return false;
  }
  bytes.remove_prefix(bytes.copy(static_cast<char*>(target), size));
  return true;
}

template <class T>
bool read(Input& bytes, T& value);

template <class Container>
bool read_items(Input& bytes, Container& items) {
  std::uint64_t count = 0;
  if (!read(bytes, count) || count > bytes.size()) {
    return false;
  }
  if constexpr (PlainRange<Container>) {
    const std::size_t size = count * sizeof(*items.data());
    items.resize(size <= bytes.size() ? count : 0);
    return read_bytes(bytes, items.data(), size);
  } else {
    bool is_read = ++bytes.depth <= Input::deepest;
    for (; is_read && count > 0; --count) {
      if constexpr (requires { typename Container::mapped_type; }) {
        typename Container::key_type key{};
        is_read = read(bytes, key) && read(bytes, items.try_emplace(items.end(), key)->second);
      } else {
        typename Container::value_type item{};
        is_read = read(bytes, item);
        items.insert(items.end(), std::move(item));
      }
    }
    --bytes.depth;
    return is_read;
  }
}

template <class T>
bool read(Input& bytes, T& value) {
  const auto read_each = [&](auto&... parts) { return (read(bytes, parts) && ...); };
  if constexpr (Listed<T>) {
    return std::apply(read_each, T::members(value));
  } else if constexpr (Maybe<T>) {
    bool is_set = false;
    return read(bytes, is_set) && (!is_set || read(bytes, value.emplace()));
  } else if constexpr (std::is_same_v<T, bool>) {
    char byte = 0;
    const bool is_read = read(bytes, byte);
    value = byte != 0;
    return is_read;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return std::apply(read_each, value);
  } else if constexpr (std::ranges::range<T>) {
    return read_items(bytes, value);
  } else {
    static_assert(Plain<T>);
    return read_bytes(bytes, &value, sizeof(value));
  }
}

}  // namespace packing

template <class... Values>
std::string pack(const Values&... values) {
  std::string bytes;
  (packing::write(bytes, values), ...);
  return bytes;
}

/// Gives nothing unless the bytes hold exactly one `T`.
template <class T>
std::optional<T> unpack(std::string_view bytes) {
  T value{};
  packing::Input input{bytes};
  const bool is_whole = packing::read(input, value) && input.empty();
  return is_whole ? std::optional<T>(std::move(value)) : std::nullopt;
}

/// The digest of some values. `purpose` keeps apart the digests of equal values that mean different
/// things.
template <class... Values>
Digest digest_for(std::string_view purpose, const Values&... values) {
  return digest_of(pack(purpose, values...));
}

}  // namespace worldbake::baker
