#include <cmath>
#include <numeric>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/file/frame_filter.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/random_rig.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Loose triangles within a box of `size` that starts at `corner`, with UVs from -1 to 3.
std::string scattered_obj(double corner, double size) {
  std::minstd_rand random(1);
  const auto share = [&] { return static_cast<double>(random() % 100'000) / 100'000; };
  std::string text;
  for (int vertex = 1; vertex <= 300; ++vertex) {
    const std::array numbers{share(), share(), share(), share(), share(), share(), share()};
    text += fmt::format("v {} {} {}\nvt {} {}\nvn {} {} 2\n", corner + size * numbers[0],
                        corner + size * numbers[1] / 9, size * numbers[2], 4 * numbers[3] - 1,
                        numbers[4], 9 * numbers[5], -9 * numbers[6]);
    text += vertex % 3 == 0 ? "f -3/-3/-3 -2/-2/-2 -1/-1/-1\n" : "";
  }
  return text;
}

TEST(Quantize, KeepsFourteenBitsOfAPositionTwelveOfAUvAndEightOfANormal) {
  for (const auto& [corner, size] :
       {std::pair(-3.0, 7.0), {1000.0, 0.9}, {0.0, 1e-6}, {1e9, 1e12}}) {
    Cooked exact_one("mesh", "a.obj", scattered_obj(corner, size));
    Cooked small_one("mesh", "a.obj", scattered_obj(corner, size), "quantize: true");
    const Mesh exact = exact_one.mesh();
    const Mesh mesh = small_one.mesh();
    const QuantizedVertices vertices = mesh.quantized();
    ASSERT_EQ(vertices.positions.size(), 300U);
    for (std::size_t index = 0; index < 300; ++index) {
      const Vec3 position = mesh.grids().positions.at(vertices.positions[index]);
      EXPECT_NEAR(position.x, exact.positions()[index].x, size / 16383 / 2);
      EXPECT_NEAR(position.y, exact.positions()[index].y, size / 16383 / 2);
      EXPECT_NEAR(position.z, exact.positions()[index].z, size / 16383 / 2);
      EXPECT_TRUE(position.x >= mesh.bounds().min.x && position.x <= mesh.bounds().max.x);
      const Vec2 uv = mesh.grids().uvs.at(vertices.uvs[index]);
      EXPECT_NEAR(uv.x, exact.uvs()[index].x, 4.0 / 4095 / 2);
      EXPECT_NEAR(uv.y, exact.uvs()[index].y, 1.0 / 4095 / 2);
      const auto [x, y, z] = exact.normals()[index];
      EXPECT_NEAR(vertices.normals[index][0], 127 * x / std::hypot(x, y, z), 0.501);
      EXPECT_NEAR(vertices.normals[index][1], 127 * y / std::hypot(x, y, z), 0.501);
    }
  }
}

TEST(Quantize, LeavesRoundNumbersExactAndTheArraysOfFloatsEmpty) {
  Cooked cooked("mesh", "a.obj", "v -1 0.5 0\nv 2.25 0 0\nv 0.3333 0.1 0\nf 1 2 3\n",
                "quantize: true, optimize: false");
  const Mesh mesh = cooked.mesh();
  EXPECT_EQ(mesh.grids().positions.at(mesh.quantized().positions[0]), (Vec3{-1, 0.5F, 0}));
  EXPECT_EQ(mesh.grids().positions.at(mesh.quantized().positions[1]), (Vec3{2.25F, 0, 0}));
  EXPECT_TRUE(mesh.is_quantized() && mesh.positions().empty() && mesh.quantized().uvs.empty());
  EXPECT_EQ(mesh.layout().positions.size, 3 * sizeof(QuantizedPosition));
  EXPECT_THAT(run_worldbake(cooked.folder().path(), {"dump", cooked.baked()}).output,
              HasSubstr(R"("quantized":true)"));
}

TEST(Quantize, TakesAMeshThatIsOnePoint) {
  Cooked cooked("mesh", "a.obj", "v 5 -7 0.1\nf 1 1 1\n", "quantize: true");
  const Mesh mesh = cooked.mesh();
  EXPECT_EQ(mesh.grids().positions.at(mesh.quantized().positions[0]), (Vec3{5, -7, 0.1F}));
}

TEST(Quantize, RefusesAMeshThatSpansMoreThanAFloatHolds) {
  const Cooked cooked("mesh", "a.obj", "v -3e38 0 0\nv 3e38 0 0\nv 0 1 0\nf 1 2 3\n",
                      "quantize: true");
  EXPECT_THAT(cooked.complaint(), HasSubstr("does not fit an f32"));
}

TEST(Quantize, GivesWeightsThatAddUpAndKeepsJointsAndMorphTargets) {
  Cooked exact_one("mesh", "a.glb#0", random_rig(1).glb());
  Cooked small_one("mesh", "a.glb#0", random_rig(1).glb(), "quantize: true");
  const Mesh exact = exact_one.mesh();
  const Mesh mesh = small_one.mesh();
  ASSERT_GT(mesh.joint_set_count(), 0U);
  EXPECT_TRUE(mesh.weights().empty());
  EXPECT_TRUE(std::ranges::equal(mesh.joints(), exact.joints()));
  EXPECT_TRUE(std::ranges::equal(mesh.morph_target(0).positions, exact.morph_target(0).positions));
  for (std::size_t index = 0; index < mesh.vertex_count(); ++index) {
    int sum = 0;
    for (std::size_t set = 0; set < mesh.joint_set_count(); ++set) {
      const QuantizedWeights weights = mesh.quantized().weights[set][index];
      EXPECT_NEAR(weights[1], 255 * exact.weights(set)[index].y, 1);
      sum = std::accumulate(weights.begin(), weights.end(), sum);
    }
    EXPECT_EQ(sum, 255);
  }
}

TEST(Quantize, LeavesAMeshOnTheGpuItsGridsAndAnExactMeshPlainOnes) {
  Cooked in_buffer("mesh", "a.obj", ball_obj(3, 8), "quantize: true, lods: 0.5");
  Cooked on_gpu("mesh", "a.obj", ball_obj(3, 8), "quantize: true, lods: 0.5, memory: gpu");
  EXPECT_EQ(bytes_of(on_gpu.mesh().grids()), bytes_of(in_buffer.mesh().grids()));
  EXPECT_TRUE(on_gpu.mesh().quantized().positions.empty());
  Cooked exact("mesh", "a.obj", ball_obj(3, 8));
  EXPECT_EQ(exact.mesh().grids().positions.at({1, 2, 3, 0}), (Vec3{1, 2, 3}));
  EXPECT_TRUE(exact.mesh().quantized().positions.empty());
}

TEST(TheIndexFilter, GivesDistancesFromTheNextNewVertex) {
  std::vector<std::uint16_t> indices{0, 1, 2, 2, 1, 3, 9, 3, 10};
  std::vector<std::byte> scratch(2 * indices.size());
  detail::apply_filter(detail::FrameFilter::indices_u16, std::as_writable_bytes(std::span(indices)),
                       scratch);
  const auto* planes = reinterpret_cast<const std::uint8_t*>(indices.data());
  EXPECT_THAT(std::vector(planes, planes + 9), ElementsAre(0, 0, 0, 1, 2, 0, 251, 7, 0));
  EXPECT_THAT(std::vector(planes + 9, planes + 18), ElementsAre(0, 0, 0, 0, 0, 0, 255, 0, 0));
}

TEST(TheVertexFilter, GivesEachBytesStepsTogether) {
  std::vector<std::uint8_t> bytes{1, 20, 3, 0, 2, 10, 3, 0, 3, 0, 3, 1, 99};
  std::vector<std::byte> scratch(bytes.size());
  detail::apply_filter(detail::FrameFilter::vertices_4, std::as_writable_bytes(std::span(bytes)),
                       scratch);
  EXPECT_THAT(bytes, ElementsAre(1, 1, 1, 20, 246, 246, 3, 0, 0, 0, 0, 1, 99));
}

TEST(AFilter, GivesAnyBytesBack) {
  using enum detail::FrameFilter;
  std::minstd_rand random(1);
  std::vector<std::byte> bytes(4003);
  std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random() % 4 * 85); });
  std::vector<std::byte> scratch(bytes.size());
  for (const auto filter :
       {indices_u16, indices_u32, vertices_4, vertices_8, vertices_12, vertices_16}) {
    std::vector<std::byte> copy = bytes;
    detail::apply_filter(filter, copy, scratch);
    EXPECT_NE(copy, bytes);
    EXPECT_TRUE(detail::undo_filter(filter, copy, scratch));
    EXPECT_EQ(copy, bytes);
  }
  EXPECT_FALSE(detail::undo_filter(detail::FrameFilter{3}, bytes, scratch));
  EXPECT_FALSE(detail::undo_filter(detail::FrameFilter{20}, bytes, scratch));
  EXPECT_FALSE(detail::undo_filter(vertices_4, bytes, std::span(scratch).subspan(1)));
}

}  // namespace
}  // namespace worldbake::test
