#include "baker/editors/gltf/scene_reader.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/identity.hpp"
#include "baker/editors/content/names.hpp"
#include "baker/editors/gltf/node_parts.hpp"
#include "baker/editors/gltf/node_placement.hpp"
#include "baker/editors/reading/thing_names.hpp"
#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker::editors {
namespace {

constexpr std::string_view scene_id = "#scene";

/// Chooses an id for each node. A name counts as shared if it is also the id that another node
/// could get from its index. The ids of a prefab's children need differ only among siblings.
std::vector<std::string> choose_ids(const gltf::Scene& scene, bool is_prefab) {
  using Scope = std::optional<std::size_t>;
  std::vector<std::string> ids;
  std::map<std::pair<Scope, std::string>, std::size_t> uses;
  const auto uses_of = [&](const gltf::SceneNode& node, std::string id) -> std::size_t& {
    return uses[{is_prefab ? node.parent : Scope(), std::move(id)}];
  };
  const auto by_index = [](const gltf::SceneNode& node) { return fmt::format("#{}", node.index); };
  for (const gltf::SceneNode& node : scene.nodes) {
    ++uses_of(node, ids.emplace_back(plain_name(node.record.text("name"))));
    ++uses_of(node, by_index(node));
  }
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (ids[index].empty() || ids[index] == scene_id ||
        uses_of(scene.nodes[index], ids[index]) > 1) {
      ids[index] = by_index(scene.nodes[index]);
    }
  }
  return ids;
}

void read_class_and_properties(const Record& owner, Thing& thing, Context& context) {
  thing.place = owner.location();
  thing.properties = read_extras(owner, context);
  const auto type = std::ranges::find(thing.properties, "type", &Property::name);
  if (type != thing.properties.end() && type->kind == PropertyKind::text) {
    thing.class_name = type->text;
    thing.class_place = type->place;
    thing.properties.erase(type);
  }
}

/// The matrix that takes the scene's space to that of an object which stands at `placed`.
Matrix from_scene_to(const WorldTransform& placed) {
  return Matrix::of(placed.split()).inverse().value_or(Matrix());
}

class SceneReader {
 public:
  SceneReader(const gltf::File& file, Context& context)
      : file_(file),
        context_(context),
        hierarchy_(file),
        scene_(hierarchy_.scene()),
        motion_(file, hierarchy_, budget_),
        placements_(place_nodes(scene_, motion_)) {}

  std::vector<SceneObject> read(bool is_prefab) {
    note_ignored_parts(file_, scene_, context_);
    for (std::string& id : choose_ids(scene_, is_prefab)) {
      add_node(std::move(id));
    }
    add_rigs();
    for (std::size_t place = 0; place < scene_.nodes.size(); ++place) {
      add_instances(place);
    }
    find_groups();
    if (scene_.record && scene_.record->has("extras")) {
      SceneObject& object = objects_.emplace_back();
      object.id = scene_id;
      object.is_scene = true;
      read_class_and_properties(*scene_.record, object, context_);
    }
    return std::move(objects_);
  }

 private:
  void add_node(std::string id) {
    const std::size_t place = objects_.size();
    const gltf::SceneNode& node = scene_.nodes[place];
    SceneObject& object = objects_.emplace_back();
    object.id = std::move(id);
    object.name = node.record.text("name");
    object.is_numbered = object.id != plain_name(object.name);
    object.parent = node.parent;
    object.transform = placements_[place].local;
    object.is_visible = node.is_visible;
    read_class_and_properties(node.record, object, context_);
    object.mesh = read_node_mesh(file_, node.record, context_);
    object.light = read_node_light(file_, node.record);
    object.camera = read_node_camera(file_, node.record);
    if (object.mesh) {
      budget_.add(weight_of(object) + motion_.joints_at_rest(place).size(), object.place);
      object.radius = radius_of_mesh(place);
    }
  }

  static std::size_t weight_of(const SceneObject& object) {
    const NodeMesh& mesh = *object.mesh;
    return mesh.materials.size() + mesh.weights.size() + mesh.extras.size() +
           (object.rig ? object.rig->clips.size() : 0);
  }

  // A skinned vertex is a blend of where its joints put it, so it is no further out than those.
  double radius_of_mesh(std::size_t place) {
    const std::size_t mesh =
        file_.check_index("meshes", scene_.nodes[place].record.required("mesh"));
    if (!corners_.contains(mesh)) {
      corners_[mesh] = corners_of_mesh(file_, file_.item("meshes", mesh));
    }
    double radius = 0;
    const auto include = [&](const Matrix& matrix) {
      for (const Vector& corner : corners_[mesh]) {
        const Vector moved = matrix.move_point(corner);
        radius = std::max(radius, std::sqrt(dot(moved, moved)));
      }
    };
    const std::span<const Matrix> joints = motion_.joints_at_rest(place);
    const Matrix from_scene =
        joints.empty() ? Matrix() : from_scene_to(placements_[place].in_scene);
    std::ranges::for_each(joints, [&](const Matrix& joint) { include(from_scene * joint); });
    if (joints.empty()) {
      include(Matrix());
    }
    return std::min(radius, baker::limits::coordinate);
  }

