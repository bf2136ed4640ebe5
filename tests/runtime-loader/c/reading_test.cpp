// Reads through a generated C header, and by name.

#include <gmock/gmock.h>

#include "awkward.h"
#include "every_type.h"
#include "tests/runtime-loader/c/c_game.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

class CReads : public testing::Test {
 protected:
  CReads() { sources.folder().write("notes.txt", "notes"); }

  std::string yaml = read_file(WORLDBAKE_WORLDS "/every_type.yaml");
  TestWorld sources{yaml};
};

TEST(CStatuses, HaveTheNamesOfTheirConstants) {
  const std::string header =
      read_file(WORLDBAKE_WORLDS "/../../../../runtime-loader/c/include/worldbake/c/values.h");
  std::string constants;
  for (wb_code code = 0; wb_code_name(code) != std::string_view("unknown"); ++code) {
    constants += std::string("  WB_") + wb_code_name(code) + ",\n";
  }
  std::ranges::transform(constants, constants.begin(),
                         [](char each) { return std::toupper(each); });
  EXPECT_THAT(header, testing::HasSubstr("enum {\n" + constants + "};"));
  EXPECT_STREQ(wb_code_name(-1), "unknown");
  EXPECT_STREQ(wb_code_name(256), "unknown");
}

TEST_F(CReads, GiveEveryKindOfFieldAsAPlainStruct) {
  const wb_open_options options{
      nullptr, nullptr, 0, nullptr, every_type_every_type_types, every_type_every_type_types_count};
  const CGame game(sources, &options);
  const every_type_Sample& sample = *every_type_Sample_of(wb_world_find(game.world, "sample"));
  EXPECT_TRUE(sample.a_bool);
  EXPECT_EQ(sample.an_i8 + sample.an_i16 + sample.an_i32 + sample.an_i64, -6'400'321'608);
  EXPECT_EQ(sample.a_u64 + sample.a_u32 + sample.a_u16 + sample.a_u8, 18'000'000'004'000'060'200U);
  EXPECT_EQ(sample.an_f32, 0.1F);
  EXPECT_EQ(sample.an_f64, 0.1);
  EXPECT_STREQ(wb_string_text(&sample.text).data, "héllo");
  EXPECT_EQ(sample.a_vec2.y + sample.a_vec3.z + sample.a_vec4.w + sample.a_quat.y, 10);
  EXPECT_EQ(sample.a_color.b, 0x30);
  EXPECT_EQ(sample.key, every_type_Key_iron);
  EXPECT_EQ(sample.damage, every_type_Damage_fire | every_type_Damage_poison);
  EXPECT_EQ(every_type_list_Loot_items(&sample.loot.inside)->count, 12);
  EXPECT_EQ(sample.creature, wb_id_of("main:chief"));
  EXPECT_EQ(sample.spawns, wb_prefab_id("grunt"));
  EXPECT_EQ(text_of(game.resource("notes.txt", WB_RESOURCE_RAW).bytes), "notes");
  ASSERT_EQ(sample.grid.size, 3U);
  EXPECT_EQ(*every_type_list_i16_items(every_type_list_list_i16_items(&sample.grid) + 2), 3);
  const every_type_map_f64_entry& second = every_type_map_f64_items(&sample.weights)[1];
  EXPECT_EQ(text_of(wb_string_text(&second.key)), "b");
  EXPECT_EQ(second.value, 2.5);
  EXPECT_EQ(text_of(wb_string_text(&every_type_map_Loot_items(&sample.drops)->value.item)), "gem");
  EXPECT_EQ(*every_type_optional_f64_get(&sample.some_number), 0);
  EXPECT_EQ(every_type_optional_f64_get(&sample.no_number), nullptr);
  EXPECT_NE(sample.some_text.offset, 0);
  EXPECT_EQ(sample.no_text.offset, 0);
  EXPECT_EQ(sample.some_ref, wb_id_of("main:orc"));
  EXPECT_EQ(sample.no_ref, 0U);
}

TEST_F(CReads, FollowInheritanceAndComponents) {
  const CGame game(sources);
  const wb_object chief = wb_world_find(game.world, "chief");
  EXPECT_EQ(every_type_Chief_of(chief)->weight, 150);
  EXPECT_EQ(every_type_Chief_of(chief)->rank, 9);
  EXPECT_EQ(every_type_Creature_of(chief)->weight, 150);
  EXPECT_EQ(every_type_Health_of(chief)->hp, 30);
  EXPECT_EQ(every_type_Sample_of(chief), nullptr);
  EXPECT_EQ(every_type_Health_of(wb_world_find(game.world, "cow")), nullptr);
  EXPECT_EQ(every_type_Orc_of(wb_world_find(game.world, "nobody")), nullptr);
  EXPECT_EQ(every_type_Orc_of(wb_world_prefab(game.world, wb_prefab_id("grunt")))->rank, 2);

  const wb_entity live = wb_scene_find_object(game.scene, chief);
  require(wb_property_set_int(wb_property_field(wb_entity_component(live, "Health"), "hp"), 7));
  EXPECT_EQ(*static_cast<const std::int32_t*>(WB_CURRENT(live, every_type_Health, hp)), 7);
  EXPECT_EQ(*static_cast<const double*>(WB_CURRENT(live, every_type_Creature, weight)), 150);
  EXPECT_EQ(WB_CURRENT(live, every_type_Sample, an_i8), nullptr);
}

TEST_F(CReads, OfATypeThatHasChangedAreRefused) {
  sources.folder().write("world.yaml", replaced(yaml, "rank: {type: u8", "rank: {type: u32"));
  const CGame game(sources);
  EXPECT_EQ(every_type_Orc_of(wb_world_find(game.world, "orc")), nullptr);
  EXPECT_EQ(wb_world_settle(game.world, nullptr).code, WB_LAYOUT_MISMATCH);
  const wb_open_options options{nullptr, nullptr, 0, nullptr, every_type_Orc_type, 1};
  EXPECT_THAT([&] { CGame(sources, &options); },
              testing::ThrowsMessage<std::runtime_error>("Orc: layout_mismatch"));
}

TEST_F(CReads, ByNameNeedNoHeader) {
  const CGame game(sources);
  const wb_object sample = wb_world_find_id(game.world, wb_id_of("main:sample"));
  const wb_value weights = wb_object_field(sample, "weights");
  double weight = 0;
  wb_text key;
  wb_vec3 vector;
  EXPECT_EQ(wb_value_kind(weights), WB_KIND_MAP);
  EXPECT_EQ(text_of(wb_value_name_at(weights, wb_value_size(weights) - 1)), "b");
  EXPECT_TRUE(wb_value_as_double(wb_value_member(weights, "a"), &weight) && weight == 1.5);
  EXPECT_TRUE(wb_value_as_string(wb_object_field(sample, "key"), &key) && text_of(key) == "iron");
  EXPECT_TRUE(wb_value_as_vec3(wb_object_field(sample, "a_vec3"), &vector) && vector.z == 3);
  EXPECT_FALSE(wb_value_as_vec3(wb_object_field(sample, "a_vec2"), &vector));
  EXPECT_EQ(int_in(wb_value_at(wb_value_at(wb_object_field(sample, "grid"), 0), 1)), 2);
  EXPECT_EQ(wb_value_kind(wb_object_field(sample, nullptr)), WB_KIND_NULL);
  EXPECT_EQ(wb_object_code(wb_world_find(game.world, "nobody")), WB_NOT_LOADED);

  std::vector<std::string> types;
  wb_objects walk;
  wb_object object;
  for (wb_world_objects(game.world, "Creature", &walk); wb_objects_next(&walk, &object);) {
    types.push_back(text_of(wb_object_type_name(object)));
  }
  EXPECT_THAT(types, testing::UnorderedElementsAre("Creature", "Orc", "Chief"));
  EXPECT_FALSE(wb_objects_next(&walk, &object));
  EXPECT_EQ(wb_object_position(wb_world_find(game.world, "orc")).z, 3);
}

TEST(CNames, ThatAreAwkwardStillReadTheirFields) {
  const TestWorld sources(read_file(WORLDBAKE_WORLDS "/awkward.yaml"));
  const CGame game(sources);
  const awkward_Derived& derived = *awkward_Derived_of(wb_world_find(game.world, "derived"));
  EXPECT_EQ(derived.class_ + derived.errno_ + derived.max_hp + derived.padding_at_54, 17);
  EXPECT_EQ(derived.Mode, awkward_Mode_default_);
  EXPECT_EQ(awkward_Numbers_of(wb_world_find(game.world, "numbers"))->extreme,
            awkward_Extreme_least);
}

TEST(CNames, ThatWouldClashAreAnError) {
  const TestWorld sources("world: w\nenums: {Key: [brass]}\ntypes: {Key_brass: {}}");
  const std::string root = sources.folder().path().string();
  EXPECT_THAT(
      capture_command({"gen", "c", root, "-o", "-"}).errors,
      testing::HasSubstr("'brass' and 'Key_brass' would both need the name 'game_Key_brass'"));
  EXPECT_EQ(capture_command({"gen", "c", root, "-o", "-", "--prefix", "a::b"}).exit_code, 2);
}

}  // namespace
}  // namespace worldbake::test
