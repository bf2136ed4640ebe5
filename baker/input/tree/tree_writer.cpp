#include "baker/input/tree/tree_writer.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/limits.hpp"

namespace worldbake::baker {

TreeWriter& TreeWriter::at(Location place) {
  if (place.file == &tree_.file) {
    file_ = 0;
  } else if (place.file != place_.file) {
    std::vector<const SourceFile*>& files = tree_.other_files;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(files, place.file) - files.begin());
    if (index == std::numeric_limits<std::uint16_t>::max()) {
      throw Damage{place, fmt::format("one map draws on more than the limit of {} files", index)};
    }
    if (index == files.size()) {
      files.push_back(place.file);
    }
    file_ = static_cast<std::uint16_t>(index + 1);
  }
  place_ = place;
  offset_ = place.offset;
  return *this;
}

TreeWriter& TreeWriter::scalar(std::string_view text) {
  if (tree_.scalars.size() + text.size() > limits::file_bytes) {
    throw Damage{place_, fmt::format("this file stands for more than the limit of {} GiB of text",
                                     limits::file_bytes >> 30U)};
  }
  add({offset_, static_cast<std::uint32_t>(tree_.scalars.size()),
       static_cast<std::uint32_t>(text.size()), NodeKind::scalar, false, file_});
  tree_.scalars += text;
  return *this;
}

void TreeWriter::begin(NodeKind kind) {
  if (open_.size() == limits::nesting) {
    throw Damage{place_, fmt::format("this is nested past the limit of {}", limits::nesting)};
  }
  open_.push_back(pending_.size());
  pending_.push_back({offset_, 0, 0, kind, false, file_});
}

void TreeWriter::end() {
  const auto start = pending_.begin() + static_cast<std::ptrdiff_t>(open_.back());
  const auto children = static_cast<std::uint32_t>(pending_.end() - start - 1);
  NodeRecord record = *start;
  record.first = static_cast<std::uint32_t>(tree_.records.size());
  record.size = record.kind == NodeKind::mapping ? children / 2 : children;
  tree_.records.insert(tree_.records.end(), start + 1, pending_.end());
  pending_.erase(start, pending_.end());
  open_.pop_back();
  add(record);
}

void TreeWriter::add(const NodeRecord& record) {
  if (open_.empty()) {
    tree_.documents.push_back(static_cast<std::uint32_t>(tree_.records.size()));
  }
  (open_.empty() ? tree_.records : pending_).push_back(record);
}

}  // namespace worldbake::baker
