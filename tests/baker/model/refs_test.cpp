#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

TEST(Refs, AreLookedUpFromChildrenOutwardToTheResidentLevel) {
  expect_dump(R"(
types: {T: {fields: {to: list<ref>}}}
x-four: [&a {id: a, type: T}, &b {id: b, type: T}, &c {id: c, type: T}, &d {id: d, type: T}]
objects:
- {<<: *a}
- {<<: *b}
- {<<: *c}
- {<<: *d}
- id: top
  type: T
  children:
  - {<<: *a}
  - {<<: *b}
  - {<<: *c}
  - id: mid
    type: T
    children:
    - {<<: *a}
    - {<<: *b}
    - {id: me, type: T, children: [*a], fields: {to: [a, b, c, d, e, .., me, mid/a, "main:a"]}}
---
level: resident
objects: [{id: d, type: T}, {id: e, type: T}])",
              R"({"top/mid/me": {"fields": {"to": ["main:top/mid/me/a", "main:top/mid/b",
                  "main:top/c", "main:d", "resident:e", "main:top/mid", "main:top/mid/me",
                  "main:top/mid/a", "main:a"]}}})");
}

TEST(Refs, AreLookedUpFromTheHolderWhereverTheyWereWritten) {
  expect_dump(R"(
structs: {Wire: {fields: {to: {type: ref, default: lamp}}}}
types: {T: {}, Switch: {components: {Wire: {}}}}
objects:
- {id: lamp, type: T}
- {id: outer, type: Switch}
- {id: inner, type: Switch, children: [{id: lamp, type: T}]}
- {id: adopted, type: Switch, parent: inner}
---
level: cave
objects: [{id: lamp, type: T}, {id: far, type: Switch}])",
              R"({"outer": {"components": {"Wire": {"to": "main:lamp"}}},
                  "inner": {"components": {"Wire": {"to": "main:inner/lamp"}}},
                  "adopted": {"components": {"Wire": {"to": "main:lamp"}}},
                  "cave:far": {"components": {"Wire": {"to": "cave:lamp"}}}})");
}

TEST(Refs, MayFormCyclesAndNameDerivedTypes) {
  expect_dump(R"(
types: {Door: {fields: {to: ref<Door>}}, Gate: {extends: Door}}
objects: [{id: a, type: Door, fields: {to: b}}, {id: b, type: Gate, parent: a, fields: {to: ..}}])",
              R"({"a": {"fields": {"to": "main:b"}}, "b": {"fields": {"to": "main:a"}}})");
}

TEST(Refs, ToNothingOrTheWrongTypeAreExplained) {
  expect_messages(R"(
types: {Door: {}, Rock: {}, S: {fields: {to: ref<Door>}}}
objects:
- {id: door, type: Door, was: gate}
- {id: rock, type: Rock}
- {type: S, fields: {to: »dor}}
- {type: S, fields: {to: »rock}}
- {type: S, fields: {to: »gate}}
- {type: S, fields: {to: »exit}}
- {type: S, fields: {to: »..}}
- {type: Rock, children: [{id: hatch, type: Door}, {type: S, fields: {to: »hatch}}]}
---
level: cave
objects: [{id: exit, type: Door}])",
                  {"did you mean 'door'?", "is of type Rock, not Door", "refs do not follow 'was'",
                   "did you mean 'cave:exit'?", "the object has no parent",
                   "the children of an object with no id have none"});
}

TEST(Refs, AHardOneStaysInItsLevelOrGoesToTheResident) {
  expect_messages(R"(
structs: {Link: {fields: {to: ref}}}
types: {T: {fields: {hard: {type: list<Link>, hard: true}, soft: optional<ref>}}}
objects:
- {id: a, type: T, fields: {soft: "cave:b", hard: [{to: a}, {to: c}, {to: »"cave:b"}]}}
---
level: cave
objects: [{id: b, type: T}]
---
level: resident
objects: [{id: c, type: T, fields: {hard: [{to: »"main:a"}]}}])",
                  {"cannot reach from the level 'main' into 'cave'", "'resident' into 'main'"});
}

TEST(Ids, AreUniqueInTheirLevelAndPlain) {
  expect_messages(R"(
types: {T: {}}
objects:
- {id: a, type: T, children: [{id: a, type: T}, {id: »a, type: T}]}
- {id: »a, type: T}
- {id: A, type: T}
- {id: »"x:y", type: T}
- {id: »x/y, type: T}
- {id: »"", type: T}
---
level: cave
objects: [{id: a, type: T}])",
                  {"two children have the id 'a'", "'a' is used twice", "may not contain",
                   "may not contain", "has to be a name"});
}

TEST(Parents, AreInTheSameLevelAndFormNoCycle) {
  expect_messages(R"(
types: {T: {}}
objects:
- {id: a, type: T, parent: »b}
- {id: b, type: T, parent: a}
- {id: c, type: T, parent: »c/d, children: [{id: d, type: T, »parent: a}]}
- {type: T, parent: »"cave:e"}
- {type: T, parent: »nobody}
---
level: cave
objects: [{id: e, type: T}])",
                  {"'a' -> 'b' -> 'a'", "'c' -> 'c/d' -> 'c'", "cannot have a 'parent'",
                   "in the same level", "is not an object of the level 'main'"});
}

TEST(Refs, InSceneryNeverPassOverTheirOwnFamily) {
  expect_messages(R"(
types: {T: {fields: {to: optional<ref>}}}
objects:
- {id: gate, type: T, children: [{id: bolt, type: T}]}
- {type: T, children: [{id: gate, type: T}, {type: T, fields: {to: »gate}}]}
- {type: T, fields: {to: »gate/bolt}, children: [{id: gate, type: T, children: [{id: bolt, type: T}]}]}
- {id: keep, type: T, children: [{type: T, children: [{id: gate, type: T, fields: {to: »gate}}]}]}
- {type: T, children: [{id: gate, type: T}, {type: T, fields: {to: "main:gate"}}]}
- {type: T, children: [{id: lever, type: T, fields: {to: gate}}]})",
                  std::vector<std::string>(3, "give the parent an id"));
}

}  // namespace
}  // namespace worldbake::test
