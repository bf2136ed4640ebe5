// meshoptimizer does most of this. KHR_meshopt_compression adds a second version of the stream of
// attributes and a filter for colours. The library's releases before 0.25 lack those, so they are
// decoded here, as that extension's appendices describe them.

#include "baker/input/gltf/meshopt.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>

#include <meshoptimizer.h>

#include "baker/base/diagnostics/damage.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker::gltf {
namespace {

/// A plane of 256 bytes that are all zero takes two bits, and nothing is denser than that.
constexpr std::uint64_t most_meshopt_ratio = 1024;

class AttributeDecoder {
 public:
  AttributeDecoder(std::string_view stream, std::size_t stride, Location place)
      : stride_(stride), place_(place) {
    const std::size_t tail_size = stride + stride / 4;
    const std::size_t padded_size = std::max<std::size_t>(tail_size, 24);
    require(stream.size() > padded_size);
    rest_ = stream.substr(1, stream.size() - 1 - padded_size);
    last_ = stream.substr(stream.size() - tail_size, stride);
    channel_modes_ = stream.substr(stream.size() - stride / 4);
  }

  void decode(std::span<char> target) {
    const std::size_t block_size = std::min<std::size_t>(8192 / stride_ / 16 * 16, 256) * stride_;
    for (std::size_t start = 0; start < target.size(); start += block_size) {
      decode_block(target.subspan(start, std::min(block_size, target.size() - start)));
    }
    require(rest_.empty());
  }

 private:
  using Plane = std::array<char, 256>;

  static unsigned pair_in(std::string_view bytes, std::size_t place) {
    return static_cast<unsigned char>(bytes[place / 4]) >> (2 * (place % 4)) & 3U;
  }

  void require(bool holds) const {
    if (!holds) {
      throw Damage{place_, "this buffer view's meshopt data is damaged"};
    }
  }

  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  void decode_block(std::span<char> block) {
    const std::size_t count = block.size() / stride_;
    const std::string_view controls = take(stride_ / 4);
    for (std::size_t byte = 0; byte < stride_; ++byte) {
      const Plane deltas = read_plane(pair_in(controls, byte), count);
      for (std::size_t element = 0; element < count; ++element) {
        block[element * stride_ + byte] = deltas[element];
      }
    }
    for (std::size_t start = 0; start < block.size(); start += 4) {
      add_last(&block[start], start % stride_);
    }
  }

  /// Reads the deltas of one byte of each element.
  Plane read_plane(unsigned control, std::size_t count) {
    constexpr std::array<unsigned, 5> bit_counts{0, 1, 2, 4, 8};
    Plane deltas{};
    if (control == 3) {
      take(count).copy(deltas.data(), count);
    } else if (control < 2) {
      const std::size_t groups = (count + 15) / 16;
      const std::string_view headers = take((groups + 3) / 4);
      for (std::size_t group = 0; group < groups; ++group) {
        read_group(bit_counts[control + pair_in(headers, group)], &deltas[16 * group]);
      }
    }
    return deltas;
  }

  void read_group(unsigned bits, char* deltas) {
    const std::string_view packed = take(2 * std::size_t{bits});
    const unsigned largest = (1U << bits) - 1;
    for (unsigned place = 0; bits != 0 && place < 16; ++place) {
      const unsigned bit = place * bits % 8;
      const unsigned byte = static_cast<unsigned char>(packed[place * bits / 8]);
      const unsigned delta = byte >> (bits == 1 ? bit : 8 - bits - bit) & largest;
      deltas[place] = bits < 8 && delta == largest ? take(1)[0] : static_cast<char>(delta);
    }
  }

