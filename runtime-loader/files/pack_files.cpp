#include "worldbake/pack_files.hpp"

#include <utility>

#include "formats/file/file_name.hpp"
#include "runtime-loader/files/open_pack.hpp"

namespace worldbake {
namespace {

using detail::OpenPack;

/// Closes a pack that was not taken. A status has little room, so it gets no folders.
Status finish_opening(Code code, OpenPack& pack, std::string_view path) {
  detail::close_pack(pack);
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return Status(code, path);
}

/// Looks for a file from the last of `packs` back. `holder` is left at the one that has it, or at
/// the first.
Code find_in_stack(std::span<const OpenPack> packs, std::string_view name, std::size_t& holder,
                   detail::PackEntry& entry) {
  holder = 0;
  const std::optional<detail::FileName> parsed = detail::FileName::parse(name);
  if (!parsed) {
    return Code::file_missing;
  }
  const bool is_manifest = parsed->kind() == detail::FileKind::manifest;
  const std::uint64_t hash = is_manifest ? packs.back().bake : parsed->content_hash();
  Code code = Code::file_missing;
  for (holder = packs.size(); code == Code::file_missing && holder > 0;) {
    code = detail::find_in_pack(packs[--holder], hash, entry);
  }
  return code;
}

}  // namespace

Status PackFiles::open(std::string_view path) {
  OpenPack pack;
  const Code code = detail::open_pack_file(path, pack);
  return finish_opening(code == Code::ok ? take_base(pack) : code, pack, path);
}

Status PackFiles::open(std::span<const std::byte> pack, std::string_view name) {
  OpenPack opened{.memory = pack};
  return Status(take_base(opened), name);
}

Status PackFiles::open(Files& base) {
  std::uint64_t bake = 0;
  const Code code = &base != this ? detail::identify_bake(base, bake) : Code::wrong_base;
  if (code == Code::ok) {
    close();
    other_base_ = &base;
    packs_[0].bake = bake;
  }
  return Status(code, detail::FileName().view());
}

Status PackFiles::add_patch(std::string_view path) {
  OpenPack patch;
  const Code code = detail::open_pack_file(path, patch);
  return finish_opening(code == Code::ok ? take_patch(patch) : code, patch, path);
}

Status PackFiles::add_patch(std::span<const std::byte> patch, std::string_view name) {
  OpenPack opened{.memory = patch};
  return Status(take_patch(opened), name);
}

void PackFiles::close() {
  for (OpenPack& pack : packs_) {
    detail::close_pack(pack);
  }
  other_base_ = nullptr;
  patch_count_ = 0;
}

Code PackFiles::take_base(OpenPack& pack) {
  if (const Code code = detail::check_pack(pack); code != Code::ok) {
    return code;
  }
  if (pack.base != 0) {
    return Code::wrong_base;
  }
  close();
  packs_[0] = std::exchange(pack, {});
  return Code::ok;
}

Code PackFiles::take_patch(OpenPack& patch) {
  if (const Code code = detail::check_pack(patch); code != Code::ok) {
    return code;
  }
  const std::size_t count = patch_count_;
  if (patch.base == 0 || patch.base != packs_[count].bake) {
    return Code::wrong_base;
  }
  if (count == most_patches) {
    return Code::too_many_patches;
  }
  // Readers go by the count, so they never see a patch that is half set.
  packs_[count + 1] = std::exchange(patch, {});
  patch_count_ = count + 1;
  return Code::ok;
}

std::size_t PackFiles::patch_with(std::string_view name) const {
  std::size_t holder = 0;
  detail::PackEntry entry;
  find_in_stack(std::span(packs_).first(patch_count_ + 1), name, holder, entry);
  return holder;
}

Code PackFiles::read_from_packs(std::string_view name, std::uint64_t offset,
                                std::span<std::byte> target) const {
  std::size_t holder = 0;
  detail::PackEntry entry;
  const Code code = find_in_stack(std::span(packs_).first(patch_count_ + 1), name, holder, entry);
  if (code == Code::file_missing && other_base_ != nullptr) {
    return other_base_->read(name, offset, target);
  }
  if (code != Code::ok) {
    return code;
  }
  return offset > entry.size || target.size() > entry.size - offset
             ? Code::file_too_short
             : detail::read_pack(packs_[holder], entry.offset + offset, target);
}

}  // namespace worldbake
