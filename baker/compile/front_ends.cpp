#include "baker/compile/front_ends.hpp"

#include <algorithm>

#include "baker/editors/gltf/scene_reader.hpp"
#include "baker/editors/ldtk/project_reader.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/editors/tiled/levels.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::baker {
namespace {

bool parse_yaml(Tree& tree, const BakeContext& context, Diagnostics& diagnostics) {
  return (context.scans_yaml && scan_yaml(tree)) || read_yaml(tree, diagnostics);
}

bool refuse_table(Tree& tree, const BakeContext& /*context*/, Diagnostics& diagnostics) {
  diagnostics.error({&tree.file, 0},
                    "this file is a table, so list it under 'tables' in a YAML file");
  return false;
}

/// The table of front ends. docs/extending.md shows how to add one.
const std::vector<FrontEnd>& front_ends() {
  namespace tiled = editors::tiled;
  static const std::vector<FrontEnd> table{
      {"YAML", {}, parse_yaml},
      {"Table", {".csv", ".tsv"}, refuse_table},
      {"Tiled map", {".tmx", ".tmj"}, nullptr, tiled::read_lone_map, Up::z},
      {"Tiled world", {".world"}, nullptr, tiled::read_world, Up::z},
      {"Tiled object types", {editors::object_types_content}, nullptr, tiled::read_object_types},
      {"Tiled part", {".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".tiled-session"}},
      {"LDtk project", {".ldtk"}, nullptr, editors::ldtk::read_project, Up::z, true},
      {"LDtk level", {".ldtkl"}},
      {"glTF scene", {".gltf", ".glb"}, nullptr, editors::read_gltf_scene, Up::y, true},
      {"glTF buffer", {".bin", ".glbin", ".glbuf"}},
  };
  return table;
}

}  // namespace

const FrontEnd& front_end_for(std::string_view extension) {
  for (const FrontEnd& each : front_ends()) {
    if (std::ranges::find(each.extensions, extension) != each.extensions.end()) {
      return each;
    }
  }
  return front_ends().front();
}

}  // namespace worldbake::baker
