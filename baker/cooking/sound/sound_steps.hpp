#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sndfile.h>

#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_options.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

/// Reads the samples of a sound file, which must outlive it. It throws Uncookable.
class SoundDecoder {
 public:
  SoundDecoder(std::string_view file, SoundFormat format);
  SoundDecoder(const SoundDecoder&) = delete;
  SoundDecoder& operator=(const SoundDecoder&) = delete;

  std::uint32_t sample_rate() const { return static_cast<std::uint32_t>(info_.samplerate); }
  std::uint32_t channel_count() const { return static_cast<std::uint32_t>(info_.channels); }

  /// The number of frames that the header states. A FLAC file need not state one.
  std::optional<std::uint64_t> claimed_frames() const;

  /// Reads the next whole frames, with samples from -1 to 1. They are valid until the next call.
  /// The result is empty at the end.
  std::span<const float> read();

 private:
  static SF_VIRTUAL_IO callbacks();
  [[noreturn]] void refuse(std::string_view complaint) const;

  std::string_view file_;
  SoundFormat format_;
  sf_count_t place_ = 0;
  SF_INFO info_{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
  std::vector<float> samples_;
  std::uint64_t frames_read_ = 0;
};

/// Tells a sound file's format by its content, and looks for the damage that libsndfile passes over
/// in silence: a WAV file that is cut short, and an Ogg page that is wrong or missing. Throws
/// Uncookable.
SoundFormat check_sound_container(std::string_view file);

/// Turns a WAV, Ogg Vorbis or FLAC file into a cooked sound. A sound that stays encoded is still
/// decoded once, to find any damage. Throws Uncookable.
std::string cook_sound(std::string_view file, const SoundOptions& options, MemoryLease& memory);

}  // namespace worldbake::baker
