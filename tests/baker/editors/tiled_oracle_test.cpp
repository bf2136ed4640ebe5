// Compares what is baked with what Tiled's own programs make of the same map.
#include <cstdlib>
#include <random>

#include <fmt/format.h>

#include "baker/base/text/base64.hpp"
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/map_painter.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

constexpr int columns = 37;  // More than one patch each way.
constexpr int rows = 34;

/// Gids 1 to 12 fill a cell, 13 to 18 are larger and offset, and 19 and 20 have their own images.
constexpr std::string_view tilesets = R"(
<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" margin="2" spacing="1">
 <image source="ground.png" trans="ff00ff"/>
 <tile id="6" type="water"/>
</tileset>
<tileset firstgid="13" source="sets/trees.tsx"/>
<tileset firstgid="19" name="props" tilewidth="10" tileheight="14" tilecount="2" columns="0">
 <tile id="0"><image source="post.png" width="6" height="14"/></tile>
 <tile id="1"><image source="log.png" width="10" height="4"/></tile>
</tileset>)";

void write_tilesets(const ScratchFolder& folder) {
  folder.write("ground.png", patterned_png(39, 30));
  folder.write("post.png", patterned_png(6, 14));
  folder.write("log.png", patterned_png(10, 4));
  folder.write("sets/trees.png", patterned_png(36, 32));
  folder.write("sets/trees.tsx", R"(
<tileset name="trees" tilewidth="12" tileheight="16" tilecount="6" columns="3">
 <tileoffset x="-2" y="3"/>
 <image source="trees.png" width="36" height="32"/>
</tileset>)");
}

/// Runs one of Tiled's programs with no screen, and with no settings but its defaults.
void run_tiled(const ScratchFolder& folder, const std::vector<std::string>& arguments) {
  const ScratchFolder home;
  std::vector<std::string> command{"env", "QT_QPA_PLATFORM=offscreen"};
  for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
    command.push_back(fmt::format("{}={}", name, home.path().string()));
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run_program(folder.path(), command);
  ASSERT_EQ(outcome.exit_code, 0) << "this test needs the package 'tiled': " << outcome.errors;
}

struct Drawing {
  const char* name;
  const char* attributes;
  std::uint32_t flips;  ///< The top four bits that cells may have.
  bool is_infinite = false;
  bool is_shaded = false;
};

class MapMaker {
 public:
  explicit MapMaker(const Drawing& drawing) : drawing_(drawing) {}

  std::string make() {
    const char* shade = drawing_.is_shaded ? R"(opacity="0.8" tintcolor="#ffc080")" : "";
    std::string layers = layer(R"(id="1" name="ground")", 1, 12, 90, "zlib");
    layers += fmt::format(R"(<group id="2" name="above" offsetx="3" offsety="1" {}>)", shade);
    layers += layer(fmt::format(R"(id="3" name="trees" offsetx="2" offsety="4" {})", shade), 13, 8,
                    15, "");
    layers += R"(</group><group id="4" name="hidden" visible="0">)";
    layers += layer(R"(id="5" name="unseen")", 1, 12, 100, "gzip") + "</group>";
    return fmt::format(R"(<map version="1.8" width="{}" height="{}" infinite="{:d}" {}>{}{}</map>)",
                       columns, rows, drawing_.is_infinite, drawing_.attributes, tilesets, layers);
  }

 private:
  std::string layer(std::string_view attributes, unsigned first, unsigned count, unsigned percent,
                    std::string_view compression) {
    const auto area = [&](int size) {
      std::vector<std::uint32_t> cells(static_cast<std::size_t>(size));
      for (std::uint32_t& cell : cells) {
        cell = next() % 100 < percent ? first + next() % count : 0;
        cell |= cell != 0 ? next() & drawing_.flips : 0;
      }
      return baker::encode_base64(compressed(bytes_of(cells), compression));
    };
    std::string data;
    for (const auto& [x, y] : {std::pair{-48, -16}, {-32, -16}, {-16, 0}, {0, 0}, {16, 32}}) {
      data +=
          fmt::format(R"(<chunk x="{}" y="{}" width="16" height="16">{}</chunk>)", x, y, area(256));
    }
    return fmt::format(
        R"(<layer {} width="{}" height="{}">
           <data encoding="base64" compression="{}">{}</data></layer>)",
        attributes, columns, rows, compression, drawing_.is_infinite ? data : area(columns * rows));
  }

  std::uint32_t next() { return static_cast<std::uint32_t>(random_()); }

  const Drawing& drawing_;
  std::mt19937 random_{5};
};

/// How far apart two colours are, once each is scaled by its alpha.
int distance(Color one, Color other) {
  int most = std::abs(one.a - other.a);
  for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
    most = std::max(most, std::abs(one.*channel * one.a - other.*channel * other.a) / 255);
  }
  return most;
}

