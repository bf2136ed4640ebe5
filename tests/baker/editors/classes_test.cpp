// How a class becomes a type: one that YAML declares, or one that is inferred.
#include <fmt/format.h>

#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

/// An object on a line of its own. Each property is the attributes of its element.
std::string object(int id, std::string_view type, const std::vector<std::string>& properties) {
  std::string text =
      fmt::format("\n<object id=\"{}\" name=\"n{}\" type=\"{}\"><properties>", id, id, type);
  for (const std::string& attributes : properties) {
    text += attributes.ends_with('>') ? attributes : "<property " + attributes + "/>";
  }
  return text + "</properties></object>";
}

std::string header_of(const EditorFolder& folder, const std::string& source) {
  run_worldbake(folder.path(), {"gen", "cpp", source, "-o", "world.hpp"});
  return folder.read("world.hpp");
}

constexpr std::string_view schema = R"(world: w
include: [m.tmx]
enums: {Mood: [calm, angry]}
structs: {Lock: {fields: {key: string, turns: {type: u8, default: 1}}}}
types:
  Door:
    was: Gate
    fields:
      hp: {type: i32, max: 100, default: 5}
      mood: {type: Mood, default: calm}
      lock: optional<Lock>
      to: optional<ref<Door>>
      sign: optional<resource<raw>>
      shade: {type: color, default: "#fff"}
  EditorMap: {fields: {music: {type: string, default: none}}}
  Key: {fields: {opens: string}}
prefabs:
  trapdoor: {type: Door, scale: 2, tags: [trap], fields: {hp: 1, mood: angry}}
  Key: {type: Door}
)";

TEST(DeclaredClasses, PropertiesAreFieldsAsIfWrittenInYaml) {
  const EditorFolder folder;
  folder.write("world.yaml", schema);
  folder.write("sign.txt", "keep out");
  folder.write("m.tmx",
               tmx_with_objects(object(1, "Door",
                                       {R"(name="hp" value="12")", R"(name="mood" value="angry")",
                                        R"(name="to" type="object" value="2")",
                                        R"(name="sign" type="file" value="sign.txt")",
                                        R"(name="shade" type="color" value="#80ff0000")",
                                        R"(<property name="lock" type="class"><properties>
                            <property name="key" value="brass"/></properties></property>)"}) +
                                object(2, "trapdoor",
                                       {R"(name="hp" type="float" value="3")",
                                        R"(name="to" type="object" value="0")",
                                        R"(name="shade" type="color" value="")"}) +
                                object(3, "Key", {R"(name="opens" type="int" value="1")"})));
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("m.1")["fields"], has(R"({"hp": 12, "mood": "angry", "to": "m:m.2",
    "sign": "sign.txt", "shade": "#ff000080", "lock": {"key": "brass", "turns": 1}})"));
  EXPECT_THAT(baked.object("m.2"), has(R"({"type": "Door", "scale": [2, 2, 2], "tags": ["trap"],
    "fields": {"hp": 3, "mood": "angry", "to": null, "shade": "#ffffffff"}})"));
  EXPECT_THAT(baked.object("m.3"), has(R"({"type": "Key", "fields": {"opens": "1"}})"));
  EXPECT_THAT(baked.object("m"), has(R"({"type": "EditorMap", "fields": {"music": "none"}})"));
  EXPECT_THAT(baked.messages, IsEmpty());
}

TEST(DeclaredClasses, EachMistakePointsIntoTheMapAndNamesItsObject) {
  const EditorFolder folder;
  folder.write("world.yaml", schema);
  folder.write("m.tmx",
               tmx_with_objects(object(1, "Door", {R"(name="hp" value="101")"}) +
                                object(2, "Door", {R"(name="mod" value="calm")"}) +
                                object(3, "Door", {R"(name="to" type="object" value="9")"}) +
                                object(4, "Door", {R"(name="sign" type="file" value="x.txt")"}) +
                                object(5, "Key", {}) + object(6, "Gate", {})));
  const auto says = [](int id, const char* place, const char* text) {
    return AllOf(HasSubstr(fmt::format("m.tmx:{}:{}", id + 2, place)), HasSubstr(text),
                 HasSubstr(fmt::format("(in object 'm.{0}', named 'n{0}')", id)));
  };
  EXPECT_THAT(
      folder.refusal("."),
      ElementsAre(says(1, "77: error", "Door.hp is 101, above its maximum"),
                  says(2, "66: error", "no field 'mod'; did you mean 'mood'?"),
                  says(3, "91: error", "refers to 'm.9'"), says(4, "91: error", "'x.txt'"),
                  says(5, "1: error", "opens"), says(6, "32: warning", "renamed to 'Door'")));
}

TEST(DeclaredClasses, AMistakeInATemplateIsReportedThereAndOnce) {
  const EditorFolder folder;
  folder.write("world.yaml", schema);
  folder.write("door.tx",
               "<template>" + object(0, "Door", {R"(name="hp" value="lots")"}) + "</template>");
  folder.write("m.tmx",
               tmx_with_objects(
                   R"(<object id="1" template="door.tx"/><object id="2" template="door.tx"/>)"));
  EXPECT_THAT(folder.refusal("."),
              ElementsAre(HasSubstr("door.tx:2:77: error: Door.hp has to be")));
}

TEST(DeclaredClasses, AClassThatDiffersOnlyInCaseIsInferredWithAWarning) {
  const EditorFolder folder;
  folder.write("world.yaml", schema);
  folder.write("m.tmx", tmx_with_objects(object(1, "door", {R"(name="hp" value="lots")"})));
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("m.1"), has(R"({"type": "door", "fields": {"hp": "lots"}})"));
  EXPECT_THAT(baked.messages, ElementsAre(HasSubstr("is inferred; did you mean 'Door'?")));
}

