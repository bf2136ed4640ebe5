#include <algorithm>
#include <csignal>
#include <filesystem>
#include <locale>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/saves/scene_records.hpp"
#include "tests/baker/world_checks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

/// The hash of each file in a folder, by name.
using Contents = std::map<std::string, std::uint64_t>;

Contents hashes_in(const ScratchFolder& folder, const std::string& inner = "baked") {
  Contents contents;
  for (const auto& [name, bytes] : contents_of(folder.path() / inner)) {
    contents[name] = detail::hash(bytes);
  }
  return contents;
}

/// Documents that may come in any order, and in any file.
std::vector<std::string> documents(int version = 0) {
  std::vector<std::string> all{
      "enums: {Key: [brass, iron]}",
      "flags: {Harm: [fire, ice]}",
      R"(structs: {Health: {fields: {hp: {type: u8, default: 9},
          regain: {type: f64, default: 0.1}}}})",
      "structs: {Lit: {}}",
      "types: {Rock: {radius: 1.5, tags: [hard]}}",
      R"(types: {Orc: {fields: {name: string, path: list<f64>, key: optional<Key>, harm: Harm,
          boss: optional<ref>, loot: map<int>, bark: optional<resource<raw>>}}})",
      "prefabs: {orc: {type: Orc, components: {Health: {}, Lit: {}}, children: [{type: Rock}]}}",
      "prefabs: {spare: {prefab: orc, spawnable: true, fields: {name: spare, bark: /b.txt}}}",
      "layers: {grid: {cell_size: 32}}",
      "level: cave\nobjects: [{id: chief, type: Rock}]"};
  for (int index = 0; index < 120; ++index) {
    all.push_back(fmt::format(
        R"(objects: [{{id: o{0}, prefab: orc, position: [{0}.5, 0, 1e6], rotation: [{0}, 33, 1.5],
           fields: {{name: n{1}, path: [{1}, 0.1], key: iron, harm: ice, boss: "cave:chief",
                     loot: {{b: {2}, a: 1}}, bark: /a.txt}}}}])",
        index, index % 7, version));
    all.push_back(
        fmt::format("objects: [{{type: Rock, layer: grid, position: [{}, 0], scale: {}}}]",
                    index / 2, index % 3));
  }
  return all;
}

void write_sources(const TestWorld& world, const std::vector<std::string>& all, std::size_t files) {
  world.folder().write("world.yaml",
                       "world: w\ninclude: parts/*.yaml\nsettings: {page_size: 4KiB}");
  world.folder().write("a.txt", "grr");
  world.folder().write("b.txt", "hm");
  std::vector<std::string> texts(files);
  for (std::size_t index = 0; index < all.size(); ++index) {
    texts[index % files] += "---\n" + all[index] + "\n";
  }
  for (std::size_t file = 0; file < files; ++file) {
    world.folder().write(fmt::format("parts/{}.yaml", file), texts[file]);
  }
}

class Output : public testing::Test {
 protected:
  Output() {
    write_sources(world, documents(), 3);
    world.bake();
    first = hashes_in(world.folder());
  }

  /// Runs the program from a shell, after `prelude`.
  Outcome bake_after(const std::string& prelude, const std::string& output) const {
    return run_program(world.folder().path(), {"sh", "-c", prelude + R"( "$0" bake . -o "$1")",
                                               worldbake_program(), output});
  }

  /// Changes the sources so that a bake writes a file of 256 KiB among its others.
  void grow() const {
    std::mt19937 random(1);
    write_sources(world, documents(1), 3);
    world.folder().write("a.txt", joined(256 * 1024, [&](std::size_t /*index*/) {
                           return std::string(1, static_cast<char>(random()));
                         }));
  }

  TestWorld world{""};
  Contents first;
};

TEST_F(Output, IsTheSameInAnyFolderInAnyOrderOnAnyNumberOfThreads) {
  for (const unsigned seed : {1U, 2U, 5U}) {
    std::vector<std::string> shuffled = documents();
    std::ranges::shuffle(shuffled, std::mt19937(seed));
    const TestWorld other("");
    write_sources(other, shuffled, seed * 2);
    ASSERT_FALSE(other.try_bake({}, seed).report.failed);
    EXPECT_EQ(hashes_in(other.folder()), first) << seed;
  }
}

