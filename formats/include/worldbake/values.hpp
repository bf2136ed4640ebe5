#pragma once

// The types of the fields in generated structs. A generated header needs nothing else.

#include "worldbake/detail/generated.hpp"
#include "worldbake/detail/infinity.hpp"
#include "worldbake/values/flags.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/links.hpp"
#include "worldbake/values/list.hpp"
#include "worldbake/values/map.hpp"
#include "worldbake/values/math.hpp"
#include "worldbake/values/optional.hpp"
#include "worldbake/values/string.hpp"
