#include "runtime-loader/overlays/merging/merge.hpp"

#include <algorithm>

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {
namespace {

OverlayFiles::Refusal refusal_of(std::uint32_t part,
                                 std::initializer_list<std::string_view> reason) {
  OverlayFiles::Refusal refusal{part - 1};
  std::size_t size = 0;
  for (const std::string_view piece : reason) {
    size += piece.copy(refusal.reason + size, sizeof(refusal.reason) - 1 - size);
  }
  return refusal;
}

}  // namespace

bool Merge::fail(std::uint32_t part, const Status& failure) {
  if (is_going()) {
    status = failure;
    if (part != 0) {
      refusal = refusal_of(part, {failure.subject(), ": ", describe(failure.code())});
    }
  }
  return false;
}

bool Merge::fail_as_damaged(std::uint32_t part, const FileName& file) {
  return fail(part, Status(Code::damaged, file.view()));
}

bool Merge::refuse(std::uint32_t overlay, std::initializer_list<std::string_view> reason) {
  if (is_going()) {
    status = Status(Code::overlay_misfit, parts[overlay].name());
    refusal = refusal_of(overlay, reason);
  }
  return false;
}

FileName Merge::name_for(FileKind kind, std::string_view level, std::string_view chunk) const {
  return {kind, hash_numbers({digest, hash(level), hash(chunk)})};
}

std::optional<PartObject> Merge::find_object(Id id, std::size_t part_count) const {
  for (auto part = static_cast<std::uint32_t>(part_count); part-- > 0;) {
    if (const std::uint32_t entry = parts[part].homes.find(id); entry != no_index) {
      return PartObject{part, entry};
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::detail
