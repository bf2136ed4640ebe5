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
using Rectangle = std::array<double, 4>;  ///< The numbers are x, y, width and height.
using Corners = std::array<Pair, 2>;      ///< The least corner of a box, and the greatest.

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

struct TextStyle {
  std::string_view font;
  double size = 0;
  Color color;
  bool wraps = false;
  bool is_bold = false;
  bool is_italic = false;
  bool is_underlined = false;
  bool is_struck_out = false;
  bool has_kerning = true;
  std::string_view align_x;
  std::string_view align_y;
};

/// The picture of an LDtk entity.
struct Sprite {
  ImageFile image;
  Rectangle rect{};
  std::string_view tileset;
  std::string_view fit = "Stretch";
  Rectangle borders{};  ///< For nine slices, these are the top, right, bottom and left.
};

/// An object of a map, or a shape of a tile.
struct MapObject : Instance {
  std::int32_t number = 0;  ///< Tiled's id for it.
  Pair position{};
  double rotation = 0;
  Shape shape;
  std::int32_t layer = 0;
  bool is_visible = true;
  double opacity = 1;
  std::vector<std::string_view> tags;
  std::optional<TextStyle> text_style;
  std::optional<Sprite> sprite;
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
  Pair offset{};  ///< In the picture, which is not the ground if the map is projected.
  bool is_visible = true;
  double opacity = 1;
  Color tint{255, 255, 255, 255};
  Pair parallax{1, 1};
};

/// What one value of an LDtk IntGrid stands for.
struct GridValue {
  std::uint32_t value = 0;
  std::string_view name;
  Color color;
  std::string_view group;
};

struct MapLayer : Thing {
  std::string_view id;
  std::string_view kind;
  std::int32_t group = -1;
  Look look;
  Pair parallax_origin{};
  double scale = 1;
  Pair tile_pivot{};
  std::string_view draw_order;
  std::string_view blend_mode = "normal";
  std::vector<GridValue> values;
  ImageFile image;
  std::optional<Color> transparent;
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
  std::int32_t uid = 0;
  std::vector<std::string_view> tags;
  std::string_view render_size = "tile";
  std::string_view fill_mode = "stretch";

  /// Where a tile is in `image`.
  Rectangle rect_of(std::uint32_t id) const {
    const std::uint32_t column = columns > 0 ? id % columns : 0;
    const std::uint32_t row = columns > 0 ? id / columns : 0;
    const auto [width, height] = tile_size;
    return {margin + column * (width + spacing), margin + row * (height + spacing), width, height};
  }
};

struct Tile : Thing {
  std::uint32_t gid = 0;
  std::vector<std::uint32_t> frames;
  std::vector<std::uint32_t> frame_ms;
  std::vector<MapObject> shapes;
  Properties shapes_properties;
  ImageFile image;
  Rectangle rect{};
  std::string_view tileset;
  std::vector<std::string_view> tags;
  std::string_view data;
};

struct Neighbour {
  std::string map;
  std::string_view direction;
};

/// A Tiled map or an LDtk level.
struct Map : Instance {
  std::string_view orientation = "orthogonal";
  std::string_view render_order = "right-down";
  std::string_view stagger_axis;
  std::string_view stagger_index;
  Pair size{};
  Pair tile_size{};
  Pair cell_size{};  ///< The box around one cell in the picture.
  double hex_side = 0;
  Pair skew{};
  std::int32_t depth = 0;
  std::optional<Color> background;
  ImageFile image;
  Pair image_offset{};
  Pair image_scale{1, 1};
  Rectangle image_rect{};
  std::string_view iid;
  std::vector<Neighbour> neighbours;
  Properties project_properties;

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

class Context;
class MapWork;

/// A map's place in a level. One map can be placed several times, so the map itself is read later,
/// and only once.
struct Placement {
  Location place;
  Pair origin{};         ///< The top left corner of the map's picture, in its world's picture.
  std::string identity;  ///< The same for placements of the same map.
  std::string path;      ///< The world path of a Tiled map.
  /// Reading throws a Damage if the map is faulty. Messages go to the context that it is given.
  std::function<Map(const Placement&, Context&)> read_map;

  // These come from `include`.
  std::string name{};  ///< An LDtk level has a name of its own, and ignores this.
  bool has_unused_tiles = false;

  // These are null until the map has been read.
  Map* map = nullptr;
  MapWork* work = nullptr;
};

/// An entity that an LDtk project lists in its table of contents.
struct ContentsEntry {
  Location place;
  std::string_view map_iid;
  std::string_view entity_iid;
  Properties fields;
};

/// The id of the object that stands for a whole Tiled or LDtk world, and the name of its chunk.
inline constexpr std::string_view world_id = "#world";

struct EditorLevel {
  std::string name;
  Location place;
  bool is_streamed = false;  ///< If this is set, each map has a chunk and a region of its own.
  std::vector<Placement> maps;
  std::vector<SceneObject> scene;
  bool is_prefab_scene = false;     ///< The scene is the children of prefabs, and gives no level.
  std::optional<Instance> world{};  ///< Set if the world has properties or contents.
  std::vector<ContentsEntry> contents{};
  std::vector<std::string> buffer_files{};  ///< The world paths of those of a scene.
};

}  // namespace worldbake::baker::editors
