#pragma once

#include <string>
#include <string_view>

#include "baker/input/json/record.hpp"

namespace worldbake::baker::gltf {

/// Decodes a buffer view that meshopt has compressed. `how` is the view's extension. Throws a
/// Damage.
std::string decode_meshopt(const Record& how, std::string_view compressed);

}  // namespace worldbake::baker::gltf
