#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

TEST(Includes, ReadEachMatchOnceAndSkipDotFiles) {
  expect_dump(R"(include: ["**/*.yaml", areas/a.yaml, 'areas\b.json']
types: {T: {}})",
              R"({"count": {"objects": 4}, "cave:a": {"type": "T"}})",
              {{"areas/a.yaml",
                "objects: [{id: a, type: T}]\n---\n---\nlevel: cave\nobjects: [{id: a, type: T}]"},
               {"areas/b.json", R"({"objects": [{"id": "b", "type": "T"}]})"},
               {"areas/deep/er/c.yaml", "objects: [{id: c, type: T}]"},
               {"areas/empty.yaml", ""},
               {"areas/.old/a.yaml", "nonsense"},
               {"areas/.a.yaml", "nonsense"}});
}

TEST(Includes, HaveToMatchInLetterCaseToo) {
  expect_messages(R"(include: [»"aeras/*.yaml", »Areas/a.yaml, »areas])",
                  {"did you mean 'areas'?", "letter case", "is a folder"}, {{"areas/a.yaml", ""}});
}

TEST(Includes, ACommentInJsonIsExplained) {
  expect_messages("include: a.json", {"'//' does not start a comment"},
                  {{"a.json", "{\n  »// None yet.\n  \"objects\": []\n}"}});
}

TEST(Sections, ABlankLineMayHoldTabs) {
  expect_dump("\t\ntypes:\n\t\t\n  T: {}\n\t \nobjects: [{type: T}]\n\t",
              R"({"count": {"objects": 1}})");
}

TEST(Sections, SomeBelongInTheRootFile) {
  expect_messages("include: a.yaml",
                  {"'world' belongs in the root", "'settings' belongs", "'include' belongs"},
                  {{"a.yaml", "»world: other\n»settings: {}\n»include: []"}});
  expect_messages("", {"needs the key 'world'"}, {{"world.yaml", "»types: {}"}});
  expect_messages("", {"did you mean 'world'?"}, {{"world.yaml", "»wrold: w"}});
}

TEST(Sections, AnUnknownOneIsAnErrorUnlessItStartsWithX) {
  expect_messages("x-anything: [1]\n»prefab: {}\nobjects: »{}\n---\n»[a]",
                  {"did you mean 'prefabs'?", "has to be a list", "has to be a mapping"});
}

TEST(Sections, NullOnesAreEmpty) {
  expect_dump(
      "include:\nsettings:\ntypes:\n  T:\nstructs:\n  S:\nprefabs:\nresources:\nlayers:\n"
      "regions:\nchunks:\nobjects:\n",
      R"({"count": {"objects": 0, "chunks": 0}})");
}

TEST(Settings, AreChecked) {
  for (const char* size : {"4096", "4KiB", "4 KiB", "0.5MiB", "16MiB"}) {
    expect_messages(fmt::format("settings: {{page_size: {}, budget: 1.5 GB}}", size), {});
  }
  for (const char* size : {"2KiB", "64KB", "32MiB"}) {
    expect_messages(fmt::format("settings: {{page_size: »{}}}", size), {"a power of two"});
  }
  expect_messages("settings: {up: »x, budget: »lots, sources: »0, max_spawned: »-1, »pagesize: 1}",
                  {"y or z", "a size", "from 1 to 64", "from 0 to", "did you mean 'page_size'?"});
}

const std::string sign_type = "types: {Sign: {fields: {text: resource<raw>}}}\n";

TEST(ResourcePaths, AreRelativeToTheFileThatHoldsThem) {
  expect_dump(
      "include: areas/a.yaml\n" + sign_type + "prefabs: {p: {type: Sign, fields: {text: a.txt}}}",
      R"({"count": {"resources": 2}, "resource areas/a.txt": {"bytes": 5},
                  "near": {"fields": {"text": "areas/a.txt"}}, "up": {"fields": {"text": "a.txt"}},
                  "rooted": {"fields": {"text": "a.txt"}}, "inherited": {"fields": {"text": "a.txt"}}})",
      {{"a.txt", "root"}, {"areas/a.txt", "areas"}, {"areas/a.yaml", R"(objects:
- {id: near, type: Sign, fields: {text: ./a.txt}}
- {id: up, type: Sign, fields: {text: '..\a.txt'}}
- {id: rooted, type: Sign, fields: {text: /a.txt}}
- {id: inherited, prefab: p})"}});
}

TEST(ResourcePaths, ThatLeadNowhereAreExplained) {
  expect_messages(sign_type + R"(
resources:
  intro: {kind: raw, file: a.txt}
  logo: {kind: texture, file: a.txt}
  lost: {kind: raw, file: »b.txt}
  bare: »{kind: raw}
objects:
- {type: Sign, fields: {text: »A.txt}}
- {type: Sign, fields: {text: »intr}}
- {type: Sign, fields: {text: »logo}}
- {type: Sign, fields: {text: lost}})",
                  {"no file 'b.txt'", "needs the key 'file'", "letter case",
                   "did you mean 'intro'?", "is a texture resource, but a raw one is needed"},
                  {{"a.txt", ""}});
}

TEST(Resources, AreBakedOnlyIfSomethingWantsThem) {
  expect_dump(R"(
types:
  Sign: {fields: {text: {type: resource<raw>, default: overridden}}}
  Camp: {fields: {spawns: prefab}}
x-file: &file {kind: raw, file: a.txt}
resources: {overridden: *file, used: *file, listed: *file, named: *file, unused: *file,
            spawned: *file, font: {<<: *file, resident: true}}
prefabs:
  outer: {type: Camp, fields: {spawns: inner}}
  inner: {type: Sign, fields: {text: named}}
  idle: {type: Sign, fields: {text: unused}}
  ready: {type: Sign, fields: {text: spawned}, spawnable: true}
chunks: {cave: {resources: [listed, a.txt]}}
objects: [{type: Sign, fields: {text: used}}, {type: Camp, fields: {spawns: outer}}])",
              R"({"resource overridden": null, "resource unused": null,
                  "resource used": {"resident": false}, "resource listed": {"resident": false},
                  "resource named": {"resident": false}, "resource a.txt": {"kind": "raw"},
                  "resource spawned": {"resident": true}, "resource font": {"resident": true}})",
              {{"a.txt", "text"}});
}

}  // namespace
}  // namespace worldbake::test
