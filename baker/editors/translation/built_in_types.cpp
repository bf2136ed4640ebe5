#include "baker/editors/translation/translate.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::baker::editors {
namespace {

constexpr std::string_view declarations = R"(
x-described: &described
  map: ref
  name: string
  class: string
  properties: {type: map<string>, doc: The editor's properties as text.}

enums:
  wb.ShapeKind: [rectangle, ellipse, capsule, point, polygon, polyline, tile, text]
  wb.LightKind: [directional, point, spot]
  wb.CameraKind: [perspective, orthographic]

structs:
  wb.Map:
    doc: The grid of a Tiled map or an LDtk level.
    fields:
      orientation: string
      render_order: string
      stagger_axis: string
      stagger_index: string
      size: {type: vec2, doc: In pixels.}
      tile_size: vec2
      skew: vec2
      depth: i32
      background: optional<color>
      image: optional<resource<texture>>
  wb.Shape:
    doc: The outline that an object has in its editor.
    fields:
      kind: {type: wb.ShapeKind, default: rectangle}
      offset: {type: vec2, default: [0, 0], doc: From the position to the top left corner.}
      size: {type: vec2, default: [0, 0]}
      points: list<vec2>
      gid: {type: u32, default: 0}
      text: {type: string, default: ""}
  wb.Source:
    doc: Where in a map an object was drawn.
    fields:
      map: ref
      name: string
      layer: {type: i32, doc: The order of its layer.}
      visible: bool
  wb.Mesh:
    doc: The mesh of a glTF node.
    fields:
      mesh: resource<mesh>
      materials: {type: list<string>, doc: A name for each submesh.}
  wb.Surface:
    doc: How a glTF node's mesh looks.
    fields:
      materials: {type: list<optional<resource<material>>>, doc: One for each submesh.}
      weights: {type: list<f32>, doc: Of its morph targets. Any that it lacks are 0.}
      extras: {type: map<string>, doc: The mesh's own extras as text.}
  wb.Node:
    doc: A glTF node that has a name or is hidden.
    fields:
      name: {type: string, default: ""}
      visible: {type: bool, default: true}
  wb.Light:
    doc: A light that shines along the object's negative z axis.
    fields:
      kind: wb.LightKind
      color: {type: vec3, default: [1, 1, 1], doc: Linear.}
      intensity: {type: f32, default: 1, doc: "In lux if it is directional, or else in candela."}
      range: optional<f32>
      inner_cone_angle: {type: f32, default: 0, doc: In radians.}
      outer_cone_angle: {type: f32, default: 0.7853982}
  wb.Camera:
    doc: A camera that looks along the object's negative z axis.
    fields:
      kind: wb.CameraKind
      y_fov: {type: f32, default: 0, doc: In radians.}
      aspect_ratio: optional<f32>
      half_size: {type: vec2, default: [0, 0], doc: Of an orthographic view.}
      z_near: f32
      z_far: optional<f32>
  wb.Matrix:
    doc: The images of the three axes and of the origin.
    fields:
      x: {type: vec3, default: [1, 0, 0]}
      y: {type: vec3, default: [0, 1, 0]}
      z: {type: vec3, default: [0, 0, 1]}
      origin: {type: vec3, default: [0, 0, 0]}
  wb.Rig:
    doc: How a glTF node is posed.
    fields:
      skeleton: resource<skeleton>
      node: {type: u32, doc: Its number in the skeleton.}
      skinned: {type: bool, doc: The skeleton's joints move its mesh.}
      clips: {type: list<resource<animation>>, doc: Those that move it.}
      from_scene: {type: wb.Matrix, doc: From the skeleton's space to the object's.}
      instance: {type: wb.Matrix, doc: From a GPU instance's space to its node's.}

types:
  wb.Layer:
    doc: A layer of a map, combined with the groups that it is in.
    fields:
      <<: *described
      order: {type: i32, doc: 0 is drawn first.}
      visible: bool
      opacity: f32
      tint: color
      parallax: {type: vec2, doc: 1 moves with the map and 0 stays on the screen.}
      image: optional<resource<texture>>
      repeat_x: bool
      repeat_y: bool
      tileset: {type: string, doc: The name of an LDtk layer's tileset.}
  wb.TilePatch:
    doc: A rectangle of up to 32 by 32 cells of one layer.
    fields:
      map: ref
      layer: {type: i32, doc: The order of its layer.}
      column: i32
      row: i32
      width: u8
      height: u8
      cell: {type: vec2, doc: The step from one cell to the next.}
      tiles: {type: list<u32>, doc: "Row by row: 0, or a gid with flips in its top four bits."}
      stack: {type: u16, doc: Higher stacks are drawn over lower ones.}
      opacity: f32
      int_grid: {type: bool, doc: The tiles are the values of an LDtk IntGrid.}
  wb.Tileset:
    doc: A tileset, as one map uses it.
    fields:
      <<: *described
      first_gid: u32
      count: u32
      columns: u32
      margin: u32
      spacing: u32
      tile_size: vec2
      offset: vec2
      image: optional<resource<texture>>
      transparent: optional<color>
  wb.Tile:
    doc: A tile that is more than a picture in its tileset's image.
    fields:
      <<: *described
      gid: u32
      frames: {type: list<u32>, doc: The gids of its animation.}
      frame_ms: list<u32>
      shapes: list<wb.Shape>
      image: {type: optional<resource<texture>>, doc: Null if it is in its tileset's image.}
      rect: {type: vec4, doc: "Its x, y, width and height in the image."}
)";

}  // namespace

void write_built_in_types(Tree& tree, Diagnostics& diagnostics) {
  tree.file.name = "<built in>";
  tree.file.text = declarations;
  read_yaml(tree, diagnostics);
}

}  // namespace worldbake::baker::editors
