#include "tests/baker/world_checks.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;

bool is_close(const json& actual, const json& expected) {
  if (expected.is_number_float() && actual.is_number()) {
    const double wanted = expected.get<double>();
    return std::abs(actual.get<double>() - wanted) <= 1e-6 * std::abs(wanted);
  }
  if (!expected.is_structured() || actual.type() != expected.type()) {
    return actual == expected;
  }
  const json actual_leaves = actual.flatten();
  const json expected_leaves = expected.flatten();
  for (const auto& leaf : expected_leaves.items()) {
    const json::json_pointer path(leaf.key());
    const bool is_same = actual_leaves.contains(leaf.key()) &&
                         (leaf.value().is_null() ? actual[path] == expected[path]
                                                 : is_close(actual[path], expected[path]));
    if (!is_same) {
      return false;
    }
  }
  return actual_leaves.size() == expected_leaves.size();
}

json by_name(const json& dump) {
  json named;
  for (const json& object : dump["objects"]) {
    if (!object["id"].is_null()) {
      const std::string level = object["level"];
      named[(level == "main" ? "" : level + ":") + object["id"].get<std::string>()] = object;
    }
  }
  for (const std::string kind : {"chunk", "resource"}) {
    for (const json& item : dump[kind + "s"]) {
      named[kind + " " + item["name"].get<std::string>()] = item;
    }
  }
  for (const char* key : {"objects", "chunks", "resources"}) {
    named["count"][key] = dump[key].size();
  }
  return named;
}

/// Removes the marks from `text`, and appends their places.
void take_marks(const std::string& path, std::string& text, std::vector<std::string>& places) {
  constexpr std::string_view mark = "»";
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    text.erase(at, mark.size());
    const std::string_view before(text.data(), at);
    const auto column = std::ranges::count_if(before.substr(before.rfind('\n') + 1),
                                              [](char byte) { return (byte & 0xC0) != 0x80; });
    places.push_back(fmt::format("{}:{}:{}: ", path.substr(path.rfind('/') + 1),
                                 std::ranges::count(before, '\n') + 1, column + 1));
  }
}

Sources with_root(const std::string& yaml, Sources sources) {
  sources.emplace("world.yaml", "world: test\n" + yaml);
  return sources;
}

}  // namespace

void expect_dump(const std::string& yaml, std::string_view json_text, const Sources& others) {
  const TestWorld world("");
  for (const auto& [path, text] : with_root(yaml, others)) {
    world.folder().write(path, text);
  }
  world.bake();
  const Outcome dump = run_worldbake(world.folder().path(), {"dump", "baked"});
  ASSERT_EQ(dump.exit_code, 0) << dump.errors;
  json actual = by_name(json::parse(dump.output));
  const json expected = json::parse(json_text);
  for (const auto& thing : expected.items()) {
    ASSERT_EQ(actual.contains(thing.key()), !thing.value().is_null()) << thing.key();
    for (const auto& key : thing.value().items()) {
      EXPECT_PRED2(is_close, actual[thing.key()].at(key.key()), key.value())
          << key.key() << " of " << thing.key();
    }
  }
}

void expect_messages(const std::string& yaml, const std::vector<std::string>& texts,
                     const Sources& others) {
  const TestWorld world("");
  std::vector<std::string> places;
  for (auto [path, text] : with_root(yaml, others)) {
    take_marks(path, text, places);
    world.folder().write(path, text);
  }
  ASSERT_EQ(places.size(), texts.size()) << "each message needs one mark";

  std::vector<testing::Matcher<std::string>> matchers;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const char* severity = texts[index].starts_with("warning: ") ? "warning" : "error";
    matchers.emplace_back(testing::AllOf(testing::StartsWith(places[index] + severity),
                                         testing::HasSubstr(texts[index])));
  }
  EXPECT_THAT(world.messages(), testing::ElementsAreArray(matchers));
}

std::string joined(std::size_t count, const std::function<std::string(std::size_t)>& piece) {
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    text += piece(index);
  }
  return text;
}

std::string repeated(std::size_t count, const std::string& piece) {
  return joined(count, [&](std::size_t /*index*/) { return piece; });
}

}  // namespace worldbake::test