  /// Turns the deltas of one channel of four bytes into values.
  void add_last(char* channel, std::size_t offset) {
    const unsigned mode = static_cast<unsigned char>(channel_modes_[offset / 4]);
    require(mode < 2 || mode % 16 == 2);
    auto* last = reinterpret_cast<std::byte*>(&last_[offset]);
    const auto before = detail::load<std::uint32_t>(last);
    const auto deltas = detail::load<std::uint32_t>(reinterpret_cast<std::byte*>(channel));
    std::uint32_t value = mode < 2 ? 0 : before ^ std::rotr(deltas, static_cast<int>(mode / 16));
    const unsigned bits = mode == 0 ? 8 : 16;
    const unsigned mask = (1U << bits) - 1;
    for (unsigned shift = 0; mode < 2 && shift < 32; shift += bits) {
      const unsigned zigzag = deltas >> shift & mask;
      value |= (((before >> shift) + ((zigzag >> 1) ^ (0 - (zigzag & 1)))) & mask) << shift;
    }
    detail::store(last, value);
    std::copy_n(&last_[offset], 4, channel);
  }

  std::size_t stride_;
  Location place_;
  std::string_view rest_;
  std::string last_;
  std::string_view channel_modes_;
};

template <class Channel>
void decode_color_filter(std::span<char> bytes) {
  using Stored = std::array<Channel, 4>;
  using Signed = std::make_signed_t<Channel>;
  for (std::size_t start = 0; start < bytes.size(); start += sizeof(Stored)) {
    auto* place = reinterpret_cast<std::byte*>(&bytes[start]);
    const auto stored = detail::load<Stored>(place);
    const std::int64_t one = std::max((1 << std::bit_width(stored[3])) - 1, 1);
    const auto widened = [&](std::int64_t value) {
      constexpr std::int64_t full = std::numeric_limits<Channel>::max();
      return static_cast<Channel>((2 * std::clamp<std::int64_t>(value, 0, one) * full + one) /
                                  (2 * one));
    };
    const std::int64_t luma = stored[0];
    const auto orange = static_cast<Signed>(stored[1]);
    const auto green = static_cast<Signed>(stored[2]);
    const std::int64_t alpha = stored[3] & one / 2;
    detail::store(place, Stored{widened(luma + orange - green), widened(luma + green),
                                widened(luma - orange - green), widened(2 * alpha + alpha % 2)});
  }
}

// The library asserts that each stride suits its mode or filter, so that is checked first.
bool decode_stream(const Record& how, std::string_view stream, std::size_t stride,
                   std::string& bytes) {
  const std::string_view mode = how.required("mode").text();
  const std::size_t count = bytes.size() / stride;
  const auto* source = reinterpret_cast<const unsigned char*>(stream.data());
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    if (stream.starts_with('\xA1')) {
      AttributeDecoder(stream, stride, how.location()).decode(bytes);
      return true;
    }
    return meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, stream.size()) == 0;
  }
  if (stride != 2 && stride != 4) {
    return false;
  }
  if (mode == "TRIANGLES" && count % 3 == 0) {
    return meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, stream.size()) == 0;
  }
  return mode == "INDICES" &&
         meshopt_decodeIndexSequence(bytes.data(), count, stride, source, stream.size()) == 0;
}

bool apply_filter(std::string_view filter, std::size_t stride, std::string& bytes) {
  const std::size_t count = bytes.size() / stride;
  const bool has_four_channels = stride == 4 || stride == 8;
  if (filter == "OCTAHEDRAL" && has_four_channels) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter == "COLOR" && has_four_channels) {
    (stride == 4 ? decode_color_filter<std::uint8_t> : decode_color_filter<std::uint16_t>)(bytes);
  } else {
    return filter == "NONE";
  }
  return true;
}

}  // namespace

std::string decode_meshopt(const Record& how, std::string_view compressed) {
  const auto stride =
      static_cast<std::size_t>(to_integer(how.required("byteStride"), "byteStride", 2, 256));
  const std::uint64_t size = std::uint64_t{how.required_count("count")} * stride;
  if (size > compressed.size() * most_meshopt_ratio) {
    throw Damage{how.location_of("count"), "this buffer view claims more than its data could hold"};
  }
  std::string bytes(size, '\0');
  if (!decode_stream(how, compressed, stride, bytes)) {
    throw Damage{how.location(), "this buffer view's meshopt data is damaged"};
  }
  if (!apply_filter(how.text("filter", "NONE"), stride, bytes)) {
    throw_mismatch(how.required("filter"), "filter", "one that suits the byteStride");
  }
  return bytes;
}

}  // namespace worldbake::baker::gltf
