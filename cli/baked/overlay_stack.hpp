#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/baked/buffer.hpp"
#include "formats/file/file_name.hpp"
#include "worldbake/overlays.hpp"

namespace worldbake::cli {

/// A base and its overlays, merged as a game merges them. The overlays' own files can be read too,
/// since they have the names that tools show.
class OverlayStack final : public Files {
 public:
  /// The files must outlive the stack. It can be read only if `status` is a success.
  OverlayStack(Files& base, std::vector<Files*> overlays);

  const Status& status() const { return status_; }
  const std::optional<OverlayFiles::Refusal>& refusal() const { return merged_.refusal(); }

  /// The memory that a game needs to merge them, and how much of that it has to keep.
  std::size_t peak_bytes() const { return merged_.peak_bytes(); }
  std::size_t kept_bytes() const { return memory_.bytes().size() - merged_.unused().size(); }

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override;

  /// The files that a merged one is made from. Any other file has none.
  std::vector<detail::FileName> sources_of(const detail::FileName& name) const;

  /// The indices of the overlays that have bytes in a file, or that edit its pages.
  std::vector<std::size_t> overlays_in(const detail::FileName& name) const;

 private:
  std::vector<Files*> overlays_;
  Buffer memory_;
  OverlayFiles merged_;
  Status status_;
};

}  // namespace worldbake::cli
