#pragma once

#include <string>

#include "baker/bake.hpp"

namespace worldbake::cli {

/// Prints what `bake --json` and `check --json` do.
void print_bake_json(const baker::BakeResult& result, const std::string& profile, bool explains);

}  // namespace worldbake::cli
