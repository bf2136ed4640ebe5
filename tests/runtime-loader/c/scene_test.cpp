// Live objects, queries and saves, through the C interface.

#include <gmock/gmock.h>

#include "tests/runtime-loader/c/c_game.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view camp_yaml = R"(world: camp
structs: {Lamp: {}}
types:
  Orc:
    fields:
      number: i32
      hp: {type: i32, default: 10, max: 20, saved: true}
      cry: {type: optional<string>, max_length: 8, saved: true}
      marks: {type: list<vec2>, max_length: 2, saved: true}
      foe: {type: optional<ref>, saved: true}
prefabs: {grunt: {type: Orc, spawnable: true, fields: {number: 9}}}
objects:
  - {id: a, type: Orc, position: [10, 0, 0], radius: 1, fields: {number: 1}, tags: [boss],
     children: [{id: pup, type: Orc, position: [0, 50, 0], fields: {number: 5}}]}
  - {id: b, type: Orc, position: [20, 0, 0], radius: 1, fields: {number: 2}, components: {Lamp: {}}}
  - {id: c, type: Orc, position: [30, 0, 0], radius: 1, fields: {number: 3}, dormant: true}
)";

class CScene : public testing::Test {
 protected:
  /// Each orc's number, plus 100 times its distance. A failure is its code, negated.
  std::vector<std::int64_t> found_by(const wb_query& query) const {
    std::vector<std::int64_t> found;
    const auto add = [](void* list, wb_entity orc, double distance) {
      static_cast<decltype(&found)>(list)->push_back(
          int_in(wb_object_field(wb_entity_spawner(orc), "number")) + std::lround(100 * distance));
      return true;
    };
    const wb_code code = wb_scene_query(game.scene, &query, add, &found).code;
    std::ranges::sort(found);
    return code == WB_OK ? found : std::vector<std::int64_t>{-code};
  }

  wb_entity find(const char* name) const { return wb_scene_find(game.scene, name); }

  TestWorld sources{camp_yaml};
  CGame game{sources};
};

TEST_F(CScene, QueriesNarrowByAllThatIsSet) {
  const auto with = [](auto change) {
    wb_query query{};
    change(query);
    return query;
  };
  EXPECT_THAT(found_by({}), ElementsAre(1, 2, 5));
  EXPECT_THAT(found_by(with([](wb_query& each) { each.includes_dormant = true; })),
              ElementsAre(1, 2, 3, 5));
  EXPECT_THAT(found_by(with([](wb_query& each) { each.tag = wb_id_of("boss"); })), ElementsAre(1));
  EXPECT_THAT(found_by(with([](wb_query& each) { each.component = "Lamp"; })), ElementsAre(2));
  EXPECT_THAT(found_by(with([](wb_query& each) { each.level = "resident"; })), ElementsAre());
  EXPECT_THAT(found_by(with([](wb_query& each) { each.type = "Elf"; })),
              ElementsAre(-WB_UNKNOWN_TYPE));
  const auto within = [&](wb_shape shape) {
    return found_by({"Orc", nullptr, nullptr, 0, false, shape});
  };
  EXPECT_THAT(within({WB_SPHERE, {22, 0, 0}, {}, {}, 0, 2}), ElementsAre(2));
  EXPECT_THAT(within({WB_BOX, {0, 0, 0}, {15, 99, 1}, {}, 0, 0}), ElementsAre(1, 5));
  EXPECT_THAT(within({WB_RAY, {}, {}, {2, 0, 0}, 0, 0}), ElementsAre(901, 1902));
  EXPECT_THAT(within({WB_RAY, {}, {}, {2, 0, 0}, 15, 0}), ElementsAre(901));
  EXPECT_THAT(within({9, {}, {}, {}, 0, 0}), ElementsAre(-WB_OUT_OF_RANGE));
}

