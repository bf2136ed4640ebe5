#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

TEST(Merging, GoesFromFieldDefaultToTypesToPrefabsToObject) {
  expect_dump(R"(
x-zero: &zero {type: int, default: 0}
types:
  Base: {fields: {a: *zero, b: *zero, c: *zero, d: *zero, e: *zero}, defaults: {b: 1, c: 1, d: 1, e: 1}}
  Derived: {extends: Base, defaults: {c: 2, d: 2, e: 2}}
prefabs: {p: {type: Base, fields: {d: 3, e: 3}}}
objects:
- {id: narrowed, prefab: p, type: Derived, fields: {e: 4}}
- {id: plain, prefab: p})",
              R"({"narrowed": {"fields": {"a": 0, "b": 1, "c": 2, "d": 3, "e": 4}},
                  "plain": {"fields": {"a": 0, "b": 1, "c": 1, "d": 3, "e": 3}}})");
}

TEST(Merging, KeepsChangesToAnyOfManyFields) {
  const auto is_changed = [](std::size_t field) { return field % 64 == 0 || field % 64 == 63; };
  const std::string declared = joined(130, [](std::size_t field) {
    return fmt::format("f{:03}: {{type: int, default: -1}}, ", field);
  });
  const std::string written = joined(130, [&](std::size_t field) {
    return is_changed(field) ? fmt::format("f{0:03}: {0}, ", field) : "";
  });
  const std::string expected = joined(130, [&](std::size_t field) {
    return fmt::format(R"({}"f{:03}": {})", field == 0 ? "" : ", ", field,
                       is_changed(field) ? static_cast<int>(field) : -1);
  });
  expect_dump("types: {T: {fields: {" + declared + "}}}\nobjects: [{id: a, type: T, fields: {" +
                  written + "}}]",
              R"({"a": {"fields": {)" + expected + "}}}");
}

TEST(Merging, APrefabAppliesAfterItsBasesAndOnlyWhereItFirstOccurs) {
  expect_dump(R"(
types: {T: {fields: {a: int, b: int}}}
prefabs:
  base: {type: T, fields: {a: 1, b: 1}}
  left: {prefab: base, fields: {a: 2, b: 2}}
  right: {prefab: base, fields: {b: 3}}
objects:
- {id: both, prefab: [left, right]}
- {id: turned, prefab: [right, left]}
- {id: again, prefab: [left, right, base, left]})",
              R"({"both": {"fields": {"a": 2, "b": 3}}, "turned": {"fields": {"a": 2, "b": 2}},
                  "again": {"fields": {"a": 2, "b": 3}}})");
}

const std::string stats_world = R"(
structs: {Stats: {fields: {hp: {type: int, default: 1}, mp: {type: int, default: 1}}}}
types:
  T:
    fields:
      v: {type: optional<Stats>, default: {hp: 2}}
      m: {type: map<Stats>, default: {x: {hp: 2}}}
    defaults: {v: {mp: 3}, m: {y: {}}}
prefabs:
  p: {type: T, fields: {v: {hp: 4}, m: {x: {mp: 4}}}}
  cleared: {type: T, fields: {v: null, m: {x: null, y: null}}}
)";

TEST(Merging, StructsAndMapsMergeKeyByKey) {
  expect_dump(stats_world + "objects: [{id: a, prefab: p, fields: {v: {}, m: {y: {hp: 5}}}}]",
              R"({"a": {"fields": {"v": {"hp": 4, "mp": 3},
                                   "m": {"x": {"hp": 2, "mp": 4}, "y": {"hp": 5, "mp": 1}}}}})");
}

TEST(Merging, AMappingOverNullStartsFromTheStructsDefaults) {
  expect_dump(stats_world + "objects: [{id: a, prefab: cleared, fields: {v: {}, m: {x: {}}}}]",
              R"({"a": {"fields": {"v": {"hp": 1, "mp": 1}, "m": {"x": {"hp": 1, "mp": 1}}}}})");
}

