// Finds one unit of a level that is cut, by reading only the fragments on the way to it.

#include "runtime-loader/decoding/fragment_reader.hpp"
#include "runtime-loader/decoding/whole_head.hpp"

namespace worldbake::detail {
namespace {

/// Gives the fragment that leads to a unit, and makes `unit` count from that fragment's first.
std::optional<FragmentRecord> fragment_with(std::span<const FragmentRecord> fragments,
                                            std::uint64_t& unit) {
  for (const FragmentRecord& fragment : fragments) {
    if (unit < fragment.units) {
      return fragment;
    }
    unit -= fragment.units;
  }
  return std::nullopt;
}

Result<ChunkRecord> unit_in_leaf(FragmentReader& reader, const FragmentRecord& leaf,
                                 std::uint64_t unit) {
  const Result<Bytes> slices = reader.read_slices(leaf);
  if (!slices) {
    return slices.status();
  }
  ByteReader bytes(*slices);
  while (const std::optional<Slice> slice = Slice::read(bytes, reader.strands())) {
    const std::size_t count = reader.strands()[slice->strand].has_units != 0 ? slice->count : 0;
    if (unit < count) {
      std::byte record[sizeof(ChunkRecord)] = {};
      slice->mix_into(record, static_cast<std::size_t>(unit));
      return load<ChunkRecord>(record);
    }
    unit -= count;
  }
  return reader.damaged();
}

}  // namespace

Result<ChunkRecord> read_unit_of_cut_level(const BakedFile& file, std::uint64_t unit,
                                           Decoder& decoder) {
  FragmentReader reader(file, decoder);
  if (const Status status = reader.read_root(); !status) {
    return status;
  }
  std::optional<FragmentRecord> fragment = fragment_with(reader.top(), unit);
  while (fragment && fragment->height != 0) {
    FragmentReader::Branches memory;
    const auto branches = reader.read_branches(*fragment, memory);
    if (!branches) {
      return branches.status();
    }
    fragment = fragment_with(*branches, unit);
  }
  return fragment ? unit_in_leaf(reader, *fragment, unit) : reader.damaged();
}

}  // namespace worldbake::detail
