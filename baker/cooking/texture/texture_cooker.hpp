#pragma once

#include <string>
#include <string_view>

#include "baker/cooking/cook_options.hpp"
#include "baker/cooking/memory_pool.hpp"

namespace worldbake::baker {

/// Turns an image file into a cooked texture. Throws Uncookable.
std::string cook_texture(std::string_view file, const TextureOptions& options, MemoryLease& memory);

}  // namespace worldbake::baker
