#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>
// jerror.h has to come after jpeglib.h.
#include <jerror.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {
namespace {

/// Each block of 8x8 pixels takes at least one bit, and its colour samples may cover four blocks.
constexpr std::uint64_t most_pixels_in_byte = 8 * 64 * 4;

/// Real files have about ten scans. Each scan is a pass over the whole image, however few bytes it
/// has.
constexpr int most_scans = 500;

/// Adobe's programs store each ink inverted, and mark the file as theirs.
Color from_cmyk(Color inks, bool is_inverted) {
  for (std::uint8_t* ink : {&inks.r, &inks.g, &inks.b, &inks.a}) {
    *ink = is_inverted ? *ink : static_cast<std::uint8_t>(255 - *ink);
  }
  const auto channel = [&](std::uint8_t ink) {
    return static_cast<std::uint8_t>((ink * inks.a + 127) / 255);
  };
  return {channel(inks.r), channel(inks.g), channel(inks.b)};
}

class JpegDecoder {
 public:
  JpegDecoder() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = fail;
    errors_.emit_message = warn;
    progress_.progress_monitor = count_scans;
  }
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;

  Image decode(std::string_view file, MemoryLease& memory) {
    attempt([&] { read_header(file); });
    // With arithmetic coding, a flat image takes a few bytes at any size.
    Image image =
        make_image(jpeg_.image_width, jpeg_.image_height, file,
                   jpeg_.arith_code != 0 ? UINT64_MAX : file.size() * most_pixels_in_byte, memory);
    const bool is_cmyk = jpeg_.out_color_space == JCS_CMYK;
    jpeg_.out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    attempt([&] { read_pixels(image); });
    for (std::size_t index = 0; is_cmyk && index < image.pixels.size(); ++index) {
      image.pixels[index] = from_cmyk(image.pixels[index], jpeg_.saw_Adobe_marker != 0);
    }
    return image;
  }

 private:
  /// libjpeg fails by jumping back here, so `step` may hold nothing that has a destructor.
  template <class Step>
  void attempt(Step step) {
    if (setjmp(back_) != 0) {
      throw Uncookable(std::string("it is a damaged JPEG image: ") + complaint_);
    }
    step();
  }

  void read_header(std::string_view file) {
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()),
                 static_cast<unsigned long>(file.size()));
    jpeg_read_header(&jpeg_, TRUE);
  }

  void read_pixels(Image& image) {
    // This is the only method that gives the same pixels on every processor.
    jpeg_.dct_method = JDCT_ISLOW;
    jpeg_start_decompress(&jpeg_);
    for (std::size_t row = 0; row < image.height; ++row) {
      auto* target = reinterpret_cast<JSAMPROW>(&image.pixels[row * image.width]);
      jpeg_read_scanlines(&jpeg_, &target, 1);
    }
    jpeg_finish_decompress(&jpeg_);
  }

  static JpegDecoder& of(j_common_ptr jpeg) {
    return *static_cast<JpegDecoder*>(jpeg->client_data);
  }

  static void fail(j_common_ptr jpeg) {
    jpeg->err->format_message(jpeg, of(jpeg).complaint_);
    std::longjmp(of(jpeg).back_, 1);
  }

  /// Warnings are treated as errors, because after most of them libjpeg makes up the pixels that it
  /// lacks.
  static void warn(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                             code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !is_harmless) {
      fail(jpeg);
    }
  }

  static void count_scans(j_common_ptr jpeg) {
    JpegDecoder& decoder = of(jpeg);
    if (decoder.jpeg_.input_scan_number > most_scans) {
      std::snprintf(decoder.complaint_, sizeof(decoder.complaint_), "it has more than %d scans",
                    most_scans);
      std::longjmp(decoder.back_, 1);
    }
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf back_{};
  char complaint_[JMSG_LENGTH_MAX] = {};
};

}  // namespace

Image decode_jpeg(std::string_view file, MemoryLease& memory) {
  return JpegDecoder().decode(file, memory);
}

}  // namespace worldbake::baker
