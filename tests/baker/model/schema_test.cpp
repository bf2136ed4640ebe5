#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

TEST(Schema, HasOneNamespaceWithSomeNamesReserved) {
  expect_messages("enums: {A: [x]}\nstructs: {»A: {}}", {"'A' is declared twice"});
  expect_messages("types: {»color: {}, »wb.Mine: {}, »int: {}, Color: {}}",
                  {"built-in type's name", "start with 'wb.'", "built-in type's name"});
  expect_messages("types: {A: {}}\nprefabs: {A: {type: A}}\nresources: {A: {kind: raw, file: a}}",
                  {}, {{"a", ""}});
}

TEST(Schema, AWrongFieldTypeIsExplained) {
  expect_messages(
      R"(
structs: {Loot: {}}
types:
  T:
    fields:
      a: »double
      b: »list<Lot>
      c: »list
      d: »T
      e: »ref<Loot>
      f: »resource<image>
      g: »{default: 1}
      h: {type: int, »defualt: 1}
      i: " map< list<Loot> > "
)",
      {"did you mean 'f64'?", "did you mean 'Loot'?", "write it as list<T>",
       "use ref<T> or prefab<T>", "'Loot' is a struct, but a type is needed",
       "the kinds are raw, texture, mesh, sound, material, skeleton and animation",
       "needs a 'type'", "did you mean 'default'?"});
}

TEST(Schema, OptionsHaveToSuitTheField) {
  expect_messages(R"(
types:
  T:
    fields:
      a: {type: string, »min: 1}
      b: {type: int, »max_length: 1}
      c: {type: int, min: »5, max: 4}
      d: {type: int, max: 1, default: »2}
      e: {type: int, editor: »slider}
      f: {type: int, editor: {widget: slider, steps: [1, 2]}, doc: Fine.}
)",
                  {"bounds numbers", "is for a string, list or map", "above its max of 4",
                   "above its maximum of 1", "has to be a mapping"});
}

TEST(Schema, EnumsAndFlagsNeedDistinctValues) {
  expect_messages("enums: {A: [x, »x], B: {x: 1, »y: 1}, C: {x: »2147483648}, D: {x: -2147483648}}",
                  {"has 'x' twice", "are both 1", "an i32"});
  const std::string flags = joined(64, [](std::size_t bit) { return fmt::format("f{}, ", bit); });
  expect_messages("flags: {F: [" + flags + "»more]}", {"past the limit of 64"});
  expect_dump("flags: {F: [" + flags +
                  "]}\ntypes: {T: {fields: {v: F}}}\n"
                  "objects: [{id: a, type: T, fields: {v: [f63, f0]}}]",
              R"({"a": {"fields": {"v": ["f0", "f63"]}}})");
}

TEST(Schema, DerivedTypesInheritAndMayChangeDefaults) {
  expect_dump(R"(
structs: {Health: {fields: {hp: {type: int, default: 1}, armor: {type: int, default: 1}}}}
types:
  Chief: {extends: Orc, defaults: {speed: 4}, tags: [-green], components: {Health: {armor: 5}}}
  Orc: {extends: Creature, defaults: {name: orc, speed: 3}, fields: {loot: list<int>}}
  Creature:
    abstract: true
    fields: {name: string, speed: int}
    components: {Health: {hp: 30}}
    tags: [alive, green]
    radius: 2
objects: [{id: a, type: Chief}])",
              R"({"a": {"fields": {"name": "orc", "speed": 4, "loot": []}, "tags": ["alive"],
                        "components": {"Health": {"hp": 30, "armor": 5}}, "radius": 2}})");
}

TEST(Schema, InheritanceHasRules) {
  expect_messages("types: {A: {fields: {hp: int}}, B: {extends: A, fields: {»hp: int}}}",
                  {"use 'defaults'"});
  expect_messages("types: {A: {extends: B}, B: {extends: »A}}", {"'A' -> 'B' -> 'A'"});
  expect_messages("structs: {S: {}}\ntypes: {A: {extends: »S}}", {"'S' is a struct"});
  expect_messages("structs: {S: {}, R: {»extends: S}}", {"unknown key 'extends' in a struct"});
  expect_messages("types: {A: {defaults: {»hp: 1}}}", {"A has no field 'hp'"});
  expect_messages("types: {A: {abstract: true}}\nobjects: [{type: »A}]", {"A is abstract"});
}

TEST(Schema, AStructHoldsItselfOnlyThroughAContainer) {
  expect_messages("structs: {A: {fields: {b: B}}, B: {fields: {»a: A}}}", {"contains itself"});
  expect_dump(R"(
structs: {N: {fields: {l: list<N>, m: map<N>, o: optional<N>}}}
types: {T: {fields: {n: N}}}
objects: [{id: a, type: T, fields: {n: {o: {l: [{}]}}}}])",
              R"({"a": {"fields": {"n": {"l": [], "m": {},
                  "o": {"l": [{"l": [], "m": {}, "o": null}], "m": {}, "o": null}}}}})");
}

