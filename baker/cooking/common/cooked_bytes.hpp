#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/geometry/matrix.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/resource_formats.hpp"

// For cookers whose result is a header, some arrays and text, with nothing between them.
namespace worldbake::baker {

/// Throws Uncookable if the result would be past the limit for one resource.
template <class Header, class... Items>
std::string join_cooked(const Header& header, std::string_view text,
                        const std::vector<Items>&... arrays) {
  const std::uint64_t size = sizeof(header) + (std::span(arrays).size_bytes() + ...) + text.size();
  check_resource_size(size, "cooked, it takes " + readable_size(size));
  std::string bytes(detail::text_of(std::as_bytes(std::span(&header, 1))));
  (bytes.append(detail::text_of(std::as_bytes(std::span(arrays)))), ...);
  return bytes.append(text);
}

/// The facts of a resource that a game needs all of, even if it is on the GPU too.
inline std::string all_as_facts(std::string_view cooked) {
  return std::string(cooked);
}

/// The nearest f32. Throws Uncookable if the number is too large for one.
float to_f32(double number);

inline Vec3 to_vec3(const Vector& vector) {
  return {to_f32(vector[0]), to_f32(vector[1]), to_f32(vector[2])};
}

}  // namespace worldbake::baker