TEST(Merging, ReplaceStartsFromTheFieldsDefault) {
  expect_dump(stats_world + R"(
objects:
- {id: each, prefab: p, fields: {v: !replace {}, m: !replace {z: {}}}}
- {id: entry, prefab: p, fields: {v: null, m: {x: !replace {}, y: null}}}
- {id: all, prefab: cleared, fields: !replace {}})",
              R"({"each": {"fields": {"v": {"hp": 2, "mp": 1},
                                      "m": {"x": {"hp": 2, "mp": 1}, "z": {"hp": 1, "mp": 1}}}},
                  "entry": {"fields": {"v": null, "m": {"x": {"hp": 2, "mp": 1}}}},
                  "all": {"fields": {"v": {"hp": 2, "mp": 1}, "m": {"x": {"hp": 2, "mp": 1}}}}})");
}

const std::string house_world = R"(
structs:
  Health: {fields: {hp: {type: int, default: 1}, armor: {type: int, default: 1}}}
  Lit: {}
types: {T: {fields: {loot: list<int>}}}
prefabs:
  house:
    type: T
    position: [1, 2, 3]
    scale: 2
    radius: 4
    dormant: true
    fields: {loot: [1, 2]}
    components: {Health: {hp: 9}, Lit: {}}
    tags: [home, warm]
    children: [{id: door, type: T, tags: [wood]}, {type: T}]
)";

TEST(Merging, ListsAndTransformsAreReplacedWhole) {
  expect_dump(house_world +
                  "objects: [{id: a, prefab: house, position: {x: 5, y: 6}, fields: {loot: [3]}}]",
              R"({"a": {"position": [5, 6, 0], "scale": [2, 2, 2], "radius": 4, "dormant": true,
                        "fields": {"loot": [3]}},
                  "a/door": {"dormant": false, "radius": 0}})");
}

TEST(Merging, ComponentsMergeAndNullRemovesOne) {
  expect_dump(house_world + R"(
objects:
- {id: a, prefab: house, components: {Health: {armor: 2}, Lit: null}}
- {id: b, prefab: house, components: {Health: !replace {armor: 2}}})",
              R"({"a": {"components": {"Health": {"hp": 9, "armor": 2}}},
                  "b": {"components": {"Health": {"hp": 1, "armor": 2}, "Lit": {}}}})");
}

TEST(Merging, TagsAreRemovedAndThenAdded) {
  expect_dump(
      house_world + "objects: [{id: a, prefab: house, tags: [warm, -warm, -home, -none, b, b]}]",
      R"({"a": {"tags": ["b", "warm"]}})");
}

TEST(Merging, ChildrenMergeByIdAndOthersAreAdded) {
  expect_dump(house_world + R"(
objects: [{id: a, prefab: house, children: [{id: door, tags: [red]}, {type: T}, {id: cat, type: T}]}])",
              R"({"count": {"objects": 5}, "a/door": {"tags": ["red", "wood"], "parent": "a"},
                  "a/cat": {"tags": []}})");
}

TEST(Merging, ANullSectionOfAnObjectChangesNothing) {
  expect_dump(
      house_world +
          "objects: [{id: a, prefab: house, fields: ~, components: ~, tags: ~, children: ~}]",
      R"({"count": {"objects": 3}, "a": {"fields": {"loot": [1, 2]}, "tags": ["home", "warm"],
                  "components": {"Health": {"hp": 9, "armor": 1}, "Lit": {}}}})");
}

TEST(Merging, ReplaceDropsInheritedComponentsTagsAndChildren) {
  expect_dump(house_world + R"(
objects:
- {id: a, prefab: house, components: !replace {Lit: {}}, tags: !replace [new], children: !replace []})",
              R"({"count": {"objects": 1}, "a": {"tags": ["new"], "components": {"Lit": {}}}})");
}

const std::string family_world = R"(
types: {Base: {}, Left: {extends: Base, fields: {x: {type: int, default: 0}}}, Right: {extends: Base}}
prefabs:
  base: {type: Base}
  left: {type: Left}
  right: {type: Right}
  loose: {fields: {x: 7}}
)";

TEST(Prefabs, TheMostDerivedTypeWins) {
  expect_dump(family_world + "objects: [{id: a, prefab: [left, loose, base]}]",
              R"({"a": {"type": "Left", "fields": {"x": 7}}})");
}

TEST(Prefabs, TypesHaveToLieOnOneLineAndMayNotWiden) {
  expect_messages(family_world + R"(
objects:
- {prefab: [left, »right]}
- {prefab: left, type: »Base}
- {prefab: left, type: »Right}
- »{prefab: loose}
- »{id: nothing})",
                  {"neither type derives from the other", "Base does not derive from Left",
                   "Right does not derive from Left", "its prefabs give it none",
                   "needs a 'type' or a 'prefab'"});
}

