#include "formats/file/fragments.hpp"

namespace worldbake::detail {
namespace {

/// Values and steps both run from 1 to this, so that neither can be taken for the lack of one.
constexpr std::uint64_t ring_size = no_index - 1;

bool has_plane(Bytes present, std::size_t plane) {
  return (present[plane / 8] >> (plane % 8) & std::byte{1}) != std::byte{0};
}

/// Replaces each word that has a value with `convert(word, last)`, which also updates `last`.
template <class Convert>
void convert_words(std::span<std::byte> records, const StrandRecord& strand, Convert convert) {
  for (std::size_t word = 0; word < strand.stride / sizeof(std::uint32_t); ++word) {
    if ((strand.relative_words >> word & 1U) == 0) {
      continue;
    }
    std::uint64_t last = 0;
    for (std::size_t at = word * sizeof(std::uint32_t); at < records.size(); at += strand.stride) {
      const auto value = load<std::uint32_t>(&records[at]);
      if (value != 0 && value != no_index) {
        store(&records[at], static_cast<std::uint32_t>(convert(value, last)));
      }
    }
  }
}

}  // namespace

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

void Slice::write(ByteWriter& writer, std::uint8_t strand, std::size_t stride, Bytes records) {
  std::byte present[32] = {};
  for (std::size_t plane = 0; plane < stride; ++plane) {
    std::size_t at = plane;
    while (at < records.size() && records[at] == std::byte{0}) {
      at += stride;
    }
    present[plane / 8] |= at < records.size() ? std::byte{1} << (plane % 8) : std::byte{0};
  }
  writer.plain(strand);
  writer.plain(static_cast<std::uint16_t>(records.size() / stride));
  writer.bytes(Bytes(present).first((stride + 7) / 8));
  for (std::size_t plane = 0; plane < stride; ++plane) {
    const std::size_t end = has_plane(present, plane) ? records.size() : 0;
    for (std::size_t at = plane; at < end; at += stride) {
      writer.plain(records[at]);
    }
  }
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

void make_relative(std::span<std::byte> records, const StrandRecord& strand) {
  convert_words(records, strand, [](std::uint64_t value, std::uint64_t& last) {
    const std::uint64_t step = (value + ring_size - last) % ring_size;
    last = value;
    return step + 1;
  });
}

void make_absolute(std::span<std::byte> records, const StrandRecord& strand) {
  convert_words(records, strand, [](std::uint64_t stored, std::uint64_t& last) {
    last += stored - 1;
    last = last > ring_size ? last - ring_size : last == 0 ? ring_size : last;
    return last;
  });
}

}  // namespace worldbake::detail
