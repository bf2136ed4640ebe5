// The commands that read baked files: dump, inspect, extract and verify.
#include <filesystem>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;

class Reading : public CommandLine {
 protected:
  void bake_town(const Words& options = {}) const {
    folder.write("a.txt", std::string("first\0\r\n", 8));
    folder.write("b.txt", "second");
    bake(R"(world: town
structs: {Glow: {fields: {tint: {type: color, default: "#fA0"}}}}
types:
  Thing: {fields: {near: optional<ref>, art: optional<resource<raw>>, drops: optional<prefab>}}
  Lamp: {extends: Thing, components: {Glow: {}}}
  Numbers: {fields: {small: list<f32>, large: list<f64>, whole: u64}}
prefabs: {coin: {type: Thing}}
resources: {font: {kind: raw, file: b.txt, resident: true}}
layers: {far: {cell_size: 100}}
objects:
  - {type: Thing, tags: [b, a]}
  - {id: well, type: Thing, fields: {near: "yard:gate", drops: coin}, children: [{id: rope, type: Thing}]}
  - {id: lamp, type: Lamp, layer: far, position: [1000000.01, 0.1, -7], fields: {art: a.txt}}
---
level: yard
objects:
  - {id: gate, type: Thing}
  - id: sums
    type: Numbers
    fields: {small: [0.1, -0.0, .inf], large: [0.1, 1e300, -.inf], whole: 18446744073709551615}
)",
         options);
  }

  json ids_of(Words filter) const {
    filter.insert(filter.begin(), {"dump", "baked"});
    return column(json_of(filter)["objects"], "id");
  }

  std::string chunk_file(const char* name) const {
    return "baked/" +
           json_of({"dump", "baked", "--chunk", name})["chunks"][0]["file"].get<std::string>();
  }
};

