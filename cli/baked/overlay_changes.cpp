#include "cli/baked/overlay_changes.hpp"

#include "formats/overlays/edit.hpp"

namespace worldbake::cli {
namespace {

using detail::Edit;

/// A merge with no entries still gives an object a component that it lacks.
void add_key_paths(const Edit& edit, KeyPath& path, std::vector<KeyPath>& paths) {
  constexpr std::size_t deepest = 256;
  detail::EditEntries entries(edit);
  if (edit.form != Edit::Form::none && (entries.is_done() || path.size() == deepest)) {
    return paths.push_back(path);
  }
  for (; !entries.is_done(); entries.advance()) {
    path.push_back(entries.key());
    add_key_paths(entries.edit(), path, paths);
    path.pop_back();
  }
}

std::vector<KeyPath> key_paths_of(const detail::ChangeRecord& change,
                                  const detail::OverlayTables& tables) {
  std::vector<KeyPath> paths(change.is_removal() ? 1 : 0);
  const auto [fields, components, tags] = detail::ObjectEdits::read(change.edits.of(tables.edits));
  for (const auto& [key, edit] : {std::pair("fields", fields), std::pair("components", components),
                                  std::pair("tags", tags)}) {
    KeyPath path{key};
    add_key_paths(edit, path, paths);
  }
  return paths;
}

}  // namespace

detail::OverlayTables tables_of_overlay(BakedFolder& overlay) {
  const auto tables = detail::OverlayTables::open(overlay.manifest_file().head,
                                                  overlay.manifest().schema.types.size());
  overlay.reader().expect(tables.has_value(), {});
  return *tables;
}

std::vector<ListedChange> list_changes(BakedFolder& overlay) {
  const detail::OverlayTables tables = tables_of_overlay(overlay);
  std::vector<ListedChange> changes;
  for (const detail::ChangeRecord& change : tables.changes) {
    const std::string name(change.name.of(tables.text));
    changes.push_back({change.object, name.empty() ? hexadecimal({change.object}) : name,
                       change.is_removal(), key_paths_of(change, tables)});
  }
  return changes;
}

}  // namespace worldbake::cli
