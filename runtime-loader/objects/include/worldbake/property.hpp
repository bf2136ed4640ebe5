#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/scene_core.hpp"
#include "worldbake/detail/spot.hpp"

namespace worldbake {

namespace detail {
struct Datum;

template <class T>
concept NumberLike = std::is_arithmetic_v<T> || std::is_enum_v<T>;
}  // namespace detail

/// One field of a live object, or a part of one, to read and, if it is saved, to change:
/// `chest["loot"].at(0)["count"].set(3)`. Use it at once rather than keep it.
///
/// As with a Value, asking for what is not there is no mistake; the change at the end then fails.
/// A change that fails changes nothing. Its status is `not_saved`, `wrong_type`, `out_of_range`
/// (past a `min`, `max` or `max_length`), `not_present`, `state_full` or `stale_handle`.
class Property {
 public:
  /// What it holds now. That lives until the next change to any object.
  Value value() const;

  /// A field of a struct, which may be in an optional that is set.
  Property operator[](std::string_view name) const;

  template <class Owner, class Member>
  Property operator[](Member Owner::*member) const {
    return field(detail::Generated<Owner>::expected, detail::offset_in<Owner>(member));
  }

  /// An item of a list.
  Property at(std::size_t index) const;
  std::size_t size() const { return value().size(); }

  /// A number, a bool or an enum's value. An integer also serves for an enum or for flags. On an
  /// optional, each `set` gives it that value.
  template <detail::NumberLike Number>
  Status set(Number number) const {
    if constexpr (std::is_enum_v<Number>) {
      return set(static_cast<std::underlying_type_t<Number>>(number));
    } else if constexpr (std::is_same_v<Number, bool>) {
      return set_bits(Kind::boolean, number ? 1 : 0);
    } else if constexpr (std::is_floating_point_v<Number>) {
      return set_bits(Kind::f64, std::bit_cast<std::uint64_t>(static_cast<double>(number)));
    } else {
      return set_bits(std::is_signed_v<Number> ? Kind::i64 : Kind::u64,
                      static_cast<std::uint64_t>(number));
    }
  }

  /// A string, which is copied, or the name of an enum's value.
  Status set(std::string_view text) const;

  Status set(const Vec2& vector) const { return set_floats(Kind::vec2, &vector, sizeof(vector)); }
  Status set(const Vec3& vector) const { return set_floats(Kind::vec3, &vector, sizeof(vector)); }
  Status set(const Vec4& vector) const { return set_floats(Kind::vec4, &vector, sizeof(vector)); }
  Status set(const Quat& turn) const { return set_floats(Kind::quat, &turn, sizeof(turn)); }
  Status set(Color color) const {
    return set_bits(Kind::color, std::bit_cast<std::uint32_t>(color));
  }

  template <class Flag>
  Status set(Flags<Flag> flags) const {
    return set(flags.bits);
  }

  template <class T>
  Status set(Ref<T> ref) const {
    return set_bits(Kind::ref, ref.id.value);
  }

  template <class T>
  Status set(PrefabRef<T> prefab) const {
    return set_bits(Kind::prefab, prefab.id.value);
  }

  /// Makes an optional null.
  Status set(std::nullopt_t null) const;

  /// Gives a struct, which may be in an optional, its defaults; or makes a list empty.
  Status reset() const;

  /// Adds an item with its defaults to the end of a list.
  Status push() const;

  template <class Item>
  Status push(const Item& item) const {
    if constexpr (std::is_convertible_v<const Item&, std::string_view>) {
      return push_text(item);  // In one change, since making room may move the text.
    } else {
      const bool was_null = !value();
      Status status = push();
      if (status && !(status = at(size() - 1).set(item))) {
        static_cast<void>(was_null ? set(std::nullopt) : erase(size() - 1));
      }
      return status;
    }
  }

  /// Removes an item of a list. Those after it move up.
  Status erase(std::size_t index) const;

  /// Puts back what was baked. For something in a list or an optional, all of that.
  Status revert() const;

 private:
  friend class Entity;

  explicit Property(Code failure) : failure_(failure) {}
  Property(detail::SceneCore& scene, Handle handle, const detail::TypeRecord& owner,
           const std::byte* baked);

  Property field(const detail::Expectation& owner, std::uint32_t offset) const;
  Property with(const detail::Spot& spot, const Value& baked) const;
  detail::Spot unwrapped() const;
  Code failure() const;

  Status set_bits(Kind kind, std::uint64_t bits) const;
  Status set_floats(Kind kind, const void* floats, std::size_t size) const;
  Status assign(detail::Datum datum) const;
  Status push_text(std::string_view text) const;
  Status push_item(detail::Datum* datum) const;

  template <class Change>
  Status change(Change apply, detail::Bytes* source = nullptr) const;

  detail::SceneCore* scene_ = nullptr;
  Handle handle_;
  const detail::TypeRecord* owner_ = nullptr;  ///< The object's type, or the component's struct.
  const std::byte* baked_owner_ = nullptr;
  Value baked_;
  detail::Spot spot_;
  detail::Spot outer_;  ///< The last spot on the way here that is not inner.
  Code failure_ = Code::ok;
};

}  // namespace worldbake
