// Each view in the C interface has to show what the C++ one does.

#include <cstring>

#include <gmock/gmock.h>

#include "tests/baker/cooking/random_rig.hpp"
#include "tests/runtime-loader/c/c_game.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

template <class Plain, class Own>
bool has_same_bytes(const Plain* plain, std::span<const Own> own) {
  return !own.empty() && std::memcmp(plain, own.data(), own.size_bytes()) == 0;
}

TEST(CViews, ShowARiggedModelAndPoseIt) {
  TestWorld sources(R"(world: w
resources:
  body: {kind: mesh, file: rig.glb, resident: true}
  bones: {kind: skeleton, file: rig.glb, resident: true}
  walk: {kind: animation, file: rig.glb, resident: true}
objects: []
)");
  sources.folder().write("rig.glb", random_rig(1).glb());
  const World& world = sources.load();
  const CGame game(sources);

  const Mesh own_mesh = *Mesh::view(world.resource("body", ResourceKind::mesh));
  const wb_resource body = game.resource("body", WB_RESOURCE_MESH);
  wb_mesh mesh;
  require(wb_mesh_view(&body, &mesh));
  EXPECT_EQ(mesh.vertex_count, own_mesh.vertex_count());
  EXPECT_EQ(mesh.layout.indices.size, mesh.index_count * mesh.index_size);
  EXPECT_TRUE(has_same_bytes(mesh.positions, own_mesh.positions()));
  EXPECT_TRUE(has_same_bytes(mesh.indices, own_mesh.index_bytes()));
  EXPECT_EQ(mesh.colors, nullptr);
  EXPECT_EQ(wb_mesh_submesh(&mesh, 0, 0).index_count, own_mesh.submesh(0).index_count);
  EXPECT_EQ(wb_mesh_lod_at(&mesh, 0).index_count, mesh.index_count);
  wb_texture texture;
  EXPECT_EQ(wb_texture_view(&body, &texture).code, WB_WRONG_TYPE);

  const Skeleton own_skeleton = *Skeleton::view(world.resource("bones", ResourceKind::skeleton));
  const Animation own_clip = *Animation::view(world.resource("walk", ResourceKind::animation));
  std::vector<NodePose> own_pose(own_skeleton.node_count());
  std::vector<Mat4> own_nodes(own_pose.size());
  std::vector<Mat4> own_joints(own_skeleton.joint_count());
  own_skeleton.rest_pose(own_pose);
  own_clip.sample_pose(0.4F, own_skeleton, own_pose);
  own_skeleton.node_matrices(own_pose, own_nodes);
  own_skeleton.joint_matrices(own_nodes, own_joints);

  const wb_resource bones = game.resource("bones", WB_RESOURCE_SKELETON);
  const wb_resource walk = game.resource("walk", WB_RESOURCE_ANIMATION);
  wb_skeleton skeleton;
  wb_animation clip;
  require(wb_skeleton_view(&bones, &skeleton));
  require(wb_animation_view(&walk, &clip));
  std::vector<wb_node_pose> pose(skeleton.node_count);
  std::vector<wb_mat4> nodes(pose.size());
  std::vector<wb_mat4> joints(skeleton.joint_count);
  EXPECT_EQ(wb_skeleton_rest_pose(&skeleton, pose.data(), 1), WB_OUT_OF_MEMORY);
  wb_skeleton_rest_pose(&skeleton, pose.data(), pose.size());
  wb_animation_sample_pose(&clip, 0.4F, &skeleton, pose.data(), pose.size());
  wb_skeleton_node_matrices(&skeleton, pose.data(), nodes.data(), nodes.size());
  wb_skeleton_joint_matrices(&skeleton, nodes.data(), nodes.size(), joints.data(), joints.size());
  EXPECT_TRUE(has_same_bytes(joints.data(), std::span<const Mat4>(own_joints)));
  EXPECT_EQ(wb_skeleton_node_at(&skeleton, 0).parent, WB_NO_NODE);
  EXPECT_EQ(wb_skeleton_find_node(&skeleton, wb_id_of("n2")), own_skeleton.find_node("n2"));
  EXPECT_TRUE(has_same_bytes(wb_animation_track(&clip, 0).values, own_clip.track(0).values));
}

