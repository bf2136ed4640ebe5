#pragma once

// The whole runtime. Start at World.

#include "worldbake/world.hpp"
