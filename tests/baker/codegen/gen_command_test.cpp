#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class GenCpp : public testing::Test {
 protected:
  Outcome generate(const std::string& schema, const std::vector<std::string>& options = {}) {
    folder.write("world.yaml", "world: test\n" + schema);
    std::vector<std::string> arguments{"gen", "cpp", "world.yaml", "-o", "out/world.hpp"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_worldbake(folder.path(), arguments);
  }

  std::string header() const { return folder.read("out/world.hpp"); }

  ScratchFolder folder;
};

TEST_F(GenCpp, WritesStructsThatAPersonCanRead) {
  ASSERT_EQ(generate(R"(
types:
  Vehicle:
    doc: Anything with wheels.
    fields: {wheels: {type: i32, min: 2, max: 4, default: 4, saved: true}}
  Motorcycle: {extends: Vehicle, defaults: {wheels: 2}}
)")
                .exit_code,
            0);
  EXPECT_THAT(header(), HasSubstr(R"(namespace game {

/// Anything with wheels.
struct Vehicle {
  /// From 2 to 4. Saved.
  std::int32_t wheels = 4;
};

struct Motorcycle : game::Vehicle {
  constexpr Motorcycle() {
    wheels = 2;
  }
};
)"));
}

TEST_F(GenCpp, RefusesTwoNamesThatBecomeOne) {
  const char* const cases[][3] = {
      {"types: {A: {fields: {max-hp: i32, max_hp: i32}}}", "'max-hp'", "'max_hp'"},
      {"types: {A: {fields: {class: i32}}, B: {extends: A, fields: {class_: i32}}}", "'class'",
       "'class_'"},
      {"types: {A: {fields: {A: i32, A_: i32}}}", "'A'", "'A_'"},
      {"enums: {E: [2d, _2d]}", "'2d'", "'_2d'"},
      {"enums: {a.b: [x]}\nstructs: {a-b: {}}", "'a.b'", "'a-b'"},
  };
  for (const auto& [schema, first, second] : cases) {
    const Outcome outcome = generate(schema);
    EXPECT_EQ(outcome.exit_code, 1) << schema;
    EXPECT_THAT(outcome.errors, AllOf(StartsWith("world.yaml:"), HasSubstr(first),
                                      HasSubstr(second), HasSubstr("note:")));
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
}

TEST_F(GenCpp, LeavesAnUnchangedHeaderAlone) {
  generate("types: {A: {}, B: {}}");
  const auto file = folder.path() / "out/world.hpp";
  const auto earlier = std::filesystem::last_write_time(file) - std::chrono::hours(1);
  std::filesystem::last_write_time(file, earlier);

  EXPECT_EQ(generate("types: {B: {}, A: {}}\nobjects: [{type: A}]").exit_code, 0);
  EXPECT_EQ(generate("types: {A: {extends: Missing}}").exit_code, 1);
  EXPECT_TRUE(std::filesystem::last_write_time(file) == earlier);
}

TEST_F(GenCpp, TakesOnlyANamespaceThatWouldCompile) {
  EXPECT_EQ(generate("types: {A: {}}", {"--namespace", "studio::data"}).exit_code, 0);
  EXPECT_THAT(header(), HasSubstr("namespace studio::data {"));
  for (const char* name : {"", "2d", "class", "a::", "a:b", "a b", "std", "x{};int y"}) {
    EXPECT_EQ(generate("types: {A: {}}", {"--namespace", name}).exit_code, 2) << name;
  }
}

}  // namespace
}  // namespace worldbake::test
