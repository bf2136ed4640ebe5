#include "baker/input/yaml/yaml_reader.hpp"
#include "baker/landscape/common/generated_objects.hpp"

namespace worldbake::baker {
namespace {

// The runtime's views read these by name. A type that has been released never gains a field.
constexpr std::string_view landscape_declarations = R"(
x-copies: &copies
  name: {type: string, doc: That of its entry in scatter or instances.}
  prefab: {type: string, doc: "Its name. That does not bake it, or keep its art loaded."}
  count: u32
  group: {type: u64, doc: What saves know these copies by.}
  radius: {type: f32, doc: Of each copy before scale.}
  meshes: list<wb.InstanceMesh>
  copies: wb.Copies
x-stand-in: &stand_in
  layer: {type: string, doc: Its own.}
  parts: {type: list<wb.Cell>, doc: The chunks that it stands for.}

structs:
  wb.Heights:
    doc: Read these with worldbake::Terrain.
    fields: {samples: list<u16>}
  wb.Copies:
    doc: Read these with worldbake::Instances.
    fields: {bytes: list<u8>}
  wb.TerrainAxis:
    doc: A patch's columns or its rows.
    fields:
      start: {type: f64, doc: Where the whole terrain starts.}
      step: f64
      first: {type: u32, doc: Among those of the whole terrain.}
      count: u32
  wb.TerrainMap:
    doc: A patch's part of an image. It is read at a vertex's UV times scale plus offset.
    fields: {texture: resource<texture>, scale: vec2, offset: vec2}
  wb.InstanceMesh:
    doc: A mesh in the space of a copy.
    fields: {mesh: resource<mesh>, position: vec3, rotation: quat, scale: vec3}
  wb.Cell:
    doc: The chunk that is named layer_i_j.
    fields: {layer: string, i: i64, j: i64}

types:
  wb.Terrain:
    doc: One cell's patch of a terrain. See worldbake::Terrain.
    fields:
      name: string
      mesh: resource<mesh>
      maps: map<wb.TerrainMap>
      columns: wb.TerrainAxis
      rows: wb.TerrainAxis
      lowest: {type: f64, doc: The height of a sample of zero.}
      height_step: f64
      z_up: bool
      heights: wb.Heights
  wb.Instances:
    doc: The copies of one prefab in one cell. See worldbake::Instances.
    fields: *copies
  wb.StandIn:
    doc: A likeness of the terrain and the meshes in other chunks. See worldbake::StandIn.
    fields:
      <<: *stand_in
      mesh: {type: resource<mesh>, doc: It has a submesh for each part.}
  wb.StandInInstances:
    doc: Some of the copies in another chunk. See worldbake::StandIn and worldbake::Instances.
    fields:
      <<: [*copies, *stand_in]
)";

}  // namespace

void write_landscape_types(Tree& tree, Diagnostics& diagnostics) {
  read_built_in_yaml(landscape_declarations, tree, diagnostics);
}

}  // namespace worldbake::baker
