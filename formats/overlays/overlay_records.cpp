#include "formats/overlays/overlay_records.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

std::optional<OverlayTables> OverlayTables::open(const Head& manifest, std::size_t type_count) {
  const OverlayTables tables{manifest.text(Tag::base),
                             manifest.table<TypeUse>(Tag::type_uses),
                             manifest.table<ImportRecord>(Tag::imports),
                             manifest.table<HardRefRecord>(Tag::hard_refs),
                             manifest.table<ChangeRecord>(Tag::changes),
                             manifest.section(Tag::edits),
                             manifest.text(Tag::text)};
  const auto is_valid_import = [&](const ImportRecord& each) {
    return each.kind <= ImportRecord::Kind::copied_resource && each.name.fits(tables.text.size());
  };
  const auto is_valid_change = [&](const ChangeRecord& each) {
    return each.name.fits(tables.text.size()) && each.edits.fits(tables.edits.size());
  };
  const bool is_valid =
      is_overlay(manifest) && tables.type_uses.size() == type_count &&
      std::ranges::all_of(tables.type_uses, [](TypeUse use) { return use <= TypeUse::added; }) &&
      std::ranges::all_of(tables.imports, is_valid_import) &&
      std::ranges::all_of(tables.changes, is_valid_change);
  return is_valid ? std::optional(tables) : std::nullopt;
}

bool OverlayTables::imports_any(ImportRecord::Kind kind, std::uint64_t id) const {
  const auto key = [](const ImportRecord& each) { return std::pair(each.kind, each.id); };
  return find_sorted(imports, std::pair(kind, id), key) != nullptr;
}

bool OverlayTables::is_copy(const ResourceRecord& resource) const {
  const auto key = [](const ImportRecord& each) {
    return std::tuple(each.kind, each.id, each.detail);
  };
  return find_sorted(imports,
                     std::tuple(ImportRecord::Kind::copied_resource, resource.id,
                                static_cast<std::uint64_t>(resource.kind)),
                     key) != nullptr;
}

}  // namespace worldbake::detail
