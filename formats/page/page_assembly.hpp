#pragma once

// A page that takes shared values is stored as a *recipe* and an *own part*. The own part has the
// form of a page, but lacks the shared blocks, and its offsets are already those of the whole page.
// In each run of the whole page the own elements come first, and then the shared ones in the order
// in which the manifest has them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/blob_record.hpp"
#include "formats/file/byte_stream.hpp"
#include "formats/page/packed_page.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// The start of a recipe. The keys of its roots follow, and then its gaps.
struct RecipeHeader {
  /// The key of an IdList, or zero if the own part has the ids themselves.
  std::uint64_t id_list = 0;
  std::uint32_t own_size = 0;
  std::uint32_t run_count = 0;  ///< Of the whole page.
  std::uint32_t root_count = 0;
  std::uint32_t gap_bytes = 0;
};

struct Recipe {
  RecipeHeader header;
  Bytes keys;
  /// Of the blocks that the roots reach, some are not in the page, since its objects override them.
  /// For each of those, a varint says how many blocks are taken before it, since the last.
  Bytes gaps;

  static Recipe read(ByteReader& reader);

  IdColumn id_column() const { return header.id_list != 0 ? IdColumn::indices : IdColumn::ids; }
};

/// The working memory that decoding a page takes, besides that of its PageAssembler.
constexpr std::uint64_t room_before_assembly(const BlobRecord& page) {
  return page.encoding == Encoding::shared
             ? align_up(std::max(page.scratch_size, page.memory_size), sizeof(std::uint64_t))
             : page.scratch_size;
}

/// The working memory that a PageAssembler takes.
inline std::uint64_t assembly_bytes(const SharedValues& shared) {
  const std::uint64_t blocks = shared.starts.size();
  return 2 * (blocks / 64 + 1) * sizeof(std::uint64_t) +
         align_up((shared.runs.size() + blocks) * sizeof(std::uint32_t), sizeof(std::uint64_t));
}

/// Makes one page. It never reads or writes out of bounds, but what it makes of a hand-made file
/// still has to be checked as any page is.
class PageAssembler {
 public:
  /// The schema must have valid shared values. `work` has `assembly_bytes` and is aligned to eight.
  PageAssembler(const SchemaView& schema, std::byte* work);

  /// Finds the blocks that the page takes. The recipe is not needed afterwards.
  [[nodiscard]] bool choose(const Recipe& recipe);

  /// Fills `page`, which must not overlap `own`. The tables of `own` must be valid.
  [[nodiscard]] bool assemble(const PageHeader& own, std::span<std::byte> page);

 private:
  bool is_chosen(std::uint32_t block) const {
    return (chosen_[block / 64] >> block % 64 & 1U) != 0;
  }

  void drop(std::uint32_t block) { chosen_[block / 64] &= ~(std::uint64_t{1} << block % 64); }

  std::uint32_t next_chosen(std::uint32_t block) const;
  bool sweep();
  bool leave_gaps(Bytes gaps);
  bool append(const std::byte* bytes, std::uint64_t size);
  bool add_groups(const PageHeader& own);
  bool add_runs(const PageHeader& own);
  bool add_blocks(std::uint32_t run, std::uint32_t& block);
  bool link_blocks(std::uint32_t run);
  bool link_runs();
  bool look_up_ids();

  const SchemaView& schema_;
  const SharedValues& shared_;
  std::span<std::uint64_t> chosen_;  ///< A bit for each block.
  std::uint64_t* followed_;          ///< Likewise, for those whose links have been followed.
  /// For a chosen block, this is its run until it has been copied, and then its offset in the page.
  std::uint32_t* place_of_block_;
  std::uint32_t* page_run_of_;
  RecipeHeader recipe_;
  std::span<std::byte> page_;
  RunRecord* page_runs_ = nullptr;
  std::uint32_t size_ = 0;  ///< How much of the page is filled.
};

}  // namespace worldbake::detail
