#include "baker/editors/reading/file_kind.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "baker/base/support/world_path.hpp"
#include "baker/editors/reading/documents.hpp"

namespace worldbake::baker::editors {
namespace {

using Rule = std::pair<std::string_view, FileKind>;

constexpr Rule by_extension[] = {{".tmx", FileKind::tiled_map},
                                 {".tmj", FileKind::tiled_map},
                                 {".world", FileKind::tiled_world},
                                 {".ldtk", FileKind::ldtk},
                                 {".gltf", FileKind::gltf},
                                 {".glb", FileKind::gltf},
                                 {".tsx", FileKind::companion},
                                 {".tsj", FileKind::companion},
                                 {".tx", FileKind::companion},
                                 {".tj", FileKind::companion},
                                 {".tiled-project", FileKind::companion},
                                 {".tiled-session", FileKind::companion},
                                 {".ldtkl", FileKind::companion},
                                 {".bin", FileKind::companion},
                                 {".glbin", FileKind::companion},
                                 {".glbuf", FileKind::companion}};

constexpr Rule by_type[] = {{"map", FileKind::tiled_map},
                            {"tileset", FileKind::companion},
                            {"template", FileKind::companion},
                            {"objecttypes", FileKind::object_types}};

FileKind look_up(std::span<const Rule> rules, std::string_view name) {
  const auto found = std::ranges::find(rules, name, &Rule::first);
  return found != rules.end() ? found->second : FileKind::other;
}

FileKind kind_of_content(Node root) {
  if (const std::optional<Node> type = root.find("type")) {
    return look_up(by_type, type->text());
  }
  if (root.find("tilewidth")) {  // Tiled wrote no type before version 1.0.
    return root.find("layers") ? FileKind::tiled_map : FileKind::companion;
  }
  const bool lists_object_types = root.is_sequence() && root.size() > 0 && root[0].find("name") &&
                                  root[0].find("color") && root[0].find("properties");
  return lists_object_types ? FileKind::object_types : FileKind::other;
}

}  // namespace

FileKind kind_of(const SourceFolder& folder, const std::string& world_path) {
  const std::string extension = extension_of(world_path);
  if (extension != ".json" && extension != ".xml") {
    return look_up(by_extension, extension);
  }
  Tree tree;
  Diagnostics ignored;  // Whoever reads the file will report what is wrong with it.
  if (parse_document(folder, world_path, tree, ignored)) {
    return kind_of_content(Node(tree, tree.documents.front()));
  }
  const bool is_from_tiled = tree.file.text.find("tiledversion") != std::string::npos;
  return is_from_tiled ? FileKind::tiled_map : FileKind::other;
}

bool is_tileset_or_template(const SourceFolder& folder, const std::string& world_path) {
  Tree tree;
  Diagnostics ignored;
  return parse_document(folder, world_path, tree, ignored) &&
         kind_of_content(Node(tree, tree.documents.front())) == FileKind::companion;
}

}  // namespace worldbake::baker::editors
