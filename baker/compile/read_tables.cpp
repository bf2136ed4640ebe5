#include <map>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/compile/model.hpp"
#include "baker/model/tables/table_reader.hpp"

namespace worldbake::baker {
namespace {

/// One file, and each entry of `tables` that names it.
struct TableFile {
  std::vector<TableEntry> entries;
  Tree* tree = nullptr;
  ParsedFile* parsed = nullptr;
};

std::optional<Mention> read_table_entry(Node entry, const NodeReader& reader) {
  if (!reader.has_only_keys(entry, "a table", {"file", "type", "prefab", "layer", "chunk", "on"}) ||
      !reader.has_keys(entry, "a table", {"file"})) {
    return std::nullopt;
  }
  for (const auto [key, value] : entry.entries()) {
    if (!reader.name(value, key.text())) {
      return std::nullopt;
    }
  }
  return reader.name(*entry.find("file"), "file");
}

std::map<std::string, TableFile> match_tables(const Model& model, Diagnostics& diagnostics) {
  std::map<std::string, TableFile> files;
  for (const TableEntry& entry : model.sections.tables) {
    const std::optional<Mention> pattern = read_table_entry(entry.body, NodeReader(diagnostics));
    const std::vector<std::string> paths =
        pattern ? model.sources.folder->match(pattern->name, pattern->place, diagnostics)
                : std::vector<std::string>();
    for (const std::string& path : paths) {
      files[path].entries.push_back(entry);
    }
    if (paths.empty()) {
      diagnostics.set_incomplete();
    }
  }
  return files;
}

}  // namespace

void read_tables(Model& model, const Skipping& skipping, BakeContext& context,
                 Diagnostics& diagnostics) {
  const SourceFolder& folder = *model.sources.folder;
  std::vector<TableFile> due;
  for (auto& [path, file] : match_tables(model, diagnostics)) {
    file.parsed = &model.sources.parsed_files.emplace_back();
    file.parsed->path = path;
    if (skipping.paths.contains(path)) {
      file.parsed->digest = folder.answer({InputKind::contents, path});
    } else {
      file.parsed->tree = file.tree = &add_tree(model.sources, path);
      due.push_back(std::move(file));
    }
  }
  context.workers.run("reading tables", due.size(), [&](std::size_t index, unsigned /*worker*/) {
    const TableFile& file = due[index];
    const ColumnFinder columns(model.schema);
    context.note({WorkDone::Kind::parse_table, file.parsed->path});
    attempt(diagnostics, [&] {
      file.parsed->digest =
          read_text_of_table(file.parsed->path, file.entries.front().body.find("file")->location(),
                             folder, file.tree->file, diagnostics);
      for (const TableEntry& entry : file.entries) {
        read_table(entry.body, {model.schema, *model.prefabs, columns, diagnostics}, *file.tree);
      }
    });
  });
  for (const TableFile& file : due) {
    for (std::size_t index = 0; index < file.tree->documents.size(); ++index) {
      model.tables.emplace_back(file.entries[index], Node(*file.tree, file.tree->documents[index]));
    }
  }
}

void add_lists_of_tables(Model& model, std::vector<ObjectList>& lists, Diagnostics& diagnostics) {
  for (const auto& [entry, list] : model.tables) {
    Level& level = *std::ranges::find(model.levels, entry.level,
                                      [](const Level& each) { return each.name.name; });
    const std::optional<Node> name = entry.body.find("chunk");
    const auto chunk = name ? level.chunks.find(name->text()) : level.chunks.end();
    if (name && chunk == level.chunks.end()) {
      diagnostics.error(name->location(), "the level declares no chunk " + quote(name->text()) +
                                              did_you_mean(name->text(), level.chunks));
    }
    lists.push_back({list, &level, chunk != level.chunks.end() ? &chunk->second : nullptr});
  }
}

}  // namespace worldbake::baker
