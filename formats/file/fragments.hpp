#pragma once

// A large head is stored *cut*, so that an edit changes few of its bytes. Its own file is then a
// small *root*, which leads through a tree of *fragments*, each a file named by its content.
//
// A *strand* is a section's records in a form that an edit disturbs only nearby. The fragments at
// the leaves hold the strands in *slices*. A section is the XOR of its strands, so a field that
// changes everywhere at once can be kept apart from those that do not.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "formats/file/byte_stream.hpp"
#include "formats/file/container.hpp"

namespace worldbake::detail {

/// A head of this size or less is never cut, and no root is larger.
inline constexpr std::size_t most_uncut_bytes = 4096;

// These limits let a reader work on its stack.
inline constexpr std::size_t most_slice_bytes = 8192;  ///< All of one fragment's, decompressed.
inline constexpr std::size_t most_fragment_bytes = most_slice_bytes + 256;
inline constexpr std::size_t most_strands = 64;
inline constexpr std::size_t most_branches = 64;
inline constexpr std::size_t most_fragment_height = 6;

struct FragmentHeader {
  FileKind kind = FileKind::fragment;
  std::uint32_t version = format_version;
};

struct alignas(8) FragmentRecord {
  std::uint64_t file = 0;
  std::uint32_t units = 0;  ///< How many records it leads to of the strands that have units.
  std::uint16_t size = 0;
  /// At zero it has one zstd frame of slices. Otherwise it has records of lower fragments.
  std::uint8_t height = 0;
  std::uint8_t reserved = 0;
};

struct alignas(8) StrandRecord {
  /// A bit for each u32 of a record that is stored as its step from the one in the last record.
  std::uint64_t relative_words = 0;
  Range bytes;  ///< Of the whole head.
  std::uint8_t stride = 1;
  std::uint8_t has_units = 0;   ///< It has a level's chunks or prefabs.
  std::uint8_t needs_sort = 0;  ///< It has resources, in another order than by id and kind.
  std::uint8_t reserved = 0;
  std::uint32_t more_reserved = 0;
};

static_assert(sizeof(FragmentHeader) == 8 && sizeof(FragmentRecord) == 16);
static_assert(sizeof(StrandRecord) == 24);

/// The next records of one strand. A *plane* is one byte of each record.
struct Slice {
  std::uint8_t strand = 0;
  std::uint16_t count = 0;
  std::size_t stride = 0;
  Bytes present;  ///< A bit for each plane. One that is left out is all zeros.
  Bytes planes;

  /// Gives nothing unless the reader has a whole slice of one of these strands.
  static std::optional<Slice> read(ByteReader& reader, std::span<const StrandRecord> strands);

  static void write(ByteWriter& writer, std::uint8_t strand, std::size_t stride, Bytes records);

  /// XORs records, from `first` on, into all of `target`.
  void mix_into(std::span<std::byte> target, std::size_t first = 0) const;
};

/// Turn the `relative_words` of whole records into steps, and back. Zero and `no_index` mean that
/// there is no value, so they stay as they are and are stepped over.
void make_relative(std::span<std::byte> records, const StrandRecord& strand);
void make_absolute(std::span<std::byte> records, const StrandRecord& strand);

}  // namespace worldbake::detail
