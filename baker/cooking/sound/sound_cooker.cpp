#include <algorithm>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

std::string_view bytes_from(std::string_view file, std::uint64_t offset) {
  return file.substr(static_cast<std::size_t>(std::min<std::uint64_t>(offset, file.size())));
}

std::uint64_t big_endian_in(std::string_view bytes, unsigned bits_in_each) {
  std::uint64_t number = 0;
  for (const char byte : bytes) {
    number = number << bits_in_each | static_cast<unsigned char>(byte) % (1U << bits_in_each);
  }
  return number;
}

/// Taggers put ID3 blocks before files of any format. A block's length has seven bits in each byte.
std::string_view without_id3(std::string_view file) {
  while (file.size() >= 10 && file.starts_with("ID3")) {
    const std::uint64_t size = big_endian_in(file.substr(6, 4), 7);
    const bool has_footer = (file[5] & 0x10) != 0;
    file = bytes_from(bytes_from(file, size + 10), has_footer ? 10 : 0);
    file = bytes_from(file, file.find_first_not_of('\0'));
  }
  return file;
}

/// Whether a file starts with the eleven set bits of an MPEG frame, and then a layer. A UTF-16
/// mark would pass for the first layer, which no game uses.
bool starts_with_mpeg_frame(std::string_view file) {
  const unsigned bits = file.size() >= 4 ? static_cast<unsigned char>(file[1]) & 0xE6U : 0;
  return file.starts_with('\xFF') && (bits == 0xE2 || bits == 0xE4);
}

void decode_sound(std::string_view file, SoundBuilder& sound) {
  const std::string_view body = without_id3(file);
  const std::string_view form = bytes_from(body, 8);
  if ((body.starts_with("RIFF") || body.starts_with("RF64")) && form.starts_with("WAVE")) {
    decode_wav(body, sound);
  } else if (body.starts_with("OggS")) {
    decode_ogg(body, sound);
  } else if (body.starts_with("fLaC")) {
    sound.format = SoundFormat::flac;
    decode_flac(body, sound);
  } else if (starts_with_mpeg_frame(bytes_from(body, body.find_first_not_of('\0')))) {
    decode_mp3(body, sound);
  } else if (body.starts_with("FORM") && form.starts_with("AIF")) {
    sound.format = SoundFormat::aiff;
    const std::uint64_t size = 8 + big_endian_in(body.substr(4, 4), 8);
    if (size > body.size() + 1) {
      refuse_claim(file, counted(size, "byte"));
    }
    sound.expect_frames(decode_with_sndfile(body, sound));
  } else {
    refuse_format(file, "a WAV, AIFF, Ogg, FLAC or MP3 sound");
  }
}

void cook_sounds(const CookJob& job) {
  if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& options, CookWarnings& warnings) {
      return cook_sound(*file, options.sound, job.memory, warnings);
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
  const auto header = detail::load<detail::SoundHeader>(detail::bytes_of(cooked).data());
  return std::string(cooked.substr(0, sizeof(header)))
      .append(bytes_from(cooked, header.loops_offset()));
}

}  // namespace

std::string cook_sound(std::string_view file, const SoundOptions& options, MemoryLease& memory,
                       CookWarnings& warnings) {
  SoundBuilder sound(options, memory, warnings);
  decode_sound(file, sound);
  return sound.finish(file);
}

const Cooker sound_cooker{.noun = "a sound",
                          .options = sound_options,
                          .cook = cook_sounds,
                          .facts_of = facts_of_sound,
                          .file_use = FileUse::image_or_sound,
                          .can_be_read_in_pieces = true};

}  // namespace worldbake::baker
