// libsndfile decodes the samples. This reads the chunks that it passes over, and finds a file that
// is cut short, which it would take in silence.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/cooking/common/byte_reader.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view wav_noun = "WAV sound";

struct WavChunks {
  std::map<std::string_view, std::string_view> by_name;
  bool is_unfinished = false;  ///< The samples run to the end, whatever size the file gives them.

  /// A reader of a chunk, if the file has one with at least so many bytes.
  std::optional<ByteReader> find(std::string_view name, std::size_t least_size) const {
    const auto found = by_name.find(name);
    return found != by_name.end() && found->second.size() >= least_size
               ? std::optional(ByteReader(found->second, wav_noun))
               : std::nullopt;
  }
};

bool starts_with_whole_chunk(std::string_view rest) {
  const auto is_letter = [](char c) { return is_lower(lower(c)) || is_digit(c) || c == ' '; };
  return rest.size() >= 8 && std::ranges::all_of(rest.substr(0, 4), is_letter) &&
         ByteReader(rest.substr(4), wav_noun).take<std::uint32_t>() <= rest.size() - 8;
}

/// A program that writes to a pipe cannot go back to fill in the size. It leaves zero, or a number
/// near the largest that it can write.
bool is_placeholder(std::uint64_t size, std::string_view rest) {
  return size == 0 ? !rest.empty() && !starts_with_whole_chunk(rest)
                   : size >= 0x7FFF'0000 && size <= 0xFFFF'FFFF && size > rest.size();
}

WavChunks read_wav_chunks(std::string_view file) {
  WavChunks chunks;
  ByteReader reader(file.substr(12), wav_noun);
  while (reader.rest().size() >= 8) {
    const std::string_view name = reader.take_bytes(4);
    std::uint64_t size = reader.take<std::uint32_t>();
    if (name == "data" && !chunks.by_name.contains(name)) {
      if (std::optional<ByteReader> long_sizes = chunks.find("ds64", 16)) {
        size = long_sizes->take<std::array<std::uint64_t, 2>>()[1];
      }
      chunks.is_unfinished = is_placeholder(size, reader.rest());
      size = chunks.is_unfinished ? reader.rest().size() : size;
      if (size > reader.rest().size()) {
        refuse_claim(file, counted(size, "byte") + " of samples");
      }
    }
    chunks.by_name.emplace(name,
                           reader.take_bytes(std::min<std::uint64_t>(size, reader.rest().size())));
    reader.take_bytes(reader.rest().starts_with('\0') || !starts_with_whole_chunk(reader.rest())
                          ? std::min<std::uint64_t>(size % 2, reader.rest().size())
                          : 0);
  }
  // With no samples found, either the file is cut short or a chunk has the wrong size.
  const std::uint64_t size = 8 + ByteReader(file.substr(4), wav_noun).take_number(4);
  if (!chunks.by_name.contains("data") && size > file.size()) {
    refuse_claim(file, counted(size, "byte"));
  }
  return chunks;
}

std::string with_true_sizes(std::string_view file, std::string_view samples) {
  std::string mended(file);
  const auto store_size = [&](std::size_t end_of_field) {
    detail::store(reinterpret_cast<std::byte*>(&mended[end_of_field - 4]),
                  static_cast<std::uint32_t>(file.size() - end_of_field));
  };
  mended.replace(0, 4, "RIFF");
  store_size(8);
  store_size(static_cast<std::size_t>(samples.data() - file.data()));
  return mended;
}

void read_sampler_loops(ByteReader chunk, SoundBuilder& sound) {
  using Fields = std::array<std::uint32_t, 6>;
  const std::uint32_t count = chunk.take<std::array<std::uint32_t, 9>>()[7];
  while (sound.loops.size() < count && chunk.rest().size() >= sizeof(Fields)) {
    const auto [id, type, first, last, fraction, plays] = chunk.take<Fields>();
    sound.loops.push_back(
        {first, std::uint64_t{last} + 1, plays, static_cast<LoopDirection>(type <= 2 ? type : 0)});
  }
}

}  // namespace

void decode_wav(std::string_view file, SoundBuilder& sound) {
  enum Coding : std::uint16_t { microsoft_adpcm = 2, ima_adpcm = 0x11, gsm = 0x31, mp3 = 0x55 };
  constexpr std::uint16_t extensible = 0xFFFE;
  const WavChunks chunks = read_wav_chunks(file);
  const std::string_view samples = chunks.find("data", 0).value_or(ByteReader("", "")).rest();
  std::array<std::uint16_t, 8> form{};
  if (std::optional<ByteReader> chunk = chunks.find("fmt ", sizeof(form))) {
    form = chunk->take<decltype(form)>();
    if (form[0] == extensible && chunk->rest().size() >= 8) {
      sound.speakers = chunk->take<std::array<std::uint32_t, 2>>()[1];
    }
  }
  if (const std::optional<ByteReader> sampler = chunks.find("smpl", 36)) {
    read_sampler_loops(*sampler, sound);
  }
  if (form[0] == mp3) {
    decode_mp3(samples, sound);
    sound.format = SoundFormat::wav;
    return;
  }
  // The last block of a compressed sound is padded, and `fact` says where the sound ends. Some
  // programs write nonsense there, so it counts only if it is near the end.
  const auto true_length = [&](std::uint64_t frames) {
    std::optional<ByteReader> fact = chunks.find("fact", 4);
    const bool has_blocks = form[0] == microsoft_adpcm || form[0] == ima_adpcm || form[0] == gsm;
    const std::uint64_t stated = fact && has_blocks ? fact->take<std::uint32_t>() : 0;
    const std::uint64_t block_size = form[6];
    const bool is_near = (frames - stated) * samples.size() <= 2 * frames * block_size;
    return stated != 0 && stated < frames && is_near ? stated : frames;
  };
  sound.expect_frames(decode_with_sndfile(
      chunks.is_unfinished ? with_true_sizes(file, samples) : file, sound, true_length));
}

}  // namespace worldbake::baker
