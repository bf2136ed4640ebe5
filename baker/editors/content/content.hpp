#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "baker/editors/content/node_parts.hpp"
#include "baker/editors/content/property.hpp"

// What the readers of Tiled, LDtk and glTF files find, in terms that are common to them all. Text
// points into the parsed files. Positions are the editor's, from the corner of their map.
namespace worldbake::baker::editors {

using Pair = std::array<double, 2>;

/// Anything in an editor file that can have a class and properties.
struct Thing {
  Location place;
  std::string_view name;
  std::string_view class_name;
  Location class_place;
  Properties properties;
};

struct WrittenId {
  std::string text;
  Location place;
};

/// A thing whose class gives the type of the baked object.
struct Instance : Thing {
  std::string id;          ///< It may be empty.
  std::string editors_id;  ///< The id that it would have with no `wb_id`, by which refs name it.
  std::vector<WrittenId> earlier_ids;
};

struct ImageFile {
  std::string path;  ///< The image's world path. It is empty if there is no image.
  Location place;
  Pair size{};
};

struct Shape {
  std::string_view kind = "rectangle";
  Pair offset{};
  Pair size{};
  std::vector<Pair> points;
  std::uint32_t gid = 0;
  std::string_view text;
};

struct MapObject : Instance {
  Pair position{};
  double rotation = 0;
  Shape shape;
  std::int32_t layer = 0;
  bool is_visible = true;
  std::vector<std::string_view> tags;
};

struct Patch {
  Pair position{};  ///< The position is relative to the layer's offset.
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  std::vector<std::uint32_t> tiles;
  std::uint32_t stack = 0;
  double opacity = 1;
  bool is_int_grid = false;
};

/// The settings of a layer that are combined with those of the groups that it is in.
struct Look {
  Pair offset{};
  bool is_visible = true;
  double opacity = 1;
  Color tint{255, 255, 255, 255};
  Pair parallax{1, 1};
};

struct MapLayer : Thing {
  Look look;
  ImageFile image;
  bool repeats_x = false;
  bool repeats_y = false;
  std::string_view tileset;
  Pair cell{};
  std::vector<Patch> patches;
};

struct Tileset : Thing {
  std::uint32_t first_gid = 1;
  std::uint32_t count = 0;
  std::uint32_t columns = 0;
  std::uint32_t margin = 0;
  std::uint32_t spacing = 0;
  Pair tile_size{};
  Pair offset{};
  ImageFile image;
  std::optional<Color> transparent;
};

struct Tile : Thing {
  std::uint32_t gid = 0;
  std::vector<std::uint32_t> frames;
  std::vector<std::uint32_t> frame_ms;
  std::vector<Shape> shapes;
  ImageFile image;
  std::array<double, 4> rect{};
};

/// A Tiled map or an LDtk level.
struct Map : Instance {
  std::string_view orientation = "orthogonal";
  std::string_view render_order = "right-down";
  std::string_view stagger_axis;
  std::string_view stagger_index;
  Pair size{};
  Pair tile_size{};
  Pair skew{};
  std::int32_t depth = 0;
  std::optional<Color> background;
  ImageFile image;

  std::string ref_prefix;        ///< What turns the text of a ref into an id.
  std::vector<MapLayer> layers;  ///< In the order in which they are drawn.
  std::vector<MapObject> objects;
  std::vector<Tileset> tilesets;
  std::vector<Tile> tiles;
};

/// A glTF node, a GPU instance, or the scene itself.
struct SceneObject : Instance {
  std::optional<std::size_t> parent;  ///< The parent's index in the scene.
  Transform transform;
  bool is_scene = false;
  bool is_numbered = false;  ///< The id is only the node's index, which an edit can shift.
  bool is_visible = true;
  bool only_groups = false;  ///< The node is nothing to the game but a folder for its children.
  double radius = 0;

  // Each of these may be null. The instances of a node share its mesh.
  std::shared_ptr<const NodeMesh> mesh;
  std::shared_ptr<const NodeLight> light;
  std::shared_ptr<const NodeCamera> camera;
  std::shared_ptr<const NodeRig> rig;

  bool carries_something() const { return mesh || light || camera; }
};

/// A map's place in a level. One map can be placed several times, so the map itself is read later,
/// and only once.
struct Placement {
  Location place;
  Pair origin{};
  std::string identity;           ///< The same for placements of the same map.
  std::function<Map()> read_map;  ///< Reading throws a Damage if the map is faulty.
  const Map* map = nullptr;       ///< Null until it has been read.
};

struct EditorLevel {
  std::string name;
  Location place;
  bool is_streamed = false;  ///< If this is set, each map has a chunk and a region of its own.
  std::vector<Placement> maps;
  std::vector<SceneObject> scene;
  bool is_prefab_scene = false;  ///< The scene is the children of prefabs, and gives no level.
};

}  // namespace worldbake::baker::editors
