// Takes the one stream of sound out of an Ogg file, which may also hold a cover or a skeleton, and
// checks its pages. The decoders would pass over a page that is wrong or missing.

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

#include <ogg/ogg.h>

#include "baker/cooking/common/byte_reader.hpp"
#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

std::string_view view_of(const unsigned char* bytes, long size) {
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

std::optional<SoundFormat> codec_of(std::string_view first_packet) {
  constexpr std::pair<std::string_view, SoundFormat> marks[] = {{"\1vorbis", SoundFormat::vorbis},
                                                                {"\177FLAC", SoundFormat::ogg_flac},
                                                                {"OpusHead", SoundFormat::opus}};
  for (const auto& [mark, format] : marks) {
    if (first_packet.starts_with(mark)) {
      return format;
    }
  }
  return std::nullopt;
}

bool is_tag_or_padding(std::string_view rest) {
  return rest.starts_with("TAG") || rest.starts_with("APETAGEX") || rest.starts_with("ID3") ||
         rest.find_first_not_of('\0') == std::string_view::npos;
}

/// The pages of a file's sound.
class OggStream {
 public:
  OggStream(std::string_view file, SoundBuilder& sound) : sound_(sound) {
    ogg_sync_state state;
    ogg_sync_init(&state);
    const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
    const auto size = static_cast<long>(file.size());
    char* buffer = ogg_sync_buffer(&state, size);
    if (buffer == nullptr) {
      throw std::bad_alloc();
    }
    std::memcpy(buffer, file.data(), file.size());
    ogg_sync_wrote(&state, size);
    ogg_page page;
    long length = 0;
    while ((length = ogg_sync_pageseek(&state, &page)) > 0) {
      file.remove_prefix(static_cast<std::size_t>(length));
      add(page);
    }
    // Recorders often stop after a whole page, and never mark it as the last.
    if (!has_ended_ && (!is_tag_or_padding(file) || is_in_packet_)) {
      sound.refuse(length < 0 ? bad_page : "it ends early");
    }
    if (!serial_) {
      throw Uncookable("it is an Ogg file with no Vorbis, FLAC or Opus sound");
    }
  }

  std::string pages;
  std::string second_packet;  ///< It holds the comments.

 private:
  static constexpr const char* bad_page = "a page is missing or fails its checksum";

  void add(const ogg_page& page) {
    const std::string_view header = view_of(page.header, page.header_len);
    const std::string_view body = view_of(page.body, page.body_len);
    if (const auto codec = ogg_page_bos(&page) != 0 ? codec_of(body) : std::nullopt) {
      if (serial_) {
        throw Uncookable("it holds several Ogg streams of sound; save it as a single one");
      }
      serial_ = ogg_page_serialno(&page);
      next_number_ = ogg_page_pageno(&page);
      sound_.format = *codec;
    }
    if (ogg_page_serialno(&page) != serial_ || has_ended_) {
      return;
    }
    if (ogg_page_pageno(&page) != next_number_++) {
      sound_.refuse(bad_page);
    }
    has_ended_ = ogg_page_eos(&page) != 0;
    pages.append(header).append(body);
    add_segments(header.substr(27), body);
  }

  void add_segments(std::string_view sizes, std::string_view body) {
    for (const char byte : sizes) {
      const auto size = static_cast<unsigned char>(byte);
      if (packet_count_ == 1) {
        second_packet += body.substr(0, size);
      }
      body.remove_prefix(size);
      is_in_packet_ = size == 255;
      packet_count_ += is_in_packet_ ? 0 : 1;
    }
  }

  SoundBuilder& sound_;
  std::optional<int> serial_;
  long next_number_ = 0;
  std::size_t packet_count_ = 0;
  bool is_in_packet_ = false;
  bool has_ended_ = false;
};

void read_ogg_comments(std::string_view packet, SoundBuilder& sound) {
  ByteReader reader(packet, "Ogg sound");
  reader.take_bytes(sound.format == SoundFormat::opus ? 8 : 7);
  reader.take_bytes(reader.take<std::uint32_t>());  // The name of the encoder.
  for (auto count = reader.take<std::uint32_t>(); count > 0; --count) {
    sound.comments.emplace_back(reader.take_bytes(reader.take<std::uint32_t>()));
  }
}

}  // namespace

// The pages are known to be whole, so a stream that has fewer frames than it claims is taken.
void decode_ogg(std::string_view file, SoundBuilder& sound) {
  sound.format = SoundFormat::vorbis;
  const OggStream stream(file, sound);
  if (sound.format == SoundFormat::ogg_flac) {
    decode_flac(stream.pages, sound);
  } else {
    read_ogg_comments(stream.second_packet, sound);
    decode_with_sndfile(stream.pages, sound);
  }
}

}  // namespace worldbake::baker
