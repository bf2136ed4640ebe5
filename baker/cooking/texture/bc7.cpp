// A BC7 block holds one or two *lines* through colour space, and a place on a line for each pixel.
// Its *mode* says how its 128 bits are shared among those. This encoder tries five of the eight:
//
//   6      one line through all four channels, with 16 places. It suits smooth blocks.
//   1, 3   two lines with no alpha, each for one part of the block. They suit edges.
//   7      the same with alpha.
//   5      one line for colour and another for alpha. It suits the edges of cut-outs.
//
// Each line starts as the principal axis of its pixels, and is improved by least squares. Only
// operations that IEEE 754 rounds exactly are used, so the bytes are the same everywhere.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "baker/cooking/texture/encoders.hpp"

namespace worldbake::baker {
namespace bc7 {
namespace {

using Channels = std::array<int, 4>;
using Point = std::array<float, 4>;
using Points = std::array<Point, 16>;

/// A set of pixels has a bit for each.
constexpr unsigned all_pixels = 0xFFFF;

/// The pixels of the second part, in each of the format's partitions.
constexpr std::array<std::uint16_t, 64> partitions{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

/// A line's *anchor* is the pixel whose place is stored without its top bit. It is pixel 0 for the
/// first part, and one of these for the second.
constexpr std::array<std::uint8_t, 64> anchors{
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};

/// An end of a line may have one more bit, which is the lowest of all its channels.
enum class LowBit { none, for_line, for_each_end };

struct LineFormat {
  unsigned first_channel;
  unsigned end_channel;
  int bits;  ///< For each channel of each end, without the low bit.
  LowBit low_bit;
  int place_bits;
};

struct Mode {
  int number;
  LineFormat line;
};

constexpr Mode mode_1{1, {0, 3, 6, LowBit::for_line, 3}};
constexpr Mode mode_3{3, {0, 3, 7, LowBit::for_each_end, 2}};
constexpr Mode mode_6{6, {0, 4, 7, LowBit::for_each_end, 4}};
constexpr Mode mode_7{7, {0, 4, 5, LowBit::for_each_end, 2}};
constexpr LineFormat mode_5_color{0, 3, 7, LowBit::none, 2};
constexpr LineFormat mode_5_alpha{3, 4, 8, LowBit::none, 2};

struct Line {
  std::array<Channels, 2> ends{};
  std::array<int, 2> low_bits{};
  std::array<int, 16> places{};
  float error = std::numeric_limits<float>::max();
};

template <class Visit>
void for_each_pixel(unsigned pixels, const Visit& visit) {
  for (; pixels != 0; pixels &= pixels - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(pixels)));
  }
}

/// How far along its line a place is, out of 64.
int weight_of(int place, int place_bits) {
  const int last = (1 << place_bits) - 1;
  return (place * 64 + last / 2) / last;
}

/// The byte that a decoder makes of a stored channel.
int widen(int stored, int low_bit, const LineFormat& format) {
  const int bits = format.bits + (format.low_bit != LowBit::none ? 1 : 0);
  const int value = format.low_bit != LowBit::none ? stored << 1 | low_bit : stored;
  return value << (8 - bits) | value >> (2 * bits - 8);
}

/// The sums from which the principal axis of some pixels follows. They are whole numbers that a
/// float holds exactly, so those of one part can be taken from those of the block.
struct Moments {
  float count = 0;
  Point sums{};
  std::array<Point, 4> products{};

