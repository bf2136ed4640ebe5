#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "baker/directory/level_tables.hpp"

namespace worldbake::baker {

/// Makes the file against which overlays are baked. That cooks the resources which the world
/// declares, or a prefab names, and which no level has. It gives nothing after an error.
std::optional<OutputFile> make_modding_file(Model& model, const StoredParts& stored,
                                            std::uint64_t manifest_checksum,
                                            const EncodingOptions& encoding,
                                            std::span<Compressor> compressors, BakeContext& context,
                                            Diagnostics& diagnostics);

}  // namespace worldbake::baker
