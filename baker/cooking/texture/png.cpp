#include <csetjmp>
#include <cstring>
#include <new>

#include <png.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {
namespace {

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view file)
      : file_(file),
        rest_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn)),
        info_(png_create_info_struct(png_)) {}
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  Image decode(MemoryLease& memory) {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    attempt([&] { read_header(); });
    const auto bits =
        static_cast<unsigned>(png_get_bit_depth(png_, info_) * png_get_channels(png_, info_));
    Image image = make_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                             file_, file_.size() * deflate_ratio * 8 / bits, memory);
    image.is_gray = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY &&
                    png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
    if (png_get_bit_depth(png_, info_) == 16) {
      DeepColor* pixels = make_deep(image, memory).data();
      attempt([&] { read_pixels(image, pixels); });
      image.round_deep_pixels();
    } else {
      attempt([&] { read_pixels(image, image.pixels.data()); });
    }
    return image;
  }

 private:
  /// libpng fails by jumping back here, so `step` may hold nothing that has a destructor.
  template <class Step>
  void attempt(Step step) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw Uncookable("it is a damaged PNG image: " + complaint_);
    }
    step();
  }

  void read_header() {
    png_set_read_fn(png_, this, read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Only the PNG chunks that hold pixels and transparency are decoded, so damage to
    // the others does no harm.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_WARN_DISCARD);
    png_read_info(png_, info_);
  }

  template <class Pixel>
  void read_pixels(const Image& image, Pixel* pixels) {
    png_set_expand(png_);
    png_set_swap(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t row = 0; row < image.height; ++row) {
        png_read_row(png_, reinterpret_cast<png_bytep>(pixels + row * image.width), nullptr);
      }
    }
    png_read_end(png_, nullptr);
  }

  static void read(png_structp png, png_bytep target, std::size_t size) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) {
      png_error(png, "it ends early");
    }
    std::memcpy(target, rest.data(), size);
    rest.remove_prefix(size);
  }

  static void fail(png_structp png, png_const_charp complaint) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->complaint_ = complaint;
    png_longjmp(png, 1);
  }

  static void warn(png_structp png, png_const_charp warning) {
    if (std::string_view(warning) == "tRNS: CRC error") {
      fail(png, warning);
    }
  }

  std::string_view file_;
  std::string_view rest_;
  std::string complaint_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_png(std::string_view file, MemoryLease& memory) {
  return PngDecoder(file).decode(memory);
}

}  // namespace worldbake::baker
