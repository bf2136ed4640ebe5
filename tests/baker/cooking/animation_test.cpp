#include <gmock/gmock.h>

#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/random_rig.hpp"
#include "tests/baker/cooking/spec_evaluation.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

template <class View, ResourceKind Kind>
View view_in(const World& world, const Value& field) {
  return *View::view(world.resource(ResourceRef<Kind>{*field.as_id()}));
}

Mat4 matrix_in(const Value& field) {
  return matrix_of(*field["x"].as_vec3(), *field["y"].as_vec3(), *field["z"].as_vec3(),
                   *field["origin"].as_vec3());
}

/// Poses an object of a glTF level as docs/blender.md has a game do it.
class PosedObject {
 public:
  PosedObject(const World& world, const Object& object, float seconds)
      : rig_(object.component("wb.Rig")),
        mesh_(view_in<Mesh, ResourceKind::mesh>(world, object.component("wb.Mesh")["mesh"])) {
    const auto skeleton = view_in<Skeleton, ResourceKind::skeleton>(world, rig_["skeleton"]);
    const auto clip = view_in<Animation, ResourceKind::animation>(world, rig_["clips"].at(0));
    const auto node = static_cast<std::size_t>(*rig_["node"].as_int());
    const Value at_rest = object.component("wb.Surface")["weights"];
    weights_ = {static_cast<float>(*at_rest.at(0).as_double()),
                static_cast<float>(*at_rest.at(1).as_double())};
    std::vector<NodePose> pose(skeleton.node_count());
    std::vector<Mat4> nodes(pose.size());
    joints_.resize(skeleton.joint_count());

    const AllocationCounter allocations;
    skeleton.rest_pose(pose);
    clip.sample_pose(seconds, skeleton, pose);
    clip.sample_weights(seconds, skeleton.node(node).id, weights_);
    skeleton.node_matrices(pose, nodes);
    skeleton.joint_matrices(nodes, joints_);
    EXPECT_EQ(allocations.count(), 0U);

    const auto [x, y, z] = object.position();
    const Vec3 position{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    model_ =
        matrix_of({position, object.rotation(), object.scale()}) * matrix_in(rig_["from_scene"]);
    model_ = *rig_["skinned"].as_bool() ? model_ : model_ * nodes[node];
  }

  Vec3 vertex(std::size_t number) const {
    Vec3 point = mesh_.positions()[number];
    for (std::size_t target = 0; target < mesh_.morph_target_count(); ++target) {
      point = plus(point, mesh_.morph_target(target).positions[number], weights_[target]);
    }
    Vec3 sum = mesh_.joint_set_count() == 0 ? point : Vec3();
    for (std::size_t each = 0; each < 4 * mesh_.joint_set_count(); ++each) {
      sum = plus(sum, move_point(joints_[mesh_.joints(each / 4)[number][each % 4]], point),
                 std::bit_cast<std::array<float, 4>>(mesh_.weights(each / 4)[number])[each % 4]);
    }
    return move_point(model_, sum);
  }

 private:
  static Vec3 plus(Vec3 sum, Vec3 more, float weight) {
    return {sum.x + more.x * weight, sum.y + more.y * weight, sum.z + more.z * weight};
  }

  Value rig_;
  Mesh mesh_;
  std::array<float, 2> weights_{};
  std::vector<Mat4> joints_;
  Mat4 model_;
};

void expect_as_specified(const World& world, const Gltf& gltf, float seconds, bool is_z_up) {
  const spec::PosedScene scene(gltf, seconds);
  for (const std::size_t node : {skinned_node, rigid_node}) {
    const PosedObject object(world, world.find("a:n" + std::to_string(node)), seconds);
    std::size_t number = 0;
    for (const spec::Point& expected : scene.vertices(node)) {
      const auto [x, y, z] = object.vertex(number++);
      ASSERT_THAT((spec::Point{x, is_z_up ? z : y, is_z_up ? -y : z}),
                  testing::Pointwise(testing::DoubleNear(1e-4), expected))
          << "node " << node << " at " << seconds;
    }
  }
}

TEST(Poses, PutEveryVertexWhereTheSpecificationDoes) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const bool is_z_up = seed % 2 == 1;
    const Gltf gltf = random_rig(seed);
    TestWorld sources(std::string("world: w\ninclude: a.glb\n") +
                      "resource_rules: [{files: '**', kind: mesh, optimize: false}]\n" +
                      (is_z_up ? "settings: {up: z}" : ""));
    sources.folder().write("a.glb", gltf.glb());
    const World& world = sources.load("a");
    for (const float seconds : {-1.0F, 0.37F, 0.81F, 1.23F, 1.9F, 9.0F}) {
      expect_as_specified(world, gltf, seconds, is_z_up);
    }
  }
}

