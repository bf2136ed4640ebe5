#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "worldbake/files.hpp"

namespace worldbake {

namespace detail {
class MergedFiles;
}

/// A base and its overlays, which read as the files of one bake. Give it to `required_bytes` and to
/// `World::open` in place of the base. It uses no heap.
class OverlayFiles final : public Files {
 public:
  /// Which overlay `open` has refused, and why.
  struct Refusal {
    std::size_t overlay = 0;  ///< Its index in the list.
    char reason[192] = {};    ///< A sentence for people, without a full stop.
  };

  /// Checks that each overlay fits the base and those before it, and merges them in that order.
  ///
  /// It works in `memory`, and keeps the start of that: see `unused`. That part, `base` and the
  /// overlays must outlive every read, but the list need not. No read may be running meanwhile.
  ///
  /// It fails with `overlay_misfit` and the overlay's name, with `out_of_memory`, or with what is
  /// wrong with a file. After a failure every read fails, until `open` is called again.
  Status open(Files& base, std::span<Files* const> overlays, std::span<std::byte> memory);

  /// Set if `open` has failed because of one overlay. The others may fit without it.
  const std::optional<Refusal>& refusal() const { return refusal_; }

  /// The end of `memory`, which is the game's again. The world's buffer can come from it.
  std::span<std::byte> unused() const { return unused_; }

  /// The most of `memory` that `open` has used at once.
  std::size_t peak_bytes() const { return peak_bytes_; }

  // This is inline for the same reason as the overrides in files.hpp.
  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    return read_merged(name, offset, target);
  }

 private:
  friend class detail::MergedFiles;

  Code read_merged(std::string_view name, std::uint64_t offset, std::span<std::byte> target) const;

  detail::MergedFiles* merged_ = nullptr;
  std::optional<Refusal> refusal_;
  std::span<std::byte> unused_;
  std::size_t peak_bytes_ = 0;
};

}  // namespace worldbake
