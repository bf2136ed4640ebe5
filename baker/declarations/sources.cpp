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
  const bool is_parsed = bytes && decode_text(std::move(*bytes), tree.file, diagnostics) &&
                         read_yaml(tree, diagnostics);
  if (!is_parsed) {
    diagnostics.set_incomplete();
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
    for (const Mention& pattern : NodeReader(diagnostics).names(*include, "include")) {
      for (std::string& path : folder.match(pattern.name, pattern.place, diagnostics)) {
        matches.emplace(std::move(path), pattern.place);
      }
    }
  }
  if (diagnostics.failed()) {
    diagnostics.set_incomplete();
  }
  return matches;
}

/// Links and `..` can give one file several paths.
fs::path identity_of(const std::string& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  return error ? fs::path(path) : real;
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
  if (!parse(folder, {root_name, {&root.file, 0}}, root, diagnostics)) {
    return false;
  }

  std::set<fs::path> seen{identity_of(root.file.name)};
  std::vector<Wanted> included;
  for (const auto& match : match_includes(root, folder, diagnostics)) {
    if (seen.insert(identity_of(folder.locate(match.first))).second) {
      included.emplace_back(match);
      add_tree(sources, match.first);
    }
  }
  workers.run("reading", included.size(), [&](std::size_t index, unsigned /*worker*/) {
    parse(folder, included[index], sources.trees[index + 1], diagnostics);
  });
  return true;
}

}  // namespace worldbake::baker
