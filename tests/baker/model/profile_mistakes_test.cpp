// None of these bakes chooses a profile, and each still reports the mistakes in them.
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

void expect_of_profile(const std::string& keys, const std::vector<std::string>& messages) {
  expect_messages(R"(
types: {T: {}}
prefabs: {pine: {type: T, children: [{type: T, tags: [needle]}]}}
layers: {trees: {cell_size: 10}, town: {cell_size: 10}, night: {}}
regions: {gate: {sphere: {center: [0, 0, 0], radius: 1}, load: town_0_0}}
scatter: {forest: {prefab: pine, layer: trees, density: 1, area: {min: [0, 0], max: [9, 9]}}}
objects: [{type: T, layer: town, tags: [editor]}]
profiles: {p: {)" + keys +
                      "}}",
                  messages);
}

TEST(ProfileMistakes, NameWhatWasMeant) {
  expect_of_profile("»setings: {}", {"did you mean 'settings'?"});
  expect_of_profile("extends: »q", {"the world has no profile 'q'"});
  expect_of_profile("layers: {»tres: {}}", {"no level has a layer 'tres'; did you mean 'trees'?"});
  expect_of_profile("layers: {»'main:tres': {}}", {"the level 'main' has no layer 'tres'; did"});
  expect_of_profile("layers: {»'mian:trees': {}}", {"no level 'mian'; did you mean 'main'?"});
  expect_of_profile("layers: {trees: {»load_distanse: 1}}", {"did you mean 'load_distance'?"});
  expect_of_profile("scatter: {»forrest: {keep: 1}}", {"did you mean 'forest'?"});
  expect_of_profile("without_tags: [editor, needle, »editer]",
                    {"warning: no type, prefab or object has the tag 'editer'; did you mean "
                     "'editor'?"});
  expect_of_profile("without_tags: [»-editor]", {"extends none that leaves out the tag 'editor'"});
}

TEST(ProfileMistakes, IncludeBadValues) {
  expect_of_profile("settings: {budget: »much}", {"budget"});
  expect_of_profile("layers: {trees: {load_distance: »far, priority: »5000}}",
                    {"load_distance", "from -1000 to 1000"});
  expect_of_profile("scatter: {'*': {keep: »1.5}}", {"from 0 to 1"});
  expect_of_profile("resource_rules: [{files: '**', kind: texture, format: »astc}]", {"format"});
  expect_of_profile("resource_rules: [{files: »'art/*', kind: texture}]",
                    {"warning: the pattern 'art/*' matches the file of no resource"});
}

TEST(ProfileMistakes, IncludeCycles) {
  expect_messages("profiles: {a: {extends: b}, b: {extends: »a}, c: {extends: »c}}",
                  {"in a cycle: 'b' -> 'a' -> 'b'", "in a cycle: 'c' -> 'c'"});
}

TEST(ProfileMistakes, IncludeWhatWouldPartTheirHeadersOrSaves) {
  expect_of_profile("settings: {»up: z, »state_size: 1MiB, »max_spawned: 4}",
                    {"share their saves", "room for the others' saves", "only if the world sets"});
  expect_messages("settings: {state_size: 1MiB}\nprofiles: {p: {settings: {max_spawned: 4}}}", {});
  expect_of_profile("layers: {trees: {»cell_size: 20}}", {"saves know its copies by their cells"});
  expect_of_profile("layers: {town: {»cell_size: 20}}", {"a region names one of its cells"});
  expect_of_profile("layers: {night: {»enabled: false, »load_distance: 9}}",
                    {"only for a layer that has 'enabled'", "a layer that has 'cell_size'"});
  expect_of_profile("layers: {town: {»stands_in_for: trees}}", {"is the same in every profile"});
}

}  // namespace
}  // namespace worldbake::test
