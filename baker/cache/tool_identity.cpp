#include "baker/cache/tool_identity.hpp"

#include <png.h>
#include <sndfile.h>
#include <zstd.h>

#include "baker/support/packing.hpp"

namespace worldbake::baker {

Digest tool_identity() {
  // The build writes it: the version, a hash of the sources, and the libraries' versions.
  constexpr std::string_view build =
#include "tool_identity.inc"
      ;
  return digest_for("tool", build, ZSTD_versionNumber(), png_access_version_number(),
                    std::string_view(sf_version_string()));
}

}  // namespace worldbake::baker
