// What the compiler cannot check of the tables that docs/extending.md describes.
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "baker/base/support/packing.hpp"
#include "baker/codegen/generate.hpp"
#include "baker/cooking/cookers.hpp"
#include "baker/input/tree/section_keys.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

nlohmann::json json_schema_of(std::string_view root) {
  const TestWorld world(root);
  baker::SourceOptions source;
  source.source = world.folder().path().string();
  return nlohmann::json::parse(baker::generate_json_schema(source).text);
}

TEST(Tables, TheJsonSchemaHasJustTheSectionKeysThatTheBakerReads) {
  std::set<std::string> read;
  for (const baker::SectionKey& row : baker::section_keys) {
    read.emplace(row.key);
  }
  std::set<std::string> described;
  const nlohmann::json schema = json_schema_of("world: w");
  for (const auto& entry : schema["properties"].items()) {
    described.insert(entry.key());
  }
  EXPECT_EQ(described, read);
}

TEST(Tables, EachValueOfACookOptionGivesAnotherCacheKey) {
  for (const ResourceKind kind : baker::all_resource_kinds()) {
    for (const baker::CookOption& option : baker::cooker_for(kind).options) {
      const std::size_t count = option.choices.empty() ? 2 : option.choices.size();
      std::set<std::string> keys;
      for (std::size_t value = 0; value < count; ++value) {
        baker::CookOptions options;
        if (option.text_in != nullptr) {
          option.text_in(options) = std::to_string(value);
        } else if (option.shares_in != nullptr) {
          option.shares_in(options).assign(value, 0.5F);
        } else {
          option.set(options, value);
        }
        keys.insert(baker::pack(options));
      }
      EXPECT_EQ(keys.size(), count) << option.key;
    }
  }
}

TEST(Tables, TheWorldOfEveryTypeHasAFieldOfEachKind) {
  TestWorld world(read_file(WORLDBAKE_WORLDS "/every_type.yaml"));
  baker::SourceOptions source;
  source.source = world.folder().path().string();
  const std::string header = baker::generate_cpp(source, "game").text;
  for (const detail::KindRow& row : detail::kind_rows) {
    if (!row.cpp_name.empty()) {
      EXPECT_THAT(header, testing::ContainsRegex(fmt::format("\n  {}[ <]", row.cpp_name)));
    }
  }
}

}  // namespace
}  // namespace worldbake::test
