#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace worldbake {

/// The 64-bit hash by which baked data names an object, a tag, a prefab or a resource. It is the
/// same in every bake, so it is safe to store. Zero means none.
struct alignas(8) Id {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  bool operator==(const Id&) const = default;
  std::strong_ordering operator<=>(const Id& other) const { return value <=> other.value; }
};

/// The id of a tag's or a resource's name, or of an object's full name, `level:id`.
Id id_of(std::string_view name);

/// The id of the object called `object` in `level`: the same as `id_of("level:object")`.
Id id_of(std::string_view level, std::string_view object);

}  // namespace worldbake