TEST(Prefabs, NeedBeCompleteOnlyIfSpawnableOrNamedByAField) {
  expect_messages(
      R"(
types: {Orc: {fields: {hp: int}}, Camp: {fields: {spawns: prefab<Orc>}}}
prefabs:
  loose: {type: Orc}
  typeless: {}
  »spawned: {type: Orc, spawnable: true}
  »named: {type: Orc}
  camp: {type: Camp}
objects:
- {prefab: camp, fields: {spawns: named}}
- {prefab: camp, fields: {spawns: »camp}}
- {prefab: camp, fields: {spawns: »typeless}})",
      {"Orc.hp needs a value", "Orc.hp needs a value", "is of type Camp, not Orc", "has no type"});
}

TEST(Prefabs, TakeNoIdOrParentAndFormNoCycle) {
  expect_messages(
      "prefabs: {a: {»id: x, »parent: y, doc: Fine.}}\nobjects: [{prefab: a, »doc: No.}]",
      {"unknown key 'id'", "unknown key 'parent'", "unknown key 'doc'"});
  expect_messages("prefabs: {a: {prefab: b}, b: {prefab: »a}}\nobjects: [{prefab: a}]",
                  {"'a' -> 'b' -> 'a'"});
  expect_messages("types: {T: {}}\nprefabs: {doll: {type: T, children: [{prefab: »doll}]}}",
                  {"may not use or contain itself"});
}

TEST(Children, TakeAnotherPrefabInPlaceOfTheirsAndKeepTheirOwnKeys) {
  expect_dump(R"(
types:
  Prop: {}
  Door: {fields: {burns: {type: bool, default: false}, hp: {type: int, default: 1}}}
prefabs:
  wood: {type: Door, tags: [wood], fields: {burns: true}, children: [{type: Prop}]}
  iron: {type: Door, tags: [iron], fields: {hp: 100}}
  arch: {type: Prop}
  house: {type: Prop, children: [{id: door, prefab: wood, position: [1, 0], fields: {hp: 5}},
                                 {id: back, prefab: wood}]}
objects: [{id: h, prefab: house, children: [{id: door, prefab: iron}, {id: back, prefab: arch}]}])",
              R"({"count": {"objects": 3}, "h/back": {"type": "Prop"},
                  "h/door": {"tags": ["iron"], "position": [1, 0, 0],
                             "fields": {"burns": false, "hp": 5}}})");
}

TEST(Replace, InsideAValueStartsFromThatPartOfTheOuterDefault) {
  expect_dump(R"(
structs:
  Pair: {fields: {a: {type: int, default: 1}, b: {type: int, default: 1}}}
  Box: {fields: {pair: Pair}}
types: {T: {fields: {box: {type: Box, default: {pair: {a: 2}}}}}}
prefabs: {p: {type: T, fields: {box: {pair: {a: 3, b: 3}}}}}
objects: [{id: o, prefab: p, fields: {box: {pair: !replace {}}}}])",
              R"({"o": {"fields": {"box": {"pair": {"a": 2, "b": 1}}}}})");
}

TEST(Chains, OfThousandsOfPrefabsAndTypesMergeAsShortOnesDo) {
  const auto types = [](std::size_t i) {
    return fmt::format("  T{}: {{extends: T{}}}\n", i + 1, i);
  };
  const auto prefabs = [](std::size_t i) {
    return fmt::format(
        "  p{0}: {{prefab: [mixin, p{1}], children: [{{id: c, fields: {{n: {0}}}}}]}}\n", i + 1, i);
  };
  expect_dump("types:\n  T0: {fields: {n: {type: int, default: 0}}}\n" + joined(5000, types) +
                  "prefabs:\n  mixin: {fields: {n: 1}, tags: [mixed]}\n"
                  "  p0: {type: T0, fields: {n: 2}, children: [{id: c, type: T7}]}\n" +
                  joined(5000, prefabs) + "objects: [{id: o, prefab: p5000, type: T5000}]",
              R"({"o": {"tags": ["mixed"], "fields": {"n": 2}},
                  "o/c": {"type": "T7", "fields": {"n": 5000}}})");
}

}  // namespace
}  // namespace worldbake::test
