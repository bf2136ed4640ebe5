// libFLAC is called directly, because libsndfile takes only three depths, and no FLAC in Ogg.

#include <cmath>
#include <exception>
#include <memory>
#include <new>

#include <FLAC/stream_decoder.h>

#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {
namespace {

class FlacDecoder {
 public:
  FlacDecoder(std::string_view file, SoundBuilder& sound) : rest_(file), sound_(sound) {}

  void decode() {
    const std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> decoder(
        FLAC__stream_decoder_new(), FLAC__stream_decoder_delete);
    const auto init = sound_.format == SoundFormat::ogg_flac ? FLAC__stream_decoder_init_ogg_stream
                                                             : FLAC__stream_decoder_init_stream;
    if (decoder == nullptr ||
        FLAC__stream_decoder_set_metadata_respond(decoder.get(),
                                                  FLAC__METADATA_TYPE_VORBIS_COMMENT) == 0 ||
        init(decoder.get(), read, nullptr, nullptr, nullptr, nullptr, write, describe, complain,
             this) != FLAC__STREAM_DECODER_INIT_STATUS_OK) {
      throw std::bad_alloc();
    }
    const bool has_metadata =
        FLAC__stream_decoder_process_until_end_of_metadata(decoder.get()) != 0;
    // Decoding stops at the stated length, since a tag after that is not a frame.
    while (has_metadata && !failure_ && (claimed_ == 0 || sound_.frame_count() < claimed_) &&
           FLAC__stream_decoder_get_state(decoder.get()) < FLAC__STREAM_DECODER_END_OF_STREAM &&
           FLAC__stream_decoder_process_single(decoder.get()) != 0) {
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    if (!has_metadata) {
      sound_.refuse("it ends early");
    }
    sound_.expect_frames(claimed_);
  }

 private:
  /// Calls `act` from a callback, through which no exception may pass.
  template <class Act>
  static bool guard(void* self, Act act) {
    FlacDecoder& decoder = *static_cast<FlacDecoder*>(self);
    try {
      if (!decoder.failure_) {
        act(decoder);
      }
    } catch (...) {
      decoder.failure_ = std::current_exception();
    }
    return !decoder.failure_;
  }

  static FLAC__StreamDecoderReadStatus read(const FLAC__StreamDecoder* /*decoder*/,
                                            FLAC__byte* target, std::size_t* size, void* self) {
    std::string_view& rest = static_cast<FlacDecoder*>(self)->rest_;
    *size = rest.copy(reinterpret_cast<char*>(target), *size);
    rest.remove_prefix(*size);
    return *size != 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
  }

  static FLAC__StreamDecoderWriteStatus write(const FLAC__StreamDecoder* /*decoder*/,
                                              const FLAC__Frame* frame,
                                              const FLAC__int32* const* channels, void* self) {
    return guard(self, [&](FlacDecoder& decoder) { decoder.add_frame(frame->header, channels); })
               ? FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE
               : FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
  }

  static void describe(const FLAC__StreamDecoder* /*decoder*/, const FLAC__StreamMetadata* block,
                       void* self) {
    guard(self, [&](FlacDecoder& decoder) { decoder.add_metadata(*block); });
  }

  static void complain(const FLAC__StreamDecoder* /*decoder*/,
                       FLAC__StreamDecoderErrorStatus /*status*/, void* self) {
    guard(self, [](const FlacDecoder& decoder) {
      decoder.sound_.refuse("a frame is missing or fails its checksum");
    });
  }

  void add_metadata(const FLAC__StreamMetadata& block) {
    if (block.type == FLAC__METADATA_TYPE_STREAMINFO) {
      const FLAC__StreamMetadata_StreamInfo& info = block.data.stream_info;
      claimed_ = info.total_samples;
      sound_.start(info.sample_rate, info.channels, claimed_);
      return;
    }
    const FLAC__StreamMetadata_VorbisComment& all = block.data.vorbis_comment;
    for (const auto& comment : std::span(all.comments, all.num_comments)) {
      sound_.comments.emplace_back(comment.entry, comment.entry + comment.length);
    }
  }

  void add_frame(const FLAC__FrameHeader& header, const FLAC__int32* const* channels) {
    sound_.start(header.sample_rate, header.channels, 0);
    const float scale = std::ldexp(2.0F, -static_cast<int>(header.bits_per_sample));
    samples_.resize(std::size_t{header.blocksize} * header.channels);
    for (std::size_t index = 0; index < samples_.size(); ++index) {
      const FLAC__int32 sample = channels[index % header.channels][index / header.channels];
      samples_[index] = static_cast<float>(sample) * scale;
    }
    sound_.add(samples_);
  }

  std::string_view rest_;
  SoundBuilder& sound_;
  std::uint64_t claimed_ = 0;  ///< It is zero if the file does not state its length.
  std::vector<float> samples_;
  std::exception_ptr failure_;
};

}  // namespace

void decode_flac(std::string_view file, SoundBuilder& sound) {
  constexpr std::size_t old_tag_size = 128;
  if (file.size() > old_tag_size && file.substr(file.size() - old_tag_size).starts_with("TAG")) {
    file.remove_suffix(old_tag_size);
  }
  FlacDecoder(file, sound).decode();
}

}  // namespace worldbake::baker
