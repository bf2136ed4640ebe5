// The files in every_attribute/ have each attribute that Tiled and LDtk can save. A change to any
// of them has to change the bake, unless the manual lists that attribute as left out.
#include <regex>
#include <set>
#include <sstream>

#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

/// Each is the key that holds an attribute, or the file's extension, and then the attribute.
using Attributes = std::set<std::pair<std::string, std::string>>;

const std::filesystem::path project_root = WORLDBAKE_ROOT;

/// Reads the table under a heading of the manual. Each row has holders, and then attributes.
Attributes left_out_in_manual(const std::string& heading) {
  const std::string manual = read_file(project_root / "docs/editor-components.md");
  const std::size_t start = manual.find(heading);
  std::istringstream lines(manual.substr(start, manual.find("\n#", start + 1) - start));
  const std::regex name("`([^`]+)`");
  const auto names_in = [&](const std::string& text) {
    return std::vector<std::string>(std::sregex_token_iterator(text.begin(), text.end(), name, 1),
                                    std::sregex_token_iterator());
  };
  Attributes listed;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t middle = line.starts_with('|') ? line.find('|', 1) : 0;
    for (const std::string& holder : names_in(line.substr(0, middle))) {
      for (const std::string& attribute : names_in(line.substr(middle))) {
        listed.emplace(holder, attribute);
      }
    }
  }
  return listed;
}

Json changed(const Json& value) {
  if (value == "Free") {
    return "LinearVertical";
  }
  if (value.is_string()) {
    const auto text = value.get<std::string>();
    return text.starts_with('#') ? "#abcdef" : "other";
  }
  return value.is_boolean() ? Json(!value.get<bool>()) : Json(value.get<int>() + 3);
}

class EveryAttribute : public testing::Test {
 protected:
  EveryAttribute() {
    for (const auto& [name, text] :
         contents_of(project_root / "tests/baker/editors/every_attribute")) {
      world_.folder().write(name, text);
    }
    world_.folder().write("a.png", patterned_png(11, 11));
    world_.folder().write("set.tsx", R"(<tileset name="s" tilewidth="4" tileheight="4"/>)");
    world_.folder().write("lamp.tx", R"(<template><object name="lamp"/></template>)");
    world_.folder().write("at-1-2.tmx", tmx(""));
    world_.folder().write("p.tiled-project", R"({"propertyTypes": [{"name": "Size", "type": "class",
      "members": [{"name": "wide", "type": "int", "value": 0},
                  {"name": "tall", "type": "int", "value": 1}]}]})");
  }

  /// Nothing if the file is refused.
  FileContents bake(const std::string& file) const {
    world_.folder().write("world.yaml", "{world: w, include: " + file + "}");
    return world_.try_bake().report.failed ? FileContents() : contents_of(world_.baked());
  }

  /// Changes each value of a file in turn. Of each that leaves the bake as it was, this gives the
  /// outermost attribute that is `listed`, or else its own.
  Attributes without_effect(const std::string& file, const Attributes& listed) const {
    const FileContents usual = bake(file);
    EXPECT_FALSE(usual.empty()) << file;
    const std::string text = world_.folder().read(file);
    const Json values = Json::parse(text).flatten();
    Attributes found;
    for (const auto& [pointer, value] : values.items()) {
      Json root = Json::parse(text);
      root[Json::json_pointer(pointer)] = changed(value);
      world_.folder().write(file, root.dump());
      if (bake(file) == usual) {
        found.insert(attribute_at(file.substr(file.find('.')), pointer, listed));
      }
    }
    world_.folder().write(file, text);
    return found;
  }

 private:
  static Attributes::value_type attribute_at(const std::string& extension,
                                             const std::string& pointer, const Attributes& listed) {
    Attributes::value_type attribute{"", extension};
    std::istringstream keys(pointer.substr(1));
    for (std::string key; !listed.contains(attribute) && std::getline(keys, key, '/');) {
      if (key.find_first_not_of("0123456789") != std::string::npos) {
        attribute = {attribute.second, key};
      }
    }
    return attribute;
  }

  TestWorld world_{""};
};

TEST_F(EveryAttribute, OfTiledIsBakedOrListedAsLeftOut) {
  const Attributes listed = left_out_in_manual("### From Tiled");
  Attributes found = without_effect("map.tmj", listed);
  found.merge(without_effect("maps.world", listed));
  EXPECT_THAT(found, testing::ContainerEq(listed));
}

TEST_F(EveryAttribute, OfTiledIsReadFromXmlAsFromJson) {
  const FileContents from_xml = bake("map.tmx");
  EXPECT_FALSE(from_xml.empty());
  EXPECT_TRUE(from_xml == bake("map.tmj"));
}

TEST_F(EveryAttribute, OfLdtkIsBakedOrListedAsLeftOut) {
  const Attributes listed = left_out_in_manual("### From LDtk");
  EXPECT_THAT(without_effect("project.ldtk", listed), testing::ContainerEq(listed));
}

}  // namespace
}  // namespace worldbake::test
