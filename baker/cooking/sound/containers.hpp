#pragma once

#include <string_view>

#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

/// Tells a sound file's format by its content, and looks for the damage that libsndfile passes over
/// in silence: a WAV file that is cut short, and an Ogg page that is wrong or missing. Throws
/// Uncookable.
SoundFormat check_sound_container(std::string_view file);

}  // namespace worldbake::baker
