// Meshes and textures beside gltfpack, astcenc and zstd. `--source` gives a folder of glTF, OBJ,
// PNG and TGA files to measure in place of the generated ones.
#include <cmath>
#include <random>
#include <stdexcept>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/benchmarks/support/benchmark_world.hpp"
#include "tests/benchmarks/support/ratios.hpp"
#include "tests/benchmarks/support/zstd_frames.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

/// A patch of uneven ground, with normals and UVs. Without a texture, gltfpack would drop the UVs.
std::string ground_obj(int side, std::minstd_rand& random) {
  std::uniform_real_distribution<double> bump(-0.2, 0.2);
  std::string text = "mtllib ground.mtl\nusemtl ground\n";
  for (int z = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x) {
      const double slope = std::cos(x / 5.0) / 5;
      text += fmt::format("v {} {:.4f} {}\nvt {:.4f} {:.4f}\nvn {:.4f} {:.4f} 0\n", x,
                          std::sin(x / 5.0) + bump(random), z, x / (side - 1.0), z / (side - 1.0),
                          -slope / std::hypot(slope, 1), 1 / std::hypot(slope, 1));
      const int last = z * side + x + 1;
      text += x == 0 || z == 0 ? ""
                               : fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2} {3}/{3}/{3}\n",
                                             last, last - side, last - side - 1, last - 1);
    }
  }
  return text;
}

struct Art : ScratchFolder {
  Art() {
    given_source() ? copy_into(*this, *given_source(), "art") : write_art();
    meshes = files_under(path() / "art", {".gltf", ".glb", ".obj"});
    images = files_under(path() / "art", {".png", ".tga"});
    if (meshes.empty() || images.empty()) {
      throw std::runtime_error("the folder needs both a mesh and an image");
    }
  }

  void write_art() const {
    std::minstd_rand random(1);
    write("art/ground.mtl", "newmtl ground\nmap_Kd 1.tga\n");
    for (int index = 1; index <= 20; ++index) {
      write(fmt::format("art/{}.obj", index), ground_obj(10 + 5 * index, random));
    }
    for (int index = 1; index <= 4; ++index) {
      write(fmt::format("art/{}.tga", index), square_image(512, [&](unsigned x, unsigned y) {
              const auto shade = [&](double wave) {
                return static_cast<std::uint8_t>(110 + 100 * std::sin(x * y / wave + index) +
                                                 static_cast<double>(random() % 4));
              };
              return Color{shade(9000), shade(12'000), shade(16'000), 255};
            }));
    }
  }

  /// Bakes each file as the resource `rN`, which the level `rN` alone needs.
  FileContents bake(std::string_view kind, const std::vector<std::string>& files,
                    std::string_view options) const {
    std::string text =
        fmt::format("world: art\ntypes: {{T: {{fields: {{r: resource<{}>}}}}}}\n", kind);
    for (std::size_t index = 0; index < files.size(); ++index) {
      text += fmt::format(
          "---\nresources: {{r{0}: {{kind: {1}, file: {2}, {3}}}}}\n"
          "level: r{0}\nobjects: [{{type: T, fields: {{r: r{0}}}}}]\n",
          index, kind, nlohmann::json(files[index]).dump(), options);
    }
    write("art/art.yaml", text);
    run_in(*this,
           {worldbake_program(), "bake", "art/art.yaml", "-o", "baked", "-j1", "--no-cache"});
    return contents_of(path() / "baked");
  }

  std::vector<std::string> meshes;
  std::vector<std::string> images;
};

const Art& art() {
  static const Art art;
  return art;
}

/// The vertices and indices of the file that gltfpack writes, without its JSON and its images.
std::string streams_by_gltfpack(const std::string& mesh, bool quantizes) {
  std::vector<std::string> command{"gltfpack", "-i", "art/" + mesh, "-o",
                                   "p.glb",    "-c", "-kn",         "-km"};
  command.resize(command.size() + (quantizes ? 0 : 1), "-noq");
  run_in(art(), command);
  const std::string file = art().read("p.glb");
  const auto json_size = detail::load<std::uint32_t>(detail::bytes_of(file).data() + 12);
  const nlohmann::json root = nlohmann::json::parse(file.substr(20, json_size));
  if (root.contains("skins") || root.contains("animations")) {
    throw std::runtime_error(mesh + " has skins or animations, which only gltfpack would store");
  }
  std::string streams;
  for (const nlohmann::json& view : root.at("bufferViews")) {
    if (view.contains("extensions")) {
      const nlohmann::json& stream = view["extensions"].at("EXT_meshopt_compression");
      streams +=
          file.substr(28 + json_size + stream.value("byteOffset", 0U), stream.at("byteLength"));
    }
  }
  return streams;
}

