#include <atomic>
#include <filesystem>
#include <random>
#include <set>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sndfile.h>

#include "baker/base/system/spool.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A world whose one object names a file of each kind by its path.
class Media : public testing::Test {
 protected:
  Media() {
    world.folder().write("a.png", png_of(gradient(200, 100, true)));
    world.folder().write("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4");
    world.folder().write("a.wav",
                         sound_file_of(tones(4000, 2), 2, int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16));
  }

  std::string output_of(const std::vector<std::string>& arguments) const {
    const Outcome outcome = run_worldbake(world.folder().path(), arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
    return outcome.output;
  }

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(world.baked())) {
      names.insert(entry.path().filename().string());
    }
    return names;
  }

  TestWorld world{R"(world: w
resources:
  small: {kind: texture, file: a.png, format: bc3, mipmaps: true, resident: true}
types:
  T: {fields: {skin: resource<texture>, file: resource<raw>, body: resource<mesh>, cry: resource<sound>}}
objects: [{id: o, type: T, fields: {skin: a.png, file: a.png, body: a.obj, cry: a.wav}}])"};
};

TEST_F(Media, APathMayBeUsedAsSeveralKinds) {
  const World& loaded = world.load();
  EXPECT_EQ(Texture::view(loaded.resource("a.png", ResourceKind::texture))->width(), 200U);
  EXPECT_EQ(loaded.resource("a.png")->text(), world.folder().read("a.png"));
  EXPECT_EQ(Mesh::view(loaded.resource("a.png", ResourceKind::mesh)).status().code(),
            Code::not_loaded);
}

TEST_F(Media, DumpAndInspectShowDimensionsAndCounts) {
  world.bake();
  const json dumped = json::parse(output_of({"dump", "baked"}))["resources"];
  EXPECT_EQ(dumped[0]["triangles"], 2);
  EXPECT_EQ(dumped[0]["vertices"], 4);
  EXPECT_FALSE(dumped[1].contains("width"));
  EXPECT_EQ(dumped[2]["width"], 200);
  EXPECT_EQ(dumped[2]["height"], 100);
  EXPECT_EQ(dumped[3]["sample_rate"], 8000);
  EXPECT_EQ(dumped[3]["seconds"], 0.5);
  EXPECT_EQ(dumped[4]["format"], "bc3");
  EXPECT_EQ(json::parse(output_of({"inspect", "baked", "--json"}))["resources"][0]["width"], 200);

  std::string of_single_files;
  for (const std::string& name : files()) {
    of_single_files += output_of({"inspect", "baked/" + name});
  }
  const auto shows_all = testing::AllOf(HasSubstr("200x100 bc3, 8 mips"),
                                        HasSubstr("4 vertices, 2 triangles, 1 submesh"),
                                        HasSubstr("0.50 s pcm16, 8000 Hz, 2 channels"));
  EXPECT_THAT(output_of({"inspect", "baked"}), shows_all);
  EXPECT_THAT(of_single_files, shows_all);
}

TEST_F(Media, TheFilesAreTheSameOnAnyNumberOfThreads) {
  world.bake();
  const std::set<std::string> first = files();
  ASSERT_FALSE(world.try_bake({}, 7).report.failed);
  EXPECT_EQ(files(), first);
}

TEST_F(Media, EveryDamagedFileIsReportedInOneRun) {
  for (const char* path : {"a.png", "a.obj", "a.wav"}) {
    world.folder().write(path, "?");
  }
  EXPECT_THAT(world.messages(),
              testing::ElementsAre(HasSubstr("3:3: error: cannot cook the texture"),
                                   HasSubstr("6:43: error: cannot cook the texture"),
                                   HasSubstr("the mesh 'a.obj'"), HasSubstr("the sound 'a.wav'")));
}

TEST(ResourceOptions, HaveToSuitTheKind) {
  EXPECT_THAT(Cooked("texture", "a", "", "mipmap: true").complaint(),
              HasSubstr("did you mean 'mipmaps'?"));
  EXPECT_THAT(Cooked("texture", "a", "", "format: etc2").complaint(),
              HasSubstr("rgba8, bc1, bc3, bc4"));
  EXPECT_THAT(Cooked("sound", "a", "", "format: bc1").complaint(), HasSubstr("pcm16 or encoded"));
  EXPECT_THAT(Cooked("mesh", "a", "", "srgb: true").complaint(),
              HasSubstr("unknown key 'srgb' in a mesh"));
  EXPECT_THAT(Cooked("raw", "a", "", "format: encoded").complaint(),
              HasSubstr("unknown key 'format'"));
}

TEST(Storage, NoiseIsStoredAsItIsAndEqualBytesOnce) {
  std::mt19937 random(1);
  std::vector<std::uint32_t> noise(50'000);
  std::ranges::generate(noise, std::ref(random));
  const TestWorld world(R"(world: w
resources: {a: {kind: raw, file: a, resident: on}, b: {kind: raw, file: b, resident: on}})");
  world.folder().write("a", bytes_of(noise));
  world.folder().write("b", bytes_of(noise));
  EXPECT_LT(world.try_bake().totals.stored_bytes, 202'000U);
  const json dump = json::parse(run_worldbake(world.folder().path(), {"dump", "baked"}).output);
  EXPECT_EQ(dump["resources"][1]["stored_bytes"], 200'000);
}

TEST(Spool, GivesBackWhatOverflowedToItsFile) {
  baker::Spool spool(10);
  const std::vector<std::string> texts{"fits", std::string(100'000, 'x'), "", "last", "overflows"};
  std::vector<std::size_t> numbers(texts.size());
  std::ranges::transform(texts, numbers.begin(),
                         [&](const std::string& text) { return spool.put(text); });
  for (std::size_t index = texts.size(); index-- > 0;) {
    EXPECT_EQ(spool.take(numbers[index]), texts[index]);
  }
}

TEST(MemoryPool, AdmitsItsCapacityAndOneJobMore) {
  baker::MemoryPool pool(100);
  std::atomic<int> running = 0;
  std::atomic<int> crowded = 0;
  const baker::Workers workers{8, {}};
  workers.run("", 400, [&](std::size_t index, unsigned /*worker*/) {
    baker::MemoryLease lease(&pool);
    lease.add(20);
    lease.add(index % 10 == 0 ? 1000 : 30);
    crowded += ++running > 3 ? 1 : 0;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    --running;
  });
  EXPECT_EQ(crowded, 0);
}

}  // namespace
}  // namespace worldbake::test
