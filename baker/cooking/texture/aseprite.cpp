// Flattens the first frame of an Aseprite file, which is what Tiled and LDtk show of one.

#include <algorithm>
#include <map>
#include <optional>

#include <zlib.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/cooking/common/byte_reader.hpp"
#include "baker/cooking/texture/blending.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view aseprite_noun = "Aseprite image";
constexpr Color nothing_drawn{0, 0, 0, 0};

/// One layer's part of a frame. Its pixels are read only if the layer is drawn.
struct AsepriteCel {
  enum class Kind : std::uint16_t { raw, linked, compressed, tiles };

  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint8_t opacity = 255;
  Kind kind = Kind::raw;
  std::int16_t z_index = 0;
  std::string_view content;
};

struct AsepriteLayer {
  bool is_shown = true;
  bool is_background = false;
  bool is_group = false;
  std::uint16_t depth = 0;
  BlendMode mode = BlendMode::normal;
  std::uint8_t opacity = 255;
  std::uint32_t tileset = 0;
  std::optional<AsepriteCel> cel;
};

struct AsepriteTileset {
  std::uint32_t count = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  std::string_view packed;
};

class AsepriteDecoder {
 public:
  AsepriteDecoder(std::string_view file, MemoryLease& memory)
      : file_(file), reader_(file, aseprite_noun), memory_(memory) {}

  Image decode() {
    const std::uint16_t frame_count = read_header();
    read_first_frame();
    if (frame_count > 1) {
      warn(image_.warnings, Warning::ignored_data,
           "only the first of its " + counted(frame_count, "frame") + " is baked");
    }
    std::ranges::fill(image_.pixels, nothing_drawn);
    draw_layers(layers_, image_.pixels);
    return std::move(image_);
  }

 private:
  std::uint16_t read_header() {
    ByteReader header = reader_.take_part(128);
    if (const auto size = header.take<std::uint32_t>(); size > file_.size()) {
      refuse_claim(file_, counted(size, "byte"));
    }
    const auto [magic, frames, width, height, bits] = header.take<std::array<std::uint16_t, 5>>();
    const auto flags = header.take<std::uint32_t>();
    has_opacities_ = (flags & 1U) != 0;
    composes_groups_ = (flags & 2U) != 0;
    header.take_bytes(10);
    clear_index_ = header.take<std::uint8_t>();
    pixel_size_ = bits / 8U;
    if (bits != 8 && bits != 16 && bits != 32) {
      reader_.refuse("its header is not valid");
    }
    // An empty canvas takes no bytes, so the file's length bounds nothing.
    image_ = make_image(width, height, file_, UINT64_MAX, memory_);
    return frames;
  }

  void read_first_frame() {
    ByteReader frame = reader_.take_part(std::max(reader_.take<std::uint32_t>(), 4U) - 4);
    const auto [magic, short_count, duration, unused] = frame.take<std::array<std::uint16_t, 4>>();
    const auto long_count = frame.take<std::uint32_t>();
    if (magic != 0xF1FA) {
      reader_.refuse("its first frame is not valid");
    }
    for (std::uint32_t left = long_count != 0 ? long_count : short_count; left > 0; --left) {
      ByteReader chunk = frame.take_part(std::max(frame.take<std::uint32_t>(), 4U) - 4);
      switch (chunk.take<std::uint16_t>()) {
        case 0x0004:
          read_old_palette(chunk, 255);
          break;
        case 0x0011:
          read_old_palette(chunk, 63);
          break;
        case 0x2004:
          read_layer(chunk);
          break;
        case 0x2005:
          read_cel(chunk);
          break;
        case 0x2019:
          read_palette(chunk);
          break;
        case 0x2023:
          read_tileset(chunk);
          break;
        default:
          break;
      }
    }
  }

  void read_old_palette(ByteReader& chunk, unsigned brightest) {
    const auto channel = [&] {
      return static_cast<std::uint8_t>(chunk.take<std::uint8_t>() * 255U / brightest);
    };
    std::size_t index = 0;
    for (auto packets = chunk.take<std::uint16_t>(); packets > 0 && !has_new_palette_; --packets) {
      index += chunk.take<std::uint8_t>();
      const auto count = chunk.take<std::uint8_t>();
      for (const std::size_t end = index + (count != 0 ? count : 256U); index < end; ++index) {
        palette_[index % palette_.size()] = {channel(), channel(), channel(), 255};
      }
    }
  }

  void read_palette(ByteReader& chunk) {
    has_new_palette_ = true;
    const auto [size, first, last, unused, spare] = chunk.take<std::array<std::uint32_t, 5>>();
    for (std::size_t index = first; index <= last && index < palette_.size(); ++index) {
      const bool has_name = chunk.take<std::uint16_t>() % 2 != 0;
      palette_[index] = chunk.take<Color>();
      chunk.take_bytes(has_name ? chunk.take<std::uint16_t>() : 0);
    }
  }

