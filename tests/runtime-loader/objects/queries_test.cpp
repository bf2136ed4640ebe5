#include <cmath>
#include <map>
#include <random>
#include <set>

#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

using Ids = std::multiset<std::uint64_t>;

/// What the test knows of an object, apart from the scene.
struct Known {
  std::string type;
  Position position;
  double radius = 0;
  bool is_solid = false;
  bool is_tagged = false;
  bool is_dormant = false;
};

double distance(const Position& one, const Position& other) {
  return std::hypot(one.x - other.x, one.y - other.y, one.z - other.z);
}

/// How far along a ray it first touches an object, or a negative number.
double distance_along(const Ray& ray, const Known& object) {
  const auto [x, y, z] = ray.direction;
  const double speed = std::hypot(double{x}, double{y}, double{z});
  const Position& at = object.position;
  const double nearest =
      ((at.x - ray.origin.x) * x + (at.y - ray.origin.y) * y + (at.z - ray.origin.z) * z) / speed;
  const double reach = object.radius + ray.radius;
  const double apart = distance(at, ray.origin);
  const double entry = nearest - std::sqrt(reach * reach - apart * apart + nearest * nearest);
  return apart <= reach ? 0 : entry >= 0 && entry <= ray.length ? entry : -1;
}

template <class Query>
Ids ids_of(const Query& query) {
  Ids ids;
  query.for_each([&](const Entity& each) { ids.insert(each.id().value); });
  return ids;
}

class RandomQueries : public testing::TestWithParam<unsigned> {
 protected:
  double between(double least, double most) {
    return least + (most - least) * static_cast<double>(random() % 1'000'003) / 1'000'003;
  }

  bool one_in(unsigned count) { return random() % count == 0; }

  /// Some worlds are far from the origin, and some objects far from the rest.
  Position somewhere() {
    const double spread = one_in(40) ? 5000 : one_in(3) ? 5 : 100;
    return {centre + between(-spread, spread), between(-4, 4), between(-spread, spread)};
  }

  std::string make_source() {
    std::string source = "objects:\n";
    for (int number = 0; number < 500; ++number) {
      const Known object{
          std::array{"Rock", "Creature", "Orc"}[random() % 3],
          somewhere(),
          one_in(3) ? 0 : std::ldexp(1, static_cast<int>(random() % (one_in(20) ? 10 : 3)) - 1),
          one_in(4),
          one_in(4),
          one_in(10)};
      source += fmt::format(
          "- {{id: o{}, type: {}, position: [{}, {}, {}], radius: {}, scale: [1, -2, 1], "
          "components: {{{}}}, tags: [{}], dormant: {}}}\n",
          number, object.type, object.position.x, object.position.y, object.position.z,
          object.radius / 2, object.is_solid ? "Solid: {}" : "", object.is_tagged ? "loud" : "",
          object.is_dormant);
      known[id_of("main", fmt::format("o{}", number)).value] = object;
    }
    return arena_with(source);
  }

  void change_something(Scene& scene) {
    const auto chosen =
        std::next(known.begin(), static_cast<std::ptrdiff_t>(random() % known.size()));
    const Entity entity = scene.find(Id{chosen->first});
    ASSERT_EQ(entity.id().value, chosen->first);
    if (one_in(2)) {
      ASSERT_TRUE(entity.move_to(chosen->second.position = somewhere()));
    } else if (one_in(3)) {
      ASSERT_TRUE(entity.wake());
      chosen->second.is_dormant = false;
    } else if (one_in(2)) {
      ASSERT_TRUE(entity.destroy());
      known.erase(chosen);
    } else {
      const Position position = somewhere();
      known[scene.spawn("grunt", {position})->id().value] = {"Orc", position, 1};
    }
  }

  template <class Predicate>
  Ids brute_force(Predicate holds) const {
    Ids ids;
    for (const auto& [id, object] : known) {
      if (!object.is_dormant && holds(object)) {
        ids.insert(id);
      }
    }
    return ids;
  }

  void check_kinds(Scene& scene) const {
    EXPECT_EQ(scene.all().including_dormant().count(), known.size());
    EXPECT_EQ(ids_of(scene.all<game::Creature>()),
              brute_force([](auto& o) { return o.type != "Rock"; }));
    EXPECT_EQ(ids_of(scene.all("Orc")), brute_force([](auto& o) { return o.type == "Orc"; }));
    EXPECT_EQ(ids_of(scene.all().with<game::Solid>()),
              brute_force([](auto& o) { return o.is_solid; }));
    EXPECT_EQ(ids_of(scene.all<game::Thing>().with("Health").tagged("loud")),
              brute_force([](auto& o) { return o.type == "Orc" && o.is_tagged; }));
    EXPECT_EQ(ids_of(scene.all().where([](Entity each) { return each.position().y > 1; })),
              brute_force([](auto& o) { return o.position.y > 1; }));
  }

  void check_areas(Scene& scene) {
    const Sphere sphere{somewhere(), between(0, one_in(5) ? 500 : 15)};
    EXPECT_EQ(ids_of(scene.all().within(sphere)), brute_force([&](auto& o) {
                return distance(o.position, sphere.center) <= sphere.radius + o.radius;
              }));
    const Position low = somewhere();
    const Box box{low, {low.x + between(0, 40), low.y + between(0, 4), low.z + between(0, 40)}};
    EXPECT_EQ(ids_of(scene.all<game::Creature>().within(box)), brute_force([&](auto& o) {
                const Position nearest{std::clamp(o.position.x, low.x, box.max.x),
                                       std::clamp(o.position.y, low.y, box.max.y),
                                       std::clamp(o.position.z, low.z, box.max.z)};
                return o.type != "Rock" && distance(o.position, nearest) <= o.radius;
              }));
  }

