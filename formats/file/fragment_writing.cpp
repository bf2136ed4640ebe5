#include "formats/file/fragment_coding.hpp"

namespace worldbake::detail {

void Slice::write(ByteWriter& writer, std::uint8_t strand, std::size_t stride, Bytes records) {
  const auto count = static_cast<std::uint16_t>(records.size() / stride);
  std::byte present[32] = {};
  for (std::size_t plane = 0; plane < stride; ++plane) {
    std::size_t at = plane;
    while (at < records.size() && records[at] == std::byte{0}) {
      at += stride;
    }
    present[plane / 8] |= at < records.size() ? std::byte{1} << (plane % 8) : std::byte{0};
  }
  writer.plain(strand);
  writer.plain(count);
  writer.bytes(Bytes(present).first((stride + 7) / 8));
  for (std::size_t plane = 0; plane < stride; ++plane) {
    const std::size_t end = has_plane(present, plane) ? records.size() : 0;
    for (std::size_t at = plane; at < end; at += stride) {
      writer.plain(records[at]);
    }
  }
}

void make_relative(std::span<std::byte> records, const StrandRecord& strand) {
  convert_words(records, strand, [](std::uint64_t value, std::uint64_t& last) {
    const std::uint64_t step = (value + ring_size - last) % ring_size;
    last = value;
    return step + 1;
  });
}

}  // namespace worldbake::detail
