#pragma once

#include <span>

#include "baker/encoding/file_writer.hpp"

namespace worldbake::baker {

/// Cuts the head of a manifest, a level or an objects file into fragments, as
/// formats/file/fragments.hpp describes. The result is the root, with the fragments among its
/// `parts`, and with the `header` of the whole head. The root also gets the sections of `summary`.
///
/// A file that is small, has blobs, or has too many sections for a root comes back as it is.
OutputFile cut_head(OutputFile whole, Compressor& compressor,
                    std::span<const FileWriter::Section> summary = {});

}  // namespace worldbake::baker
