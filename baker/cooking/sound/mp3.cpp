// libmpg123 is called directly, because only so can it be kept to its plain decoder. The others
// give samples that depend on the processor.

#include <memory>
#include <new>

#include <mpg123.h>

#include "baker/cooking/sound/sound_steps.hpp"

namespace worldbake::baker {

void decode_mp3(std::string_view file, SoundBuilder& sound) {
  sound.format = SoundFormat::mp3;
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> owner(
      mpg123_new("generic", nullptr), mpg123_delete);
  mpg123_handle* decoder = owner.get();
  // With `GAPLESS`, the silence that the encoder says it added is taken off again.
  constexpr long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2;
  if (decoder == nullptr || mpg123_param(decoder, MPG123_FLAGS, flags, 0) != MPG123_OK ||
      mpg123_param(decoder, MPG123_RESYNC_LIMIT, -1, 0) != MPG123_OK ||
      mpg123_open_feed(decoder) != MPG123_OK ||
      mpg123_feed(decoder, reinterpret_cast<const unsigned char*>(file.data()), file.size()) !=
          MPG123_OK) {
    throw std::bad_alloc();
  }
  off_t claimed = 0;
  for (int outcome = MPG123_OK; outcome != MPG123_NEED_MORE && outcome != MPG123_DONE;) {
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    outcome = mpg123_decode_frame(decoder, nullptr, &bytes, &size);
    if (outcome == MPG123_NEW_FORMAT) {
      long rate = 0;
      int channels = 0;
      mpg123_getformat(decoder, &rate, &channels, nullptr);
      // Only a file whose first frame is a table of contents states its length.
      long delay = -1;
      mpg123_getstate(decoder, MPG123_ENC_DELAY, &delay, nullptr);
      claimed = delay >= 0 ? std::max<off_t>(mpg123_length(decoder), 0) : 0;
      sound.start(static_cast<std::uint32_t>(rate), static_cast<std::uint32_t>(channels),
                  static_cast<std::uint64_t>(claimed));
    } else if (outcome == MPG123_ERR) {
      sound.refuse(mpg123_plain_strerror(mpg123_errcode(decoder)));
    } else if (size != 0) {
      sound.add({reinterpret_cast<const float*>(bytes), size / sizeof(float)});
    }
  }
  // Encoders differ by a frame or so in what they count.
  constexpr off_t slack = 2 * 1152;
  if (sound.frame_count() + slack < static_cast<std::uint64_t>(claimed)) {
    sound.expect_frames(static_cast<std::uint64_t>(claimed));
  }
}

}  // namespace worldbake::baker