TEST(CViews, ShowAMaterialItsTextureAndASound) {
  const TestWorld sources(R"(world: w
resources:
  tile: {kind: mesh, file: tile.obj, resident: true}
  beep: {kind: sound, file: beep.wav, resident: true}
objects: []
)");
  sources.folder().write(
      "tile.obj",
      "mtllib tile.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl red\nf 1/1 2/1 3/1\n");
  sources.folder().write("tile.mtl", "newmtl red\nd 0.5\nmap_Kd red.tga\n");
  sources.folder().write("red.tga", square_image(8, [](unsigned, unsigned) {
                           return Color{255, 0, 0, 255};
                         }));
  using namespace std::string_view_literals;
  sources.folder().write(
      "beep.wav",
      "RIFF(\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\20\0data\4\0\0\0abcd"sv);
  const CGame game(sources);

  wb_resource resource = game.resource("tile", WB_RESOURCE_MESH);
  wb_mesh mesh;
  wb_material material;
  wb_texture texture;
  require(wb_mesh_view(&resource, &mesh));
  require(wb_world_resource(game.world, wb_mesh_submesh(&mesh, 0, 0).material_resource,
                            WB_RESOURCE_MATERIAL, &resource));
  require(wb_material_view(&resource, &material));
  EXPECT_EQ(text_of(material.name), "red");
  EXPECT_EQ(material.base_color.w, 0.5F);
  EXPECT_EQ(wb_material_find_slot(&material, "normalTexture").texture, 0U);
  require(wb_world_resource(game.world,
                            wb_material_find_slot(&material, "baseColorTexture").texture,
                            WB_RESOURCE_TEXTURE, &resource));
  require(wb_texture_view(&resource, &texture));
  EXPECT_EQ(texture.width + texture.height, 16U);
  const wb_mip mip = wb_texture_mip(&texture, 0);
  const wb_piece whole{0, resource.bytes};
  EXPECT_EQ(text_of(wb_texture_rows_in(&texture, &whole, 0).bytes), text_of(mip.bytes));
  EXPECT_EQ(mip.bytes.size, mip.range.size);

  wb_sound sound;
  resource = game.resource("beep", WB_RESOURCE_SOUND);
  require(wb_sound_view(&resource, &sound));
  EXPECT_EQ(sound.format, WB_SOUND_PCM16);
  EXPECT_EQ(sound.sample_rate, 8000U);
  EXPECT_EQ(text_of(sound.bytes), "abcd");
}

TEST(CViews, ShowALandscapeAndFellItsTrees) {
  const TestWorld sources(R"(world: w
types: {Tree: {fields: {shape: resource<mesh>}}}
prefabs: {pine: {type: Tree, fields: {shape: pine.obj}}}
layers: {main: {cell_size: 64}, far: {stands_in_for: main, cell_size: 128, load_distance: 500}}
terrain: {ground: {heights: h.r16, size: 64, height: 10}}
instances: {row: {prefab: pine, file: row.csv}}
)");
  sources.folder().write("pine.obj", ball_obj(1, 4));
  sources.folder().write("h.r16", raw_heights(9, [](unsigned, unsigned) { return 65'535U; }));
  sources.folder().write("row.csv", "x,z\n10,8\n20,8\n");
  const CGame game(sources);
  game.go_to({9, 0, 9});
  const auto first_of = [&](const char* type) {
    wb_objects walk;
    wb_object object = wb_world_find(game.world, "");
    wb_world_objects(game.world, type, &walk);
    wb_objects_next(&walk, &object);
    return object;
  };
  wb_level level;
  wb_terrain terrain;
  wb_ground ground;
  wb_stand_in stand_in;
  require(wb_world_level(game.world, "main", &level));
  require(wb_terrain_view(first_of("wb.Terrain"), &terrain));
  require(wb_ground_at(level, {5, 0, 5}, nullptr, &ground));
  EXPECT_EQ(terrain.columns * terrain.rows, 81U);
  EXPECT_NEAR(ground.position.y, 10, 1e-3);
  EXPECT_EQ(wb_terrain_position_of(&terrain, 1, 0).x, 8);
  require(wb_stand_in_view(first_of("wb.StandIn"), &stand_in));
  EXPECT_EQ(text_of(wb_stand_in_cell_of(&stand_in, 0).layer), "main");
  EXPECT_TRUE(wb_stand_in_is_covered(&stand_in, level, 0));

  wb_instances row;
  require(wb_instances_view(first_of("wb.Instances"), &row));
  EXPECT_EQ(row.prefab, wb_prefab_id("pine"));
  EXPECT_EQ(wb_instances_at(&row, row.count).id.group, 0U);
  const wb_shape around{WB_SPHERE, {10, 0, 8}, {}, {}, 0, 1};
  const auto fell = [](void* scene, const wb_copy* copy, double /*distance*/) {
    return wb_copies_remove(static_cast<wb_scene*>(scene), copy->id).code == WB_OK;
  };
  EXPECT_EQ(wb_copies_query(game.scene, &around, fell, game.scene), WB_OK);
  std::array<wb_mat4, 2> matrices{};
  EXPECT_EQ(wb_instances_unpack(&row, matrices.data(), 2, {}, 0), 2U);
  ASSERT_EQ(wb_copies_unpack(game.scene, &row, matrices.data(), 2, {}), 1U);
  EXPECT_NEAR(matrices[0].origin.x, 20, 0.01);
}

}  // namespace
}  // namespace worldbake::test
