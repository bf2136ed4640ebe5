#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {

using Json = nlohmann::json;

// What nearly every test of an editor file matches messages with.
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What `worldbake dump` says of a bake, and the first line of each of that bake's messages.
struct Baked {
  Json dump;
  std::vector<std::string> messages;

  /// Throws unless exactly one object has that id.
  Json object(std::string_view id) const;

  /// The objects of a type, sorted by the values of these fields.
  Json all(std::string_view type, const std::vector<std::string>& sorted_by) const;
};

/// A scratch folder of sources, which the `worldbake` program is run in.
class EditorFolder : public ScratchFolder {
 public:
  /// A failure is thrown, which fails the test.
  Baked bake(const std::string& source) const;

  /// The messages of a check that has to find a mistake.
  std::vector<std::string> refusal(const std::string& source) const;
};

/// Matches JSON that has all that `expected` has. Objects may have more keys, unless `expected`
/// has none for them, and numbers need only be close.
testing::Matcher<Json> has(std::string_view expected);

/// A TMX map of 4 by 3 tiles of 16 by 8 pixels. `content` starts on line 2.
std::string tmx(std::string_view content, std::string_view attributes = "");

/// The same, with one layer of `objects`.
std::string tmx_with_objects(std::string_view objects);

}  // namespace worldbake::test
