#include <type_traits>

#include <gmock/gmock.h>

#include "every_type.hpp"
#include "tests/baker/codegen/worlds.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

using namespace every_type;

static_assert(!std::is_copy_constructible_v<Loot>, "a copy's offsets would point astray");
static_assert(std::is_trivially_copyable_v<Orc> && std::is_base_of_v<Creature, Chief>);

class TypedReads : public testing::Test {
 protected:
  World& load() {
    sources.folder().write("notes.txt", "some notes");
    return sources.load();
  }

  TestWorld sources{source_of("every_type")};
  World& world = load();
  Typed<Sample> sample = world.find("sample").as<Sample>();
};

TEST_F(TypedReads, NumbersAndOtherPlainValues) {
  ASSERT_TRUE(sample);
  EXPECT_TRUE(sample->a_bool);
  EXPECT_EQ(std::tuple(sample->an_i8, sample->an_i16, sample->an_i32, sample->an_i64),
            std::tuple(-8, -1600, -320'000, -6'400'000'000));
  EXPECT_EQ(std::tuple(sample->a_u8, sample->a_u16, sample->a_u32, sample->a_u64),
            std::tuple(200, 60'000, 4'000'000'000U, 18'000'000'000'000'000'000U));
  EXPECT_TRUE(sample->an_f32 == 0.1F && sample->an_f64 == 0.1);
  EXPECT_TRUE((sample->a_vec2 == Vec2{1, 2} && sample->a_vec3 == Vec3{1, 2, 3}));
  EXPECT_TRUE((sample->a_vec4 == Vec4{1, 2, 3, 4} && sample->a_quat == Quat{0, 1, 0, 0}));
  EXPECT_TRUE((sample->a_color == Color{0x10, 0x20, 0x30, 0xFF}));
  EXPECT_TRUE(sample->key == Key::iron);
  EXPECT_TRUE(sample->damage == Flags<Damage>().with(Damage::fire).with(Damage::poison));
}

TEST_F(TypedReads, StringsListsAndMaps) {
  EXPECT_STREQ(sample->text.c_str(), "héllo");
  EXPECT_TRUE(sample->loot.item == "bag" && sample->loot.count == 1);
  ASSERT_EQ(sample->loot.inside.size(), 1U);
  EXPECT_TRUE(sample->loot.inside[0].item == "coin" && sample->loot.inside[0].count == 12);
  ASSERT_EQ(sample->grid.size(), 3U);
  EXPECT_TRUE(sample->grid[0][1] == 2 && sample->grid[1].empty() && sample->grid[2][0] == 3);
  EXPECT_TRUE(sample->weights.begin()->key == "a" && *sample->weights.find("b") == 2.5);
  EXPECT_EQ(sample->weights.find("c"), nullptr);
  EXPECT_TRUE(sample->drops.find("rare")->item == "gem");
}

TEST_F(TypedReads, AnOptionalTellsZeroAndEmptyFromNull) {
  EXPECT_EQ(sample->some_number.value_or(7), 0);
  EXPECT_EQ(sample->no_number.value_or(7), 7);
  EXPECT_EQ(sample->some_text.value_or("none"), "");
  EXPECT_EQ(sample->no_text.value_or("none"), "none");
  EXPECT_TRUE(sample->some_loot->item == "map");
}

TEST_F(TypedReads, LinksLeadToObjectsPrefabsAndResources) {
  EXPECT_EQ(world.resolve(sample->creature)->weight, 150);
  EXPECT_EQ(world.resolve(sample->anything).type_name(), "Creature");
  EXPECT_TRUE((world.resolve(sample->some_ref).position() == Position{1, 2, 3}));
  EXPECT_STREQ(world.resolve(sample->no_ref).status().name(), "not_present");
  EXPECT_EQ(world.prefab(sample->spawns)->rank, 2);
  EXPECT_EQ(world.resource(sample->notes)->text(), "some notes");
  EXPECT_STREQ(world.resource(sample->no_notes).status().name(), "not_present");
}

TEST_F(TypedReads, ABaseTypeReadsEveryDerivedOne) {
  double weight = 0;
  int awake = 0;
  for (const auto creature : world.objects<Creature>()) {
    weight += creature->weight;
    awake += creature->is_awake ? 1 : 0;
  }
  EXPECT_EQ(std::pair(weight, awake), std::pair(600.0 + 110 + 150, 2));
  EXPECT_EQ(world.objects<Thing>().count(), 3U);
  EXPECT_EQ(world.objects<Orc>().count(), 2U);

  const Chief& chief = *world.find("chief").as<Chief>();
  const Orc& as_orc = chief;
  EXPECT_TRUE(as_orc.rank == 9 && as_orc.weight == 150);
  EXPECT_EQ(world.resolve(chief.followers[0])->rank, 2);
  EXPECT_STREQ(world.find("cow").as<Orc>().status().name(), "wrong_type");
}

TEST_F(TypedReads, Components) {
  EXPECT_EQ(world.find("chief").component<Health>()->hp, 30);
  EXPECT_TRUE(world.find("chief").component<Solid>());
  EXPECT_STREQ(world.find("cow").component<Health>().status().name(), "not_present");
}

TEST_F(TypedReads, TakeNothingFromTheHeap) {
  const AllocationCounter allocations;
  std::size_t total = world.resource(sample->notes)->bytes.size();
  for (const auto orc : world.objects<Orc>()) {
    total += orc->rank + static_cast<std::size_t>(orc.component<Health>()->hp);
  }
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(total, 10U + 2 + 9 + 30 + 30);
}

}  // namespace
}  // namespace worldbake::test