  void add(const Point& point, float sign = 1) {
    count += sign;
    for (std::size_t row = 0; row < 4; ++row) {
      sums[row] += sign * point[row];
      for (std::size_t column = 0; column < 4; ++column) {
        products[row][column] += sign * point[row] * point[column];
      }
    }
  }
};

struct Axis {
  Point direction{};  ///< It has length one, or is zero if the pixels are all alike.
  float error = 0;    ///< The sum of the pixels' squared distances from it.
};

float dot(const Point& one, const Point& other) {
  return one[0] * other[0] + one[1] * other[1] + (one[2] * other[2] + one[3] * other[3]);
}

Axis axis_of(const Moments& moments, int steps) {
  std::array<Point, 4> spread{};
  std::size_t widest = 0;
  float total = 0;
  for (std::size_t row = 0; row < 4; ++row) {
    const float mean = moments.sums[row] / moments.count;
    for (std::size_t column = 0; column < 4; ++column) {
      spread[row][column] = moments.products[row][column] - mean * moments.sums[column];
    }
    total += spread[row][row];
    widest = spread[row][row] > spread[widest][widest] ? row : widest;
  }
  if (total < 0.25F) {
    return {};
  }
  Axis axis{spread[widest]};
  for (int step = 0; step < steps; ++step) {
    const float scale = 1 / std::sqrt(dot(axis.direction, axis.direction));
    Point next{};
    std::ranges::transform(spread, next.begin(),
                           [&](const Point& row) { return dot(row, axis.direction) * scale; });
    axis.direction = next;
  }
  const float along = std::sqrt(dot(axis.direction, axis.direction));
  std::ranges::for_each(axis.direction, [&](float& part) { part /= along; });
  axis.error = total - along;
  return axis;
}

/// Fits one line to some pixels.
class LineFitter {
 public:
  LineFitter(const Points& points, unsigned pixels, const LineFormat& format)
      : points_(points), pixels_(pixels), format_(format) {
    for_each_pixel(pixels, [&](std::size_t pixel) {
      is_opaque_ &= points[pixel][3] == 255;
      for (unsigned channel = 0; channel < 4; ++channel) {
        points_[pixel][channel] *=
            channel >= format.first_channel && channel < format.end_channel ? 1 : 0;
      }
    });
  }

  Line fit(int refinements) const {
    Line best = line_between(ends_on_axis());
    for (int round = 0; round < refinements && best.error > 0; ++round) {
      const std::optional<Ends> ends = ends_for(best.places);
      const Line line = ends ? line_between(*ends) : best;
      if (line.error >= best.error) {
        break;
      }
      best = line;
    }
    return best;
  }

 private:
  using Ends = std::array<Point, 2>;

  Ends ends_on_axis() const {
    Moments moments;
    for_each_pixel(pixels_, [&](std::size_t pixel) { moments.add(points_[pixel]); });
    const Point direction = axis_of(moments, 4).direction;
    const float middle = dot(moments.sums, direction) / moments.count;
    std::array<float, 2> reach{};
    for_each_pixel(pixels_, [&](std::size_t pixel) {
      const float along = dot(points_[pixel], direction) - middle;
      reach = {std::min(reach[0], along), std::max(reach[1], along)};
    });
    Ends ends{};
    for (std::size_t part = 0; part < 8; ++part) {
      ends[part / 4][part % 4] =
          moments.sums[part % 4] / moments.count + direction[part % 4] * reach[part / 4];
    }
    return ends;
  }

  /// The ends that make the least error if the pixels keep these places.
  std::optional<Ends> ends_for(const std::array<int, 16>& places) const {
    float first_squared = 0;
    float second_squared = 0;
    float product = 0;
    Ends sums{};
    for_each_pixel(pixels_, [&](std::size_t pixel) {
      const float second = static_cast<float>(weight_of(places[pixel], format_.place_bits)) / 64;
      const float first = 1 - second;
      first_squared += first * first;
      second_squared += second * second;
      product += first * second;
      for (std::size_t channel = 0; channel < 4; ++channel) {
        sums[0][channel] += first * points_[pixel][channel];
        sums[1][channel] += second * points_[pixel][channel];
      }
    });
    const float determinant = first_squared * second_squared - product * product;
    if (determinant < 1e-3F) {
      return std::nullopt;
    }
    Ends ends{};
    for (std::size_t channel = 0; channel < 4; ++channel) {
      ends[0][channel] =
          (sums[0][channel] * second_squared - sums[1][channel] * product) / determinant;
      ends[1][channel] =
          (sums[1][channel] * first_squared - sums[0][channel] * product) / determinant;
    }
    return ends;
  }

  /// Stores an end with this low bit, and gives the square of how far that moves it.
  float round_end(const Point& end, int low_bit, Channels& stored) const {
    const int largest = (1 << format_.bits) - 1;
    float error = 0;
    for (unsigned channel = format_.first_channel; channel < format_.end_channel; ++channel) {
      const float wanted = std::clamp(end[channel], 0.0F, 255.0F);
      const auto miss = [&](int value) {
        return std::abs(static_cast<float>(widen(value, low_bit, format_)) - wanted);
      };
      int best = std::max((static_cast<int>(wanted) >> (8 - format_.bits)) - 1, 0);
      while (best < largest && miss(best + 1) < miss(best)) {
        ++best;
      }
      stored[channel] = best;
      error += miss(best) * miss(best);
    }
    return error;
  }

