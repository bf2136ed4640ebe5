#pragma once

// The whole runtime. Start at World.

#include "worldbake/mesh.hpp"
#include "worldbake/sound.hpp"
#include "worldbake/texture.hpp"
#include "worldbake/world.hpp"
