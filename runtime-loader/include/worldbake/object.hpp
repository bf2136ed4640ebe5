#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/type_match.hpp"
#include "worldbake/result.hpp"
#include "worldbake/value.hpp"
#include "worldbake/values.hpp"

namespace worldbake {

template <class T>
class Typed;

namespace detail {

inline constexpr PageHeader no_page{};
inline constexpr GroupRecord no_group{};

/// Where an object lies.
struct ObjectPlace {
  const SchemaView* schema = nullptr;
  const PageHeader* page = &no_page;
  const GroupRecord* group = &no_group;
  std::uint32_t index = 0;

  const std::byte* fields() const {
    return page->bytes() + group->offset_of(Column::fields) + std::size_t{index} * group->stride;
  }
};

/// The bytes of an object's component of a matching struct, or null.
const std::byte* find_component(const ObjectPlace& place, TypeMatch match);

}  // namespace detail

class Object;

/// `Typed<T>`, or a plain Object if `T` is `void`.
template <class T>
using ObjectOf = std::conditional_t<std::is_void_v<T>, Object, Typed<T>>;

/// A view of one baked object, cheap to copy. It lives as long as the object's chunk is loaded;
/// keep the `id()` for longer than that.
///
/// A lookup that fails gives an empty view. That is false, says why in `status()`, and has no id,
/// fields or components.
class Object {
 public:
  explicit Object(Code why_empty = Code::not_present) : code_(why_empty) {}
  explicit Object(const detail::ObjectPlace& place) : place_(place) {}

  explicit operator bool() const { return code_ == Code::ok; }
  Status status() const { return Status(code_); }

  /// Zero for scenery.
  Id id() const {
    return place_.index < place_.group->named_count ? read(detail::Column::id, Id()) : Id();
  }

  /// Zero if it has no parent, or its parent is scenery.
  Id parent() const { return read(detail::Column::parent, Id()); }

  /// The transform is in the level's space, with the parents' already applied.
  Position position() const {
    const Position& origin = place_.page->origin;
    const Vec3 offset = read(detail::Column::position, Vec3());
    return {origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
  }

  Quat rotation() const { return read(detail::Column::rotation, Quat()); }
  Vec3 scale() const { return read(detail::Column::scale, Vec3{1, 1, 1}); }

  /// Of its bounding sphere, before scale.
  float radius() const { return read(detail::Column::radius, 0.0F); }

  bool is_dormant() const { return read(detail::Column::dormant, false); }

  /// The `id_of` each tag's name, in ascending order.
  std::span<const Id> tags() const { return list<Id>(detail::Column::tags); }
  bool has_tag(Id tag) const;
  bool has_tag(std::string_view name) const { return has_tag(id_of(name)); }

  std::string_view type_name() const;

  /// Whether it is of that type, or of one derived from it.
  bool is(std::string_view type_name) const;

  /// The same object with typed fields. Empty, with `wrong_type` or `layout_mismatch`, if `T`
  /// cannot read it.
  template <class T>
  ObjectOf<T> as() const {
    const detail::TypeMatch match = detail::match_type<T>(place_.schema);
    if (!*this || match.code != Code::ok) {
      return ObjectOf<T>(*this ? match.code : code_);
    }
    return match.includes(place_.group->type_index) ? ObjectOf<T>(place_)
                                                    : ObjectOf<T>(Code::wrong_type);
  }

  /// Its component of the generated struct `C`. Fails with `not_present` or `layout_mismatch`.
  template <class C>
  Result<const C&> component() const {
    const detail::TypeMatch match = detail::match_type<C>(place_.schema);
    if (const std::byte* found = detail::find_component(place_, match)) {
      return *reinterpret_cast<const C*>(found);
    }
    return detail::status_about<C>(match.code != Code::ok ? match.code : Code::not_present);
  }

  /// Its fields and components, by name. A missing one is a null Value.
  Value fields() const;
  Value operator[](std::string_view field) const { return fields()[field]; }
  Value component(std::string_view name) const;

  /// Its components by place, sorted by name. A component's name is its `type_name()`.
  std::size_t component_count() const { return component_records().size(); }
  Value component_at(std::size_t index) const;

  const detail::ObjectPlace& place() const { return place_; }

  std::span<const detail::ComponentRecord> component_records() const {
    return list<detail::ComponentRecord>(detail::Column::components);
  }

 protected:
  Code code() const { return code_; }

 private:
  template <class T>
  const T* element(detail::Column column) const {
    const std::uint32_t offset = place_.group->offset_of(column);
    return offset != 0 ? place_.page->at<T>(offset) + place_.index : nullptr;
  }

  template <class T>
  T read(detail::Column column, T fallback) const {
    const std::uint32_t offset = place_.group->offset_of(column);
    return offset != 0 ? place_.page->at<T>(offset)[place_.index] : fallback;
  }

  template <class T>
  std::span<const T> list(detail::Column column) const {
    const auto* items = element<List<T>>(column);
    return items != nullptr ? items->view() : std::span<const T>();
  }

  detail::ObjectPlace place_;
  Code code_ = Code::ok;
};

/// An Object whose fields are read as the generated struct `T`: `orc->hp` beside `orc.position()`.
template <class T>
class Typed : public Object {
 public:
  using Object::Object;

  Status status() const { return detail::status_about<T>(code()); }

  /// The fields. It is a mistake to ask an empty view for them.
  const T& operator*() const { return *operator->(); }

  const T* operator->() const {
    assert(*this);
    return reinterpret_cast<const T*>(place().fields());
  }
};

}  // namespace worldbake
