#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

TEST(Messages, ShowTheLineACaretAndTheDeclaration) {
  const TestWorld world(
      "world: w\ninclude: docks.yaml\ntypes: {Van: {fields: {wheels: {type: int, max: 4}}}}");
  world.folder().write("docks.yaml", "objects:\n- {id: Zoë, type: Van, fields: {wheels: 7}}\n");
  const Outcome outcome = run_worldbake(world.folder().path(), {"check", "world.yaml"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(
      outcome.errors,
      testing::StartsWith("docks.yaml:2:41: error: Van.wheels is 7, above its maximum of 4\n"
                          "    2 | - {id: Zoë, type: Van, fields: {wheels: 7}}\n"
                          "      |                                         ^\n"
                          "world.yaml:3:24: note: declared here\n"));
}

TEST(Messages, ANameThatIsDeclaredTwiceGivesBothPlaces) {
  for (const char* text : {"types: {U: {}}", "prefabs: {p: {}}", "layers: {l: {}}",
                           "chunks: {c: {}}", "objects: [{id: a, type: T}]"}) {
    const TestWorld world("world: w\ninclude: [a.yaml, b.yaml]\ntypes: {T: {}}");
    world.folder().write("a.yaml", text);
    world.folder().write("b.yaml", text);
    const std::vector<baker::Message> messages = world.try_bake().report.messages;
    ASSERT_EQ(messages.size(), 1U) << text;
    EXPECT_THAT(messages[0].file, testing::EndsWith("b.yaml"));
    EXPECT_THAT(messages[0].notes.at(0).file, testing::EndsWith("a.yaml"));
  }
}

TEST(Messages, AMistakeInAPrefabIsReportedOnce) {
  expect_messages(R"(
types: {A: {fields: {n: u8, to: ref}}, B: {extends: A}}
prefabs:
  p: {type: A, layer: »sky, fields: {n: »300, to: »nobody, »m: 1}, children: [»{type: A}]}
objects: [{prefab: p}, {prefab: p, type: B}, {id: a, prefab: p}]
---
level: cave
objects: [{prefab: p}])",
                  {"no layer 'sky'", "outside the range of u8", "refers to 'nobody'",
                   "no field 'm'", "need values"});
}

TEST(Messages, ABrokenFileHidesOnlyTheNamesThatItMayDeclare) {
  expect_messages(
      R"(include: broken.yaml
types: {T: {fields: {to: optional<ref>, text: optional<resource<raw>>}}}
objects:
- {type: Hidden}
- {type: T, fields: {to: well/bucket, text: intro}}
- {type: »Nowhere}
- {type: T, fields: {to: »nobody}})",
      {"never closed", "unknown type 'Nowhere'", "refers to 'nobody'"},
      {{"broken.yaml", "types: {Hidden: {}}\nresources: {intro: {}}\nobjects: »[{id: well}"}});
}

TEST(Messages, AMisspeltSectionHidesOnlyTheNamesInIt) {
  expect_messages("»typs: {A: {}}\nx-a: 1\n»x-a: 2\nobjects: [{type: A}, {type: »B}]",
                  {"did you mean 'types'?", "duplicate key", "unknown type 'B'"});
  expect_messages("»inclde: a.yaml\nobjects: [{type: A}]", {"did you mean 'include'?"});
  expect_messages("include: »a.yaml\nobjects: [{type: A}]", {"no file 'a.yaml'"});
}

TEST(Messages, TheFirstFiftyAreKeptWhateverTheThreadCount) {
  const TestWorld world(
      "world: w\ntypes: {T: {fields: {to: ref}}}\nlayers: {main: {cell_size: 1}}\nobjects:\n" +
      joined(3000, [](std::size_t index) {
        return fmt::format("- {{type: T, position: [-{0}, 0], fields: {{to: o{0}}}}}\n", index);
      }));
  for (const unsigned threads : {1U, 4U}) {
    const baker::Report report = world.try_bake({}, threads).report;
    ASSERT_EQ(report.messages.size(), 50U);
    EXPECT_TRUE(report.more_errors);
    for (std::size_t index = 0; index < report.messages.size(); ++index) {
      EXPECT_EQ(report.messages[index].line, index + 5);
    }
  }
}

TEST(Messages, WarningsFailABakeOnlyOnRequest) {
  const TestWorld world("world: w\ntypes: {T: {was: Old}}\nobjects: [{type: Old}]");
  EXPECT_EQ(run_worldbake(world.folder().path(), {"check", "."}).exit_code, 0);
  EXPECT_EQ(run_worldbake(world.folder().path(), {"check", ".", "--werror"}).exit_code, 1);
}

}  // namespace
}  // namespace worldbake::test