TEST(Schema, ADefaultHasToEnd) {
  expect_messages("structs: {N: {fields: {next: {type: optional<N>, default: »{}}}}}",
                  {"expands for ever"});
  expect_messages("structs: {N: {fields: {all: {type: list<N>, default: »[{}]}}}}",
                  {"expands for ever"});
  expect_dump(R"(
structs: {N: {fields: {next: {type: optional<N>, default: {next: null}}}}}
types: {T: {fields: {n: N}}}
objects: [{id: a, type: T}])",
              R"({"a": {"fields": {"n": {"next": {"next": null}}}}})");
}

TEST(Schema, ASavedFieldHasABoundedSize) {
  expect_messages(R"(
structs:
  Note: {fields: {text: {type: string, max_length: 8}}}
  Loose: {fields: {text: string}}
  Chain: {fields: {next: optional<Chain>}}
types:
  T:
    fields:
      fine: {type: list<Note>, max_length: 4, saved: true}
      soft: {type: optional<ref>, saved: true}
      »a: {type: string, saved: true}
      »b: {type: list<string>, max_length: 4, saved: true}
      »c: {type: map<int>, max_length: 4, saved: true}
      »d: {type: optional<resource<raw>>, saved: true}
      »e: {type: ref, hard: true, saved: true}
      »f: {type: Loose, saved: true}
      »g: {type: Chain, saved: true}
)",
                  {"has no max_length", "needs a struct", "holds a map", "holds a resource",
                   "holds a hard ref", "Loose.text in it has no max_length", "contains itself"});
}

TEST(Schema, HardWithoutARefGetsAWarning) {
  expect_messages(R"(
structs:
  Link: {fields: {more: list<Link>, to: optional<ref>}}
  Tree: {fields: {more: list<Tree>}}
types:
  T:
    fields:
      deep: {type: map<Link>, hard: true}
      »tree: {type: Tree, hard: true}
      »spawn: {type: prefab, hard: true}
)",
                  {"warning: T.tree is hard, which has no effect, since Tree holds no ref",
                   "warning: T.spawn is hard"});
}

TEST(EarlierNames, StillBakeWithAWarning) {
  const std::string declarations = R"(
structs: {Health: {was: Life, fields: {hp: {type: int, was: [life, hit_points]}}}}
types: {Orc: {was: Ork}}
prefabs: {chief: {type: Orc, was: boss}}
)";
  expect_messages(
      declarations + "objects: [{type: »Ork, prefab: »boss, components: {»Life: {»life: 3}}}]",
      {"warning: 'Ork' has been renamed to 'Orc'", "warning: 'boss'", "warning: 'Life'",
       "warning: 'life'"});
  expect_dump(declarations + "objects: [{id: a, prefab: boss, components: {Life: {life: 3}}}]",
              R"({"a": {"type": "Orc", "components": {"Health": {"hp": 3}}}})");
}

TEST(EarlierNames, MayNotBeInUseOrClaimedTwice) {
  expect_messages("types: {A: {}, B: {was: »A}, C: {was: X}, D: {was: »X}}",
                  {"still in use", "claimed twice"});
  expect_messages(
      "types: {A: {fields: {x: {type: int, was: »y}}}, B: {extends: A, fields: {y: int}}}",
      {"still in use"});
  expect_messages("prefabs: {a: {}, b: {was: »a}}", {"still in use"});
  expect_messages(
      R"(
types: {T: {}}
objects:
- {id: a, type: T, was: old, children: [{id: x, type: T}, {id: y, type: T, was: [»x, a]}]}
- {id: b, type: T, was: [»a, »"main:old", "cave:old"]}
- {type: T, was: »gone})",
      {"'main:a/x' in 'was' is still in use", "still in use", "claimed twice", "has no id"});
}

TEST(EarlierNames, AFieldIsSetUnderOnlyOne) {
  expect_messages(R"(
types: {T: {fields: {hp: {type: int, was: life}}}}
objects: [{type: T, fields: {hp: 1, »»life: 2}}])",
                  {"is set twice", "warning: 'life'"});
}

TEST(SavedFields, MayNotBeRefsThatAnOuterFieldMakesHard) {
  expect_messages(
      "structs: {S: {fields: {»r: {type: ref, saved: true}}}}\n"
      "types: {T: {fields: {s: {type: S, hard: true}}}}",
      {"S.r is saved, but holds a hard ref"});
}

TEST(EarlierNames, EndADefaultThatHoldsItsOwnType) {
  expect_messages(
      "structs: {L: {fields: {next: {type: optional<L>, was: old, default: {»old: null}}}}}",
      {"warning: 'old'"});
}

TEST(EarlierNames, MayNotSetAComponentTwice) {
  expect_messages("structs: {N: {was: O}}\ntypes: {T: {components: {»O: {}, »N: {}}}}",
                  {"warning: 'O'", "set twice"});
}

}  // namespace
}  // namespace worldbake::test
