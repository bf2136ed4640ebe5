#pragma once

#include <set>
#include <string>
#include <vector>

#include "baker/rebake/bake_record.hpp"

namespace worldbake::baker {

/// A line for each chore, which says why it had to be done. `before` is null if there was no
/// ledger, and then `otherwise` is the reason for all.
std::vector<std::string> explain(const std::set<WorkDone>& work_done, const BakeRecord* before,
                                 const BakeRecord& after, std::string_view otherwise);

}  // namespace worldbake::baker
