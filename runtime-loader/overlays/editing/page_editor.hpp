#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime-loader/overlays/support/merge_memory.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// One overlay's change to one object.
struct ObjectChange {
  /// How many earlier overlays change the object too. Each round edits the result of the last.
  std::uint32_t round = 0;
  std::uint32_t overlay = 0;
  std::uint64_t object = 0;
  Bytes edits;
};

/// An object's page in its chunk, and its ordinal in that page, as one number.
constexpr std::uint64_t row_key(std::uint64_t page, std::uint32_t ordinal) {
  return page << 16U | ordinal;
}

/// All that merging does to the pages that one bake has in one chunk.
struct ChunkEdits {
  std::span<const ObjectChange> changes;   ///< These are sorted by round, and then by object.
  std::span<const std::uint64_t> removed;  ///< The sorted `row_key`s of the objects that go.
  std::uint32_t pages_before = 0;          ///< How many pages earlier bakes have in the chunk.
};

struct EditedPage {
  std::span<std::byte> bytes;  ///< This is empty after a failure.
  /// If the failure is a change that does not suit its object, these say which, and where.
  const ObjectChange* misfit = nullptr;
  std::string_view key{};
};

/// Makes the page that takes the place of `old`, which has been checked and is the chunk's page of
/// that `number`. The result is in passing memory, and has been checked too. The same input always
/// gives the same bytes.
EditedPage edit_page(const PageHeader& old, std::uint32_t number, const ChunkEdits& edits,
                     const SchemaView& schema, MergeMemory& memory);

}  // namespace worldbake::detail
