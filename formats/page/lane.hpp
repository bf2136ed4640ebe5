#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "formats/exact_math.hpp"
#include "formats/processor.hpp"

// A *lane* is the same four bytes of every element of an array. It is stored as small numbers, and
// those as *planes*: every number's lowest byte, then every second byte, for as many as they need.
namespace worldbake::detail {

inline constexpr std::size_t word_size = 4;

/// How a lane's numbers become its words.
enum class LaneForm : std::uint8_t {
  plain,
  offset,      ///< Less the element's distance from the first; but the base itself gives zero.
  rotation_w,  ///< The number is added to `unit_w` of the three lanes before this one.
  decimal,     ///< A signed integer, as a float. Each later form divides it by ten once more.
};

inline constexpr float powers_of_ten[] = {1, 10, 100, 1e3F, 1e4F, 1e5F, 1e6F};

struct LaneRecord {
  std::uint8_t width = 0;  ///< How many planes it has, up to four.
  /// How many of the planes, from the lowest, are in the page's tail.
  std::uint8_t noisy_width = 0;
  LaneForm form = LaneForm::plain;
  std::uint8_t is_summed = 0;  ///< Each number is stored as its step from the number before.
  std::uint32_t usual = 0;     ///< Every stored number is XORed with this, so that most are zero.
  std::uint32_t base = 0;      ///< What the numbers count from.

  /// The mask of a number's bits. Steps wrap round within it.
  std::uint32_t mask() const { return static_cast<std::uint32_t>((1ULL << (8U * width)) - 1); }

  /// How many decimals the lane's numbers have. Call this only for a decimal form.
  std::size_t decimals() const {
    return static_cast<std::size_t>(form) - static_cast<std::size_t>(LaneForm::decimal);
  }
};

static_assert(sizeof(LaneRecord) == 12);

/// The bits of the float that is nearest to `number / divisor`.
inline std::uint32_t decimal_word(std::uint32_t number, float divisor) {
  const float whole = rounded(static_cast<float>(static_cast<std::int32_t>(number)));
  return std::bit_cast<std::uint32_t>(whole / divisor);
}

/// Predicts the bits of the w that completes a unit quaternion, from the bits of its x, y and z.
/// The squares are exact, so a fused multiply-add gives the same result.
inline std::uint32_t unit_w(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  const auto square = [](std::uint32_t word) {
    const double part = std::bit_cast<float>(word);
    return part * part;
  };
  const double left = rounded(rounded(rounded(1 - square(x)) - square(y)) - square(z));
  const float narrow = rounded(static_cast<float>(left));
  const std::uint32_t if_positive = narrow > 0 ? ~0U : 0U;
  return std::bit_cast<std::uint32_t>(
      std::sqrt(std::bit_cast<float>(std::bit_cast<std::uint32_t>(narrow) & if_positive)));
}

}  // namespace worldbake::detail
