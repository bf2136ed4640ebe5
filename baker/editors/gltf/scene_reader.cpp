#include "baker/editors/gltf/scene_reader.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/identity.hpp"
#include "baker/editors/content/limits.hpp"
#include "baker/editors/content/names.hpp"
#include "baker/editors/reading/thing_names.hpp"
#include "baker/input/gltf/scene.hpp"
#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker::editors {
namespace {

constexpr std::string_view scene_id = "#scene";

/// Chooses an id for each node. A name counts as shared if it is also the id that another node
/// could get from its index.
std::vector<std::string> choose_ids(const gltf::Scene& scene) {
  std::vector<std::string> ids;
  std::map<std::string, std::size_t> uses{{"", 1}, {std::string(scene_id), 1}};
  const auto by_index = [](const gltf::SceneNode& node) { return fmt::format("#{}", node.index); };
  for (const gltf::SceneNode& node : scene.nodes) {
    ++uses[ids.emplace_back(plain_name(node.record.text("name")))];
    ++uses[by_index(node)];
  }
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (uses[ids[index]] > 1) {
      ids[index] = by_index(scene.nodes[index]);
    }
  }
  return ids;
}

/// Each node's transform from its parent's. An object cannot hold the shear of a `matrix`, so that
/// passes to the node's children, which then still stand in their places.
std::vector<Transform> local_transforms(const gltf::Scene& scene) {
  std::vector<Transform> transforms;
  std::map<std::size_t, Matrix> shears;
  for (const gltf::SceneNode& node : scene.nodes) {
    const bool inherits_shear = node.parent && shears.contains(*node.parent);
    const Matrix own = gltf::matrix_of(node.record);
    const Matrix matrix = inherits_shear ? shears.at(*node.parent) * own : own;
    if (matrix.shears()) {
      shears.emplace(transforms.size(), matrix.shear());
    }
    transforms.push_back(inherits_shear ? matrix.split() : gltf::transform_of(node.record));
  }
  return transforms;
}

void read_extras(const Record& owner, Thing& thing, Context& context) {
  thing.place = owner.location();
  const std::optional<Node> extras = owner.find("extras");
  if (!extras) {
    return;
  }
  if (!extras->is_mapping()) {
    context.ignore(extras->location(), "extras that are not JSON objects");
  }
  for (const auto [key, value] : extras->entries()) {
    if (key.text() == "type" && is_json_string(value)) {
      thing.class_name = value.text();
      thing.class_place = value.location();
    } else {
      set_from_json(property_named(thing.properties, key), value, PropertyKind::real);
    }
  }
}

void read_mesh(Node index, const std::string& path, const gltf::File& file, SceneObject& object) {
  object.mesh = fmt::format("{}#{}", path, file.check_index("meshes", index));
  object.mesh_place = index.location();
  for (const Record& primitive : file.item("meshes", index).records("primitives")) {
    const std::optional<Node> material = primitive.find("material");
    object.materials.push_back(material ? file.item("materials", *material).text("name") : "");
  }
}

}  // namespace

std::vector<EditorLevel> read_gltf_scene(const std::string& path, Context& context) {
  gltf::File& file = context.add_gltf_file(path);
  file.open(context.folder(), path, {&file.source(), 0}, context.diagnostics());
  file.drop_buffers();
  name_things(file.source(), file.root().node());
  const gltf::Scene scene = gltf::read_scene(file);
  note_ignored_parts(file, scene, context);

  std::vector<EditorLevel> levels{
      {plain_name(stem_of(path)), file.root().location(), false, {}, {}}};
  EditorLevel& level = levels.front();
  const std::vector<std::string> ids = choose_ids(scene);
  const std::vector<Transform> transforms = local_transforms(scene);
  std::size_t primitives = 0;
  for (const gltf::SceneNode& node : scene.nodes) {
    SceneObject& object = level.scene.emplace_back();
    object.id = ids[level.scene.size() - 1];
    object.name = node.record.text("name");
    object.is_numbered = object.id != plain_name(object.name);
    object.parent = node.parent;
    object.transform = transforms[level.scene.size() - 1];
    read_extras(node.record, object, context);
    if (const std::optional<Node> mesh = node.record.find("mesh")) {
      read_mesh(*mesh, path, file, object);
    }
    if (primitives += object.materials.size(); primitives > limits::filled_in_for_map) {
      throw Damage{object.place, "this scene's nodes are past the limit of " +
                                     counted(limits::filled_in_for_map, "primitive") +
                                     " between them"};
    }
  }
  if (scene.record && scene.record->has("extras")) {
    SceneObject& object = level.scene.emplace_back();
    object.id = scene_id;
    object.is_scene = true;
    read_extras(*scene.record, object, context);
  }
  apply_identities(level.scene);
  return levels;
}

}  // namespace worldbake::baker::editors
