#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "worldbake/files.hpp"

namespace worldbake {
namespace detail {

/// One pack or patch, in a file that is open or in memory.
struct OpenPack {
  std::optional<std::intptr_t> file{};
  std::span<const std::byte> memory{};
  std::uint64_t index_offset = 0;
  std::uint64_t file_count = 0;
  std::uint64_t bake = 0;
  std::uint64_t base = 0;
};

}  // namespace detail

/// Reads a bake from the one file that `worldbake pack` wrote, and through any patches on it. It
/// uses no heap, and keeps each file open until it is closed or destroyed.
///
/// A failure names the pack or patch, and changes nothing. Besides the codes for any file, there is
/// `wrong_base` for a patch of another bake, or for one that is opened with no base.
class PackFiles final : public Files {
 public:
  static constexpr std::size_t most_patches = 64;

  /// Every file is missing until something is opened.
  PackFiles() = default;
  ~PackFiles() { close(); }
  PackFiles(const PackFiles&) = delete;
  PackFiles& operator=(const PackFiles&) = delete;

  /// Opens a pack in place of all that was open, which nothing may be reading. The path is UTF-8.
  Status open(std::string_view path);

  /// Likewise for a pack in memory, at any alignment. The bytes remain the caller's, and must last
  /// while they are open. `name` is only for a failure's subject.
  Status open(std::span<const std::byte> pack, std::string_view name = "the pack");

  /// Likewise for the bake in other files, such as a folder, so that patches can go on it.
  Status open(Files& base);

  /// Puts a patch on top. It must have been made since the bake that is read now, and be no more
  /// than the `most_patches`th, or the code is `too_many_patches`.
  ///
  /// Other threads may read meanwhile. A world that is open keeps its bake until it is reloaded.
  Status add_patch(std::string_view path);
  Status add_patch(std::span<const std::byte> patch, std::string_view name = "the patch");

  void close();

  std::size_t patch_count() const { return patch_count_; }

  /// Which patch a file is read from, counting from 1. It is 0 if no patch has the file.
  std::size_t patch_with(std::string_view name) const;

  // This is inline for the same reason as the overrides in files.hpp.
  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    return read_from_packs(name, offset, target);
  }

 private:
  Code read_from_packs(std::string_view name, std::uint64_t offset,
                       std::span<std::byte> target) const;
  Code take_base(detail::OpenPack& pack);
  Code take_patch(detail::OpenPack& patch);

  Files* other_base_ = nullptr;
  /// The base is first. If that is `other_base_`, it is a pack of no files.
  std::array<detail::OpenPack, 1 + most_patches> packs_{};
  std::atomic<std::size_t> patch_count_ = 0;
};

}  // namespace worldbake