// Every thread meets every cell, and a child's parent is in another thread's share.
TEST(Chunks, GetTheSameObjectsOnAnyNumberOfThreads) {
  constexpr std::size_t count = 10'000;
  const auto object = [](std::size_t index) {
    return index % 100 == 1
               ? fmt::format("- {{id: o{}, type: T, parent: o{}}}\n", index, count - index)
               : fmt::format("- {{id: o{}, type: T, position: [{}, 0]}}\n", index, index % 7);
  };
  const std::string source =
      "world: w\ntypes: {T: {}}\nlayers: {main: {cell_size: 1}}\nobjects:\n" +
      joined(count, object);
  const TestWorld alone(source);
  const TestWorld together(source);
  const baker::Totals totals = together.try_bake({}, 4).totals;
  EXPECT_EQ(totals.objects, count);
  EXPECT_EQ(totals.chunks, 7U);
  ASSERT_FALSE(alone.try_bake({}, 1).report.failed);
  EXPECT_EQ(hashes_in(together.folder()), hashes_in(alone.folder()));
}

TEST_F(Output, IsTheSameWhateverTheOrderOfKeys) {
  const TestWorld one(R"({world: w, types: {A: {fields: {x: u8, y: f64, z: map<u8>}}, B: {}},
      enums: {E: {a: 1, b: 2}}, structs: {S: {}, R: {}}, objects: [{type: A, tags: [p, q],
      components: {S: {}, R: {}}, fields: {x: 1, y: 2, z: {k: 1, l: 2}}}]})");
  const TestWorld other(R"({objects: [{fields: {z: {l: 2, k: 1}, y: 2, x: 1},
      components: {R: {}, S: {}}, tags: [q, p], type: A}], structs: {R: {}, S: {}},
      enums: {E: {b: 2, a: 1}}, types: {B: {}, A: {fields: {z: map<u8>, y: f64, x: u8}}}, world: w})");
  one.bake();
  other.bake();
  EXPECT_EQ(hashes_in(one.folder()), hashes_in(other.folder()));
}

TEST(QueryGrid, SuitsTheGapBetweenObjectsInSmallChunksAndLarge) {
  for (const int side : {8, 64}) {
    std::string source = "world: w\ntypes: {T: {}}\nobjects:\n";
    for (int index = 0; index < side * side; ++index) {
      source +=
          fmt::format("- {{type: T, position: [{}, 0, {}]}}\n", index % side * 3, index / side * 3);
    }
    const TestWorld world(source);
    world.bake();
    const std::string manifest = world.folder().read("baked/manifest.wbm");
    const std::optional<detail::Head> head = detail::Head::open(detail::bytes_of(manifest));
    ASSERT_TRUE(head);
    EXPECT_EQ(head->table<detail::SceneRecord>(detail::Tag::scene).front().cell_size, 8) << side;
  }
}

TEST_F(Output, IsTheSameWhateverTheLocaleOrTheHeapHolds) {
  for (const char* setting : {"MALLOC_PERTURB_=85", "MALLOC_PERTURB_=170", "LC_ALL=de_DE.UTF-8"}) {
    fs::remove_all(world.folder().path() / "other");
    fs::remove_all(world.folder().path() / ".worldbake");
    ASSERT_EQ(bake_after(setting, "other").exit_code, 0);
    EXPECT_EQ(hashes_in(world.folder(), "other"), first) << setting;
  }
}

TEST_F(Output, IsTheSameUnderALocaleWithADecimalComma) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\1"; }
  };
  const TestWorld other("");
  write_sources(other, documents(), 3);
  const std::locale before = std::locale::global(std::locale(std::locale(), new German));
  other.try_bake();
  std::locale::global(before);
  EXPECT_EQ(hashes_in(other.folder()), first);
}

// Every compiler and machine has to give this number. Only a change of layout may change it.
TEST_F(Output, DecodedPagesHaveAPinnedHash) {
  World& loaded = world.load();
  const Level level = *loaded.level("main");
  detail::Hasher hasher;
  for (std::size_t index = 0; index < level.chunk_count(); ++index) {
    const Chunk chunk = level.chunk_at(index);
    ASSERT_TRUE(chunk.is_loaded() || (loaded.hold_chunk(0, chunk.name()) && loaded.settle()));
    for (std::size_t page = 0; page < chunk.page_count(); ++page) {
      hasher.add(chunk.page(page).bytes());
    }
  }
  EXPECT_EQ(hasher.result(), 0x613D24B34D842024U);
}

