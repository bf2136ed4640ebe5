#include "baker/compile/sources.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "baker/base/support/world_path.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "baker/model/sections/settings.hpp"

namespace worldbake::baker {
namespace {

bool is_named_as_yaml(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == ".yaml" || extension == ".yml";
}

/// Adds the files of one entry of `include`, which is a pattern, or a mapping with options for
/// editor files. It gives false if some files may be missing.
bool match_entry(Node entry, const SourceFolder& folder, std::map<std::string, WantedFile>& matches,
                 const NodeReader& reader) {
  if (entry.is_mapping() && (!reader.has_only_keys(entry, "an entry of include",
                                                   {"file", "name", "level", "unused_tiles"}) ||
                             !reader.has_keys(entry, "an entry of include", {"file"}))) {
    return false;
  }
  const std::optional<Mention> pattern = reader.name(entry.find("file").value_or(entry), "include");
  const std::vector<std::string> paths =
      pattern ? folder.match(pattern->name, pattern->place, reader.diagnostics())
              : std::vector<std::string>();
  for (const std::string& path : paths) {
    matches.try_emplace(path, WantedFile{path, pattern->place})
        .first->second.options.read(entry, reader);
  }
  if (entry.size() > 1 && !paths.empty() && std::ranges::all_of(paths, is_named_as_yaml)) {
    reader.diagnostics().warning(Warning::no_effect, entry.location(),
                                 "these options are for the files of editors, and have no effect "
                                 "on YAML files, which have a 'level' key of their own");
  }
  return !paths.empty();
}

std::map<std::string, WantedFile> match_includes(const Tree& root, const SourceFolder& folder,
                                                 Diagnostics& diagnostics) {
  std::map<std::string, WantedFile> matches;
  const auto add = [&](Node entry) {
    if (!match_entry(entry, folder, matches, NodeReader(diagnostics))) {
      diagnostics.set_incomplete();
    }
  };
  for (const std::uint32_t document : root.documents) {
    const std::optional<Node> include = Node(root, document).find("include");
    if (include && include->is_sequence()) {
      for (const Node entry : include->items()) {
        add(entry);
      }
    } else if (include && !include->is_null()) {
      add(*include);
    }
  }
  return matches;
}

// A file that is skipped has not changed, so there is no need to look inside it again.
std::string usual_extension(const std::string& path, const Skipping& skipping,
                            const SourceFolder& folder) {
  if (skipping.of_editors.maps.contains(path)) {
    return ".tmj";  // One front end reads the maps in XML and in JSON.
  }
  return skipping.paths.contains(path) ? extension_of(path)
                                       : editors::usual_extension(folder, path);
}

void read_included(std::vector<WantedFile> included, const Skipping& skipping, Sources& sources,
                   BakeContext& context, Diagnostics& diagnostics) {
  const SourceFolder& folder = *sources.folder;
  context.workers.run("sorting", included.size(), [&](std::size_t index, unsigned /*worker*/) {
    const std::string& path = included[index].path;
    included[index].front_end = &front_end_for(usual_extension(path, skipping, folder));
  });
  std::vector<WantedFile> to_parse;
  std::vector<editors::EditorFile> editor_files;
  for (const WantedFile& file : included) {
    if (file.front_end->parse != nullptr) {
      add_tree(sources, to_parse.emplace_back(file).path);
    } else if (file.front_end->read_levels != nullptr) {
      editor_files.push_back(
          {file.path, file.front_end->read_levels, file.options, file.front_end->owns_its_levels});
    }
  }
  read_parsed_files(to_parse, skipping, sources, context, diagnostics);
  if (!editor_files.empty()) {
    sources.editor_files.emplace(editor_files, skipping.of_editors, folder, context, diagnostics);
  }
}

bool read_editor_root(const WantedFile& root, const Skipping& skipping, Sources& sources,
                      BakeContext& context, Diagnostics& diagnostics) {
  if (!root.front_end->up_as_root) {
    diagnostics.error(root.place,
                      "this file is not a level; give the map, project or scene that uses it");
    return false;
  }
  editors::write_root_document(root.path, *root.front_end->up_as_root, sources.trees.front());
  const editors::EditorFile file{
      root.path, root.front_end->read_levels, {}, root.front_end->owns_its_levels};
  sources.editor_files.emplace(std::span(&file, 1), skipping.of_editors, *sources.folder, context,
                               diagnostics);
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
    return read_editor_root(wanted, skipping, sources, context, diagnostics);
  }
  if (!read_parsed_files({&wanted, 1}, {}, sources, context, diagnostics)) {
    return false;
  }
  accept_warnings(root, diagnostics);

  std::set<std::string> seen{folder.identity_of(root_name)};
  std::vector<WantedFile> included;
  for (const auto& [path, file] : match_includes(root, folder, diagnostics)) {
    if (seen.insert(folder.identity_of(path)).second) {
      included.push_back(file);
    }
  }
  read_included(std::move(included), skipping, sources, context, diagnostics);
  return true;
}

}  // namespace worldbake::baker
