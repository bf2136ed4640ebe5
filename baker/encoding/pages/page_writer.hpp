#pragma once

#include <cstddef>
#include <vector>

#include "baker/encoding/pages/page_plan.hpp"

namespace worldbake::baker {

/// A page's bytes, as they are once decoded.
std::vector<std::byte> write_page(PagePlan plan);

}  // namespace worldbake::baker