TEST_F(Output, AMistakeLeavesTheLastBakeAlone) {
  grow();
  for (const char* mistake : {"objects: [{type: Nothing}]",
                              "resources: {r: {kind: texture, file: /b.txt, resident: true}}"}) {
    world.folder().write("parts/wrong.yaml", mistake);
    EXPECT_EQ(bake_after("", "baked").exit_code, 1);
    EXPECT_EQ(hashes_in(world.folder()), first);
    EXPECT_EQ(bake_after("", "new/folder").exit_code, 1);
    EXPECT_FALSE(fs::exists(world.folder().path() / "new"));
  }
}

TEST_F(Output, AFullDiskLeavesTheLastBakeAlone) {
  grow();
  const Outcome outcome = bake_after("trap '' XFSZ; ulimit -f 128;", "baked");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.errors, testing::HasSubstr("cannot write"));
  EXPECT_EQ(hashes_in(world.folder()), first);
}

TEST_F(Output, AKilledBakeLeavesTheLastWholeAndTheNextIsClean) {
  grow();
  // The bake gets as far as its first file, and then ends with no chance to tidy up.
  baker::SourceOptions source;
  source.source = world.folder().path().string();
  source.workers.progress = [](std::string_view stage, std::size_t /*done*/,
                               std::size_t /*total*/) {
    if (stage == "building") {
      std::raise(SIGKILL);
    }
  };
  baker::BakeOptions options;
  options.output = world.baked().string();
  EXPECT_EXIT(baker::bake(source, options), testing::KilledBySignal(SIGKILL), "");

  const Contents left = hashes_in(world.folder());
  EXPECT_GT(left.size(), first.size());
  EXPECT_THAT(left, testing::IsSupersetOf(first));
  EXPECT_EQ(run_worldbake(world.folder().path(), {"verify", "baked"}).exit_code, 0);

  write_sources(world, documents(2), 3);
  world.bake();
  ASSERT_EQ(bake_after("", "clean").exit_code, 0);
  EXPECT_EQ(hashes_in(world.folder()), hashes_in(world.folder(), "clean"));
}

TEST_F(Output, DamagedFilesAreWrittenAgain) {
  for (const auto& [name, hash] : first) {
    std::string bytes = world.folder().read("baked/" + name);
    bytes.back() ^= 1;
    world.folder().write("baked/" + name, hash % 2 == 0 ? bytes : bytes.substr(0, 10));
  }
  world.bake();
  EXPECT_EQ(hashes_in(world.folder()), first);
}

TEST_F(Output, OnlyItsOwnStaleFilesAreRemoved) {
  const std::vector<std::string> foreign{"notes.txt", "mine.wbc", "0123456789abcdef.wbc.bak",
                                         "x.tmp", ".gitkeep"};
  for (const std::string& name : foreign) {
    world.folder().write("baked/" + name, "mine");
  }
  grow();
  world.bake();
  ASSERT_EQ(bake_after("", "clean").exit_code, 0);
  Contents expected = hashes_in(world.folder(), "clean");
  for (const std::string& name : foreign) {
    expected[name] = detail::hash("mine");
  }
  EXPECT_EQ(hashes_in(world.folder()), expected);
}

TEST(Alignment, NumbersAfterAnOddStringAreAligned) {
  TestWorld world(R"(world: w
types: {T: {fields: {a: string, b: list<u8>, c: list<f64>}}}
objects: [{id: o, type: T, fields: {a: abc, b: [1, 2, 3], c: [0.1, 0.2]}}])");
  const Page page = world.load().level("main")->chunk_at(0).page(0);
  const std::array numbers{0.1, 0.2};
  const std::string_view bytes = detail::text_of(page.bytes());
  const std::size_t offset = bytes.find(detail::text_of(std::as_bytes(std::span(numbers))));
  ASSERT_NE(offset, std::string_view::npos);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&bytes[offset]) % alignof(double), 0U);
}

}  // namespace
}  // namespace worldbake::test
