#include "tests/baker/editors/support/editor_folder.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

std::vector<std::string> first_lines(const std::string& errors) {
  std::vector<std::string> lines;
  std::istringstream stream(errors);
  for (std::string line; std::getline(stream, line);) {
    if (line.find(": error: ") != std::string::npos ||
        line.find(": warning: ") != std::string::npos) {
      lines.push_back(line);
    }
  }
  return lines;
}

/// The path to the first difference, and what it is. Empty if there is none.
std::string difference(const Json& expected, const Json& actual) {
  if (expected.is_structured() && expected.type() == actual.type() && !expected.empty() &&
      (expected.is_object() || expected.size() == actual.size())) {
    for (const auto& [key, value] : expected.items()) {
      const Json::json_pointer pointer = Json::json_pointer() / key;
      const std::string inner =
          actual.contains(pointer) ? difference(value, actual[pointer]) : " is absent";
      if (!inner.empty()) {
        return fmt::format("/{}{}", key, inner);
      }
    }
    return "";
  }
  const bool is_close = expected.is_number() && actual.is_number() &&
                        std::abs(expected.get<double>() - actual.get<double>()) < 1e-4;
  return is_close || expected == actual ? "" : " is " + actual.dump();
}

MATCHER_P(HasAllOf, expected, "has " + expected.dump()) {
  const std::string found = difference(expected, arg);
  *result_listener << found;
  return found.empty();
}

}  // namespace

Json Baked::object(std::string_view id) const {
  const Json& objects = dump["objects"];
  const auto has_id = [&](const Json& object) { return object["id"] == id; };
  if (std::ranges::count_if(objects, has_id) != 1) {
    throw std::runtime_error(fmt::format("not exactly one {} in {}", id, objects.dump()));
  }
  return *std::find_if(objects.begin(), objects.end(), has_id);
}

Json Baked::all(std::string_view type, const std::vector<std::string>& sorted_by) const {
  std::vector<Json> found;
  for (const Json& object : dump["objects"]) {
    if (object["type"] == type) {
      found.push_back(object);
    }
  }
  std::ranges::stable_sort(found, {}, [&](const Json& object) {
    Json key;
    for (const std::string& field : sorted_by) {
      key.push_back(object["fields"][field]);
    }
    return key;
  });
  return found;
}

Baked EditorFolder::bake(const std::string& source) const {
  const Outcome baking = run_worldbake(path(), {"bake", source, "-o", "baked", "--force"});
  if (baking.exit_code != 0) {
    throw std::runtime_error(baking.errors);
  }
  return {Json::parse(run_worldbake(path(), {"dump", "baked"}).output), first_lines(baking.errors)};
}

std::vector<std::string> EditorFolder::refusal(const std::string& source) const {
  const Outcome check = run_worldbake(path(), {"check", source});
  EXPECT_EQ(check.exit_code, 1) << check.errors;
  return first_lines(check.errors);
}

testing::Matcher<Json> has(std::string_view expected) {
  return HasAllOf(Json::parse(expected));
}

std::string tmx(std::string_view content, std::string_view attributes) {
  return fmt::format(
      "<map width=\"4\" height=\"3\" tilewidth=\"16\" tileheight=\"8\" {}>\n{}\n</map>\n",
      attributes, content);
}

std::string tmx_with_objects(std::string_view objects) {
  return tmx(fmt::format("<objectgroup name=\"things\">{}</objectgroup>", objects));
}

}  // namespace worldbake::test
