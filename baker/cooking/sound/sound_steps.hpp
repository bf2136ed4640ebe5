#pragma once

// Each format of sound has a decoder, which tells a SoundBuilder what it finds. Everything here
// throws Uncookable.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/common/cook_warning.hpp"
#include "formats/resources/sound_records.hpp"

namespace worldbake::baker {

/// Gathers a cooked sound.
class SoundBuilder {
 public:
  SoundBuilder(const SoundOptions& options, MemoryLease& memory, CookWarnings& warnings)
      : options_(options), memory_(memory), warnings_(warnings) {}

  /// A decoder sets these before it calls `start`.
  SoundFormat format = SoundFormat::wav;
  std::optional<std::uint32_t> speakers;

  std::vector<SoundLoop> loops;
  std::vector<std::string> comments;  ///< Vorbis comments, each of the form `NAME=value`.

  /// `claimed_frames` is the length that the header states, or zero. A decoder may call this again,
  /// but not with another rate or other channels.
  void start(std::uint32_t sample_rate, std::uint32_t channel_count, std::uint64_t claimed_frames);

  /// Adds whole frames, with samples from -1 to 1.
  void add(std::span<const float> samples);

  std::uint64_t frame_count() const { return header_.frame_count; }

  /// Throws unless that many frames have been added.
  void expect_frames(std::uint64_t claimed) const;

  /// Throws for a file of this builder's `format` that is damaged.
  [[noreturn]] void refuse(std::string_view why) const;

  /// The cooked bytes. `file` is kept in place of the samples if the sound stays encoded.
  std::string finish(std::string_view file);

 private:
  void read_comments();
  void check_loops();

  const SoundOptions& options_;
  MemoryLease& memory_;
  CookWarnings& warnings_;
  detail::SoundHeader header_;
  std::vector<std::size_t> channel_order_;
  std::string bytes_ = std::string(sizeof(header_), '\0');
};

void decode_wav(std::string_view file, SoundBuilder& sound);
void decode_ogg(std::string_view file, SoundBuilder& sound);
void decode_flac(std::string_view file, SoundBuilder& sound);
void decode_mp3(std::string_view file, SoundBuilder& sound);

/// Decodes a file whose container has been checked, up to the length that `true_length` gives for
/// the number of frames that libsndfile finds. It gives that length.
std::uint64_t decode_with_sndfile(
    std::string_view file, SoundBuilder& sound,
    const std::function<std::uint64_t(std::uint64_t)>& true_length = {});

/// Turns a sound file, whose format is told by its content, into a cooked sound. A sound that stays
/// encoded is still decoded once, to find any damage.
std::string cook_sound(std::string_view file, const SoundOptions& options, MemoryLease& memory,
                       CookWarnings& warnings);

}  // namespace worldbake::baker
