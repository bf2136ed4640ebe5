#pragma once

// The whole runtime. Start at World.

#include "worldbake/animation.hpp"
#include "worldbake/material.hpp"
#include "worldbake/mesh.hpp"
#include "worldbake/sound.hpp"
#include "worldbake/texture.hpp"
#include "worldbake/world.hpp"
