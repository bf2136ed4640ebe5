#pragma once

#include <string>
#include <string_view>

#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_options.hpp"

namespace worldbake::baker {

/// Turns a WAV, Ogg Vorbis or FLAC file into a cooked sound. One that stays encoded is still
/// decoded once, to find any damage. Throws Uncookable.
std::string cook_sound(std::string_view file, const SoundOptions& options, MemoryLease& memory);

}  // namespace worldbake::baker
