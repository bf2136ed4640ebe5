#include "baker/declarations/sources.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "baker/source/text_decoding.hpp"
#include "baker/values/node_reader.hpp"
#include "baker/yaml/yaml_reader.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

/// A file to read, and the place that asks for it.
using Wanted = std::pair<std::string, Location>;

Tree& add_tree(Sources& sources, const std::string& world_path) {
  Tree& tree = sources.trees.emplace_back();
  tree.file.name = sources.folder->locate(world_path);
  tree.file.folder = fs::path(world_path).parent_path().generic_string();
  return tree;
}

bool parse(const SourceFolder& folder, const Wanted& wanted, Tree& tree, Diagnostics& diagnostics) {
  std::optional<std::string> bytes = folder.read(wanted.first, wanted.second, diagnostics);
  if (!bytes || !decode_text(std::move(*bytes), tree.file, diagnostics)) {
    diagnostics.set_incomplete();
    return false;
  }
  const bool is_parsed = read_yaml(tree, diagnostics);
  if (!is_parsed) {
    diagnostics.set_unread(tree.file.text);
  }
  return is_parsed;
}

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

void read_included(const std::vector<Wanted>& included, Sources& sources, const Workers& workers,
                   Diagnostics& diagnostics) {
  const SourceFolder& folder = *sources.folder;
  std::vector<editors::FileKind> kinds(included.size());
  workers.run("sorting", included.size(), [&](std::size_t index, unsigned /*worker*/) {
    kinds[index] = editors::kind_of(folder, included[index].first);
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
  workers.run("reading", yaml_files.size(), [&](std::size_t index, unsigned /*worker*/) {
    parse(folder, yaml_files[index], sources.trees[index + 1], diagnostics);
  });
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

bool read_sources(const std::string& path, Sources& sources, const Workers& workers,
                  Diagnostics& diagnostics) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const std::string root_name = is_folder ? "world.yaml" : fs::path(path).filename().string();
  const SourceFolder& folder =
      sources.folder.emplace(is_folder ? path : fs::path(path).parent_path().string());

  Tree& root = add_tree(sources, root_name);
  if (const auto kind = editors::kind_of(folder, root_name); kind != editors::FileKind::other) {
    return read_editor_root({root_name, kind}, sources, workers, diagnostics);
  }
  if (!parse(folder, {root_name, {&root.file, 0}}, root, diagnostics)) {
    return false;
  }

  std::set<std::string> seen{folder.identity_of(root_name)};
  std::vector<Wanted> included;
  for (const auto& match : match_includes(root, folder, diagnostics)) {
    if (seen.insert(folder.identity_of(match.first)).second) {
      included.emplace_back(match);
    }
  }
  read_included(included, sources, workers, diagnostics);
  return true;
}

std::size_t Sources::files_parsed() const {
  // The root that is made up for a lone editor file has no text.
  const std::size_t made_up = trees.front().file.text.empty() ? 1 : 0;
  return trees.size() - made_up + (editor_files ? editor_files->files_parsed() : 0);
}

}  // namespace worldbake::baker
