#pragma once

#include <span>
#include <utility>

#include "baker/base/support/workers.hpp"
#include "baker/encoding/file_writer.hpp"

namespace worldbake::baker {

/// Cuts the head of a manifest, a level or an objects file into fragments, as
/// formats/file/fragments.hpp describes. The result is the root, with the fragments among its
/// `parts`, and with the `header` of the whole head. The root also gets the sections of `summary`.
///
/// A file that is small, has blobs, or has too many sections for a root comes back as it is.
///
/// There is a compressor for each worker.
OutputFile cut_head(OutputFile whole, const Workers& workers, std::span<Compressor> compressors,
                    std::span<const FileWriter::Section> summary = {});

/// The same, on this thread alone.
inline OutputFile cut_head(OutputFile whole, Compressor& compressor,
                           std::span<const FileWriter::Section> summary = {}) {
  return cut_head(std::move(whole), Workers(), {&compressor, 1}, summary);
}

}  // namespace worldbake::baker
