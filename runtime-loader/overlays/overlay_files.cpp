#include <algorithm>
#include <new>

#include "runtime-loader/overlays/merging/merge.hpp"
#include "worldbake/overlays.hpp"

namespace worldbake {
namespace {

using detail::Life;
using detail::Merge;
using detail::MergedFile;
using detail::MergedFiles;

bool finish_files(Merge& merge) {
  const auto order_of = [](const MergedFile& file) { return MergedFiles::order_of(file.name); };
  // Two overlays may have the very same file. One that only claims a merged file's name loses.
  merge.files.sort(
      [&](const MergedFile& file) { return std::pair(order_of(file), file.head.empty()); });
  merge.files.drop_repeats(order_of);
  merge.result.files = merge.files.items();
  return merge.memory.make(merge.result.workspace, merge.workspace_bytes, Life::kept);
}

using MergeStep = bool (*)(Merge& merge);

constexpr MergeStep merge_steps[] = {
    detail::open_parts,          detail::merge_schemas,         detail::list_merged_levels,
    detail::place_changes,       detail::gather_resources,      detail::merge_levels,
    detail::merge_objects_files, detail::write_merged_manifest, finish_files};

}  // namespace

Status OverlayFiles::open(Files& base, std::span<Files* const> overlays,
                          std::span<std::byte> memory) {
  *this = {};
  detail::MergeMemory room(memory);
  std::byte* start = room.stack.allocate(sizeof(MergedFiles));
  auto* merged = start != nullptr ? new (start) MergedFiles : nullptr;
  if (merged == nullptr || !room.make(merged->parts, overlays.size() + 1, Life::kept, &base)) {
    return Status(Code::out_of_memory, "the overlays");
  }
  std::ranges::copy(overlays, merged->parts.begin() + 1);
  Merge merge(room, *merged);
  const auto succeeds = [&](MergeStep step) { return step(merge); };
  if (!overlays.empty() && !std::ranges::all_of(merge_steps, succeeds)) {
    refusal_ = merge.refusal;
    return merge.status ? Status(Code::out_of_memory, "the overlays") : merge.status;
  }
  merged_ = merged;
  unused_ =
      memory.subspan(static_cast<std::size_t>(start - memory.data()) + room.stack.mark().depth);
  peak_bytes_ = room.stack.peak() + 2 * detail::page_alignment;
  return {};
}

}  // namespace worldbake
