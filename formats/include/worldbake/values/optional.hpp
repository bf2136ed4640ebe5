#pragma once

#include <cassert>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/offset.hpp"
#include "worldbake/values/links.hpp"
#include "worldbake/values/string.hpp"

namespace worldbake {
namespace detail {

template <class T>
inline constexpr bool is_link = false;
template <class T>
inline constexpr bool is_link<Ref<T>> = true;
template <class T>
inline constexpr bool is_link<PrefabRef<T>> = true;
template <ResourceKind Kind>
inline constexpr bool is_link<ResourceRef<Kind>> = true;

}  // namespace detail

/// An `optional<T>` field.
///
/// A string or a link stands in place, with zero for null. Any other value lives elsewhere in the
/// page, so that an unset field costs four bytes however large its type is.
template <class T>
class Optional {
  static constexpr bool is_string = std::is_same_v<T, String>;
  static constexpr bool in_place = is_string || detail::is_link<T>;

 public:
  /// The value, or null.
  const T* get() const {
    if constexpr (is_string) {
      return stored_.text_.is_set() ? &stored_ : nullptr;
    } else if constexpr (in_place) {
      return stored_.id ? &stored_ : nullptr;
    } else {
      return stored_.is_set() ? stored_.template target<T>() : nullptr;
    }
  }

  bool has_value() const { return get() != nullptr; }
  explicit operator bool() const { return has_value(); }
  const T* operator->() const { return &**this; }

  const T& operator*() const {
    assert(has_value());
    return *get();
  }

  /// A copy of the value, or of `fallback`. For a string, a view.
  template <class Copy = std::conditional_t<is_string, std::string_view, T>>
  Copy value_or(std::type_identity_t<Copy> fallback) const {
    const T* value = get();
    return value != nullptr ? Copy(*value) : fallback;
  }

 private:
  std::conditional_t<in_place, T, detail::Offset> stored_;
};

}  // namespace worldbake
