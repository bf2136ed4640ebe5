#pragma once

// The whole runtime. Start at World.

#include "worldbake/animation.hpp"
#include "worldbake/instances.hpp"
#include "worldbake/material.hpp"
#include "worldbake/mesh.hpp"
#include "worldbake/overlays.hpp"
#include "worldbake/pack_files.hpp"
#include "worldbake/sound.hpp"
#include "worldbake/stand_in.hpp"
#include "worldbake/terrain.hpp"
#include "worldbake/texture.hpp"
#include "worldbake/world.hpp"