void mesh_size(benchmark::State& state, bool quantizes) {
  while (state.KeepRunning()) {
    FileContents theirs;
    for (const std::string& mesh : art().meshes) {
      theirs[mesh] = streams_by_gltfpack(mesh, quantizes);
    }
    art().bake("mesh", art().meshes, fmt::format("materials: false, quantize: {}", quantizes));
    const auto dump = nlohmann::json::parse(run_worldbake(art().path(), {"dump", "baked"}).output);
    double ours = 0;
    for (const nlohmann::json& resource : dump.at("resources")) {
      ours += resource.at("stored_bytes").get<double>();
    }
    state.counters["ratio"] =
        ours / static_cast<double>(ZstdFrames::compressing(theirs).stored_bytes());
  }
}

/// One kind of resource, as a bake in memory and as zstd frames of the same cooked bytes.
class Loads {
 public:
  Loads(FileContents baked, ResourceKind kind, std::size_t count)
      : baked_(std::move(baked)),
        memory_(*required_bytes(baked_.files())),
        world_(World::open(baked_.files(), memory_)) {
    FileContents cooked;
    for (std::size_t index = 0; index < count; ++index) {
      const std::string& name = names_.emplace_back(fmt::format("r{}", index));
      require(world_->load_level(name));
      cooked[name] = detail::text_of(world_->resource(name, kind)->bytes);
    }
    frames_ = ZstdFrames::compressing(cooked);
  }

  void load_each() {
    for (const std::string& name : names_) {
      require(world_->load_level(name));
    }
  }

  void decompress_each() {
    for (std::size_t index = 0; index < frames_.size(); ++index) {
      benchmark::DoNotOptimize(frames_.decompress(index));
    }
  }

 private:
  FilesInMemory baked_;
  std::vector<std::byte> memory_;
  Result<World> world_;
  std::vector<std::string> names_;
  ZstdFrames frames_;
};

Loads& meshes() {
  static Loads loads(art().bake("mesh", art().meshes, "materials: false"), ResourceKind::mesh,
                     art().meshes.size());
  return loads;
}

Loads& textures() {
  static Loads loads(art().bake("texture", art().images, "format: bc1, mipmaps: true"),
                     ResourceKind::texture, art().images.size());
  return loads;
}

void timed(benchmark::State& state, Loads& (*kind)(), void (Loads::*act)()) {
  Loads& loads = kind();
  while (state.KeepRunning()) {
    (loads.*act)();
  }
}

void our_astc(benchmark::State& state) {
  while (state.KeepRunning()) {
    art().bake("texture", art().images, "format: astc6x6, quality: medium, mipmaps: false");
  }
}

void their_astc(benchmark::State& state) {
  while (state.KeepRunning()) {
    for (const std::string& image : art().images) {
      run_in(art(), {"astcenc", "-cs", "art/" + image, "a.astc", "6x6", "-medium", "-j", "1"});
    }
  }
}

BENCHMARK_CAPTURE(mesh_size, exact, false)->Iterations(1)->Repetitions(1);
BENCHMARK_CAPTURE(mesh_size, quantized, true)->Iterations(1)->Repetitions(1);
BENCHMARK_CAPTURE(timed, meshes, meshes, &Loads::load_each);
BENCHMARK_CAPTURE(timed, meshes_by_zstd, meshes, &Loads::decompress_each);
BENCHMARK_CAPTURE(timed, textures, textures, &Loads::load_each);
BENCHMARK_CAPTURE(timed, textures_by_zstd, textures, &Loads::decompress_each);
BENCHMARK(our_astc)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(their_astc)->Unit(benchmark::kMillisecond)->UseRealTime();

std::vector<Ratio> set_up() {
  art();
  return {
      {"Exact meshes, as a share of gltfpack's bytes", "mesh_size/exact", "", "ratio", {}, 1.1},
      {"Quantised meshes, likewise", "mesh_size/quantized", "", "ratio", {}, 1.1},
      {"Loading meshes, times as long as zstd alone",
       "timed/meshes",
       "timed/meshes_by_zstd",
       "",
       {},
       1.2},
      {"Loading textures, likewise", "timed/textures", "timed/textures_by_zstd", "", {}, 1.2},
      {"Cooking ASTC, times as long as astcenc", "our_astc", "their_astc", "", {}, 1.1},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
