#include "baker/editors/reading/file_kind.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "baker/base/support/world_path.hpp"
#include "baker/editors/reading/documents.hpp"

namespace worldbake::baker::editors {
namespace {

/// The extension for what a parsed file holds. Empty if no editor wrote it.
std::string_view extension_for_content(Node root) {
  constexpr std::pair<std::string_view, std::string_view> by_type[] = {
      {"map", ".tmj"},
      {"tileset", ".tsj"},
      {"template", ".tj"},
      {"objecttypes", object_types_content}};
  if (const std::optional<Node> type = root.find("type")) {
    const auto* found =
        std::ranges::find(by_type, type->text(), [](const auto& row) { return row.first; });
    return found != std::end(by_type) ? found->second : "";
  }
  if (root.find("jsonVersion")) {
    return ".ldtk";
  }
  if (root.find("tilewidth")) {  // Tiled wrote no type before version 1.0.
    return root.find("layers") ? ".tmj" : ".tsj";
  }
  const bool lists_object_types = root.is_sequence() && root.size() > 0 && root[0].find("name") &&
                                  root[0].find("color") && root[0].find("properties");
  return lists_object_types ? object_types_content : "";
}

std::string_view look_inside(const SourceFolder& folder, const std::string& world_path) {
  Tree tree;
  Diagnostics ignored;  // Whoever reads the file will report what is wrong with it.
  if (parse_document(folder, world_path, tree, ignored)) {
    return extension_for_content(Node(tree, tree.documents.front()));
  }
  // A damaged file gets a better message from its editor's reader than from YAML's.
  if (tree.file.text.find("LDtk Project JSON") != std::string::npos) {
    return ".ldtk";
  }
  return tree.file.text.find("tiledversion") != std::string::npos ? ".tmj" : "";
}

}  // namespace

std::string usual_extension(const SourceFolder& folder, const std::string& world_path) {
  const std::string extension = extension_of(world_path);
  const bool may_be_any = extension == ".json" || extension == ".xml";
  const std::string_view by_content = may_be_any ? look_inside(folder, world_path) : "";
  return by_content.empty() ? extension : std::string(by_content);
}

bool is_tiled_map(const SourceFolder& folder, const std::string& world_path) {
  const std::string extension = usual_extension(folder, world_path);
  return extension == ".tmx" || extension == ".tmj";
}

bool is_tileset_or_template(const SourceFolder& folder, const std::string& world_path) {
  const std::string_view extension = look_inside(folder, world_path);
  return extension == ".tsj" || extension == ".tj";
}

}  // namespace worldbake::baker::editors
