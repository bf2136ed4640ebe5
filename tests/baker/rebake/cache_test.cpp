// What a rebake does again, and that it is never stale. `Checkout::bake` compares each with a clean
// one.
#include <future>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "baker/base/system/this_process.hpp"
#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Rebakes : public testing::Test, protected Checkout {
 protected:
  Rebakes() {
    write_hamlet();
    EXPECT_THAT(work_of_a_bake(), ElementsAre(3, 2, 1));
  }

  /// Keeps the file's size and its time of modification.
  void edit(const std::string& file, std::string_view from, std::string_view to) {
    const fs::file_time_type time = fs::last_write_time(path() / "world" / file);
    std::string text = read("world/" + file);
    write("world/" + file, text.replace(text.find(from), from.size(), to));
    fs::last_write_time(path() / "world" / file, time);
  }
};

TEST_F(Rebakes, DoOnlyWhatAnEditCallsForAndSayWhy) {
  EXPECT_THAT(bake().explanation, IsEmpty());
  edit("areas/a.yaml", "5]}]", "5]}] # A comment.");
  EXPECT_THAT(bake().explanation, ElementsAre("parsed areas/a.yaml: it changed"));
  edit("areas/a.yaml", "[5,", "[6,");
  const baker::BakeResult moved = bake();
  EXPECT_THAT(moved.explanation, ElementsAre("parsed areas/a.yaml: it changed",
                                             "built main:main_0_0: areas/a.yaml changed"));
  EXPECT_EQ(moved.totals.objects_made, 1U);
  edit("note.txt", "one", "two");
  EXPECT_THAT(bake().explanation, ElementsAre("cooked note.txt: note.txt changed"));
  edit("world.yaml", "20", "30");
  EXPECT_THAT(bake().explanation, ElementsAre("parsed world.yaml: it changed",
                                              "built main:main_0_0: what its objects inherit or "
                                              "refer to is different, since world.yaml changed"));
  write("world/areas/c.yaml", "objects: [{type: Orc, position: [95, 0, 5]}]");
  EXPECT_THAT(bake().explanation,
              ElementsAre("parsed areas/c.yaml: it is new", "built main:main_9_0: it is new"));
  fs::remove(path() / "world/areas/c.yaml");
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 0));
}

TEST_F(Rebakes, DoNotBlameAFileForTheWarningOfOneWithASimilarName) {
  write("world/areas/areas/a.yaml", "objects: [{type: Orc, fields: {life: 1}}]");
  edit("world.yaml", "areas/*", "areas/**/*");
  ASSERT_EQ(bake().report.messages.size(), 1U);
  for (const fs::path& entry : cache_entries()) {
    if (read(entry.string()).find("hamlet") == std::string::npos) {
      fs::remove(entry);
    }
  }
  edit("world.yaml", "20", "30");
  EXPECT_THAT(bake().explanation,
              testing::Contains("parsed areas/a.yaml: its cache entry was missing or damaged"));
}

TEST_F(Rebakes, CookAgainWithAnotherBuildOfALibraryThatTellsNoVersion) {
  const auto cooks = [&] {
    const Outcome outcome =
        run_program(path(), {"env", "LD_LIBRARY_PATH=libraries", worldbake_program(), "bake",
                             "world", "-o", "baked", "--explain"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
    return outcome.output.find("cooked note.txt") != std::string::npos;
  };
  for (const char* function :
       {"jpeg_read_header", "opus_decode_float", "vorbis_info_init", "meshopt_simplify"}) {
    const fs::path library = baker::system::shared_library_with(function).value();
    const std::string copy = "libraries/" + library.filename().string();
    write(copy, read(library.string()));
    EXPECT_FALSE(cooks()) << library;
    write(copy, read(copy) + '\0');
    EXPECT_TRUE(cooks()) << library;
  }
}

TEST_F(Rebakes, SeeAnEditThatKeepsTheSizeAndTimeOfAFileThatHadSettled) {
  std::this_thread::sleep_for(std::chrono::milliseconds(40));
  bake();
  edit("note.txt", "one", "two");
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 1));
}

