#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

constexpr sf_count_t frames_at_once = 4096;

/// libsndfile keeps the reason why it could not open a file in one variable for all threads.
std::mutex opening;

SoundDecoder& decoder_of(void* self) {
  return *static_cast<SoundDecoder*>(self);
}

}  // namespace

SoundDecoder::SoundDecoder(std::string_view file, SoundFormat format)
    : file_(file), format_(format) {
  SF_VIRTUAL_IO io = callbacks();
  const std::scoped_lock lock(opening);
  sound_.reset(sf_open_virtual(&io, SFM_READ, &info_, this));
  if (sound_ == nullptr) {
    refuse(sf_strerror(nullptr));
  }
  samples_.resize(static_cast<std::size_t>(frames_at_once * info_.channels));
}

std::optional<std::uint64_t> SoundDecoder::claimed_frames() const {
  const bool is_known = info_.frames >= 0 && info_.frames != SF_COUNT_MAX;
  return is_known ? std::optional(static_cast<std::uint64_t>(info_.frames)) : std::nullopt;
}

std::span<const float> SoundDecoder::read() {
  // Asking for more frames than the file claims would make the decoder fail on a tag at the file's
  // end.
  const std::uint64_t left = claimed_frames().value_or(UINT64_MAX) - frames_read_;
  const auto wanted = static_cast<sf_count_t>(std::min<std::uint64_t>(left, frames_at_once));
  const sf_count_t frames = sf_readf_float(sound_.get(), samples_.data(), wanted);
  if (sf_error(sound_.get()) != SF_ERR_NO_ERROR) {
    refuse(sf_strerror(sound_.get()));
  }
  frames_read_ += static_cast<std::uint64_t>(frames);
  if (frames == 0 && frames_read_ < claimed_frames().value_or(0)) {
    refuse(fmt::format("it claims {}, but holds {}", counted(*claimed_frames(), "frame"),
                       counted(frames_read_, "")));
  }
  return std::span(samples_).first(static_cast<std::size_t>(frames * info_.channels));
}

SF_VIRTUAL_IO SoundDecoder::callbacks() {
  SF_VIRTUAL_IO io{};
  io.get_filelen = [](void* self) -> sf_count_t { return std::ssize(decoder_of(self).file_); };
  io.tell = [](void* self) { return decoder_of(self).place_; };
  io.seek = [](sf_count_t offset, int from, void* self) {
    SoundDecoder& decoder = decoder_of(self);
    const sf_count_t size = std::ssize(decoder.file_);
    const sf_count_t start = from == SEEK_END ? size : decoder.place_;
    const sf_count_t place = std::clamp(offset, -size, size) + (from == SEEK_SET ? 0 : start);
    return decoder.place_ = std::clamp<sf_count_t>(place, 0, size);
  };
  io.read = [](void* target, sf_count_t size, void* self) {
    SoundDecoder& decoder = decoder_of(self);
    const auto count = static_cast<sf_count_t>(
        decoder.file_.copy(static_cast<char*>(target), static_cast<std::size_t>(size),
                           static_cast<std::size_t>(decoder.place_)));
    decoder.place_ += count;
    return count;
  };
  return io;
}

void SoundDecoder::refuse(std::string_view complaint) const {
  constexpr std::string_view names[] = {"PCM", "WAV", "Ogg Vorbis", "FLAC"};
  constexpr std::string_view prefix = "Error : ";
  complaint.remove_prefix(complaint.starts_with(prefix) ? prefix.size() : 0);
  complaint.remove_suffix(complaint.ends_with('.') ? 1 : 0);
  throw Uncookable(fmt::format("it is a damaged {} sound: {}",
                               names[static_cast<std::size_t>(format_)], complaint));
}

}  // namespace worldbake::baker
