// Ten million scattered copies against as many objects, and the view to the horizon of a 4 km world
// against having all of it loaded.
#include <cmath>
#include <random>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

constexpr unsigned cells_along = 32;
constexpr unsigned cell_size = 128;
constexpr unsigned trees_in_cell = 9766;

/// A tree is 12 units high and has 224 triangles. The height map has `side` samples each way.
void write_art(const ScratchFolder& folder, unsigned side) {
  folder.write("tree.obj", ball_obj(6, 8));
  folder.write("h.r16", raw_heights(side, [&](unsigned column, unsigned row) {
                 const double x = 4096.0 * column / side;
                 const double y = 4096.0 * row / side;
                 return static_cast<unsigned>(30'000 +
                                              22'000 * std::sin(x / 340) * std::cos(y / 460) +
                                              2'000 * std::sin(x / 62 + y / 46));
               }));
}

constexpr std::string_view tree_prefab = R"(world: w
types: {Tree: {fields: {mesh: resource<mesh>}}}
prefabs: {pine: {type: Tree, fields: {mesh: tree.obj}}}
)";

constexpr std::string_view terrain =
    "terrain: {ground: {heights: h.r16, size: 4096, height: 300, layer: land}}\n";

std::string forest(double density) {
  return fmt::format(
      "scatter: {{forest: {{prefab: pine, on: ground, density: {}, "
      "rotation: [0, 360], scale: [0.8, 1.3]}}}}\n",
      density);
}

void write_objects(const ScratchFolder& folder) {
  std::minstd_rand random(1);
  const auto up_to = [&](double most) { return most * static_cast<double>(random()) / 0x1p31; };
  for (unsigned cell = 0; cell < cells_along * cells_along; ++cell) {
    const unsigned column = cell % cells_along;
    const unsigned row = cell / cells_along;
    std::string text = "objects:\n";
    for (unsigned tree = 0; tree < trees_in_cell; ++tree) {
      text += fmt::format(
          "  - {{prefab: pine, on: ground, position: [{:.2f}, 0, {:.2f}], rotation: {:.0f}, scale: "
          "{:.2f}}}\n",
          column * cell_size + up_to(127.9), row * cell_size + up_to(127.9), up_to(360),
          0.8 + up_to(0.5));
    }
    folder.write(fmt::format("cells/{}.yaml", cell), text);
  }
}

/// Both bakes have the same terrain to cut.
void bake(benchmark::State& state, bool is_scattered) {
  const ScratchFolder folder;
  write_art(folder, 257);
  folder.write("world.yaml",
               fmt::format("{}{}layers: {{main: {{cell_size: 128}}, land: {{cell_size: 128}}}}\n{}",
                           tree_prefab, terrain,
                           is_scattered ? forest(trees_in_cell / 16'384.0) : "include: cells/*"));
  if (!is_scattered) {
    write_objects(folder);
  }
  while (state.KeepRunning()) {
    const Outcome outcome =
        run_worldbake(folder.path(), {"bake", ".", "-o", "baked", "--no-cache", "-j2"});
    if (outcome.exit_code != 0) {
      throw std::runtime_error(outcome.errors);
    }
  }
}

/// Every mesh is counted at its full detail, in view or not.
std::size_t triangles_of(const Object& object, const World& world) {
  const Level level = *world.level("main");
  const auto count_in = [&](ResourceRef<ResourceKind::mesh> mesh, std::size_t part) {
    return Mesh::view(world.resource(mesh))->submesh(part).index_count / 3;
  };
  const Result<StandIn> stand_in = StandIn::view(object);
  if (const Result<Instances> copies = Instances::view(object)) {
    const bool is_drawn = !stand_in || !stand_in->is_covered(level);
    return is_drawn ? copies->count() * count_in(copies->mesh_at(0).mesh, 0) : 0;
  }
  std::size_t count = stand_in ? 0 : count_in(Terrain::view(object)->mesh(), 0);
  for (std::size_t part = 0; stand_in && part < stand_in->part_count(); ++part) {
    count += stand_in->is_covered(level, part) ? 0 : count_in(stand_in->mesh(), part);
  }
  return count;
}

/// The memory is the proven bound of the buffer, which holds the meshes too. The triangles are
/// those of a game that stands in the middle.
void view(benchmark::State& state, const char* layers) {
  TestWorld sources(fmt::format("{}{}{}layers:\n{}", tree_prefab, terrain, forest(0.04), layers));
  write_art(sources.folder(), 2049);
  while (state.KeepRunning()) {
    World& world = sources.load();
    world.set_source(0, {2048, 0, 2048});
    require(world.settle());
    std::size_t triangles = 0;
    for (const Object object : world.objects()) {
      triangles += triangles_of(object, world);
    }
    state.counters["triangles"] = static_cast<double>(triangles);
    state.counters["MiB"] = static_cast<double>(*required_bytes(sources.files())) / (1 << 20);
  }
}

void once(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1)->Repetitions(1);
}

BENCHMARK_CAPTURE(bake, scattered, true)->Apply(once);
BENCHMARK_CAPTURE(bake, objects, false)->Apply(once);
BENCHMARK_CAPTURE(view, in_full, R"(
  land: {cell_size: 128, load_distance: 4000}
  main: {cell_size: 128, load_distance: 4000})")
    ->Apply(once);
BENCHMARK_CAPTURE(view, to_the_horizon, R"(
  land: {cell_size: 128, load_distance: 400}
  main: {cell_size: 128, load_distance: 400}
  far: {stands_in_for: [land, main], cell_size: 512, load_distance: 4000})")
    ->Apply(once);

std::vector<Ratio> set_up() {
  return {
      {"Ten million copies bake, times as fast as objects", "bake/objects", "bake/scattered", "",
       10},
      {"Triangles to the horizon, of all",
       "view/to_the_horizon",
       "view/in_full",
       "triangles",
       {},
       0.1},
      {"Memory to the horizon, of all", "view/to_the_horizon", "view/in_full", "MiB", {}, 0.1},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
