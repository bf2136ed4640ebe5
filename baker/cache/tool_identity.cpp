#include <png.h>
#include <sndfile.h>
#include <webp/decode.h>
#include <zstd.h>

#include "baker/base/support/packing.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/this_process.hpp"
#include "baker/cache/cache.hpp"

namespace worldbake::baker {
namespace {

/// The bytes of a shared library stand in for a version that it does not tell, since it can be
/// replaced after the baker was built. One that is part of the program cannot, and counts as empty.
Digest digest_of_library_with(const char* function) {
  const std::optional<std::filesystem::path> library = system::shared_library_with(function);
  return library ? digest_of_file(*library).value_or(Digest()) : Digest();
}

}  // namespace

Digest tool_identity() {
  // CMake writes this text from the version, a hash of the sources, and the libraries' versions.
  constexpr std::string_view build =
#include "tool_identity.inc"
      ;
  return digest_for(
      "tool", build, ZSTD_versionNumber(), png_access_version_number(), WebPGetDecoderVersion(),
      std::string_view(sf_version_string()), digest_of_library_with("jpeg_read_scanlines"),
      digest_of_library_with("mpg123_decode_frame"), digest_of_library_with("opus_decode_float"),
      digest_of_library_with("vorbis_synthesis"), digest_of_library_with("astcenc_compress_image"),
      digest_of_library_with("meshopt_optimizeVertexCache"));
}

}  // namespace worldbake::baker
