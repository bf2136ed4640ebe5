#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/overlays/editing/page_editor.hpp"
#include "worldbake/overlays.hpp"

namespace worldbake::detail {

/// A file of the base, which is part 0, or of an overlay.
struct PartFile {
  std::uint32_t part = 0;
  FileName name{};
};

/// A page of a merged file, and where it comes from.
struct MergedPage {
  std::uint64_t offset = 0;
  std::uint32_t size = 0;
  PartFile file{};
  BlobRecord source{};
  std::uint32_t number = 0;           ///< Its index among its part's pages of the chunk.
  const ChunkEdits* edits = nullptr;  ///< This is null if the stored bytes serve as they are.
};

/// A file that the base does not have. With no head, it is its one source, unchanged.
struct MergedFile {
  FileName name{};
  std::span<const PartFile> sources{};
  Bytes head{};
  std::span<const MergedPage> pages{};
};

/// All that outlives a merge. It lies at the start of the merge's memory.
///
/// Heads are kept whole. An edited page is made again each time that it is read, so the memory
/// follows the size of the changes, and not the size of the chunks that they are in.
class MergedFiles {
 public:
  /// Gives worldbake's own tools the state behind an OverlayFiles that is open.
  static const MergedFiles& of(const OverlayFiles& files) { return *files.merged_; }

  /// Gives null for a file that is the base's.
  const MergedFile* find(const FileName& name) const;

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target);

  /// Decodes and checks a page of a part, in passing memory. It gives null after a failure.
  const PageHeader* decode(const PartFile& file, const BlobRecord& blob, MergeMemory& memory,
                           Status& status);

  /// Decodes the source of an edited page, and edits it.
  EditedPage make(const MergedPage& page, MergeMemory& memory, Status& status);

  std::span<Files*> parts;
  std::span<const MergedFile> files;  ///< These are sorted by `order_of` their names.
  SchemaView schema;
  Decoder decoder;
  std::span<std::byte> workspace;  ///< Any one edited page can be made in this.

  static auto order_of(const FileName& name) { return std::pair(name.content_hash(), name.kind()); }

 private:
  Code read_page(const MergedPage& page, std::size_t start, std::span<std::byte> target);

  /// There is one decoder and one workspace, so jobs take turns with edited pages.
  std::atomic<bool> is_editing_ = false;
};

}  // namespace worldbake::detail