TEST(DeclaredClasses, AClassCannotTakeTheNameOfSomethingElse) {
  for (const auto& [name, text] : {std::pair{"Lock", "declared under 'structs'"},
                                   {"string", "reserved"},
                                   {"wb.Layer", "reserved"}}) {
    const EditorFolder folder;
    folder.write("world.yaml", schema);
    folder.write("m.tmx", tmx_with_objects(object(1, name, {})));
    EXPECT_THAT(folder.refusal("."), ElementsAre(AllOf(HasSubstr("m.tmx:3:32"), HasSubstr(text))));
  }
}

TEST(DeclaredClasses, BuiltInNamesExistOnlyWithAnEditorFileAndStayReserved) {
  const EditorFolder folder;
  const std::string world = "world: w\ntypes: {Zone: {components: {wb.Shape: {kind: point}}}}\n";
  folder.write("m.tmx", tmx(""));
  folder.write("world.yaml", world);
  EXPECT_THAT(folder.refusal("."), ElementsAre(HasSubstr("wb.Shape")));
  folder.write("world.yaml", world + "include: [m.tmx]\nobjects: [{id: z, type: Zone}]");
  EXPECT_THAT(folder.bake(".").object("z"),
              has(R"({"components": {"wb.Shape": {"kind": "point"}}})"));
  folder.write("world.yaml", world + "include: [m.tmx]\nstructs: {wb.Own: {}}");
  EXPECT_THAT(folder.refusal("."), ElementsAre(HasSubstr("'wb.Own' is reserved")));
}

TEST(InferredClasses, EachPropertyIsAnOptionalFieldOfItsOwnType) {
  const EditorFolder folder;
  folder.write("a b.txt", "text");
  folder.write(
      "m.tmx",
      tmx_with_objects(
          object(1, "warp",
                 {R"(name="open" type="bool" value="1")", R"(name="uses" type="int" value="3")",
                  R"(name="delay" type="float" value="0.1")", R"(name="code" value="010")",
                  R"(name="glow" type="color" value="#102030")", R"(name="blank" value="")",
                  R"(name="exit" type="object" value="2")",
                  R"(name="huge" type="int" value="3000000000")",
                  R"(name="script" type="file" value="./a b.txt")"}) +
          object(2, "warp", {}) + object(3, "Warp", {R"(name="other" value="null")"})));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_EQ(baked.object("m.1")["fields"], Json::parse(R"({"open": true, "uses": 3, "delay": 0.1,
    "code": "010", "glow": "#102030ff", "blank": "", "exit": "m:m.2",
    "huge": 3e9, "script": "a b.txt"})"));
  EXPECT_THAT(baked.object("m.2")["fields"], has(R"({"open": null, "code": null, "exit": null})"));
  EXPECT_EQ(baked.object("m.3")["fields"], Json::parse(R"({"other": "null"})"));
  EXPECT_THAT(baked.dump["resources"], has(R"([{"name": "a b.txt", "kind": "raw"}])"));
  EXPECT_THAT(header_of(folder, "m.tmx"),
              AllOf(HasSubstr("Optional<std::int32_t> uses"), HasSubstr("Optional<double> delay")));
}

TEST(InferredClasses, TypesThatDisagreeAcrossFilesWidenOrBecomeText) {
  const EditorFolder folder;
  folder.write("world.yaml", "{world: w, include: ['*.tmx']}");
  folder.write(
      "a.tmx",
      tmx_with_objects(
          object(
              1, "T",
              {R"(name="size" type="int" value="2")", R"(name="mixed" type="float" value="1.50")",
               R"(name="link" type="file" value="")"}) +
          object(2, "T",
                 {R"(<property name="mixed" type="list"><item value="a&quot;"/></property>)"})));
  folder.write("b.tmx",
               tmx_with_objects(object(1, "T",
                                       {R"(name="size" type="float" value="2.5")",
                                        R"(name="link" type="int" value="4")",
                                        R"(name="mixed" type="color" value="#80ff0000")"})));
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("a.1")["fields"], has(R"({"size": 2, "mixed": "1.50", "link": null})"));
  EXPECT_THAT(baked.object("a.2")["fields"], has(R"({"mixed": "[\"a\\\"\"]"})"));
  EXPECT_THAT(baked.object("b.1")["fields"],
              has(R"({"size": 2.5, "mixed": "#80ff0000", "link": 4})"));
  EXPECT_THAT(baked.messages,
              ElementsAre(AllOf(HasSubstr("a.tmx:3:"), HasSubstr("warning: T.mixed is f64"))));
  EXPECT_THAT(run_worldbake(folder.path(), {"check", "."}).errors, HasSubstr(": note: it is "));
}

TEST(InferredClasses, WhatLeadsNowhereIsNullWithAWarning) {
  const EditorFolder folder;
  folder.write("there.txt", "");
  folder.write("m.tmx", tmx_with_objects(object(
                            1, "T",
                            {R"(name="a" type="object" value="9")",
                             R"(name="b" type="file" value="There.txt")",
                             R"(<property name="c" type="list"><item type="object" value="0"/>
               <item type="object" value="8"/><item type="object" value="1"/></property>)",
                             R"(name="" value="nameless")"})));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_EQ(baked.object("m.1")["fields"],
            Json::parse(R"({"a": null, "b": null, "c": ["m:m.1"]})"));
  EXPECT_THAT(baked.messages,
              ElementsAre(HasSubstr("no object 'm.9'"), HasSubstr("no file 'There.txt'"),
                          HasSubstr("no object 'm.8'"), HasSubstr("cannot be the name")));
}

}  // namespace
}  // namespace worldbake::test