  void check_ray(Scene& scene) {
    const auto part = [&](double most) {
      return one_in(3) ? 0 : static_cast<float>(between(-most, most));
    };
    const Ray ray{somewhere(),
                  {part(1), part(0.05), static_cast<float>(between(-1, 1))},
                  one_in(2) ? HUGE_VAL : between(0, 100),
                  one_in(2) ? 0 : between(0, one_in(4) ? 30 : 2)};
    Ids ids;
    double last = 0;
    scene.all().along(ray).for_each([&](const Entity& hit, double travelled) {
      ids.insert(hit.id().value);
      EXPECT_GE(travelled, std::exchange(last, travelled)) << "they come nearest first";
      EXPECT_NEAR(travelled, distance_along(ray, known.at(hit.id().value)), 1e-4);
    });
    EXPECT_EQ(ids, brute_force([&](auto& o) { return distance_along(ray, o) >= 0; }));
  }

  std::minstd_rand random{GetParam()};
  double centre = GetParam() % 2 == 0 ? 0 : 1e6;
  std::map<std::uint64_t, Known> known;
};

TEST_P(RandomQueries, AgreeWithBruteForce) {
  TestScene scene(make_source(), {.cell_size = std::array{0.0, 0.0, 0.5, 64.0}[GetParam() % 4]});
  for (auto& [id, object] : known) {
    object.position = scene.world().find(Id{id}).position();  // As it was rounded.
  }
  for (int round = 0; round < 40 && !HasFailure(); ++round) {
    for (int change = 0; change < 8; ++change) {
      change_something(*scene);
    }
    if (round % 10 == 9) {
      ASSERT_TRUE(scene.world().load_level("main"));
      check_kinds(*scene);
    }
    check_areas(*scene);
    check_ray(*scene);
    // A query within another, which has moved things that are not yet in their new cells.
    scene->all().within(Sphere{{centre, 0, 0}, 3}).for_each([&](const Entity& each) {
      EXPECT_TRUE(each.move_to(known.at(each.id().value).position = somewhere()));
      check_areas(*scene);
      check_ray(*scene);
      return !one_in(2);
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomQueries, testing::Range(1U, 9U));

class Queries : public testing::Test {
 protected:
  static std::string row() {
    std::string source = "objects:\n";
    for (int x = 0; x < 200; ++x) {
      source += fmt::format("- {{id: o{0}, type: Rock, position: [{0}, 0, 0]}}\n", x);
    }
    return arena_with(source);
  }

  TestScene scene{row()};
};

TEST_F(Queries, VisitOnceWhatTheyMoveAheadOfThemselves) {
  std::size_t visits = 0;
  const auto push = [&](const Entity& each) {
    return ++visits < 1000 && each.move_to({each.position().x + 30, 0, 0});
  };
  scene->all().along(Ray{{-1, 0, 0}, {1, 0, 0}}).for_each(push);
  scene->all().within(Box{{0, 0, 0}, {500, 0, 0}}).for_each(push);
  EXPECT_EQ(visits, 400U);
}

TEST_F(Queries, IncludeTheirEdgesAndStopWhenTold) {
  EXPECT_EQ(scene->all().within(Sphere{{8, 0, 0}, 8}).count(), 17U);
  EXPECT_EQ(scene->all().along(Ray{{8, 0, 0}, {-2, 0, 0}, 3}).count(), 4U);
  EXPECT_EQ(scene->all().along(Ray{{1e9, 0, 0}, {-1, 0, 0}}).first(), scene->find("o199"));
  EXPECT_EQ(why(scene->all<game::Orc>().first()), "not_present");
}

TEST_F(Queries, OfSenselessShapesFindNothingAndOfEndlessOnesEverything) {
  const double nan = std::nan("");
  EXPECT_EQ(scene->all().within(Sphere{{nan, 0, 0}, 5}).count(), 0U);
  EXPECT_EQ(scene->all().within(Sphere{{}, -1}).count(), 0U);
  EXPECT_EQ(scene->all().within(Box{{9, 0, 0}, {1, 0, 0}}).count(), 0U);
  EXPECT_EQ(scene->all().along(Ray{{}, {0, 0, 0}}).count(), 0U);
  EXPECT_EQ(scene->all().along(Ray{{}, {1, 0, 0}, nan}).count(), 0U);
  EXPECT_EQ(scene->all("Health").count() + scene->all().with("Rock").count(), 0U);
  EXPECT_EQ(scene->all().within(Sphere{{}, HUGE_VAL}).count(), 200U);
  EXPECT_EQ(scene->all().within(Box{{-HUGE_VAL, -1, -1}, {HUGE_VAL, 1, 1}}).count(), 200U);
}

TEST(QueryStatus, NamesAStructThatHasChanged) {
  TestScene scene(replaced(arena_with("objects: [{type: Orc}]"), "type: i32", "type: i64"));
  EXPECT_EQ(scene->all<game::Orc>().count(), 1U);
  EXPECT_EQ(scene->all().with<game::Health>().count(), 0U);
  EXPECT_STREQ(scene->all().with<game::Health>().status().subject(), "Health");
  EXPECT_EQ(why(scene->all().first().set(&game::Health::hp, 1)), "layout_mismatch");
}

}  // namespace
}  // namespace worldbake::test
