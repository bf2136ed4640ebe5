// The fast scanner gives exactly what yaml-cpp does, or leaves the file to it.
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/parser_comparison.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* plain_texts[] = {
    "",
    "# Nothing.\n",
    "a: 1\nb:\n  c: two words  # A comment.\n  d:\n\n  e: ~\nf: null",
    "a:\n- 1\n- - 2\n  - 3\n-\n  b: 4\n  c: [5]\nd: -6\n",
    "a: [1, {b: 2, c: [], d: {}}, 'x y', ]\ne: {\n  f: 1, # One.\n\tg: 2\n  }\n",
    R"({"a":1,"b":[true,null,"null","\u00e9\n\"\\\/"]})",
    "---\na: 'it''s'\n---\n- http://a.b/c#d\n- a:b\n- é\n",
    "a: one\n  two\n\n   three # Four.\nb:\n- five\n  'six'\n  [and] - more\n\n- 7\n",
    "c:\n  null\n  null",
    "a: 'one \n  two\n\n  '\nb: \"three\\\n  \\ four\\ \n  five\"\n",
    "objects:\n  - {id: a}\n  - id: b\n    objects: [1]\nchunks:\n  c:\n    objects: []\n",
    "a: &x 1\nb: *x\nc: &y\n  d: [*x, &z 'e', *z]\nf: *y\ng:\n- &x\n  - 2\n- *x\n",
    "a: !replace [1]\nb: &t !replace\n- 2\nc: {d: !replace null, e: *t}\nf: !replace &u\n  g: 3\n",
    "a: &a {x: 1, y: [2]}\nb: &b\n  <<: *a\n  y: 3\n  z: 4\nc: {w: 5, <<: [*b, *a], x: 6}\n",
    "t: &t {type: T}\nobjects:\n- <<: *t\n  id: a\n- &b {id: b, fields: *t}\n- *b\n",
    "a: |\n  one\n\n    two # 2\n\nb: >-  # Folded.\n three\n four\n\n five\nc:\n- |-\n  six\n",
    "c:\n- |-\n  six\nd: &x |\n  7\n# End.\n",
};

bool is_scanned_alike(const std::string& text) {
  const Parses parses = parse_both_ways(text);
  EXPECT_EQ(parses.by_scanner, parses.by_yaml_cpp) << text;
  return parses.is_scanned;
}

TEST(TheScanner, ReadsPlainYaml) {
  for (const char* text : plain_texts) {
    EXPECT_TRUE(is_scanned_alike(text)) << text;
  }
}

TEST(TheScanner, LeavesEverythingElseToYamlCpp) {
  for (const char* text : {"a: *x",
                           "a: &x [*x]",
                           "a: &x 1\n---\nb: *x",
                           "&x a: 1",
                           "a: !other [1]",
                           "a: |+\n  b\n",
                           "a: &x 1\nb: {<<: *x}",
                           "a: &x {}\nb: {<<: *x, <<: *x}",
                           "objects: &x []",
                           "a: [b\n  c]",
                           "a: \"b\nc\"",
                           "? a\n: b",
                           "<<: {a: 1}",
                           "%YAML 1.2\n---\na: 1",
                           "a: 1\n...\n",
                           "a: 1\na: 2",
                           "a:\n\tb: 1",
                           "a: [1",
                           "a: b: c",
                           "a:\u00A0b",
                           R"(a: "\ud83d\ude00")",
                           "[a: b]",
                           "{a}",
                           "```\na: 1\n```"}) {
    EXPECT_FALSE(parse_both_ways(text).is_scanned) << text;
  }
}

TEST(TheScanner, ReadsEverySample) {
  std::size_t count = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(WORLDBAKE_SAMPLES)) {
    if (entry.path().extension() == ".yaml") {
      EXPECT_TRUE(is_scanned_alike(read_file(entry.path()))) << entry.path();
      ++count;
    }
  }
  EXPECT_GT(count, 0U);
}

TEST(TheScanner, AgreesAfterRandomEdits) {
  constexpr std::string_view pieces[] = {
      " ", "  ", "\n",  "\n  ", "\t", "- ",  "-",  ":",  ": ",        ",",    "[", "]",
      "{", "}",  "'",   "\"",   "#",  " #",  "\\", "?",  "a",         "~",    "&", "!",
      "|", "%",  "---", "...",  "",   "&x ", "*x", "*a", "!replace ", "<<: ", ">", "|-"};
  std::minstd_rand random(1);
  std::size_t scanned = 0;
  for (int round = 0; round < 20'000 && !HasFailure(); ++round) {
    std::string text = plain_texts[random() % std::size(plain_texts)];
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t place = random() % (text.size() + 1);
      const std::size_t removed = random() % 3;
      text.replace(place, removed, pieces[random() % std::size(pieces)]);
    }
    scanned += is_scanned_alike(text) ? 1U : 0U;
  }
  EXPECT_GT(scanned, 4000U);
}

TEST(TheScanner, LeavesAliasesThatRepeatTooMuchToYamlCpp) {
  std::string nested = "a0: &a0 [0, 0, 0, 0]\n";
  std::string long_text = "a: &a " + std::string(1 << 20, 'x') + "\nb:\n";
  for (int level = 1; level < 30; ++level) {
    nested += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
    long_text += "- *a\n";
  }
  EXPECT_FALSE(parse_both_ways(nested).is_scanned);
  EXPECT_FALSE(parse_both_ways(long_text).is_scanned);
}

/// Enough objects to fill several runs of packed items, with `extra` as the 601st.
std::string many_objects(std::string_view extra) {
  std::string text = "world: test\ntypes: {Rock: {fields: {size: u8}}}\nobjects:\n";
  for (int index = 0; index < 700; ++index) {
    text += index == 600 ? extra : "";
    text += fmt::format("  - {{id: r{}, type: Rock, fields: {{size: {}}}}}\n", index, index % 99);
  }
  return text;
}

TEST(TheScanner, CanBeTurnedOffWithNoChangeToTheBake) {
  const ScratchFolder folder;
  folder.write("world.yaml", many_objects(""));
  ASSERT_TRUE(is_scanned_alike(many_objects("")));
  EXPECT_EQ(run_worldbake(folder.path(), {"bake", ".", "-o", "on"}).exit_code, 0);
  const Outcome off =
      run_worldbake(folder.path(), {"bake", ".", "-o", "off", "--no-fast-yaml", "--explain"});
  EXPECT_THAT(off.output + off.errors, HasSubstr("parsed world.yaml"));
  EXPECT_EQ(contents_of(folder.path() / "on"), contents_of(folder.path() / "off"));
}

TEST(TheScanner, LeavesMessagesTheirPlacesAndLinesAlsoFromTheCache) {
  const ScratchFolder folder;
  folder.write("world.yaml", many_objects("  - {type: Rock, fields: {size: 300}}\n"));
  const Outcome wanted = run_worldbake(folder.path(), {"check", ".", "--no-fast-yaml"});
  EXPECT_THAT(wanted.errors, HasSubstr("world.yaml:604:33: error"));
  EXPECT_THAT(wanted.errors, HasSubstr("{size: 300}"));
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(run_worldbake(folder.path(), {"bake", ".", "-o", "baked"}).errors, wanted.errors);
  }
}

}  // namespace
}  // namespace worldbake::test
