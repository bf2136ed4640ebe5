#include "baker/cooking/common/uncookable.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/text/lfs_pointer.hpp"

namespace worldbake::baker {
namespace {

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view what;
};

constexpr Signature signatures[] = {
    {0, "\x89PNG", "a PNG image"},     {0, "\xFF\xD8\xFF", "a JPEG image"},
    {0, "GIF8", "a GIF image"},        {8, "WEBP", "a WebP image"},
    {0, "DDS ", "a DDS texture"},      {1, "KTX 1", "a KTX 1 texture"},
    {1, "KTX 2", "a KTX2 texture"},    {0, "8BPS", "a Photoshop document"},
    {0, "RF64", "an RF64 sound"},      {0, "RIFX", "a RIFX sound"},
    {8, "WAVE", "a WAV sound"},        {8, "AIFF", "an AIFF sound"},
    {28, "OpusHead", "an Opus sound"}, {0, "OggS", "an Ogg file"},
    {0, "fLaC", "a FLAC sound"},       {0, "ID3", "an MP3 sound"},
    {0, "glTF", "a glTF model"},       {0, "Kaydara FBX", "an FBX model"},
    {0, "BLENDER", "a Blender file"},
};

}  // namespace

void check_resource_size(std::uint64_t bytes, std::string_view claim) {
  if (bytes > limits::file_bytes) {
    throw Uncookable(fmt::format("{}, which is past the limit of {} GiB for one resource", claim,
                                 limits::file_bytes >> 30U));
  }
}

void check_is_fetched(std::string_view file) {
  if (is_lfs_pointer(file)) {
    throw Uncookable("it is a Git LFS pointer, not the file itself; run 'git lfs pull'");
  }
}

void refuse_format(std::string_view file, std::string_view expected) {
  if (file.empty()) {
    throw Uncookable("the file is empty");
  }
  check_is_fetched(file);
  for (const auto& [offset, bytes, what] : signatures) {
    if (file.size() > offset && file.substr(offset).starts_with(bytes)) {
      throw Uncookable(fmt::format("it is {}, but has to be {}", what, expected));
    }
  }
  throw Uncookable(fmt::format("it is damaged, or is not {}", expected));
}

void refuse_claim(std::string_view file, std::string_view claimed) {
  throw Uncookable(fmt::format("it is damaged or cut short: it claims {}, but has only {}", claimed,
                               counted(file.size(), "byte")));
}

}  // namespace worldbake::baker