  void read_layer(ByteReader& chunk) {
    enum Flags : unsigned { visible = 1, background = 8, for_reference = 64 };
    const auto [flags, type, depth, width, height, mode] =
        chunk.take<std::array<std::uint16_t, 6>>();
    const auto opacity = chunk.take<std::uint8_t>();
    chunk.take_bytes(3);
    chunk.take_bytes(chunk.take<std::uint16_t>());
    if (depth >= limits::nesting) {
      throw Uncookable("its layers nest past the limit of " + counted(limits::nesting, ""));
    }
    layers_.push_back({(flags & (visible | for_reference)) == visible, (flags & background) != 0,
                       type == 1, depth, static_cast<BlendMode>(mode),
                       has_opacities_ ? opacity : std::uint8_t{255},
                       type == 2 ? chunk.take<std::uint32_t>() : 0, std::nullopt});
  }

  void read_cel(ByteReader& chunk) {
    const auto layer = chunk.take<std::uint16_t>();
    if (layer >= layers_.size()) {
      reader_.refuse("a cel is in no layer");
    }
    layers_[layer].cel = {chunk.take<std::int16_t>(), chunk.take<std::int16_t>(),
                          chunk.take<std::uint8_t>(), chunk.take<AsepriteCel::Kind>(),
                          chunk.take<std::int16_t>(), {}};
    chunk.take_bytes(5);
    layers_[layer].cel->content = chunk.rest();
  }

  void read_tileset(ByteReader& chunk) {
    enum Flags : unsigned { has_link = 1, has_tiles = 2 };
    const auto [id, flags, count] = chunk.take<std::array<std::uint32_t, 3>>();
    const auto [width, height] = chunk.take<std::array<std::uint16_t, 2>>();
    chunk.take_bytes(16);
    chunk.take_bytes(chunk.take<std::uint16_t>());
    chunk.take_bytes((flags & has_link) != 0 ? 8 : 0);
    if ((flags & has_tiles) != 0) {
      tilesets_[id] = {count, width, height, chunk.take_bytes(chunk.take<std::uint32_t>())};
    }
  }

  /// Counts pixels against the limit, since a small file can ask for any amount of work.
  void spend(std::uint64_t pixels) {
    spent_ += std::min(pixels, limits::file_bytes);
    check_resource_size(spent_ * sizeof(Color), "its layers have " + counted(spent_, "pixel"));
  }