TEST_F(Rebakes, KeepOptionsApart) {
  options.strip_names = true;
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 2, 0));
  options.compression = 9;
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 2, 1));
  options.strip_names = false;
  options.compression = 3;
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 0));
}

TEST_F(Rebakes, FollowTheFilesThatEditorFilesAndMeshesDrawOn) {
  write("world/map.tmx",
        R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="set.tsx"/><layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
  write("world/set.tsx",
        R"(<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>)");
  write("world/m.gltf",
        R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "m.bin", "byteLength": 36}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
  write("world/m.bin", "AAAABBBBAAAAAAAAAAAACCCCDDDDAAAAAAAA");
  edit("world.yaml", "\"]",
       "\", map.tmx]\nresources: {m: {kind: mesh, file: \"m.gltf#0\", resident: true}}");
  ASSERT_FALSE(bake().report.failed);
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 0));
  edit("m.bin", "BBBB", "BBBA");
  EXPECT_THAT(bake().explanation, testing::Contains("cooked m: m.bin changed"));
  edit("set.tsx", "tileheight=\"8\"", "tileheight=\"9\"");
  EXPECT_EQ(bake().totals.chunks_built, 1U);
}

TEST_F(Rebakes, RepeatWarningsWhereverTheEditIs) {
  edit("areas/a.yaml", "type: Orc", "type: Orc, fields: {life: 3}");
  for (const char* text : {"one", "one", "two"}) {
    write("world/note.txt", text);
    EXPECT_EQ(bake().report.messages.size(), 1U);
  }
  source.warnings_are_errors = true;
  EXPECT_TRUE(bake().report.failed);
}

TEST_F(Rebakes, MendTheOutputFolder) {
  for (const auto& [name, bytes] : contents_of(path() / "baked")) {
    write("baked/" + name, bytes.substr(1) + '?');
    EXPECT_THAT(
        bake().explanation,
        ElementsAre(fmt::format("wrote {}: it was missing or damaged in the output folder", name)));
  }
  write("baked/0123456789abcdef.wbc", "stale");
  bake();
  fs::remove_all(path() / "baked");
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 0));
}

TEST_F(Rebakes, ReplaceEachEntryThatIsDamagedOrIsAnothers) {
  const std::vector<fs::path> entries = cache_entries();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    fs::copy_file(entries[(index + 1) % entries.size()], entries[index],
                  fs::copy_options::overwrite_existing);
  }
  fs::remove_all(path() / "baked");
  EXPECT_THAT(work_of_a_bake(), ElementsAre(3, 2, 1));
  for (const fs::path& entry : cache_entries()) {
    fs::resize_file(entry, fs::file_size(entry) / 2);
    fs::remove_all(path() / "baked");
    bake();
    EXPECT_THAT(cache_warnings, IsEmpty());
  }
}

TEST_F(Rebakes, OnlyWarnOfACacheThatCannotBeWritten) {
  source.cache.folder = (path() / "world/note.txt/cache").string();
  source.warnings_are_errors = true;
  EXPECT_FALSE(bake().report.failed);
  EXPECT_THAT(cache_warnings, ElementsAre(HasSubstr("note.txt/cache")));
}

