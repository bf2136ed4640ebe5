#ifndef WORLDBAKE_WORLDBAKE_H
#define WORLDBAKE_WORLDBAKE_H

// The runtime and the object layer, for C99 and for any language that can call C.
//
// `wb_world_load_level` is `World::load_level`, and so on: each function does what its C++ namesake
// does, and these headers say only where it differs. docs/c-interface.md has the conventions.

#include "worldbake/c/files.h"
#include "worldbake/c/landscape.h"
#include "worldbake/c/objects.h"
#include "worldbake/c/resources.h"
#include "worldbake/c/saves.h"
#include "worldbake/c/scene.h"
#include "worldbake/c/world.h"

#endif
