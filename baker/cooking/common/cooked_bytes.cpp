#include "baker/cooking/common/cooked_bytes.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace worldbake::baker {

float to_f32(double number) {
  if (std::isnan(number) || std::abs(number) > std::numeric_limits<float>::max()) {
    throw Uncookable(fmt::format("the number {:g} does not fit an f32", number));
  }
  return static_cast<float>(number + 0.0);  // Adding zero turns minus zero into zero.
}

}  // namespace worldbake::baker