TEST_F(Rebakes, KeepTheCacheToItsSizeAndEvictTheOldestFirst) {
  source.cache.most_bytes = 100'000;
  std::mt19937 random(1);
  std::vector<std::string> versions(9, std::string(30'000, ' '));
  for (std::string& bytes : versions) {
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    write("world/note.txt", bytes);
    bake();
    std::uintmax_t total = 0;
    std::ranges::for_each(cache_entries(),
                          [&](const fs::path& entry) { total += fs::file_size(entry); });
    EXPECT_LE(total, source.cache.most_bytes);
  }
  write("world/note.txt", versions[7]);
  EXPECT_EQ(bake().totals.resources_cooked, 0U);
  write("world/note.txt", versions[0]);
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
}

TEST_F(Rebakes, HideTheCacheFromGitButNeverAFolderOfOtherThings) {
  source.cache.folder = (path() / "world/areas").string();
  bake();
  ASSERT_EQ(run_program(path() / "world", {"git", "init", "-q"}).exit_code, 0);
  EXPECT_EQ(
      run_program(path() / "world", {"git", "ls-files", "--others", "--exclude-standard"}).output,
      "areas/a.yaml\nareas/b.yaml\nnote.txt\nworld.yaml\n");
}

TEST_F(Rebakes, AtOnceDoNotHarmEachOther) {
  for (const char* output : {"baked", "other"}) {
    fs::remove_all(path() / "world/.worldbake");
    fs::remove_all(path() / "baked");
    const auto bake_into = [&](const char* folder) {
      return run_worldbake(path(), {"bake", "world", "-o", folder, "--cache-size", "1KiB"});
    };
    std::future<Outcome> first = std::async(std::launch::async, bake_into, "baked");
    const Outcome second = bake_into(output);
    EXPECT_EQ(first.get().errors + second.errors, "");
    EXPECT_TRUE(contents_of(path() / output) == contents_of(path() / "clean"));
    bake();
  }
}

TEST_F(Rebakes, InShardsLeaveTheLastBakeNothingToMake) {
  for (int index = 0; index < 12; ++index) {
    write(fmt::format("world/{}.txt", index), std::to_string(index));
    write(fmt::format("world/areas/{}.yaml", index),
          fmt::format(
              "objects: [{{type: Sign, position: [{0}00, 0, 90], fields: {{text: /{0}.txt}}}}]",
              index));
  }
  const auto before = contents_of(path() / "baked");
  std::uint64_t built = 0;
  std::uint64_t cooked = 0;
  for (std::uint32_t index = 0; index < 3; ++index) {
    options.shard = {index, 3};
    const baker::Totals share = baker::bake(source, options).totals;
    EXPECT_LT(share.chunks_built + share.resources_cooked, 24U);
    built += share.chunks_built;
    cooked += share.resources_cooked;
  }
  EXPECT_THAT((std::array{built, cooked}), ElementsAre(12, 12));
  EXPECT_TRUE(contents_of(path() / "baked") == before);
  options.shard.reset();
  EXPECT_THAT(work_of_a_bake(), ElementsAre(0, 0, 0));
}

TEST(CookWarnings, AreGivenAgainWhenTheResultComesFromTheCache) {
  Checkout checkout;
  const std::string world = "world: w\nresources: {m: {kind: mesh, file: m.obj, resident: true}}\n";
  checkout.write("world/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl caf\xE9\nf 1 2 3");
  checkout.write("world/world.yaml", world);
  ASSERT_EQ(checkout.bake().report.messages.size(), 1U);
  checkout.write("world/world.yaml", world + "types: {T: {}}");
  const baker::BakeResult again = checkout.bake();
  EXPECT_EQ(again.totals.resources_cooked, 0U);
  EXPECT_EQ(again.report.messages.size(), 1U);
}

TEST(TilesetImages, HaveTheirNewSizeOnceTheyAreEdited) {
  using namespace std::string_literals;
  const auto tga_of_width = [](char width) {
    return "\0\0\2\0\0\0\0\0\0\0\0\0"s + width + "\0\4\0\30\0"s + std::string(12 * width, 'x');
  };
  Checkout checkout;
  checkout.write("world/world.yaml", "world: w\ninclude: m.tmx");
  checkout.write("world/m.tmx", R"(<map width="1" height="1" tilewidth="4" tileheight="4">
    <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="t.tga"/></tileset></map>)");
  for (const std::string& image : {tga_of_width(4), tga_of_width(8), "junk"s, tga_of_width(4)}) {
    checkout.write("world/t.tga", image);
    EXPECT_EQ(checkout.bake().totals.resources, image == "junk" ? 0U : 1U);
  }
}

}  // namespace
}  // namespace worldbake::test
