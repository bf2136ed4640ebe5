#include "baker/editors/translation/translate.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::baker::editors {
namespace {

// A game's header has the layouts of these types, and so has every bake that it has shipped. So a
// type that has been released never gains a field. New data goes into a new component.
constexpr std::string_view declarations = R"(
x-described: &described
  map: ref
  name: string
  class: string
  properties: {type: map<string>, doc: The editor's properties as text.}
x-files: &files
  type: map<resource<raw>>
  doc: The files that its properties name.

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
  wb.Neighbour:
    doc: An LDtk level that touches or overlaps another.
    fields:
      map: ref
      direction: {type: string, doc: "As LDtk writes it, such as n, se, < or o."}
  wb.MapDetails:
    doc: More of a map.
    fields:
      corner: {type: vec2, doc: Where its world shows the top left corner of its picture.}
      cell_size: {type: vec2, doc: The box around a cell in the picture.}
      hex_side: f32
      image_offset: vec2
      image_scale: vec2
      image_rect: {type: vec4, doc: The part of the background image that is drawn.}
      iid: string
      neighbours: list<wb.Neighbour>
      project_properties: map<string>
  wb.GridValue:
    doc: What a value of an LDtk IntGrid stands for.
    fields:
      value: u32
      name: string
      color: color
      group: string
  wb.LayerDetails:
    doc: More of a layer.
    fields:
      id: {type: string, doc: Tiled's number or LDtk's iid.}
      kind: {type: string, doc: "As the editor's JSON writes it, such as tilelayer or IntGrid."}
      group: {type: i32, doc: "The order of its group, or -1."}
      offset: {type: vec2, doc: In the picture.}
      parallax_origin: {type: vec2, doc: It lies true when the middle of the view is here.}
      scale: {type: f32, doc: About the map's corner.}
      tile_pivot: {type: vec2, doc: The point of a tile that lies on that of its cell.}
      draw_order: {type: string, doc: "Of its objects: topdown or index."}
      blend_mode: string
      transparent: {type: optional<color>, doc: A colour of its image that is not drawn.}
      values: list<wb.GridValue>
      files: *files
  wb.TilesetDetails:
    doc: More of a tileset.
    fields:
      uid: {type: i32, doc: What LDtk's Tile fields know it by.}
      tags: list<string>
      render_size: {type: string, doc: "tile, or grid to draw its tiles at the size of a cell."}
      fill_mode: {type: string, doc: stretch or preserve-aspect-fit.}
      files: *files
  wb.Text:
    doc: The style of a text object.
    fields:
      font: string
      size: {type: f32, doc: In pixels.}
      color: color
      wrap: bool
      bold: bool
      italic: bool
      underline: bool
      strikeout: bool
      kerning: bool
      align_x: string
      align_y: string
  wb.ShapeDetails:
    doc: More of one of a tile's shapes.
    fields:
      id: i32
      name: string
      class: string
      properties: map<string>
      rotation: {type: f32, doc: In degrees clockwise about its offset.}
      visible: bool
      opacity: f32
      text: optional<wb.Text>
      files: *files
  wb.TileDetails:
    doc: More of a tile.
    fields:
      tileset: {type: string, doc: Its tileset's name.}
      tags: list<string>
      data: {type: string, doc: LDtk's custom data.}
      shapes: {type: list<wb.ShapeDetails>, doc: One for each of its shapes.}
      shapes_properties: {type: map<string>, doc: Those of the layer that holds its shapes.}
      files: *files
  wb.ObjectDetails:
    doc: More of an object of a map.
    fields:
      order: {type: u32, doc: Its place in its layer from 0.}
      opacity: f32
  wb.Sprite:
    doc: The picture of an LDtk entity.
    fields:
      image: optional<resource<texture>>
      rect: {type: vec4, doc: "Its x, y, width and height in the image."}
      tileset: string
      fit: {type: string, doc: LDtk's tile render mode.}
      borders: {type: vec4, doc: "For NineSlice: top, right, bottom and left."}
  wb.Entry:
    doc: An entity in an LDtk project's table of contents.
    fields:
      entity: ref
      class: string
      map: ref
      position: {type: vec2, doc: On the level's ground.}
      size: vec2
      fields: {type: map<string>, doc: Those that are exported to the table.}
  wb.Contents:
    doc: An LDtk project's table of contents.
    fields:
      entries: list<wb.Entry>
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
  read_built_in_yaml(declarations, tree, diagnostics);
}

}  // namespace worldbake::baker::editors