TEST_F(Reading, DumpSortsObjectsAndWritesShortestNumbers) {
  bake_town();
  EXPECT_EQ(ids_of({}), json::parse(R"(["lamp", "well", "well/rope", null, "gate", "sums"])"));
  EXPECT_THAT(
      output_of({"dump", "baked"}),
      AllOf(HasSubstr(R"("position":[1000000.01,0.1,-7])"),
            HasSubstr(R"("small":[0.1,-0.0,"inf"])"), HasSubstr(R"("large":[0.1,1e+300,"-inf"])"),
            HasSubstr(R"("whole":18446744073709551615)"), HasSubstr(R"("tags":["a","b"])"),
            HasSubstr(R"("parent":"well")"), HasSubstr(R"("near":"yard:gate")"),
            HasSubstr(R"("drops":"coin")"), HasSubstr(R"({"Glow":{"tint":"#ffaa00ff"}})")));
  const json dump = json_of({"dump", "baked"});
  EXPECT_EQ(column(dump["resources"], "resident"), json({false, true}));
  EXPECT_EQ(column(dump["prefab_objects"], "prefab"), json({"coin"}));
  for (const json& chunk : dump["chunks"]) {
    EXPECT_EQ(chunk["stored_bytes"],
              fs::file_size(folder.path() / "baked" / chunk["file"].get<std::string>()));
  }
}

TEST_F(Reading, DumpFiltersAndRefusesNamesThatAreNotThere) {
  bake_town();
  EXPECT_EQ(ids_of({"--level", "yard"}), json({"gate", "sums"}));
  EXPECT_EQ(ids_of({"--chunk", "far_10000_-1"}), json({"lamp"}));
  EXPECT_EQ(ids_of({"--id", "well/rope"}), json({"well/rope"}));
  EXPECT_EQ(ids_of({"--id", "yard:gate"}), json({"gate"}));
  EXPECT_EQ(ids_of({"--type", "Thing"}).size(), 5U);
  EXPECT_EQ(ids_of({"--type", "Lamp", "--level", "yard"}), json::array());
  EXPECT_THAT(errors_of(1, {"dump", "baked", "--level", "yrad"}), HasSubstr("did you mean 'yard'"));
  EXPECT_THAT(errors_of(1, {"dump", "baked", "--type", "lamp"}), HasSubstr("did you mean 'Lamp'"));
  EXPECT_THAT(errors_of(1, {"dump", "baked", "--id", "nobody"}), HasSubstr("no object 'nobody'"));
}

TEST_F(Reading, StrippedNamesAreShownAsHashesAndCanStillBeFound) {
  bake_town({"--strip-names"});
  const json well = json_of({"dump", "baked", "--id", "well"})["objects"][0];
  const json gate = json_of({"dump", "baked", "--id", "yard:gate"})["objects"][0];
  EXPECT_THAT(well["id"].get<std::string>(), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(well["fields"]["near"], gate["id"]);
  EXPECT_EQ(well["fields"]["drops"], "coin");
  EXPECT_EQ(ids_of({"--id", gate["id"].get<std::string>()}), json::array({gate["id"]}));
}

TEST_F(Reading, InspectAccountsForEveryByteOfAFolder) {
  bake_town();
  const json world = json_of({"inspect", "baked", "--json"});
  const auto sum = [&](const char* table) {
    std::uint64_t total = 0;
    for (const json& bytes : column(world[table], "memory_bytes")) {
      total += bytes.get<std::uint64_t>();
    }
    return total;
  };
  EXPECT_EQ(world["stored_bytes"], json_of({"bake", ".", "-o", "baked", "--json"})["stored_bytes"]);
  EXPECT_EQ(sum("types"), sum("chunks"));
  EXPECT_EQ(world["memory_bytes"], sum("chunks") + sum("resources"));
  EXPECT_THAT(output_of({"inspect", "baked"}),
              AllOf(HasSubstr("town"), HasSubstr("Glow"), HasSubstr("a.txt")));
}

TEST_F(Reading, InspectDescribesEachFileAloneUnderAnyName) {
  bake_town();
  const std::string lone = "alone/" + std::string(100, 'x');
  std::multiset<std::string> kinds;
  for (const auto& entry : fs::directory_iterator(folder.path() / "baked")) {
    folder.write(lone, folder.read("baked/" + entry.path().filename().string()));
    const json file = json_of({"inspect", lone, "--json"});
    EXPECT_EQ(file["stored_bytes"], entry.file_size());
    kinds.insert(file["kind"].get<std::string>());
  }
  EXPECT_THAT((std::array{kinds.count("manifest"), kinds.count("level"), kinds.count("chunk"),
                          kinds.count("resources")}),
              testing::ElementsAre(1, 3, 3, 1));
  folder.write(lone, folder.read(chunk_file("far_10000_-1")));
  EXPECT_THAT(output_of({"inspect", lone}),
              AllOf(HasSubstr("far_10000_-1"), HasSubstr("Lamp"), HasSubstr("Pages")));
  EXPECT_THAT(errors_of(1, {"inspect", "world.yaml"}),
              HasSubstr("not a file that worldbake bakes"));
  EXPECT_THAT(errors_of(1, {"inspect", "."}), HasSubstr("bake it first"));
  EXPECT_THAT(errors_of(1, {"inspect", "nowhere"}), HasSubstr("nowhere: error: there is no such"));
}

TEST_F(Reading, ExtractGivesAResourcesBytes) {
  bake_town();
  output_of({"extract", "baked", "a.txt", "-o", "out/copy"});
  EXPECT_EQ(folder.read("out/copy"), folder.read("a.txt"));
  EXPECT_EQ(output_of({"extract", "baked", "font", "-o", "-"}), "second");
  EXPECT_THAT(errors_of(1, {"extract", "baked", "fnot", "-o", "x"}),
              HasSubstr("did you mean 'font'"));
  EXPECT_THAT(errors_of(1, {"extract", "baked", "font", "--kind", "mesh", "-o", "x"}),
              HasSubstr("baked as raw"));
}

TEST_F(Reading, VerifyNamesAFileThatIsChangedShortLongOrMissing) {
  bake_town();
  EXPECT_THAT(output_of({"verify", "baked"}), HasSubstr("Verified town: 9 files"));
  const std::vector<fs::directory_entry> entries(fs::directory_iterator(folder.path() / "baked"),
                                                 {});
  for (const fs::directory_entry& entry : entries) {
    const std::string path = "baked/" + entry.path().filename().string();
    const std::string bytes = folder.read(path);
    std::vector<std::string> spoilt{"", bytes.substr(0, bytes.size() - 1), bytes + '\0'};
    for (const std::size_t place : {std::size_t{4}, bytes.size() / 2, bytes.size() - 1}) {
      spoilt.emplace_back(bytes)[place] ^= 0x10;
    }
    for (const std::string& each : spoilt) {
      folder.write(path, each);
      EXPECT_THAT(errors_of(1, {"verify", "baked"}), HasSubstr(path + ": error: "));
    }
    fs::remove(entry.path());
    EXPECT_THAT(errors_of(1, {"verify", "baked"}),
                HasSubstr(path + ": error: the file is missing"));
    folder.write(path, bytes);
  }
  folder.write(chunk_file("far_10000_-1"), folder.read(chunk_file("main")));
  EXPECT_THAT(errors_of(1, {"verify", "baked"}), HasSubstr("another bake"));
}

}  // namespace
}  // namespace worldbake::test
