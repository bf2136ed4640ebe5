#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"
#include "formats/resources/sound_records.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

/// Gives the source's channel for each channel of a cooked frame. Cooked channels are in the order
/// of WAV and FLAC. Vorbis has the centre second and the low frequencies last.
std::vector<std::size_t> channel_order(SoundFormat format, std::size_t count) {
  constexpr std::string_view of_vorbis[] = {"021",    "0123",    "02134",
                                            "021534", "0216534", "02175634"};
  const bool differs = format == SoundFormat::vorbis && count >= 3 && count <= 8;
  std::vector<std::size_t> order(count);
  for (std::size_t channel = 0; channel < count; ++channel) {
    order[channel] =
        differs ? static_cast<std::size_t>(of_vorbis[count - 3][channel] - '0') : channel;
  }
  return order;
}

std::int16_t to_pcm16(float sample) {
  const float scaled = std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.0F, 32767.0F);
  return static_cast<std::int16_t>(std::lrint(scaled));
}

void append_pcm16(std::span<const float> samples, std::span<const std::size_t> order,
                  std::string& bytes) {
  std::vector<std::int16_t> converted(samples.size());
  for (std::size_t frame = 0; frame < samples.size(); frame += order.size()) {
    for (std::size_t channel = 0; channel < order.size(); ++channel) {
      converted[frame + channel] = to_pcm16(samples[frame + order[channel]]);
    }
  }
  bytes += detail::text_of(std::as_bytes(std::span(converted)));
}

void check_pcm16_size(std::uint64_t frames, std::uint32_t channels) {
  const std::uint64_t countable = std::min(frames, std::uint64_t{1} << 40U);
  check_resource_size(
      sizeof(detail::SoundHeader) + countable * channels * sizeof(std::int16_t),
      fmt::format("it has {} of {}", counted(frames, "frame"), counted(channels, "channel")));
}

}  // namespace

std::string cook_sound(std::string_view file, const SoundOptions& options, MemoryLease& memory) {
  const SoundFormat source_format = check_sound_container(file);
  SoundDecoder decoder(file, source_format);

  detail::SoundHeader header;
  header.format = options.stays_encoded ? source_format : SoundFormat::pcm16;
  header.sample_rate = decoder.sample_rate();
  header.channel_count = decoder.channel_count();

  std::string bytes(sizeof(header), '\0');
  if (options.stays_encoded) {
    check_resource_size(bytes.size() + file.size(), "it has " + counted(file.size(), "byte"));
    bytes += file;
  } else {
    check_pcm16_size(decoder.claimed_frames().value_or(0), header.channel_count);
  }

  // Memory is taken as samples arrive, because the length in the header may be false.
  const std::vector<std::size_t> order = channel_order(source_format, header.channel_count);
  for (auto samples = decoder.read(); !samples.empty(); samples = decoder.read()) {
    header.frame_count += samples.size() / header.channel_count;
    if (!options.stays_encoded) {
      check_pcm16_size(header.frame_count, header.channel_count);
      memory.add(3 * samples.size() * sizeof(std::int16_t));
      append_pcm16(samples, order, bytes);
    }
  }

  header.data_size = bytes.size() - sizeof(header);
  detail::store(reinterpret_cast<std::byte*>(bytes.data()), header);
  return bytes;
}

namespace {

void cook_sounds(const CookJob& job) {
  if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& options, CookWarnings& /*warnings*/) {
      return cook_sound(*file, options.sound, job.memory);
    });
  }
}

constexpr std::string_view sound_formats[] = {"pcm16", "encoded"};

constexpr CookOption sound_options[] = {
    {"format", sound_formats, "",
     [](CookOptions& all, std::size_t value) {
       all.sound.stays_encoded = sound_formats[value] == "encoded";
     }},
};

std::string facts_of_sound(std::string_view cooked) {
  return std::string(cooked.substr(0, sizeof(detail::SoundHeader)));
}

}  // namespace

const Cooker sound_cooker{.noun = "a sound",
                          .options = sound_options,
                          .cook = cook_sounds,
                          .facts_of = facts_of_sound,
                          .file_use = FileUse::image_or_sound,
                          .can_be_read_in_pieces = true};

}  // namespace worldbake::baker
