// Random walks over a landscape with two layers of stand-ins, while reads are slow. In each frame
// this draws as a game would, and checks that every place is drawn once and that no crack shows.
#include <cmath>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/session.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

using Corner = std::array<double, 3>;
using Edge = std::pair<Corner, Corner>;

/// The edges that only one triangle of a submesh has, in the level's space.
std::vector<Edge> rim_of(const Mesh& mesh, std::size_t submesh, std::size_t lod,
                         const Position& origin) {
  const std::vector<std::uint32_t> indices = indices_of(mesh, submesh, lod);
  const auto corner = [&](std::size_t place) {
    const Vec3 at = mesh.positions()[indices[place]];
    return Corner{origin.x + at.x, origin.y + at.y, origin.z + at.z};
  };
  std::set<Edge> open;
  for (std::size_t place = 0; place < indices.size(); ++place) {
    const Edge edge{corner(place), corner(place - place % 3 + (place + 1) % 3)};
    if (open.erase({edge.second, edge.first}) == 0) {
      open.insert(edge);
    }
  }
  return {open.begin(), open.end()};
}

/// What one frame shows.
class Frame {
 public:
  using Rims = std::map<std::tuple<Id, std::size_t, std::size_t>, std::vector<Edge>>;

  Frame(const World& world, Rims& rims, std::minstd_rand& random) : world_(world), rims_(rims) {
    const Level level = *world.level("main");
    for (std::size_t index = 0; index < level.chunk_count(); ++index) {
      const Chunk chunk = level.chunk_at(index);
      for (const Object object : chunk.objects()) {
        if (const Result<StandIn> stand_in = StandIn::view(object)) {
          draw_stand_in(object, *stand_in, chunk);
        } else {
          ++times_drawn[std::string(chunk.name())];
          ++parts_by_layer["near"];
        }
        if (const Result<Terrain> patch = Terrain::view(object)) {
          draw_ground(object, patch->mesh(), 0, random() % 3);
        }
      }
    }
  }

  std::map<std::string, int> times_drawn;  ///< By the chunk that has the real thing.
  std::map<std::string, int> parts_by_layer;
  std::set<Edge> open_edges;

 private:
  void draw_stand_in(const Object& object, const StandIn& stand_in, const Chunk& chunk) {
    for (std::size_t part = 0; part < stand_in.part_count(); ++part) {
      if (stand_in.is_covered(*world_.level("main"), part)) {
        continue;
      }
      const auto [layer, cell] = stand_in.cell_of(part);
      ++times_drawn[fmt::format("{}_{}_{}", layer, cell[0], cell[1])];
      ++parts_by_layer[std::string(chunk.name().substr(0, 3))];
      if (layer == "land") {
        draw_ground(object, stand_in.mesh(), part, 0);
      }
    }
  }

  void draw_ground(const Object& object, ResourceRef<ResourceKind::mesh> name, std::size_t submesh,
                   std::size_t lod) {
    const Mesh mesh = *Mesh::view(world_.resource(name));
    lod = std::min(lod, mesh.lod_count() - 1);
    std::vector<Edge>& rim = rims_[{name.id, submesh, lod}];
    if (rim.empty()) {
      rim = rim_of(mesh, submesh, lod, object.position());
    }
    for (const Edge& edge : rim) {
      if (open_edges.erase({edge.second, edge.first}) == 0) {
        open_edges.insert(edge);
      }
    }
  }

  const World& world_;
  Rims& rims_;
};

using HorizonWalk = testing::TestWithParam<unsigned>;

TEST_P(HorizonWalk, DrawsEveryPlaceOnceWithNoCrack) {
  std::minstd_rand random(GetParam());
  const auto any = [&](double most) { return most * static_cast<double>(random() % 997) / 997; };
  const unsigned side = 50 + static_cast<unsigned>(random() % 20);
  const Position corner{-any(90), any(9), -any(90)};
  TestWorld sources(fmt::format(R"(world: w
types: {{T: {{fields: {{mesh: resource<mesh>}}}}}}
prefabs: {{tree: {{type: T, fields: {{mesh: tree.obj}}}}}}
layers:
  land: {{cell_size: 40, load_distance: 30}}
  trees: {{cell_size: 20, load_distance: 15, enabled: true}}
  mid: {{stands_in_for: [land, trees], cell_size: 80, load_distance: 60, tolerance: 1}}
  top: {{stands_in_for: mid, cell_size: 240, load_distance: 900, tolerance: 1.2}}
terrain: {{ground: {{heights: h.r16, size: [201.3, 187], height: 9, layer: land, position: [{}, {}, {}]}}}}
scatter: {{wood: {{prefab: tree, layer: trees, on: ground, density: 0.01}}}})",
                                corner.x, corner.y, corner.z));
  sources.folder().write("h.r16", hills(side, GetParam()));
  sources.folder().write("tree.obj", ball_obj(10, 3));
  Session game(sources, Session::Threads::held, "main", 2);
  game.world().set_source(0, {});
  game.settle();

  std::map<std::string, int> each_once;
  for (std::size_t index = 0; index < game.level().chunk_count(); ++index) {
    const std::string name(game.level().chunk_at(index).name());
    if (name.starts_with("land") || name.starts_with("trees")) {
      each_once[name] = 1;
    }
  }
  Frame::Rims rims;
  Position place;
  int mixed_frames = 0;
  int late_frames = 0;
  for (int count = 0; count < 150 && !HasFailure(); ++count) {
    const bool jumps = random() % 15 == 0;
    place = {jumps ? corner.x + any(200) : place.x + any(20) - 10, 0,
             jumps ? corner.z + any(190) : place.z + any(20) - 10};
    game.move_to(place.x, place.z);
    for (auto left = random() % 4; left > 0; --left) {
      game.jobs.run_one();
    }
    const Frame frame(game.world(), rims, random);
    EXPECT_EQ(frame.times_drawn, each_once) << count;
    EXPECT_EQ(frame.open_edges.size(), 4 * (side - 1)) << count;  // That is the outer edge alone.
    mixed_frames += frame.parts_by_layer.size() == 3 ? 1 : 0;
    late_frames += game.world().progress().is_done ? 0 : 1;
  }
  EXPECT_GT(mixed_frames, 30);
  EXPECT_GT(late_frames, 30);

  require(game.world().set_layer("trees", false));
  game.update();
  std::erase_if(each_once, [](const auto& entry) { return entry.first.starts_with("trees"); });
  EXPECT_EQ(Frame(game.world(), rims, random).times_drawn, each_once);
}

INSTANTIATE_TEST_SUITE_P(, HorizonWalk, testing::Range(1U, 7U));

}  // namespace
}  // namespace worldbake::test
