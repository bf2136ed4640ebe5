#pragma once

#include <span>

#include "baker/model/model.hpp"
#include "baker/output/level_file.hpp"

namespace worldbake::baker {

OutputFile write_manifest(const Model& model, std::span<const BakedLevel> levels,
                          const Encoding& encoding);

}  // namespace worldbake::baker
