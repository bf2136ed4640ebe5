#pragma once

#include "formats/saves/save_file.hpp"

namespace worldbake::detail {

/// Where something at `passenger` ends up if it is fixed to what goes from `from` to `to`.
Placement carried(const Placement& passenger, const Placement& from, const Placement& to);

}  // namespace worldbake::detail