  Line line_between(const Ends& ends) const {
    std::array<std::array<Channels, 2>, 2> stored{};
    std::array<float, 2> gain_of_one{};
    for (std::size_t end = 0; end < 2; ++end) {
      gain_of_one[end] =
          round_end(ends[end], 0, stored[end][0]) - round_end(ends[end], 1, stored[end][1]);
    }
    // Only a low bit of one lets alpha reach 255, and what is opaque has to stay so.
    const bool needs_one = is_opaque_ && format_.end_channel == 4;
    Line line;
    for (std::size_t end = 0; end < 2; ++end) {
      const float gain =
          format_.low_bit == LowBit::for_line ? gain_of_one[0] + gain_of_one[1] : gain_of_one[end];
      line.low_bits[end] = gain > 0 || needs_one ? 1 : 0;
      line.ends[end] = stored[end][static_cast<std::size_t>(line.low_bits[end])];
    }
    choose_places(line);
    return line;
  }

  void choose_places(Line& line) const {
    const int last = (1 << format_.place_bits) - 1;
    Points colors{};
    for (unsigned channel = format_.first_channel; channel < format_.end_channel; ++channel) {
      const int first = widen(line.ends[0][channel], line.low_bits[0], format_);
      const int second = widen(line.ends[1][channel], line.low_bits[1], format_);
      for (int place = 0; place <= last; ++place) {
        const int weight = weight_of(place, format_.place_bits);
        colors[static_cast<std::size_t>(place)][channel] =
            static_cast<float>((first * (64 - weight) + second * weight + 32) >> 6);
      }
    }
    line.error = 0;
    for_each_pixel(pixels_, [&](std::size_t pixel) {
      float least = std::numeric_limits<float>::max();
      for (int place = 0; place <= last; ++place) {
        Point gap{};
        std::ranges::transform(colors[static_cast<std::size_t>(place)], points_[pixel], gap.begin(),
                               std::minus());
        line.places[pixel] = dot(gap, gap) < least ? place : line.places[pixel];
        least = std::min(least, dot(gap, gap));
      }
      line.error += least;
    });
  }

  Points points_;  ///< The channels that the line lacks are zero.
  unsigned pixels_;
  const LineFormat& format_;
  bool is_opaque_ = true;
};

/// Reverses a line if its anchor's place has its top bit set.
void clear_anchor_bit(Line& line, std::size_t anchor, const LineFormat& format) {
  const int last = (1 << format.place_bits) - 1;
  if (line.places[anchor] > last / 2) {
    std::swap(line.ends[0], line.ends[1]);
    std::swap(line.low_bits[0], line.low_bits[1]);
    std::ranges::for_each(line.places, [&](int& place) { place = last - place; });
  }
}

class BlockWriter {
 public:
  explicit BlockWriter(int mode) { put(1 << mode, mode + 1); }

  void put(int value, int bits) {
    for (int bit = 0; bit < bits; ++bit, ++used_) {
      bytes_[used_ / 8] |= static_cast<std::uint8_t>((value >> bit & 1) << (used_ % 8));
    }
  }

  void put_ends(std::span<const Line> lines, const LineFormat& format) {
    for (unsigned channel = format.first_channel; channel < format.end_channel; ++channel) {
      for (const Line& line : lines) {
        put(line.ends[0][channel], format.bits);
        put(line.ends[1][channel], format.bits);
      }
    }
    for (const Line& line : lines) {
      put(line.low_bits[0], format.low_bit != LowBit::none ? 1 : 0);
      put(line.low_bits[1], format.low_bit == LowBit::for_each_end ? 1 : 0);
    }
  }

  void put_places(std::span<const Line> lines, const LineFormat& format, unsigned second_part = 0,
                  std::size_t second_anchor = 0) {
    for (std::size_t pixel = 0; pixel < 16; ++pixel) {
      put(lines[second_part >> pixel & 1].places[pixel],
          format.place_bits - (pixel == 0 || pixel == second_anchor ? 1 : 0));
    }
  }

  const SixteenBytes& bytes() const { return bytes_; }

