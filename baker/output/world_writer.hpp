#pragma once

#include <functional>

#include "baker/bake.hpp"
#include "baker/model/model.hpp"
#include "baker/output/chunk_file.hpp"

namespace worldbake::baker {

/// Takes a finished file. Several threads call it at once.
using FileSink = std::function<void(const OutputFile&)>;

/// Turns a model that has no mistakes into files, and counts them in `totals`. Gives the manifest,
/// which does not go to `sink`.
OutputFile write_world(Model& model, const Encoding& encoding, const Workers& workers,
                       const FileSink& sink, Totals& totals, Diagnostics& diagnostics);

}  // namespace worldbake::baker
