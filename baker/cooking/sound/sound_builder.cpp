#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

/// Gives the source's channel for each channel of a cooked frame. Cooked channels are in the order
/// of WAV and FLAC. Vorbis and Opus have the centre second and the low frequencies last.
std::vector<std::size_t> channel_order(SoundFormat format, std::size_t count) {
  constexpr std::string_view of_vorbis[] = {"021",    "0123",    "02134",
                                            "021534", "0216534", "02175634"};
  const bool differs =
      (format == SoundFormat::vorbis || format == SoundFormat::opus) && count >= 3 && count <= 8;
  std::vector<std::size_t> order(count);
  for (std::size_t channel = 0; channel < count; ++channel) {
    order[channel] =
        differs ? static_cast<std::size_t>(of_vorbis[count - 3][channel] - '0') : channel;
  }
  return order;
}

/// FLAC, Vorbis and Opus agree on a layout for each number of channels. WAV and AIFF have none.
std::uint32_t implied_speakers(SoundFormat format, std::size_t count) {
  constexpr std::uint32_t layouts[] = {0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};
  const bool has_layout = format != SoundFormat::wav && format != SoundFormat::aiff;
  return has_layout && count >= 3 && count <= 8 ? layouts[count - 3] : 0;
}

std::int16_t to_pcm16(float sample) {
  const float scaled = std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.0F, 32767.0F);
  return static_cast<std::int16_t>(std::lrint(scaled));
}

void check_pcm16_size(std::uint64_t frames, std::uint32_t channels) {
  const std::uint64_t countable = std::min(frames, std::uint64_t{1} << 40U);
  check_resource_size(
      sizeof(detail::SoundHeader) + countable * channels * sizeof(std::int16_t),
      fmt::format("it has {} of {}", counted(frames, "frame"), counted(channels, "channel")));
}

/// Reads a number of frames, or a time such as `1:02.5`.
std::optional<std::uint64_t> parse_frames(std::string_view text, std::uint32_t sample_rate) {
  const bool is_time = text.find_first_of(":.") != std::string_view::npos;
  double amount = 0;
  do {
    const std::string_view part = text.substr(0, text.find(':'));
    const auto [number, fault] = parse_real<double>(part);
    if (fault != NumberFault::none || number < 0 || number > 1e12) {
      return std::nullopt;
    }
    amount = std::min(amount * 60 + number, 1e12);
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  } while (!text.empty());
  return static_cast<std::uint64_t>(
      std::min(std::round(amount * (is_time ? sample_rate : 1)), 1e15));
}

}  // namespace

void SoundBuilder::start(std::uint32_t sample_rate, std::uint32_t channel_count,
                         std::uint64_t claimed_frames) {
  if (header_.channel_count != 0 &&
      (sample_rate != header_.sample_rate || channel_count != header_.channel_count)) {
    throw Uncookable("its rate or its channels change part way; save it as one sound");
  }
  if (sample_rate == 0 || channel_count == 0) {
    refuse("it has no rate or no channels");
  }
  header_.sample_rate = sample_rate;
  header_.channel_count = channel_count;
  channel_order_ = channel_order(format, channel_count);
  if (!options_.stays_encoded) {
    check_pcm16_size(claimed_frames, channel_count);
  }
}

// Memory is taken as samples arrive, because the length in the header may be false.
void SoundBuilder::add(std::span<const float> samples) {
  header_.frame_count += samples.size() / header_.channel_count;
  if (options_.stays_encoded) {
    return;
  }
  check_pcm16_size(header_.frame_count, header_.channel_count);
  memory_.add(3 * samples.size() * sizeof(std::int16_t));
  std::vector<std::int16_t> converted(samples.size());
  for (std::size_t frame = 0; frame < samples.size(); frame += channel_order_.size()) {
    for (std::size_t channel = 0; channel < channel_order_.size(); ++channel) {
      converted[frame + channel] = to_pcm16(samples[frame + channel_order_[channel]]);
    }
  }
  bytes_ += detail::text_of(std::as_bytes(std::span(converted)));
}

void SoundBuilder::expect_frames(std::uint64_t claimed) const {
  if (header_.frame_count < claimed) {
    refuse(fmt::format("it claims {}, but holds {}", counted(claimed, "frame"),
                       counted(header_.frame_count, "")));
  }
}

void SoundBuilder::refuse(std::string_view why) const {
  constexpr std::string_view names[] = {"PCM", "WAV",      "Ogg Vorbis", "FLAC",
                                        "MP3", "Ogg FLAC", "Opus",       "AIFF"};
  static_assert(std::size(names) == detail::sound_format_names.size());
  throw Uncookable(
      fmt::format("it is a damaged {} sound: {}", names[static_cast<std::size_t>(format)], why));
}

// No standard names the comments for a loop, so these are the spellings that engines read.
void SoundBuilder::read_comments() {
  std::map<std::string, std::string_view> values;
  for (const std::string_view comment : comments) {
    std::string name(comment.substr(0, comment.find('=')));
    const std::string_view value = comment.substr(std::min(name.size() + 1, comment.size()));
    std::erase_if(name, [](char c) { return c == '_' || c == '-'; });
    std::ranges::transform(name, name.begin(), lower);
    values[name] = trim(value);
  }
  if (const auto [mask, fault] = parse_integer(values["waveformatextensiblechannelmask"]);
      fault == NumberFault::none && format != SoundFormat::vorbis && format != SoundFormat::opus) {
    speakers = static_cast<std::uint32_t>(mask.magnitude);
  }
  const auto frames_in = [&](const char* name) {
    const std::optional<std::uint64_t> frames = parse_frames(values[name], header_.sample_rate);
    if (!frames && !values[name].empty()) {
      warn(warnings_, Warning::bad_value,
           fmt::format("the loop point {} is left out, since it is neither frames nor a time",
                       quote(valid_utf8(values[name]))));
    }
    return frames;
  };
  const std::optional<std::uint64_t> start = frames_in("loopstart");
  const std::uint64_t length = frames_in("looplength").value_or(0);
  const std::uint64_t end =
      length != 0 ? start.value_or(0) + length : frames_in("loopend").value_or(0);
  if (start || end != 0) {
    loops.push_back({start.value_or(0), end != 0 ? end : header_.frame_count});
  }
}

// Many programs write an end that is one frame too late, so a late end is only cut back.
void SoundBuilder::check_loops() {
  for (SoundLoop& loop : loops) {
    loop.end = std::min(loop.end, header_.frame_count);
  }
  if (std::erase_if(loops, [](const SoundLoop& loop) { return loop.start >= loop.end; }) != 0) {
    warn(warnings_, Warning::bad_value, "a loop is left out, since it holds none of the sound");
  }
}

std::string SoundBuilder::finish(std::string_view file) {
  if (header_.channel_count == 0) {
    refuse("it has no header");
  }
  read_comments();
  check_loops();
  header_.set_speakers(speakers.value_or(implied_speakers(format, header_.channel_count)));
  if (options_.stays_encoded) {
    header_.format = format;
    bytes_ += file;
  }
  header_.data_size = bytes_.size() - sizeof(header_);
  detail::store(reinterpret_cast<std::byte*>(bytes_.data()), header_);
  if (!loops.empty()) {
    bytes_.resize(header_.loops_offset());
    bytes_ += detail::text_of(std::as_bytes(std::span(loops)));
  }
  check_resource_size(bytes_.size(), "it has " + counted(bytes_.size(), "byte"));
  return std::move(bytes_);
}

}  // namespace worldbake::baker