  std::string unpack(std::string_view packed, std::uint64_t count, std::size_t item_size) {
    spend(count);
    if (count * item_size > packed.size() * deflate_ratio) {
      refuse_claim(file_, counted(count, "pixel"));
    }
    memory_.add(count * item_size);
    std::string bytes(count * item_size, '\0');
    auto size = static_cast<uLongf>(bytes.size());
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                   reinterpret_cast<const Bytef*>(packed.data()),
                   static_cast<uLong>(packed.size())) != Z_OK ||
        size != bytes.size()) {
      reader_.refuse("the pixels of a layer cannot be decompressed");
    }
    return bytes;
  }

  /// Draws a run of layers, in which each group comes before its members.
  void draw_layers(std::span<const AsepriteLayer> layers, std::span<Color> canvas) {
    std::vector<std::pair<std::ptrdiff_t, int>> order;  // Where a layer moves to, and how far.
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const AsepriteLayer& layer = layers[index];
      const int shift = layer.cel ? layer.cel->z_index : 0;
      if (layer.is_shown) {
        order.emplace_back(static_cast<std::ptrdiff_t>(index) + shift, shift);
      }
      index += !layer.is_shown || composes_groups_ ? members_of(layers.subspan(index)).size() : 0;
    }
    std::ranges::sort(order);
    for (const auto& [place, shift] : order) {
      const auto from_here = layers.subspan(static_cast<std::size_t>(place - shift));
      if (from_here[0].is_group && composes_groups_) {
        draw_group(from_here[0], members_of(from_here), canvas);
      } else if (from_here[0].cel) {
        draw_cel(from_here[0], canvas);
      }
    }
  }

  static std::span<const AsepriteLayer> members_of(std::span<const AsepriteLayer> from_group) {
    const auto is_outside = [&](const auto& each) { return each.depth <= from_group[0].depth; };
    return {from_group.begin() + 1, std::ranges::find_if(from_group.subspan(1), is_outside)};
  }

  void draw_group(const AsepriteLayer& group, std::span<const AsepriteLayer> members,
                  std::span<Color> canvas) {
    spend(canvas.size());
    memory_.add(canvas.size_bytes());
    std::vector<Color> own(canvas.size(), nothing_drawn);
    draw_layers(members, own);
    std::ranges::transform(canvas, own, canvas.begin(), [&](Color below, Color above) {
      return blend(below, above, group.opacity, group.mode);
    });
  }

  void draw_cel(const AsepriteLayer& layer, std::span<Color> canvas) {
    ByteReader content(layer.cel->content, aseprite_noun);
    const auto width = content.take<std::uint16_t>();
    const auto height = content.take<std::uint16_t>();
    const std::uint64_t count = std::uint64_t{width} * height;
    if (layer.cel->kind == AsepriteCel::Kind::tiles) {
      return draw_tiles(layer, content, width, count, canvas);
    }
    const std::string pixels = layer.cel->kind == AsepriteCel::Kind::raw
                                   ? std::string(content.take_bytes(count * pixel_size_))
                                   : unpack(content.rest(), count, pixel_size_);
    for (std::size_t index = 0; index < count; ++index) {
      put(layer, index % width, index / width, &pixels[index * pixel_size_], canvas);
    }
  }

  void draw_tiles(const AsepriteLayer& layer, ByteReader& content, std::size_t columns,
                  std::uint64_t count, std::span<Color> canvas) {
    const auto found = tilesets_.find(layer.tileset);
    if (found == tilesets_.end()) {
      throw Uncookable("a layer's tiles are not in the file; convert it to a plain layer");
    }
    const auto [tile_count, width, height, packed] = found->second;
    const std::uint64_t area = std::uint64_t{width} * height;
    const std::string pixels = unpack(packed, area * tile_count, pixel_size_);
    const std::size_t cell_size = std::clamp(content.take<std::uint16_t>() / 8U, 1U, 4U);
    const auto [id_bits, flips_x, flips_y, swaps] = content.take<std::array<std::uint32_t, 4>>();
    content.take_bytes(10);
    const std::string bytes = unpack(content.rest(), count, cell_size);
    spend(count * area);
    ByteReader cells(bytes, aseprite_noun);
    for (std::size_t index = 0; index < count; ++index) {
      const std::uint64_t cell = cells.take_number(cell_size);
      for (std::size_t place = 0; (cell & id_bits) < tile_count && place < area; ++place) {
        std::size_t x = (cell & flips_x) != 0 ? width - 1U - place % width : place % width;
        std::size_t y = (cell & flips_y) != 0 ? height - 1U - place / width : place / width;
        if ((cell & swaps) != 0) {
          std::swap(x, y);
        }
        if (x < width && y < height) {
          put(layer, index % columns * width + place % width,
              index / columns * height + place / width,
              &pixels[((cell & id_bits) * area + y * width + x) * pixel_size_], canvas);
        }
      }
    }
  }

  Color color_at(const char* stored, const AsepriteLayer& layer) const {
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(stored[index]); };
    if (pixel_size_ == 1) {
      return byte(0) == clear_index_ && !layer.is_background ? nothing_drawn : palette_[byte(0)];
    }
    return pixel_size_ == 2 ? Color{byte(0), byte(0), byte(0), byte(1)}
                            : Color{byte(0), byte(1), byte(2), byte(3)};
  }

  /// Draws the pixel at a place in a layer's cel. A place left of the canvas wraps far past it.
  void put(const AsepriteLayer& layer, std::size_t x, std::size_t y, const char* stored,
           std::span<Color> canvas) const {
    x += static_cast<std::size_t>(layer.cel->x);
    y += static_cast<std::size_t>(layer.cel->y);
    if (x < image_.width && y < image_.height) {
      Color& pixel = canvas[y * image_.width + x];
      pixel = blend(pixel, color_at(stored, layer),
                    (unsigned{layer.opacity} * layer.cel->opacity + 127) / 255, layer.mode);
    }
  }

  std::string_view file_;
  ByteReader reader_;
  MemoryLease& memory_;
  Image image_;
  std::size_t pixel_size_ = 0;
  bool has_opacities_ = false;
  bool composes_groups_ = false;  ///< A group is drawn apart, and then laid on what is below it.
  std::uint8_t clear_index_ = 0;
  std::array<Color, 256> palette_{};
  bool has_new_palette_ = false;
  std::vector<AsepriteLayer> layers_;
  std::map<std::uint32_t, AsepriteTileset> tilesets_;
  std::uint64_t spent_ = 0;
};

}  // namespace

Image decode_aseprite(std::string_view file, MemoryLease& memory) {
  return AsepriteDecoder(file, memory).decode();
}

}  // namespace worldbake::baker
