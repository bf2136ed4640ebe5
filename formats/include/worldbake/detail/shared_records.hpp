#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"

// The values that prefabs give to their objects, stored once in the manifest. A page's file names
// the ones that it needs, and loading copies them in, so a loaded page still holds all that it
// points at.
//
// A *block* is what one offset points at: a string, a list's items, a boxed value or a component.
// A *root* is a block that lists all that one prefab points at. Pages name roots by a hash of their
// content, so a page's file does not change when other prefabs do.
namespace worldbake::detail {

/// The blocks of one type, in order of content. The first runs are the built-in ones of a page,
/// with the roots in the place of the family links. The rest are in order of their types' hashes.
struct SharedRun {
  std::uint32_t type = no_index;  ///< An index in the manifest, unless the run is built in.
  Range blocks;                   ///< Of `starts`, which has one more for where the last one ends.
  Range links;
};

/// A place in each element of a run where a page has an offset. Here it has the number of a block
/// in `run`, counted from 1, or zero.
struct SharedLink {
  std::uint32_t at = 0;
  std::uint32_t run = 0;
};

/// The ids of one chunk's objects. Its pages have indices into these in the place of the ids.
struct alignas(8) IdList {
  std::uint64_t key = 0;  ///< The hash of the ids.
  Range ids;
};

static_assert(sizeof(IdList) == 16 && sizeof(SharedRun) == 20 && sizeof(SharedLink) == 8);

/// A view of the shared values of a world. All of it is empty if the world has none.
struct SharedValues {
  static constexpr std::uint32_t run_of_roots = 3;

  std::span<const SharedRun> runs;
  std::span<const SharedLink> links;
  std::span<const std::uint32_t> starts;  ///< Where each block starts in `data`.
  std::span<const std::uint32_t> keys;    ///< One for each root, ascending.
  /// A string is only its UTF-8. A root or a list of components is ComponentRecords, each with a
  /// run of `runs` and the index of a block in it.
  Bytes data;
  std::span<const IdList> id_lists;
  /// The objects file has the same table, and the two share its fragments on disk.
  std::span<const std::uint64_t> ids;

  std::size_t size_bytes() const {
    return runs.size_bytes() + links.size_bytes() + starts.size_bytes() + keys.size_bytes() +
           data.size() + id_lists.size_bytes() + ids.size_bytes();
  }

  Bytes block(std::uint32_t index) const {
    return data.subspan(starts[index], starts[index + 1] - starts[index]);
  }
};

}  // namespace worldbake::detail
