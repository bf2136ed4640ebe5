#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "worldbake/detail/schema_records.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/kind.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake {

namespace detail {

/// Where a value lies. A page stores equal values once, and all that share one have its place.
struct ValuePlace {
  const TypeRecord* type = nullptr;
  const void* data = nullptr;  ///< For a string, list or map, that of its contents.
  std::size_t count = 0;       ///< The length of a string, list or map.

  bool operator==(const ValuePlace&) const = default;
};

}  // namespace detail

/// Any baked value, read by name with no generated code. It lives as long as its chunk is loaded.
///
/// Asking for what is not there is never a mistake: it gives a null value or an empty optional, so
/// `orc["stats"]["hp"].as_int()` needs one check, at the end. An `optional` field appears as the
/// value that it holds, or as null.
class Value {
 public:
  /// No walk goes deeper than this: a member that lies further down reads as null. The baker nests
  /// values about half as deep at most.
  static constexpr std::size_t deepest = 128;

  /// A null value.
  Value() = default;
  Value(const detail::SchemaView& schema, const detail::TypeRecord& type, const std::byte* bytes);

  Kind kind() const { return type_ != nullptr ? type_->kind : Kind::null; }
  explicit operator bool() const { return type_ != nullptr; }

  /// As the schema spells it, such as `Health` or `list<i32>`. Empty for null.
  std::string_view type_name() const;

  std::optional<bool> as_bool() const;

  /// Any integer that fits, or the number of an enum's value.
  std::optional<std::int64_t> as_int() const;

  /// Any integer that is not negative, or the bits of a flags.
  std::optional<std::uint64_t> as_uint() const;

  /// Any number.
  std::optional<double> as_double() const;

  /// A string, or the name of an enum's value.
  std::optional<std::string_view> as_string() const;

  std::optional<Vec2> as_vec2() const { return read_if<Vec2>(Kind::vec2); }
  std::optional<Vec3> as_vec3() const { return read_if<Vec3>(Kind::vec3); }
  std::optional<Vec4> as_vec4() const { return read_if<Vec4>(Kind::vec4); }
  std::optional<Quat> as_quat() const { return read_if<Quat>(Kind::quat); }
  std::optional<Color> as_color() const { return read_if<Color>(Kind::color); }

  /// What a `ref`, `prefab` or `resource` field names.
  std::optional<Id> as_id() const;

  /// The kind of resource that a `resource` field names.
  std::optional<ResourceKind> resource_kind() const;

  /// How many members it has: a struct's or object's fields, a list's items, a map's entries, or
  /// the flags that a flags type declares, each of which reads as a bool. Otherwise zero.
  std::size_t size() const;

  /// A member by its place, or null.
  Value at(std::size_t index) const;

  /// The name of a field or flag, or a map's key. Empty for a list's item.
  std::string_view name_at(std::size_t index) const;

  /// A field, a map's entry or a flag by name, or null.
  Value operator[](std::string_view name) const;

  /// How many values a walk of this one meets, itself included, or nothing if that is more than
  /// `limit`. It takes no more steps than that. Equal values are stored once, so a small page can
  /// stand for more values than a walk has time for.
  std::optional<std::size_t> count_values(std::size_t limit) const;

  detail::ValuePlace place() const;

 private:
  struct Member;

  template <class T>
  std::optional<T> read_if(Kind wanted) const {
    return kind() == wanted ? std::optional(detail::load<T>(bytes_)) : std::nullopt;
  }

  Value inner(const detail::TypeRecord& type, const std::byte* bytes) const;
  Member member(std::size_t index) const;
  Member field(const detail::FieldRecord& record, const std::byte* owner) const;

  const detail::SchemaView* schema_ = nullptr;
  const detail::TypeRecord* type_ = nullptr;
  const std::byte* bytes_ = nullptr;
  std::size_t depth_ = 0;
};

}  // namespace worldbake
