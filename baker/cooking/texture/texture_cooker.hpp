#pragma once

#include <string>
#include <string_view>

#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_options.hpp"

namespace worldbake::baker {

/// Turns an image file into a cooked texture. Throws Uncookable.
std::string cook_texture(std::string_view file, const TextureOptions& options, MemoryLease& memory);

}  // namespace worldbake::baker
