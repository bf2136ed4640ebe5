// Editor files as people save, paste and edit them: the same result, or a message that names the
// cause.
#include "tests/baker/editors/support/editor_folder.hpp"

namespace worldbake::test {
namespace {

const std::string json_map = R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup",
  "opacity": 0.5, "objects": [{"id": 1, "x": 5, "y": 6}]}]})";

const std::string clean_ldtk =
    R"({"jsonVersion": "1.5.3", "defs": {}, "worldLayout": "Free", "levels": [
  {"identifier": "A", "pxWid": 8, "fieldInstances": [
  {"__identifier": "n", "__type": "Int", "__value": 5}], "pxHei": 0.5}]})";

const std::string xml_map = tmx_with_objects(R"(<object id="1" x="5" y="0.5"/>)");

std::string with_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class AsTyped : public testing::TestWithParam<std::pair<std::string, std::string>> {
 protected:
  Json objects_of(const std::string& path, const std::string& content) const {
    folder.write(path, content);
    return folder.bake(path).dump["objects"];
  }

  void expect_named(const std::string& content, const char* cause) const {
    folder.write(name, content);
    EXPECT_THAT(folder.refusal(name), ElementsAre(HasSubstr(cause))) << content;
  }

  EditorFolder folder;
  std::string name = "m." + GetParam().first;
  std::string text = GetParam().second;
};

TEST_P(AsTyped, LineEndsEncodingsTabsQuotedNumbersAndNamesChangeNothing) {
  const Json clean = objects_of(name, text);
  std::string wide = "\xFF\xFE";
  for (const char each : text) {
    wide.append({each, '\0'});
  }
  for (const std::string& variant :
       {with_all(text, "\n", "\r\n"), with_all(text, "\n", "\r"), "\xEF\xBB\xBF" + text, wide,
        with_all(text, " ", "\t"), "\n\n" + text + "\n\n",
        with_all(with_all(text, ": 5", ": \"5\""), ": 8", ": \"8\"")}) {
    EXPECT_EQ(objects_of(name, variant), clean) << variant;
  }
  std::string upper = GetParam().first;
  std::ranges::transform(upper, upper.begin(),
                         [](char each) { return static_cast<char>(each - 32); });
  EXPECT_EQ(objects_of("m." + upper, text), clean);
  EXPECT_EQ(objects_of("Größe [1] (copy) #2 & 100%/" + name, text), clean);
}

TEST_P(AsTyped, WhatPastingDoesIsNamed) {
  const bool is_xml = GetParam().first == "tmx";
  expect_named(is_xml ? replaced(text, " x=", " \u00A0x=") : replaced(text, " ", "\u00A0"),
               "no-break space");
  expect_named(is_xml ? replaced(text, "=\"", "=“") : replaced(text, "\"", "“"), "curly quote");
  expect_named(replaced(text, "0.5", "0,5"), is_xml ? "'0,5'" : "decimal mark");
  expect_named("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
  if (is_xml) {
    EXPECT_EQ(objects_of(name, "```xml\n" + text + "\n```\n"), objects_of(name, text));
  } else {
    expect_named("```json\n" + text + "\n```\n", "code fence");
  }
}

INSTANTIATE_TEST_SUITE_P(, AsTyped,
                         testing::Values(std::pair("tmx", xml_map), std::pair("tmj", json_map),
                                         std::pair("ldtk", clean_ldtk)),
                         [](const auto& each) { return each.param.first; });

TEST(EditedByHand, SlipsInATiledMapAreNamed) {
  const EditorFolder folder;
  const std::pair<std::string, const char*> cases[] = {
      {tmx("", R"(orientation="Isometric")"), "but is 'Isometric'"},
      {tmx(R"(<tileset source="sets&#9;iles.tsx"/>)"), "write '/' between folders"},
      {tmx(R"(<tileset firstgid="1"><tile id="0"><animation><frame tileid="4294967295"/></animation>
        </tile></tileset><objectgroup><object gid="1"/></objectgroup>)"),
       "tileid"}};
  for (const auto& [text, cause] : cases) {
    folder.write("m.tmx", text);
    EXPECT_THAT(folder.refusal("m.tmx"), ElementsAre(HasSubstr(cause)));
  }
  folder.write("m.tmx", tmx(R"(<tileset firstgid="1" tilecount="4"/>
    <layer width="2" height="1"><data encoding="csv">4,5</data></layer>)"));
  EXPECT_THAT(folder.bake("m.tmx").messages, ElementsAre(HasSubstr("tile 5 is in none")));
}

TEST(EditedByHand, AProjectIsFoundInAnyCaseAndASecondIsMentioned) {
  const EditorFolder folder;
  folder.write("m.tmx", tmx_with_objects(R"(<object id="1" type="C"/>)"));
  folder.write("a.TILED-PROJECT", R"({"propertyTypes": [{"name": "C", "type": "class",
    "members": [{"name": "n", "type": "int", "value": 3}]}]})");
  folder.write("b.tiled-project", "{}");
  const Baked baked = folder.bake("m.tmx");
  EXPECT_EQ(baked.object("m.1")["fields"]["n"], 3);
  EXPECT_THAT(baked.messages, ElementsAre(HasSubstr("not from 'b.tiled-project'")));
}

TEST(EditedByHand, APatternPassesOverWhatMacOsLeaves) {
  const EditorFolder folder;
  folder.write("m_0_0.tmx", xml_map);
  folder.write("._m_0_0.tmx", std::string(9, '\0'));
  folder.write("w.world", R"({"patterns": [{"regexp": "m_(.)_(.).tmx"}]})");
  EXPECT_EQ(folder.bake("w.world").dump["chunks"].size(), 1U);
}

}  // namespace
}  // namespace worldbake::test
