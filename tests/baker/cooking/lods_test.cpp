#include <cmath>

#include <gmock/gmock.h>

#include "tests/baker/cooking/cooked.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

TEST(Lods, HaveTheirShareOfTrianglesOverTheSameVerticesAndKnowTheirError) {
  const std::string ball = ball_obj(10, 32);
  Cooked plain("mesh", "a.obj", ball);
  Cooked cooked("mesh", "a.obj", ball, "lods: [0.25, 0.05]");
  const Mesh mesh = cooked.mesh();
  ASSERT_EQ(mesh.lod_count(), 3U);
  EXPECT_EQ(plain.mesh().lod_count(), 1U);
  EXPECT_EQ(mesh.vertex_count(), plain.mesh().vertex_count());
  for (const auto& [lod, share] : {std::pair(1U, 0.25), {2U, 0.05}}) {
    const std::vector<std::uint32_t> indices = indices_of(mesh, 0, lod);
    EXPECT_NEAR(static_cast<double>(indices.size()) / static_cast<double>(mesh.index_count()),
                share, share / 5);
    double deepest = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      const auto at = [&](std::size_t corner) { return mesh.positions()[indices[first + corner]]; };
      deepest = std::max(
          deepest, 10.0 - std::hypot(at(0).x + at(1).x + at(2).x, at(0).y + at(1).y + at(2).y - 30,
                                     at(0).z + at(1).z + at(2).z) /
                              3);
    }
    EXPECT_THAT(mesh.lod(lod).error / deepest, testing::AllOf(testing::Gt(0.3), testing::Lt(3)));
  }
  EXPECT_EQ(mesh.lod_for(0), 0U);
  EXPECT_EQ(mesh.lod_for(mesh.lod(1).error), 1U);
  EXPECT_EQ(mesh.lod_for(99), 2U);
  EXPECT_EQ(mesh.lod(3).index_count, 0U);
}

TEST(Lods, KeepEachSubmesh) {
  Cooked cooked("mesh", "a.obj", "usemtl big\n" + ball_obj(10, 16) + "usemtl flag\nf 1 40 80\n",
                "lods: 0.1, materials: false");
  const Mesh mesh = cooked.mesh();
  EXPECT_LE(mesh.submesh(0, 1).index_count, mesh.submesh(0).index_count / 8);
  EXPECT_EQ(mesh.submesh(1, 1).material, "flag");
  EXPECT_EQ(indices_of(mesh, 1, 1), indices_of(mesh, 1, 0));
}

TEST(Lods, OfAMeshOnTheGpuSayWhereTheirIndicesLie) {
  Cooked in_buffer("mesh", "a.obj", ball_obj(1, 8), "lods: [0.5, 0.2]");
  Cooked on_gpu("mesh", "a.obj", ball_obj(1, 8), "lods: [0.5, 0.2], memory: gpu");
  const Resource resource = in_buffer.resource(ResourceKind::mesh);
  const MeshLod lod = on_gpu.mesh().lod(2);
  EXPECT_TRUE(lod.index_bytes.empty());
  EXPECT_EQ(&resource.bytes[lod.indices.offset], Mesh::view(resource)->lod(2).index_bytes.data());
  EXPECT_EQ(lod.index_count, Mesh::view(resource)->lod(2).index_count);
}

TEST(Lods, MustBeFallingShares) {
  for (const char* shares : {"[0.1, 0.5]", "[1]", "0", "[50]"}) {
    EXPECT_THAT(Cooked("mesh", "a.obj", ball_obj(1, 2), std::string("lods: ") + shares).complaint(),
                testing::HasSubstr("each less than the one before"));
  }
  EXPECT_THAT(Cooked("mesh", "a.obj", ball_obj(1, 2), "lods: [.9, .8, .7, .6, .5, .4, .3, .2, .1]")
                  .complaint(),
              testing::HasSubstr("past the limit of 8 levels"));
}

}  // namespace
}  // namespace worldbake::test