TEST(Poses, AWholeFileAsOneMeshStandsAsItsSceneDoesAtRest) {
  Gltf gltf = random_rig(3);
  Cooked cooked("mesh", "a.glb", gltf.glb(), "optimize: false");
  const Mesh mesh = cooked.mesh();
  gltf.root["animations"][0]["channels"].clear();
  for (const std::size_t node : {skinned_node, rigid_node}) {
    for (const spec::Point& point : spec::PosedScene(gltf, 0).vertices(node)) {
      EXPECT_TRUE(std::ranges::any_of(mesh.positions(), [&](Vec3 each) {
        return std::hypot(each.x - point[0], each.y - point[1], each.z - point[2]) < 1e-4;
      }));
    }
  }
  EXPECT_EQ(mesh.joint_set_count() + mesh.morph_target_count(), 0U);
}

TEST(Poses, AClipFitsAnotherFilesSkeletonByNameAndNeedsRoom) {
  Gltf clips(R"({"nodes": [{"name": "stranger"}, {"name": "n4"}]})");
  const std::size_t times = clips.floats({0, 2}, 1);
  clips.track(0, 0, "scale", times, clips.floats({1, 1, 1, 9, 9, 9}, 3));
  clips.track(0, 1, "translation", times, clips.floats({0, 0, 0, 8, 0, 0}, 3));
  clips.root["animations"][0]["name"] = "Walk";
  Cooked walk("animation", "a.glb#animation:Walk", clips.glb());
  Cooked body("skeleton", "a.glb#skeleton:0", random_rig(1).glb());
  const auto clip = walk.view<Animation>(ResourceKind::animation);
  const auto skeleton = body.view<Skeleton>(ResourceKind::skeleton);
  EXPECT_EQ(clip.duration(), 2);

  std::vector<NodePose> pose(skeleton.node_count());
  std::vector<NodePose> expected = pose;
  EXPECT_EQ(clip.sample_pose(1, skeleton, std::span(pose).subspan(1)), Code::out_of_memory);
  EXPECT_EQ(pose, expected);
  EXPECT_EQ(clip.sample_pose(1, skeleton, pose), Code::ok);
  expected[*skeleton.find_node("n4")].translation.x = 4;
  EXPECT_EQ(pose, expected);
  blend_poses(pose, std::vector<NodePose>(pose.size()), 0.25);
  EXPECT_EQ(pose[*skeleton.find_node("n4")].translation.x, 3);
  EXPECT_EQ(clip.sample_weights(1, id_of("n4"), {}), Code::not_present);
}

TEST(Poses, APointerAnimatesAnythingElse) {
  Gltf gltf(R"({"nodes": [{}], "extensionsRequired": ["KHR_animation_pointer"]})");
  const std::size_t times = gltf.floats({0, 1}, 1);
  gltf.track(0, 0, "pointer", times, gltf.floats({0, 0, 4, 8}, 2));
  gltf.root["animations"][0]["channels"][0]["target"] = R"({"path": "pointer",
    "extensions": {"KHR_animation_pointer": {"pointer": "/materials/0/x"}}})"_json;
  Cooked cooked("animation", "a.glb", gltf.glb());
  const auto clip = cooked.view<Animation>(ResourceKind::animation);
  std::array<float, 2> value{};
  EXPECT_EQ(clip.track(0).target, "/materials/0/x");
  EXPECT_EQ(clip.sample_track(0.5, 0, value), Code::ok);
  EXPECT_THAT(value, testing::ElementsAre(2, 4));
}

TEST(Rigs, DamageGetsAMessageThatNamesTheCause) {
  Gltf sound = random_rig(1);
  const std::size_t falling = sound.floats({2, 1}, 1);
  const std::size_t not_finite = sound.floats(std::vector<float>(96, NAN), 16);
  const std::vector<std::tuple<const char*, const char*, nlohmann::json, const char*>> cases{
      {"animation", "/animations/0/samplers/0/input", falling, "its times in order"},
      {"animation", "/animations/0/samplers/0/output", falling, "do not suit its"},
      {"animation", "/animations/0/samplers/0/interpolation", "BEZIER", "LINEAR, STEP or"},
      {"animation", "/animations/0/channels/0/sampler", 99, "names sampler 99"},
      {"animation", "/animations/0/channels/0/target/node", 99, "item 99 of 'nodes'"},
      {"skeleton", "/skins/0/joints/0", 99, "node 99, which is not there"},
      {"skeleton", "/skins/0/joints/6", 7, "inverse bind matrices for 6"},
      {"skeleton", "/skins/0/inverseBindMatrices", not_finite, "is not a number"},
      {"mesh", "/skins/0/joints", {0}, "of a skin that has 1 joint"},
      {"mesh", "/meshes/0/primitives/0/targets/0/POSITION", falling, "has to have 3 numbers"},
      {"mesh", "/meshes/0/primitives/0/targets", std::vector(4097, nlohmann::json::object()),
       "past the limit of 4,096 morph targets"}};
  for (const auto& [kind, pointer, value, text] : cases) {
    Gltf gltf = sound;
    gltf.root[nlohmann::json::json_pointer(pointer)] = value;
    EXPECT_THAT(Cooked(kind, "a.glb", gltf.glb()).complaint(), HasSubstr(text)) << pointer;
  }
}

}  // namespace
}  // namespace worldbake::test
