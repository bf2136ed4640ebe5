#include "formats/file/fragments.hpp"

#include "formats/file/fragment_coding.hpp"

namespace worldbake::detail {

std::optional<Slice> Slice::read(ByteReader& reader, std::span<const StrandRecord> strands) {
  Slice slice;
  slice.strand = reader.plain<std::uint8_t>();
  slice.count = reader.plain<std::uint16_t>();
  if (slice.strand >= strands.size() || slice.count == 0) {
    return std::nullopt;
  }
  slice.stride = strands[slice.strand].stride;
  slice.present = reader.bytes((slice.stride + 7) / 8);
  std::size_t plane_count = 0;
  for (std::size_t plane = 0; reader.ok() && plane < slice.stride; ++plane) {
    plane_count += has_plane(slice.present, plane) ? 1U : 0U;
  }
  slice.planes = reader.bytes(plane_count * slice.count);
  return reader.ok() ? std::optional(slice) : std::nullopt;
}

void Slice::mix_into(std::span<std::byte> target, std::size_t first) const {
  const std::size_t step = stride;  // A store of a byte could change a member, but not a local.
  const std::size_t size = target.size();
  std::byte* const bytes = target.data();
  std::size_t start = first;
  for (std::size_t plane = 0; plane < step; ++plane) {
    if (has_plane(present, plane)) {
      const std::byte* source = planes.data() + start;
      for (std::size_t at = plane; at < size; at += step) {
        bytes[at] ^= *source++;
      }
      start += count;
    }
  }
}

void make_absolute(std::span<std::byte> records, const StrandRecord& strand) {
  convert_words(records, strand, [](std::uint64_t stored, std::uint64_t& last) {
    last += stored - 1;
    last = last > ring_size ? last - ring_size : last == 0 ? ring_size : last;
    return last;
  });
}

}  // namespace worldbake::detail
