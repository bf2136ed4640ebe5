#include <algorithm>
#include <memory>
#include <mutex>

#include <fmt/format.h>
#include <sndfile.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

constexpr std::uint64_t frames_at_once = 4096;

/// libsndfile keeps the reason why it could not open a file in one variable for all threads.
std::mutex opening;

struct FileInMemory {
  std::string_view bytes;
  sf_count_t place = 0;

  static FileInMemory& of(void* self) { return *static_cast<FileInMemory*>(self); }
};

SF_VIRTUAL_IO memory_callbacks() {
  SF_VIRTUAL_IO io{};
  io.get_filelen = [](void* self) -> sf_count_t {
    return std::ssize(FileInMemory::of(self).bytes);
  };
  io.tell = [](void* self) { return FileInMemory::of(self).place; };
  io.seek = [](sf_count_t offset, int from, void* self) {
    FileInMemory& file = FileInMemory::of(self);
    const sf_count_t size = std::ssize(file.bytes);
    const sf_count_t start = from == SEEK_END ? size : file.place;
    const sf_count_t place = std::clamp(offset, -size, size) + (from == SEEK_SET ? 0 : start);
    return file.place = std::clamp<sf_count_t>(place, 0, size);
  };
  io.read = [](void* target, sf_count_t size, void* self) {
    FileInMemory& file = FileInMemory::of(self);
    const auto count = static_cast<sf_count_t>(
        file.bytes.copy(static_cast<char*>(target), static_cast<std::size_t>(size),
                        static_cast<std::size_t>(file.place)));
    file.place += count;
    return count;
  };
  return io;
}

[[noreturn]] void refuse_as_sndfile_does(SNDFILE* handle, const SoundBuilder& sound) {
  constexpr std::string_view prefix = "Error : ";
  std::string_view complaint = sf_strerror(handle);
  complaint.remove_prefix(complaint.starts_with(prefix) ? prefix.size() : 0);
  complaint.remove_suffix(complaint.ends_with('.') ? 1 : 0);
  sound.refuse(complaint);
}

}  // namespace

std::uint64_t decode_with_sndfile(std::string_view file, SoundBuilder& sound,
                                  const std::function<std::uint64_t(std::uint64_t)>& true_length) {
  FileInMemory source{file};
  SF_VIRTUAL_IO io = memory_callbacks();
  SF_INFO info{};
  std::unique_lock lock(opening);
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle(
      sf_open_virtual(&io, SFM_READ, &info, &source), sf_close);
  if (handle == nullptr) {
    refuse_as_sndfile_does(nullptr, sound);
  }
  lock.unlock();

  const bool is_known = info.frames >= 0 && info.frames != SF_COUNT_MAX;
  std::uint64_t claimed = is_known ? static_cast<std::uint64_t>(info.frames) : 0;
  claimed = true_length ? true_length(claimed) : claimed;
  const auto channels = static_cast<std::uint32_t>(info.channels);
  sound.start(static_cast<std::uint32_t>(info.samplerate), channels, claimed);

  std::vector<float> samples(frames_at_once * channels);
  for (sf_count_t frames = 1; frames > 0;) {
    const std::uint64_t left = is_known ? claimed - sound.frame_count() : frames_at_once;
    frames = sf_readf_float(handle.get(), samples.data(),
                            static_cast<sf_count_t>(std::min(left, frames_at_once)));
    if (sf_error(handle.get()) != SF_ERR_NO_ERROR) {
      refuse_as_sndfile_does(handle.get(), sound);
    }
    sound.add(std::span(samples).first(static_cast<std::size_t>(frames) * channels));
  }
  return claimed;
}

}  // namespace worldbake::baker
