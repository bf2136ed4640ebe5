// Spreadsheets, and a studio's own cookers. `Checkout::bake` compares each rebake with a clean one.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "baker/cooking/raw/depfile.hpp"
#include "tests/baker/rebake/checkout.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TableRebakes, BuildOnlyWhatAnEditTouches) {
  Checkout checkout;
  checkout.write("world/world.yaml", R"(world: w
include: types.yaml
layers: {main: {cell_size: 10}}
tables: [{file: "*.csv", type: T}])");
  checkout.write("world/types.yaml", "types: {T: {fields: {n: {type: f32, default: 0}}}}");
  checkout.write("world/near.csv", "id;x;n\na;1;2,5\nb;2;\n");
  checkout.write("world/far.csv", "id,x\nc,55\n");
  EXPECT_EQ(checkout.bake().totals.objects_made, 3U);
  checkout.write("world/far.csv", "id,x\nc,56\n");
  EXPECT_EQ(checkout.bake().totals.objects_made, 1U);
  for (const auto& [file, text, fails] :
       {std::tuple{"world/far.csv", "id,x\nc,3\n", false},
        {"world/more.csv", "id\na\n", true},
        {"world/more.csv", "id\n", false},
        {"world/types.yaml", "types: {T: {fields: {n: {type: string, default: x}}}}", false},
        {"world/types.yaml", "types: {T: {}}", true}}) {
    checkout.write(file, text);
    EXPECT_EQ(checkout.bake().report.failed, fails) << text;
  }
}

class Cookers : public testing::Test, protected Checkout {
 protected:
  Cookers() {
    declare("{radius: 0.4, name: \"a b\", on: true}");
    write("world/it's $(here).txt", "input ");
    write("world/side file.txt", " side");
    install(R"(cat "$1" "$3" "side file.txt" > "$2"; echo 'out: side\ file.txt' > "$4")");
    source.programs.paths["mix"] = (path() / "mix").string();
  }

  void declare(const std::string& given) const {
    write("world/world.yaml",
          "world: w\nresources:\n  r: {kind: raw, file: \"it's $(here).txt\", resident: true, "
          "cooker: mix, options: " +
              given + "}");
  }

  void install(const std::string& script) const {
    write("mix", "#!/bin/sh\n" + script + '\n');
    std::filesystem::permissions(path() / "mix", std::filesystem::perms::owner_all);
  }

  std::string refusal() {
    const baker::BakeResult result = bake();
    EXPECT_TRUE(result.report.failed);
    EXPECT_EQ(result.report.messages.at(0).line, 3U);
    return result.report.messages.at(0).text;
  }
};

TEST_F(Cookers, GetTheirInputAndOptionsAndGiveTheBytes) {
  EXPECT_FALSE(bake().report.failed);
  FolderFiles files{*options.output};
  std::vector<std::byte> memory(*required_bytes(files));
  Result<World> world = World::open(files, memory);
  ASSERT_TRUE(world);
  const std::string text(detail::text_of(world->resource("r", ResourceKind::raw)->bytes));
  EXPECT_THAT(text, AllOf(testing::StartsWith("input {"), testing::EndsWith(" side")));
  EXPECT_EQ(nlohmann::json::parse(text.substr(6, text.size() - 11)),
            nlohmann::json::parse(R"({"radius": 0.4, "name": "a b", "on": true})"));
}

TEST_F(Cookers, RunAgainOnlyWhenSomethingThatTheyDependOnChanges) {
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
  write("world/unrelated.txt", "x");
  EXPECT_EQ(bake().totals.resources_cooked, 0U);
  write("world/side file.txt", "changed");
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
  declare("{radius: 0.5}");
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
  install(R"(echo new > "$2")");
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
  EXPECT_EQ(bake().totals.resources_cooked, 0U);
}

TEST_F(Cookers, ThatFailAreErrorsAtTheDeclaration) {
  install("echo 'no floor' >&2; exit 3");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("the cooker 'mix'"), HasSubstr("3: no floor")));
  install("true");
  EXPECT_THAT(refusal(), HasSubstr("wrote no output"));
  install("exec sleep 60");
  source.programs.most_seconds = 1;
  EXPECT_THAT(refusal(), HasSubstr("timed out after 1 s"));
}

TEST_F(Cookers, AreChosenOnlyByTheCommandAndMayNotBringInOutsideFiles) {
  write(".private", "private");
  install(R"(cp ../.private "$2"; echo ../.private > "$4")");
  EXPECT_THAT(refusal(), HasSubstr("read a file that a bake may not read"));
  source.programs.paths.clear();
  EXPECT_THAT(refusal(), HasSubstr("pass --cooker mix=PROGRAM"));
}

TEST(Depfiles, AreReadAsCompilersWriteThemOrAsPlainLists) {
  EXPECT_THAT(baker::parse_depfile("out: a b\\ c \\\r\n  d$$ # note\nb\\ c:\n"),
              ElementsAre("a", "b c", "d$"));
  EXPECT_THAT(baker::parse_depfile("a b\n\nc\n"), ElementsAre("a b", "c"));
}

}  // namespace
}  // namespace worldbake::test
