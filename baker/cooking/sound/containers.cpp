#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include <ogg/ogg.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

std::string_view from(std::string_view file, std::uint64_t offset) {
  return file.substr(static_cast<std::size_t>(std::min<std::uint64_t>(offset, file.size())));
}

/// Some taggers put an ID3 block before a FLAC file. The block's length has seven bits in each
/// byte.
std::string_view without_id3(std::string_view file) {
  if (file.size() < 10 || !file.starts_with("ID3")) {
    return file;
  }
  std::uint64_t size = 0;
  for (const char byte : file.substr(6, 4)) {
    size = size << 7U | (static_cast<unsigned char>(byte) & 0x7FU);
  }
  return from(file, 10 + size);
}

void check_wav(std::string_view file) {
  for (std::string_view rest = from(file, 12); rest.size() >= 8;) {
    const std::uint64_t size = detail::load<std::uint32_t>(detail::bytes_of(rest).data() + 4);
    if (rest.starts_with("data")) {
      // A recorder writes one of these sizes first, and puts it right only when it closes the file.
      if (size == 0xFFFF'FFFF || (size == 0 && rest.size() > 8)) {
        throw Uncookable(
            "it is a WAV sound that was never finished, so its length is missing; save it again");
      }
      if (size > rest.size() - 8) {
        refuse_claim(file, counted(size, "byte") + " of samples");
      }
      return;
    }
    rest = from(rest, 8 + size + size % 2);
  }
  // With no samples found, either the file is cut short or a chunk lacks its padding.
  const std::uint64_t size = detail::load<std::uint32_t>(detail::bytes_of(file).data() + 4);
  if (8 + size > file.size()) {
    refuse_claim(file, counted(8 + size, "byte"));
  }
}

void check_ogg(std::string_view file) {
  ogg_sync_state state;
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> sync(&state, ogg_sync_clear);
  const auto size = static_cast<long>(file.size());
  char* buffer = ogg_sync_buffer(sync.get(), size);
  if (buffer == nullptr) {
    throw std::bad_alloc();
  }
  std::memcpy(buffer, file.data(), file.size());
  ogg_sync_wrote(sync.get(), size);

  constexpr const char* several = "it holds several Ogg streams; save it as a single one";
  ogg_page page;
  long number = 0;
  do {
    const long length = ogg_sync_pageseek(sync.get(), &page);
    if (length == 0) {
      throw Uncookable("it is a damaged Ogg Vorbis sound: it ends early");
    }
    if (length > 0 && number > 0 && ogg_page_bos(&page) != 0) {
      throw Uncookable(several);
    }
    if (length < 0 || ogg_page_pageno(&page) != number++) {
      throw Uncookable("it is a damaged Ogg Vorbis sound: a page is missing or fails its checksum");
    }
  } while (ogg_page_eos(&page) == 0);
  if (ogg_sync_pageseek(sync.get(), &page) > 0 && ogg_page_bos(&page) != 0) {
    throw Uncookable(several);
  }
}

}  // namespace

SoundFormat check_sound_container(std::string_view file) {
  if (file.starts_with("RIFF") && from(file, 8).starts_with("WAVE")) {
    check_wav(file);
    return SoundFormat::wav;
  }
  if (file.starts_with("OggS") && (file.size() < 35 || from(file, 28).starts_with("\1vorbis"))) {
    check_ogg(file);
    return SoundFormat::vorbis;
  }
  if (!without_id3(file).starts_with("fLaC")) {
    refuse_format(file, "a WAV, Ogg Vorbis or FLAC sound");
  }
  return SoundFormat::flac;
}

}  // namespace worldbake::baker
