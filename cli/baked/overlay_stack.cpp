#include "cli/baked/overlay_stack.hpp"

#include <set>

#include "runtime-loader/overlays/serving/merged_files.hpp"

namespace worldbake::cli {
namespace {

constexpr std::size_t least_merging_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_merging_bytes = std::size_t{1} << 30U;

}  // namespace

OverlayStack::OverlayStack(Files& base, std::vector<Files*> overlays)
    : overlays_(std::move(overlays)), status_(Code::out_of_memory) {
  for (std::size_t size = least_merging_bytes;
       status_.code() == Code::out_of_memory && size <= most_merging_bytes; size *= 4) {
    memory_ = Buffer(size);
    status_ = merged_.open(base, overlays_, memory_.bytes());
  }
}

Code OverlayStack::read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) {
  Code code = merged_.read(name, offset, target);
  for (auto each = overlays_.begin(); code == Code::file_missing && each != overlays_.end();
       ++each) {
    code = (*each)->read(name, offset, target);
  }
  return code;
}

std::vector<detail::FileName> OverlayStack::sources_of(const detail::FileName& name) const {
  std::vector<detail::FileName> names;
  const detail::MergedFile* file = detail::MergedFiles::of(merged_).find(name);
  if (file != nullptr && !file->head.empty()) {
    for (const detail::PartFile& source : file->sources) {
      names.push_back(source.name);
    }
  }
  return names;
}

std::vector<std::size_t> OverlayStack::overlays_in(const detail::FileName& name) const {
  const detail::MergedFile* file = detail::MergedFiles::of(merged_).find(name);
  if (file == nullptr) {
    return {};
  }
  std::set<std::size_t> parts;
  for (const detail::PartFile& source : file->sources) {
    parts.insert(source.part);
  }
  for (const detail::MergedPage& page : file->pages) {
    if (page.edits != nullptr) {
      for (const detail::ObjectChange& change : page.edits->changes) {
        parts.insert(change.overlay);
      }
    }
  }
  std::vector<std::size_t> overlays;
  for (const std::size_t part : parts) {
    if (part != 0) {
      overlays.push_back(part - 1);
    }
  }
  return overlays;
}

}  // namespace worldbake::cli
