#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/values/kind.hpp"

namespace worldbake::baker {

struct Mention;
struct Prefab;
struct Resource;

/// A checked value. It does not know its own type, never changes, and points into an arena, so
/// objects share all that they inherit.
///
/// | Type | Holds |
/// |---|---|
/// | bool, number, enum, flags, colour | `bits()` |
/// | string, vector, quaternion | `bytes()` |
/// | struct, object | `items()`, in the order of `Type::fields` |
/// | list | `items()`; or, for numbers that the baker has made, `bytes()` as they are baked |
/// | map | `items()`, sorted; each has the key and the value as its items |
/// | optional | null, or what its content holds |
/// | ref | `ref()` until it is linked, then `bits()` |
class Value {
 public:
  enum class Form : std::uint8_t { missing, null, bits, bytes, items, ref, prefab, resource };

  /// The value of a field that nothing has set and that has no default.
  Value() = default;

  /// Null also stands for a value that was wrong, so that nothing more is reported about it.
  static Value null() { return {Form::null, 0}; }

  static Value of_bits(std::uint64_t bits) { return {Form::bits, bits}; }
  static Value of_bytes(std::string_view bytes) {
    return pointing_at(Form::bytes, bytes.data(), bytes.size());
  }
  static Value of_ref(const Mention* target) { return linking_to(Form::ref, target); }
  static Value of_prefab(const Prefab* prefab) { return linking_to(Form::prefab, prefab); }
  static Value of_resource(const Resource* resource) {
    return linking_to(Form::resource, resource);
  }

  static Value of_items(std::span<const Value> items) {
    Value value = pointing_at(Form::items, items.data(), items.size());
    for (const Value& item : items) {
      value.has_gaps_ |= item.has_gaps_;
      value.has_links_ |= item.has_links_;
      value.depth_ = std::max(value.depth_, item.depth_);
    }
    ++value.depth_;
    return value;
  }

  /// A map's key and value. Holding the two together does not add to the value's depth.
  static Value of_entry(std::span<const Value> pair) {
    Value value = of_items(pair);
    --value.depth_;
    return value;
  }

  Form form() const { return form_; }
  bool is_missing() const { return form_ == Form::missing; }
  bool is_set() const { return form_ > Form::null; }

  /// Whether `other` is this very value, and not only an equal one.
  bool is_same_as(const Value& other) const {
    using Words = std::array<std::uint64_t, 2>;
    const auto mine = std::bit_cast<Words>(*this);
    const auto others = std::bit_cast<Words>(other);
    return ((mine[0] ^ others[0]) | (mine[1] ^ others[1])) == 0;
  }

  /// The address of what the value points at. It is null if the form is `bits` or an earlier one.
  const void* address() const { return form_ > Form::bits ? pointer() : nullptr; }

  /// Whether the value, or anything in it, is missing.
  bool has_gaps() const { return has_gaps_; }

  /// Whether the value, or anything in it, names a prefab, a resource or an object that has not
  /// been linked yet.
  bool has_links() const { return has_links_; }

  /// How deeply collections are nested in the value.
  std::size_t depth() const { return depth_; }

  std::uint64_t bits() const { return bits_; }
  std::string_view bytes() const { return {static_cast<const char*>(pointer()), size_}; }
  const Mention& ref() const { return *static_cast<const Mention*>(pointer()); }
  const Prefab& prefab() const { return *static_cast<const Prefab*>(pointer()); }
  const Resource& resource() const { return *static_cast<const Resource*>(pointer()); }

  /// A collection's items. There are none unless the value is set.
  std::span<const Value> items() const {
    return {is_set() ? static_cast<const Value*>(pointer()) : nullptr, size_};
  }

 private:
  Value(Form form, std::uint64_t bits) : bits_(bits), form_(form), has_gaps_(false) {}

  static Value pointing_at(Form form, const void* pointer, std::size_t size) {
    Value value(form, reinterpret_cast<std::uintptr_t>(pointer));
    value.size_ = static_cast<std::uint32_t>(size);
    return value;
  }

  static Value linking_to(Form form, const void* target) {
    Value value = pointing_at(form, target, 0);
    value.has_links_ = true;
    return value;
  }

  const void* pointer() const {
    return std::bit_cast<const void*>(static_cast<std::uintptr_t>(bits_));
  }

  std::uint64_t bits_ = 0;  ///< Or an address.
  std::uint32_t size_ = 0;
  Form form_ = Form::missing;
  bool has_gaps_ = true;
  bool has_links_ = false;
  std::uint8_t depth_ = 0;
};

inline std::string_view key_of_entry(const Value& entry) {
  return entry.items()[0].bytes();
}

/// What a map has for a key. It is missing if the map has no such key.
Value value_in(Value map, std::string_view key);

/// The stored form of a linked value that has `bits()`, or that names a prefab or a resource.
std::uint64_t bits_of(Value value, Kind kind);

}  // namespace worldbake::baker
