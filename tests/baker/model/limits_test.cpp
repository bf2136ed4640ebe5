#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

/// Prefabs `p0` to `p{depth}`, where each has `fan` of the one before as its children.
std::string nested_prefabs(std::size_t depth, std::size_t fan, std::size_t marked = 0) {
  return "types: {T: {}}\nprefabs:\n  p0: {type: T}\n" + joined(depth, [&](std::size_t index) {
           return fmt::format("  {}p{}: {{type: T, children: [{}]}}\n",
                              index + 1 == marked ? "»" : "", index + 1,
                              repeated(fan, fmt::format("{{prefab: p{}}}, ", index)));
         });
}

/// Structs `S0` to `S{depth}`, where each has these fields of the one before, written as `{0}`.
std::string nested_structs(std::size_t depth, const std::string& fields) {
  return "structs:\n  S0: {fields: {n: {type: f64, default: 0}}}\n" +
         joined(depth, [&](std::size_t index) {
           return fmt::format("  S{}: {{fields: {{{}}}}}\n", index + 1,
                              fmt::format(fmt::runtime(fields), fmt::format("S{}", index)));
         });
}

void expect_refused(const std::string& yaml, const std::string& text) {
  EXPECT_THAT(TestWorld("world: w\n" + yaml).messages(),
              testing::Contains(testing::HasSubstr(text)));
}

TEST(Limits, ChildrenNestSixtyFourDeep) {
  expect_dump(nested_prefabs(64, 1) + "objects: [{prefab: p64}]", R"({"count": {"objects": 65}})");
  expect_messages(nested_prefabs(100, 1, 65) + "objects: [{prefab: p100}]",
                  {"children nest past the limit of 64"});
}

TEST(Limits, AFamilyHasAtMost65536Objects) {
  const std::string full = nested_prefabs(15, 2) + "objects:\n- ";
  expect_messages(full + "{id: a, prefab: p15, children: [{type: T}]}", {});
  expect_messages(full + "»{prefab: p15, children: [{type: T}, {type: T}]}",
                  {"past the limit of 65,536 objects"});
  expect_messages(full + "{id: »a, prefab: p15, children: [{type: T}]}\n- {type: T, parent: a}",
                  {"past the limit of 65,536 objects"});
}

TEST(Limits, PrefabsThatMultiplyAreRefusedBeforeTheyAreMade) {
  expect_refused(nested_prefabs(40, 10) + "objects: [{prefab: p40}]", "limit of 65,536 objects");
}

TEST(Limits, EndlessBracketsAreRefusedBeforeTheyAreParsed) {
  expect_messages("x-a: " + repeated(64, "[") + "»" + std::string(1'000'000, '['), {"limit of 64"});
  expect_messages("x-a: '" + std::string(2000, '[') + "'", {});
}

TEST(Limits, ValuesNestSixtyFourDeep) {
  expect_refused(nested_structs(70, "s: {0}"), "nests structs past the limit of 64");
  expect_refused(nested_structs(70, "s: {{type: optional<{0}>, default: {{}}}}"), "limit of 64");
  expect_refused(
      "types: {T: {fields: {v: " + repeated(65, "list<") + "int" + repeated(65, ">") + "}}}",
      "nested past the limit of 64");
  expect_dump(nested_structs(62, "s: {0}") + "types: {T: {fields: {s: S62}}}\nobjects: [{type: T}]",
              R"({"count": {"objects": 1}})");
}

TEST(Limits, AStructTakesAtMostAMebibyte) {
  expect_refused(nested_structs(40, "a: {0}, b: {0}"), "past the limit of 1.0 MiB for one struct");
}

TEST(Limits, ASourceOrAResourceTakesAtMostAGibibyte) {
  for (const char* use :
       {"include: huge", "resources: {r: {kind: raw, file: huge, resident: on}}"}) {
    const TestWorld world(std::string("world: w\n") + use);
    world.folder().write("huge", "");
    std::filesystem::resize_file(world.folder().path() / "huge", (1U << 30U) + 1);
    EXPECT_THAT(world.messages(),
                testing::ElementsAre(testing::ContainsRegex("^world.yaml:2:.*limit of 1 GiB")));
  }
}

TEST(Limits, ALayerReachesAtMostSixtyFourCells) {
  expect_messages("layers: {main: {cell_size: 2, load_distance: 120, unload_margin: 8}}", {});
  expect_messages("layers: {main: {cell_size: 2, load_distance: »128}}", {"past the limit of 64"});
  expect_messages("layers: {main: {cell_size: 2, unload_margin: »127}}", {"past the limit of 64"});
}

TEST(Limits, ACoordinateIsWithinATrillion) {
  expect_messages("types: {T: {}}\nobjects: [{type: T, position: [1e12, »1.1e12]}]",
                  {"limit of 1e+12"});
  expect_messages(
      "types: {T: {}}\nobjects: [{type: T, scale: 1e9, children: [»{type: T, position: [1e9, "
      "0]}]}]",
      {"limit of 1e+12"});
}

TEST(Limits, LongChainsOfNamesHaveNone) {
  constexpr std::size_t length = 1000;
  const auto chain = [&](const char* link) {
    return joined(length, [&](std::size_t index) {
      return fmt::format(fmt::runtime(link), index + 1, index);
    });
  };
  expect_dump("types:\n  T0: {}\n" + chain("  T{}: {{extends: T{}}}\n") +
                  "prefabs:\n  p0: {type: T1000, position: [1, 0]}\n" +
                  chain("  p{}: {{prefab: p{}}}\n") + "objects:\n- {id: o0, type: T0}\n" +
                  chain("- {{id: o{}, parent: o{}, prefab: p1000}}\n"),
              R"({"o1000": {"type": "T1000", "position": [1000, 0, 0]}})");
}

TEST(Limits, ImpliedDefaultsCountTowardsNesting) {
  expect_refused(
      "structs:\n  A: {fields: {v: {type: " + repeated(40, "list<") + "int" + repeated(40, ">") +
          ", default: " + repeated(40, "[") + repeated(40, "]") + "}}}\n  S0: {fields: {a: A}}\n" +
          joined(30,
                 [](std::size_t index) {
                   return fmt::format("  S{}: {{fields: {{s: S{}}}}}\n", index + 1, index);
                 }),
      "limit of 64");
}

}  // namespace
}  // namespace worldbake::test