 private:
  SixteenBytes bytes_{};
  std::size_t used_ = 0;
};

/// What each quality tries.
struct Effort {
  std::size_t partitions;
  int refinements;
  float good_enough;  ///< A block whose squared errors add up to no more is not tried in two parts.
};

constexpr Effort efforts[] = {{0, 1, 0}, {1, 1, 96}, {3, 2, 32}, {8, 3, 8}, {64, 4, 0}};

class BlockEncoder {
 public:
  BlockEncoder(const PixelBlock& pixels, const Effort& effort) : effort_(effort) {
    std::ranges::transform(pixels, points_.begin(), [](Color pixel) {
      return Point{static_cast<float>(pixel.r), static_cast<float>(pixel.g),
                   static_cast<float>(pixel.b), static_cast<float>(pixel.a)};
    });
  }

  SixteenBytes encode() {
    const bool is_opaque =
        std::ranges::all_of(points_, [](const Point& point) { return point[3] == 255; });
    try_one_line();
    if (error_ > 0) {
      try_alpha_apart();
    }
    if (effort_.partitions == 0 || error_ <= effort_.good_enough) {
      return best_;
    }
    for (const std::size_t partition : likely_partitions()) {
      try_two_lines(is_opaque ? mode_1 : mode_7, partition);
      if (is_opaque) {
        try_two_lines(mode_3, partition);
      }
    }
    return best_;
  }

 private:
  Line fit(unsigned pixels, const LineFormat& format, std::size_t anchor = 0) const {
    Line line = LineFitter(points_, pixels, format).fit(effort_.refinements);
    clear_anchor_bit(line, anchor, format);
    return line;
  }

  void try_one_line() {
    const std::array lines{fit(all_pixels, mode_6.line)};
    BlockWriter writer(mode_6.number);
    writer.put_ends(lines, mode_6.line);
    writer.put_places(lines, mode_6.line);
    best_ = writer.bytes();
    error_ = lines[0].error;
  }

  void try_alpha_apart() {
    const std::array color{fit(all_pixels, mode_5_color)};
    const std::array alpha{fit(all_pixels, mode_5_alpha)};
    if (const float error = color[0].error + alpha[0].error; error < error_) {
      BlockWriter writer(5);
      writer.put(0, 2);  // No channel changes places with alpha.
      writer.put_ends(color, mode_5_color);
      writer.put_ends(alpha, mode_5_alpha);
      writer.put_places(color, mode_5_color);
      writer.put_places(alpha, mode_5_alpha);
      best_ = writer.bytes();
      error_ = error;
    }
  }

  void try_two_lines(const Mode& mode, std::size_t partition) {
    const unsigned second_part = partitions[partition];
    const std::array lines{fit(all_pixels ^ second_part, mode.line),
                           fit(second_part, mode.line, anchors[partition])};
    if (const float error = lines[0].error + lines[1].error; error < error_) {
      BlockWriter writer(mode.number);
      writer.put(static_cast<int>(partition), 6);
      writer.put_ends(lines, mode.line);
      writer.put_places(lines, mode.line, second_part, anchors[partition]);
      best_ = writer.bytes();
      error_ = error;
    }
  }

  /// The partitions whose parts lie nearest to two lines.
  std::vector<std::size_t> likely_partitions() const {
    Moments whole;
    std::ranges::for_each(points_, [&](const Point& point) { whole.add(point); });
    std::array<std::pair<float, std::size_t>, partitions.size()> errors{};
    for (std::size_t partition = 0; partition < partitions.size(); ++partition) {
      Moments first = whole;
      Moments second;
      for_each_pixel(partitions[partition], [&](std::size_t pixel) {
        first.add(points_[pixel], -1);
        second.add(points_[pixel]);
      });
      errors[partition] = {axis_of(first, 2).error + axis_of(second, 2).error, partition};
    }
    std::ranges::partial_sort(errors, errors.begin() + effort_.partitions);
    std::vector<std::size_t> likely(effort_.partitions);
    std::ranges::transform(std::span(errors).first(likely.size()), likely.begin(),
                           &std::pair<float, std::size_t>::second);
    return likely;
  }

  const Effort& effort_;
  Points points_{};
  SixteenBytes best_{};
  float error_ = 0;
};

}  // namespace
}  // namespace bc7

SixteenBytes encode_bc7_block(const PixelBlock& pixels, Quality quality) {
  return bc7::BlockEncoder(pixels, bc7::efforts[static_cast<std::size_t>(quality)]).encode();
}

}  // namespace worldbake::baker
