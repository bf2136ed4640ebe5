#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

void expect_positions_survive(const std::vector<Position>& positions) {
  std::string source = "world: w\ntypes: {Rock: {}}\nobjects:\n";
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const auto [x, y, z] = positions[index];
    source += fmt::format("- {{id: r{}, type: Rock, position: [{}, {}, {}]}}\n", index, x, y, z);
  }
  TestWorld test(source);
  const World& world = test.load();
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Position read = world.find(fmt::format("r{}", index)).position();
    ASSERT_NEAR(read.x, positions[index].x, 0.001);
    ASSERT_NEAR(read.y, positions[index].y, 0.001);
    ASSERT_NEAR(read.z, positions[index].z, 0.001);
  }
}

// The baker compresses the low bytes of positions in another way if they are noise.
TEST(FullPages, KeepPositionsWhetherScatteredOrOnAGrid) {
  std::minstd_rand random(1);
  std::uniform_real_distribution<double> coordinate(-500, 500);
  std::vector<Position> scattered;
  std::vector<Position> grid;
  for (int row = 0; row < 25; ++row) {
    for (int column = 0; column < 40; ++column) {
      scattered.push_back({coordinate(random), coordinate(random), coordinate(random)});
      grid.push_back({column + 0.5, 0, row + 0.5});
    }
  }
  expect_positions_survive(scattered);
  expect_positions_survive(grid);
}

}  // namespace
}  // namespace worldbake::test
