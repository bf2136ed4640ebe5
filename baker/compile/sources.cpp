#include "baker/compile/sources.hpp"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "baker/compile/parsed_files.hpp"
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

void read_included(const std::vector<Wanted>& included, const Skipping& skipping, Sources& sources,
                   BakeContext& context, Diagnostics& diagnostics) {
  const Workers& workers = context.workers;
  const SourceFolder& folder = *sources.folder;
  std::vector<editors::FileKind> kinds(included.size());
  workers.run("sorting", included.size(), [&](std::size_t index, unsigned /*worker*/) {
    const std::string& path = included[index].first;
    kinds[index] =
        skipping.paths.contains(path) ? editors::FileKind::other : editors::kind_of(folder, path);
  });
  std::vector<Wanted> yaml_files;
  std::vector<editors::EditorFile> editor_files;
  for (std::size_t index = 0; index < included.size(); ++index) {
    if (kinds[index] == editors::FileKind::other) {
      add_tree(sources, yaml_files.emplace_back(included[index]).first);
    } else if (kinds[index] != editors::FileKind::companion) {
      editor_files.push_back({included[index].first, kinds[index]});
    }
  }
  read_yaml_files(yaml_files, skipping, sources, context, diagnostics);
  if (!editor_files.empty()) {
    sources.editor_files.emplace(editor_files, folder, workers, diagnostics);
  }
}

bool read_editor_root(const editors::EditorFile& file, Sources& sources, const Workers& workers,
                      Diagnostics& diagnostics) {
  if (!editors::write_root_document(file, sources.trees.front(), diagnostics)) {
    return false;
  }
  sources.editor_files.emplace(std::span(&file, 1), *sources.folder, workers, diagnostics);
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
  if (const auto kind = editors::kind_of(folder, root_name); kind != editors::FileKind::other) {
    return read_editor_root({root_name, kind}, sources, context.workers, diagnostics);
  }
  const Wanted wanted{root_name, {&root.file, 0}};
  if (!read_yaml_files({&wanted, 1}, {}, sources, context, diagnostics)) {
    return false;
  }

  std::set<std::string> seen{folder.identity_of(root_name)};
  std::vector<Wanted> included;
  for (const auto& match : match_includes(root, folder, diagnostics)) {
    if (seen.insert(folder.identity_of(match.first)).second) {
      included.emplace_back(match);
    }
  }
  read_included(included, skipping, sources, context, diagnostics);
  return true;
}

}  // namespace worldbake::baker
