#include "worldbake/sound.hpp"

#include <algorithm>
#include <optional>

#include "formats/exact_math.hpp"
#include "formats/resources/sound_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"

namespace worldbake {
namespace {

using detail::SoundHeader;

bool is_consistent(const SoundHeader& header, std::size_t size) {
  if (header.sample_rate == 0 || header.channel_count == 0 || size < sizeof(header) ||
      header.data_size > size - sizeof(header)) {
    return false;
  }
  const std::uint64_t frame_size = std::uint64_t{header.channel_count} * sizeof(std::int16_t);
  return header.format != SoundFormat::pcm16 ||
         (header.data_size % frame_size == 0 &&
          header.data_size / frame_size == header.frame_count);
}

/// Gives nothing if what follows the samples is not a list of loops within them.
std::optional<std::span<const SoundLoop>> find_loops(const SoundHeader& header,
                                                     const Resource& resource) {
  const std::uint64_t total = detail::cooked_size(resource);
  if (total == sizeof(header) + header.data_size) {
    return std::span<const SoundLoop>();
  }
  const std::uint64_t size = total - header.loops_offset();
  const bool are_in_facts = detail::has_only_facts(resource);
  if (total <= header.loops_offset() || size % sizeof(SoundLoop) != 0 ||
      (are_in_facts && size != resource.facts.size() - sizeof(header))) {
    return std::nullopt;
  }
  const auto loops = detail::cooked_array<SoundLoop>(
      header, are_in_facts ? sizeof(header) : header.loops_offset(), size);
  const auto is_valid = [&](const SoundLoop& loop) {
    return loop.start < loop.end && loop.end <= header.frame_count &&
           loop.direction <= LoopDirection::backward;
  };
  return std::ranges::all_of(loops, is_valid) ? std::optional(loops) : std::nullopt;
}

}  // namespace

Result<Sound> Sound::view(const Result<Resource>& resource) {
  const auto header = detail::cooked_header<SoundHeader>(resource, ResourceKind::sound, "sound");
  if (!header) {
    return header.status();
  }
  if (header->format > SoundFormat::aiff) {
    return Status(Code::newer_format, "sound");
  }
  const auto loops = is_consistent(*header, detail::cooked_size(*resource))
                         ? find_loops(*header, *resource)
                         : std::nullopt;
  if (!loops) {
    return Status(Code::damaged, "sound");
  }
  return Sound(*header, *loops, !detail::has_only_facts(*resource));
}

SoundFormat Sound::format() const {
  return header_->format;
}

std::uint32_t Sound::sample_rate() const {
  return header_->sample_rate;
}

std::uint32_t Sound::channel_count() const {
  return header_->channel_count;
}

std::uint32_t Sound::speakers() const {
  return header_->speakers();
}

std::uint64_t Sound::frame_count() const {
  return header_->frame_count;
}

double Sound::seconds() const {
  return static_cast<double>(frame_count()) / sample_rate();
}

std::span<const std::int16_t> Sound::samples() const {
  const std::uint64_t size = format() == SoundFormat::pcm16 ? bytes().size() : 0;
  return detail::cooked_array<std::int16_t>(*header_, sizeof(SoundHeader), size);
}

std::span<const std::byte> Sound::bytes() const {
  return detail::cooked_array<std::byte>(*header_, sizeof(SoundHeader),
                                         has_data_ ? header_->data_size : 0);
}

}  // namespace worldbake