  void add_rigs() {
    std::vector<std::optional<NodeRig>> rigs;
    for (const SceneObject& object : objects_) {
      rigs.push_back(motion_.rig_of(rigs.size(), object.carries_something()));
    }
    if (!rigs.empty()) {
      motion_.add_other_clips(rigs.front());
    }
    for (std::size_t place = 0; place < rigs.size(); ++place) {
      if (rigs[place]) {
        rigs[place]->from_scene = from_scene_to(placements_[place].in_scene);
        objects_[place].rig = std::make_shared<NodeRig>(std::move(*rigs[place]));
      }
    }
  }

  void add_instances(std::size_t place) {
    const auto instances = motion_.joints_at_rest(place).empty()
                               ? gltf::read_instances(file_, scene_.nodes[place].record)
                               : std::nullopt;
    if (!instances) {
      return;
    }
    SceneObject& node = objects_[place];
    budget_.add(instances->size() * std::max<std::size_t>(weight_of(node), 1), node.place);
    SceneObject copy;
    copy.place = node.place;
    copy.parent = place;
    copy.is_visible = node.is_visible;
    copy.mesh = std::exchange(node.mesh, nullptr);
    copy.radius = std::exchange(node.radius, 0);
    const std::shared_ptr<const NodeRig> of_node = node.rig;
    for (const Transform& instance : *instances) {
      copy.transform = instance;
      if (of_node) {
        auto rig = std::make_shared<NodeRig>(*of_node);
        rig->from_scene = from_scene_to(placements_[place].in_scene * instance);
        rig->instance = Matrix::of(instance);
        copy.rig = std::move(rig);
      }
      objects_.push_back(copy);
    }
  }

  /// What has a class, moves or holds a character is one thing to the game, and so is all under it.
  void find_groups() {
    std::vector<bool> is_one_thing(scene_.nodes.size());
    for (std::size_t place = 0; place < scene_.nodes.size(); ++place) {
      const SceneObject& object = objects_[place];
      const auto is_of_character = [&](std::size_t child) {
        return motion_.is_joint(child) || !motion_.joints_at_rest(child).empty();
      };
      is_one_thing[place] = (object.parent && is_one_thing[*object.parent]) ||
                            !object.class_name.empty() || motion_.moves(place) ||
                            motion_.is_joint(place) ||
                            std::ranges::any_of(hierarchy_.children_of(place), is_of_character);
    }
    for (const SceneObject& child : objects_) {
      if (child.parent && !is_one_thing[*child.parent]) {
        objects_[*child.parent].only_groups = !objects_[*child.parent].carries_something();
      }
    }
  }

  const gltf::File& file_;
  Context& context_;
  SceneBudget budget_;
  gltf::Hierarchy hierarchy_;
  const gltf::Scene& scene_;
  Motion motion_;
  std::vector<NodePlacement> placements_;
  std::map<std::size_t, std::vector<Vector>> corners_;  ///< The key is a mesh's number.
  std::vector<SceneObject> objects_;                    ///< The nodes come first, in their places.
};

EditorLevel read_scene_as(std::string name, bool is_prefab, const std::string& path,
                          Context& context) {
  gltf::File& file = context.add_gltf_file();
  file.open(path);
  file.read_buffers();
  name_things(file.source(), file.root().node());
  EditorLevel level{std::move(name), file.root().location(), false, {}, {}, is_prefab};
  level.scene = SceneReader(file, context).read(is_prefab);
  level.buffer_files = file.other_files();
  file.drop_buffers();
  apply_identities(level.scene, is_prefab);
  return level;
}

}  // namespace

std::vector<EditorLevel> read_gltf_scene(const std::string& path, Context& context) {
  std::vector<EditorLevel> levels;
  levels.push_back(read_scene_as(plain_name(stem_of(path)), false, path, context));
  return levels;
}

EditorLevel read_gltf_prefab_scene(const std::string& path, Context& context) {
  EditorLevel level = read_scene_as(path, true, path, context);
  std::vector<std::size_t> depths;
  for (const SceneObject& object : level.scene) {
    if (depths.emplace_back(object.parent ? depths[*object.parent] + 1 : 1) >
        baker::limits::nesting) {
      throw Damage{object.place, "as a prefab's children, these nodes nest past the limit of " +
                                     counted(baker::limits::nesting, "")};
    }
  }
  return level;
}

}  // namespace worldbake::baker::editors
