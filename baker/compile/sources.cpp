#include "baker/compile/sources.hpp"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "baker/base/support/world_path.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker {
namespace {

std::map<std::string, Location> match_includes(const Tree& root, const SourceFolder& folder,
                                               Diagnostics& diagnostics) {
  std::map<std::string, Location> matches;
  for (const std::uint32_t document : root.documents) {
    const std::optional<Node> include = Node(root, document).find("include");
    if (!include) {
      continue;
    }
    const std::vector<Mention> patterns = NodeReader(diagnostics).names(*include, "include");
    bool is_complete = !include->is_mapping() && patterns.size() >= include->size();
    for (const Mention& pattern : patterns) {
      std::vector<std::string> paths = folder.match(pattern.name, pattern.place, diagnostics);
      is_complete &= !paths.empty();
      for (std::string& path : paths) {
        matches.emplace(std::move(path), pattern.place);
      }
    }
    if (!is_complete) {
      diagnostics.set_incomplete();
    }
  }
  return matches;
}

void read_included(std::vector<WantedFile> included, const Skipping& skipping, Sources& sources,
                   BakeContext& context, Diagnostics& diagnostics) {
  const SourceFolder& folder = *sources.folder;
  context.workers.run("sorting", included.size(), [&](std::size_t index, unsigned /*worker*/) {
    // A file that is skipped has not changed, so there is no need to look inside it again.
    const std::string& path = included[index].path;
    included[index].front_end =
        &front_end_for(skipping.paths.contains(path) ? extension_of(path)
                                                     : editors::usual_extension(folder, path));
  });
  std::vector<WantedFile> to_parse;
  std::vector<editors::EditorFile> editor_files;
  for (const WantedFile& file : included) {
    if (file.front_end->parse != nullptr) {
      add_tree(sources, to_parse.emplace_back(file).path);
    } else if (file.front_end->read_levels != nullptr) {
      editor_files.push_back({file.path, file.front_end->read_levels});
    }
  }
  read_parsed_files(to_parse, skipping, sources, context, diagnostics);
  if (!editor_files.empty()) {
    sources.editor_files.emplace(editor_files, folder, context, diagnostics);
  }
}

bool read_editor_root(const WantedFile& root, Sources& sources, BakeContext& context,
                      Diagnostics& diagnostics) {
  if (!root.front_end->up_as_root) {
    diagnostics.error(root.place,
                      "this file is not a level; give the map, project or scene that uses it");
    return false;
  }
  editors::write_root_document(root.path, *root.front_end->up_as_root, sources.trees.front());
  const editors::EditorFile file{root.path, root.front_end->read_levels};
  sources.editor_files.emplace(std::span(&file, 1), *sources.folder, context, diagnostics);
  return true;
}

}  // namespace

bool read_sources(const Root& root_file, const Skipping& skipping, Sources& sources,
                  BakeContext& context, Diagnostics& diagnostics) {
  const std::string& root_name = root_file.name;
  const SourceFolder& folder =
      sources.folder.emplace(root_file, &context.digests, &sources.recorder);
  Tree& root = add_tree(sources, root_name);
  if (const std::optional<std::string> refusal = folder.refusal_of(root_name)) {
    diagnostics.error({&root.file, 0}, *refusal);
    return false;
  }
  const WantedFile wanted{
      root_name, {&root.file, 0}, &front_end_for(editors::usual_extension(folder, root_name))};
  if (wanted.front_end->parse == nullptr) {
    return read_editor_root(wanted, sources, context, diagnostics);
  }
  if (!read_parsed_files({&wanted, 1}, {}, sources, context, diagnostics)) {
    return false;
  }

  std::set<std::string> seen{folder.identity_of(root_name)};
  std::vector<WantedFile> included;
  for (const auto& [path, place] : match_includes(root, folder, diagnostics)) {
    if (seen.insert(folder.identity_of(path)).second) {
      included.push_back({path, place});
    }
  }
  read_included(std::move(included), skipping, sources, context, diagnostics);
  return true;
}

}  // namespace worldbake::baker
