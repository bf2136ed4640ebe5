#include <gmock/gmock.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

const std::string schema = R"(
enums: {Rank: [common, rare]}
structs:
  Stats: {fields: {damage: {type: f32, default: 1}, reach: {type: u8, default: 2}}}
  Glow: {fields: {power: f32}}
types:
  Loot:
    fields:
      title: {type: string, default: none}
      price: {type: u32, max: 5000, default: 7}
      weight: {type: f32, default: 0}
      rank: {type: Rank, default: common}
      stats: {type: Stats, default: {}}
      drops: list<u8>
      opens: optional<ref<Loot>>
  Sign: {fields: {words: string}}
prefabs:
  gem: {type: Loot, fields: {price: 100, rank: rare}}
)";

const std::string loot = schema + "tables: [{file: loot.csv, type: Loot}]";

FileContents bake_of(const std::string& table) {
  const TestWorld world("world: w" + loot);
  world.folder().write("loot.csv", table);
  world.bake();
  return contents_of(world.baked());
}

TEST(Tables, MakeAnObjectOfEachRow) {
  expect_dump(loot, R"({"count": {"objects": 2},
    "sword": {"position": [1, 0, 3], "scale": [2, 2, 2], "tags": ["iron", "sharp"],
      "fields": {"title": "Say \"hi\",\nthen 2,5", "price": 12, "weight": 0, "rank": "rare",
                 "stats": {"damage": 4.5, "reach": 2}, "drops": [1, 2], "opens": "main:007"},
      "components": {"Glow": {"power": 3}}},
    "007": {"fields": {"title": "null", "price": 7, "weight": 0, "rank": "common",
                       "stats": {"damage": 1, "reach": 2}, "drops": [], "opens": null}}})",
              {{"loot.csv",
                "id,x,z,scale,tags,title,price,rank,stats.damage,drops,opens,Glow.power,x-note\n"
                "sword,1,3,2,iron;sharp,\"Say \"\"hi\"\",\nthen 2,5\",12,rare,4.5,1 2,007,3,nerf\n"
                "007,,,,,null\n"}});
}

TEST(Tables, TakeAPrefabALayerOrAChunkFromTheirEntryOrTheirRow) {
  expect_dump(schema + R"(
layers: {props: {cell_size: 10}}
chunks: {vault: {}}
tables:
  - {file: "shop/*.csv", prefab: gem, layer: props}
  - {file: mixed.csv, chunk: vault})",
              R"({"a": {"type": "Loot", "chunk": "props_1_0"},
                  "b": {"type": "Sign", "chunk": "vault"}, "c": {"type": "Loot"}})",
              {{"shop/gems.csv", "id,x\na,15"},
               {"mixed.csv", "id,type,prefab,words,price\nb,Sign,,Hello,\nc,,gem,,3"}});
}

TEST(Tables, GiveTheSameBakeHoweverTheyWereSaved) {
  const FileContents clean = bake_of("id,title,price,weight\na,\"b, c\",1200,2.5\nd,é,3,0.125\n");
  for (const char* table :
       {"id;title;price;weight\r\na;b, c;1200;2,5\r\nd;é;3;0,125",
        "id\ttitle\tprice\tweight\na\tb, c\t1200\t2.5\nd\té\t3\t0.125\n",
        "\xEF\xBB\xBFsep=;\nID;Title;PRICE;Weight\na;b, c;1.200;2,5\nd;é;3;0,125\n",
        ("Loot, by price,,,,\n,,,,\n,id,title,,price,weight,\n,a,\"b, c\",,\"1,200\",2.5,\n\n"
         ",d,é,,3,0.125\n,,,,,\n"),
        "weight , price , id , title\n2.5 , 1200 , a , \"b, c\"\n0.125 , 3 , d , é\n"}) {
    EXPECT_TRUE(bake_of(table) == clean) << table;
  }
}

TEST(Tables, PointAtTheCellThatIsWrong) {
  const auto expect = [](const std::string& table, const std::vector<std::string>& texts) {
    expect_messages(loot, texts, {{"loot.csv", table}});
  };
  expect("id,price\na,1\nb,»9000\n", {"above its maximum of 5000 (in cell B3)"});
  expect("id,opens\na,»nothing\n", {"nothing"});
  expect("id,rank\na,»rar\n", {"did you mean 'rare'"});
  expect("id,»prise\n", {"unknown column 'prise' for Loot; did you mean 'price'?"});
  expect("id,price,»PRICE\n", {"is here twice"});
  expect("id,weight\na,2,»5\n", {"in a column that has no name"});
  expect("id,price\na,»1.000\n", {"could be 1000 or have three decimals"});
  expect("id,title\na,»\"open\n", {"this quote is never closed"});
  expect("id,stats,stats.reach\na,{damage: 2},»3\n", {"sets part of what another"});
  expect("id,drops\na,»[1\n", {"is not one YAML value"});
  expect("id,price\na,1\nb,2\n»Total,3\n", {"looks like the totals"});
  expect("id,price\ntotal,1\nb,2\n", {});
  expect("»one,two\n", {"this table has no header"});
}

TEST(Tables, ThatAreNotTextAreNamedForWhatTheyAre) {
  const std::string entry = schema + "tables: [{file: »loot.csv, type: Loot}]";
  expect_messages(entry, {"is a workbook"}, {{"loot.csv", "PK\3\4"}});
  expect_messages(entry, {"git lfs pull"},
                  {{"loot.csv", "version https://git-lfs.github.com/spec/v1\n"}});
}

TEST(Tables, PastTheirLimitsAreRefused) {
  expect_messages(loot, {"past the limit of 1,048,576 rows"},
                  {{"loot.csv", "id,price" + std::string(1 << 20, '\n') + "»a"}});
  expect_messages(loot, {"16,384 columns"},
                  {{"loot.csv", "id,price\n" + std::string(1 << 14, ',') + "»a"}});
}

}  // namespace
}  // namespace worldbake::test
