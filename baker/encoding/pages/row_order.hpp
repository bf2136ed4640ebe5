#pragma once

#include <vector>

#include "baker/encoding/pages/row.hpp"

namespace worldbake::baker {

/// Sorts rows by origin and type, and then so that those which share the most are neighbours and
/// tend to land in one page. The order depends on their content alone.
void order_rows(std::vector<Row>& rows);

}  // namespace worldbake::baker
