// Media as real tools leave it.
#include <gmock/gmock.h>
#include <sndfile.h>

#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

TEST(OddMeshes, ADoubledInwardCornerTurnsNoTriangleOver) {
  Cooked cooked("mesh", "m.obj",
                "v 0 0 0\nv 1 0 0\nv 1 -1 0\nv 2 -1 0\nv 2 1 0\nv 0 1 0\nf 1 2 2 3 4 5 6\n\x1A");
  const Mesh mesh = cooked.mesh();
  float area = 0;
  for (std::size_t first = 0; first < mesh.index_count(); first += 3) {
    const auto at = [&](std::size_t corner) {
      return mesh.positions()[mesh.index(first + corner)];
    };
    area += std::abs((at(1).x - at(0).x) * (at(2).y - at(0).y) -
                     (at(2).x - at(0).x) * (at(1).y - at(0).y)) /
            2;
  }
  EXPECT_EQ(area, 3);
}

TEST(OddMeshes, GivenNormalsKeepNoVertexThatIsNotUsed) {
  Cooked cooked("mesh", "m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\nf 3 2 1\n",
                "optimize: false");
  EXPECT_EQ(cooked.mesh().vertex_count(), 6U);
}

TEST(OddMeshes, ColoursUpTo255AreRefused) {
  EXPECT_THAT(Cooked("mesh", "m.obj", "v 0 0 0 200 100 50").complaint(), HasSubstr("from 0 to 1"));
}

TEST(OddImages, ABmpMayHaveAnyHeaderWithMasks) {
  for (const std::uint32_t size : {52U, 56U, 108U}) {
    std::vector<std::uint32_t> header{size, 1, 1, 1 | 32U << 16U, 3,      0,       0,
                                      0,    0, 0, 0xFF,           0xFF00, 0xFF0000};
    header.resize(size / 4);
    Cooked cooked("texture", "i.bmp",
                  "BM" + bytes_of(std::vector{0U, 0U, 14 + size}) + bytes_of(header) + "abcd");
    EXPECT_EQ(detail::text_of(cooked.texture().mip(0).bytes), "abc\xFF") << size;
  }
}

TEST(OddImages, ATgaThatDeclaresNoAlphaIsOpaque) {
  Cooked cooked("texture", "i.tga",
                bytes_of(std::vector<std::uint16_t>{0, 2, 0, 0, 0, 0, 1, 1, 32}) + "cba" + '\0');
  EXPECT_EQ(detail::text_of(cooked.texture().mip(0).bytes), "abc\xFF");
}

}  // namespace
}  // namespace worldbake::test