class TiledDrawing : public testing::TestWithParam<Drawing> {};

TEST_P(TiledDrawing, HasThePixelsOfTmxrasterizer) {
  TestWorld world("{world: w, settings: {up: z}, include: [map.tmx]}");
  write_tilesets(world.folder());
  world.folder().write("map.tmx", MapMaker(GetParam()).make());
  ASSERT_NO_FATAL_FAILURE(
      run_tiled(world.folder(), {"tmxrasterizer", "--no-smoothing", "map.tmx", "tiled.png"}));
  const Picture theirs = decode_png(world.folder().read("tiled.png"));

  const Vec2 origin = GetParam().is_infinite ? Vec2{48 * 8, 16 * 8} : Vec2();
  const Picture ours = paint_map(world.load("map"), "map", theirs.width, theirs.height, origin);

  const int rounding = GetParam().is_shaded ? 4 : 0;
  int drawn = 0;
  int different = 0;
  for (std::size_t index = 0; index < theirs.pixels.size(); ++index) {
    drawn += theirs.pixels[index].a != 0 ? 1 : 0;
    different += distance(ours.pixels[index], theirs.pixels[index]) > rounding ? 1 : 0;
  }
  EXPECT_GT(drawn, 20'000);
  EXPECT_EQ(different, 0);
}

constexpr std::uint32_t every_flip = 0xE000'0000;
constexpr std::uint32_t mirrors = 0xC000'0000;  // On hexagons, the third bit turns by 60 degrees.

const Drawing drawings[] = {
    {"Orthogonal", R"(orientation="orthogonal" tilewidth="8" tileheight="8")", every_flip},
    {"LeftUp", R"(orientation="orthogonal" renderorder="left-up" tilewidth="8" tileheight="6")",
     every_flip},
    {"Infinite", R"(orientation="orthogonal" tilewidth="8" tileheight="8")", every_flip, true},
    {"Shaded", R"(orientation="orthogonal" tilewidth="8" tileheight="8")", every_flip, false, true},
    {"Isometric", R"(orientation="isometric" tilewidth="16" tileheight="8")", every_flip},
    {"Staggered",
     R"(orientation="staggered" staggeraxis="y" staggerindex="even" tilewidth="16" tileheight="8")",
     mirrors},
    {"Hexagonal",
     R"(orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="6"
        tilewidth="14" tileheight="12")",
     mirrors},
    {"HexagonalWithOddSlopes",
     R"(orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4"
        tilewidth="13" tileheight="11")",
     mirrors}};

INSTANTIATE_TEST_SUITE_P(Maps, TiledDrawing, testing::ValuesIn(drawings),
                         [](const auto& each) { return each.param.name; });

TEST(TiledExport, JsonBakesToWhatItsXmlDoes) {
  const EditorFolder folder;
  write_tilesets(folder);
  folder.write("sets/tree.tx", R"(<template><tileset firstgid="1" source="trees.tsx"/>
    <object name="oak" type="Tree" gid="2" width="12" height="16">
     <properties><property name="age" type="int" value="80"/></properties>
    </object></template>)");
  const std::string objects = R"(
    <imagelayer id="6" name="sky" offsetx="4" repeatx="1" parallaxx="0.5">
     <image source="log.png"/></imagelayer>
    <objectgroup id="7" name="things" offsety="-2">
     <object id="1" template="sets/tree.tx" x="3" y="4"/>
     <object id="2" name="pool" x="1.5" y="2" width="5" height="6" rotation="30" visible="0">
      <properties>
       <property name="shade" type="color" value="#80102030"/>
       <property name="near" type="object" value="1"/>
       <property name="sign" type="file" value="post.png"/>
       <property name="depth" type="float" value="2.25"/>
       <property name="wet" type="bool" value="true"/>
       <property name="note">two
lines &amp; "quotes"</property>
      </properties><ellipse/>
     </object>
     <object id="3" x="9" y="9"><polygon points="0,0 4,-1.5 2,7"/></object>
     <object id="4" x="9" y="9" width="40" height="9"><text>Grüße</text></object>
     <object id="5" gid="2147483667" x="9" y="30" width="6" height="14"/>
    </objectgroup></map>)";
  for (const Drawing& drawing : {drawings[2], drawings[6]}) {
    folder.write("map.tmx", replaced(MapMaker(drawing).make(), "</map>", objects));
    ASSERT_NO_FATAL_FAILURE(
        run_tiled(folder, {"tiled", "--export-map", "json", "map.tmx", "map.json"}));
    const Baked from_xml = folder.bake("map.tmx");
    EXPECT_THAT(from_xml.object("map.1"), has(R"({"type": "Tree", "fields": {"age": 80}})"));
    EXPECT_EQ(Json::diff(from_xml.dump, folder.bake("map.json").dump), Json::array());
  }
}

}  // namespace
}  // namespace worldbake::test