TEST_F(CScene, ObjectsAreSpawnedMovedAdoptedAndDestroyed) {
  const wb_quat turn{0, 1, 0, 0};
  const wb_spawn_options options{{1, 2, 3}, &turn, nullptr, true};
  wb_entity grunt;
  require(wb_scene_spawn(game.scene, wb_prefab_id("grunt"), &options, &grunt));
  EXPECT_TRUE(wb_entity_is_spawned(grunt) && wb_entity_is_kept_loaded(grunt));
  require(wb_entity_set_parent(grunt, find("a")));
  require(wb_entity_move_to(find("a"), {11, 0, 0}, nullptr));
  EXPECT_EQ(wb_entity_position(grunt).x, 2);
  EXPECT_EQ(wb_entity_rotation(grunt).y, 1);
  int children = 0;
  wb_entity_each_child(
      wb_entity_parent(grunt),
      [](void* count, wb_entity /*child*/) { ++*static_cast<int*>(count); }, &children);
  EXPECT_EQ(children, 2);

  wb_entity_set_user_word(grunt, 77);
  const wb_handle handle = wb_entity_handle(grunt);
  EXPECT_EQ(wb_entity_user_word(wb_scene_find_handle(game.scene, handle)), 77U);
  require(wb_entity_destroy(find("a")));
  EXPECT_EQ(wb_entity_code(wb_scene_find_handle(game.scene, handle)), WB_STALE_HANDLE);
  EXPECT_EQ(wb_entity_code(find("a")), WB_DESTROYED);
  require(wb_scene_reset(game.scene, wb_id_of("main:a")));
  require(wb_entity_wake(find("c")));
  EXPECT_THAT(found_by({}), ElementsAre(1, 2, 3, 5));

  EXPECT_EQ(wb_scene_spawn(game.scene, wb_prefab_id("elf"), nullptr, &grunt).code, WB_NOT_LOADED);
  EXPECT_EQ(wb_entity_code(grunt), WB_NOT_LOADED);
}

TEST_F(CScene, ChangesSurviveASaveAndARebake) {
  const auto field = [&](const char* name) { return wb_entity_field(find("b"), name); };
  require(wb_property_set_int(field("hp"), 3));
  EXPECT_EQ(wb_property_set_int(field("hp"), 21).code, WB_OUT_OF_RANGE);
  EXPECT_EQ(wb_property_set_int(field("number"), 1).code, WB_NOT_SAVED);
  require(wb_property_set_string(field("cry"), "Waagh!", 5));
  require(wb_property_push(field("marks")));
  require(wb_property_set_vec2(wb_property_at(field("marks"), 0), {4, 5}));
  require(wb_property_set_ref(field("foe"), wb_id_of("main:a")));

  const wb_save_options options{{"slot", 4}, 0};
  std::vector<char> buffer(wb_scene_save_size(game.scene, &options));
  const std::string path = (sources.folder().path() / "slot.sav").string();
  wb_bytes save;
  require(wb_scene_save(game.scene, buffer.data(), buffer.size(), &options, &save));
  require(wb_write_save_file(path.c_str(), save));
  require(wb_property_revert(field("hp")));
  require(wb_property_set_null(field("cry")));

  sources.folder().write(
      "world.yaml", replaced(camp_yaml, "      foe: {type: optional<ref>, saved: true}\n", ""));
  sources.bake();
  std::vector<std::byte> scratch(1 << 18);
  ASSERT_TRUE(wb_world_look_for_new_bake(game.world));
  require(wb_scene_reload(game.scene, scratch.data(), scratch.size(), nullptr, nullptr));
  EXPECT_EQ(int_in(wb_property_value(field("hp"))), 10);

  std::vector<wb_loss> losses;
  const wb_reporter reporter{[](void* list, const wb_loss* loss) {
                               static_cast<std::vector<wb_loss>*>(list)->push_back(*loss);
                             },
                             &losses};
  wb_restored restored;
  require(wb_read_save_file(path.c_str(), scratch.data(), scratch.size(), &save));
  require(wb_scene_restore(game.scene, save, &reporter, &restored));
  EXPECT_EQ(text_of(restored.level) + text_of(restored.game_bytes), "mainslot");
  ASSERT_EQ(losses.size(), 1U);
  EXPECT_TRUE(losses[0].kind == WB_LOSS_FIELD && losses[0].name == wb_id_of("foe"));
  wb_text cry;
  wb_vec2 mark;
  EXPECT_EQ(int_in(wb_property_value(field("hp"))), 3);
  EXPECT_TRUE(wb_value_as_string(wb_property_value(field("cry")), &cry) && text_of(cry) == "Waagh");
  EXPECT_TRUE(wb_value_as_vec2(wb_value_at(wb_property_value(field("marks")), 0), &mark) &&
              mark.y == 5);
  EXPECT_EQ(wb_scene_restore(game.scene,
                             {"not a save at all, but long enough to have a header in it", 57},
                             nullptr, nullptr)
                .code,
            WB_NOT_A_SAVE);
}

}  // namespace
}  // namespace worldbake::test
