#include <array>
#include <functional>
#include <random>
#include <set>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

/// What the classes of one test have been through.
struct Log {
  std::vector<std::string> lines;
  std::function<void(const Entity&, const Tick&)> on_update;
  std::function<void(const Entity&)> on_destruction;

  std::vector<std::string> take() { return std::exchange(lines, {}); }
};

struct Named {
  std::string name;
};

struct Padding {
  double unused[3] = {};
};

template <char Letter>
class Logged : public Padding, public Named {
 public:
  Logged(const Entity& self, Log& log) : self_(self), log_(log) {
    name = std::string{Letter, ' '}.append(self.spawner().type_name());
    log.lines.push_back("new " + name);
  }

  ~Logged() {
    log_.lines.push_back("delete " + name);
    if (log_.on_destruction) {
      log_.on_destruction(self_);
    }
  }

  void update(const Tick& tick) {
    log_.lines.push_back("update " + name);
    if (log_.on_update) {
      log_.on_update(self_, tick);
    }
  }

 private:
  Entity self_;
  Log& log_;
};

class Classes : public testing::Test {
 protected:
  TestScene& open(std::string_view objects, std::uint32_t spawns_per_frame = 0) {
    const Class classes[] = {class_for<game::Arrow, Logged<'A'>>(log),
                             class_for<game::Creature, Logged<'C'>, Named>(log)};
    return opened.emplace(arena_with(objects), SceneOptions{classes, spawns_per_frame});
  }

  Log log;
  std::optional<TestScene> opened;
};

TEST_F(Classes, ComeAndGoWithTheirChunksAndFallBackOnTheirBases) {
  TestScene& scene = open(std::string(small_cells) + R"(objects:
  - {id: orc, type: Orc, position: [50, 0, 50]}
  - {id: rock, type: Rock, position: [50, 0, 50]}
  - {type: Arrow, position: [250, 0, 50]})");
  scene.go_to({50, 0, 50});
  ASSERT_TRUE(scene->update(1));
  EXPECT_THAT(log.take(), ElementsAre("new C Orc", "update C Orc"));
  EXPECT_EQ(scene->find("rock").spawner().type_name(), "Rock");
  EXPECT_EQ(scene->find("rock").instance<Named>(), nullptr);
  EXPECT_EQ(scene->find("orc").instance<Named>()->name, "C Orc");
  EXPECT_EQ(scene->find("orc").instance<Logged<'A'>>(), nullptr);

  scene.go_to({250, 0, 50});
  ASSERT_TRUE(scene->finish_spawning());
  opened.reset();
  EXPECT_THAT(log.take(), ElementsAre("delete C Orc", "new A Arrow", "delete A Arrow"));
}

TEST_F(Classes, AreConstructedAFewAFrame) {
  TestScene& scene = open("objects: [&a {type: Arrow}, *a, *a, *a, *a]", 2);
  for (const std::size_t left : {3U, 1U, 0U}) {
    ASSERT_TRUE(scene->update(1));
    EXPECT_EQ(scene->waiting_count(), left);
  }
  ASSERT_TRUE(scene.world().load_level("main"));
  EXPECT_EQ(scene->waiting_count(), 5U);
  scene.world().unload_level();
  EXPECT_EQ(scene->waiting_count(), 0U);
}

TEST_F(Classes, OfDormantObjectsWaitToBeWoken) {
  TestScene& scene =
      open("objects: [{id: orc, type: Orc, dormant: true, children: [{type: Arrow}]}]");
  ASSERT_TRUE(scene->finish_spawning());
  EXPECT_THAT(log.take(), ElementsAre("new A Arrow"));
  EXPECT_EQ(scene->all<game::Orc>().count(), 0U);
  EXPECT_EQ(scene->all<game::Orc>().including_dormant().count(), 1U);

  ASSERT_TRUE(scene->find("orc").wake());
  EXPECT_THAT(log.take(), ElementsAre("new C Orc"));
  EXPECT_EQ(scene->all<game::Orc>().count(), 1U);
}

TEST_F(Classes, AreUpdatedInTheGamesOrderByAClockThatPausesAndScales) {
  TestScene& scene = open("objects: [{type: Orc}, {type: Arrow}, {type: Creature}]");
  ASSERT_TRUE(scene->finish_spawning());
  log.take();
  std::set<double> seconds;
  log.on_update = [&](const Entity&, const Tick& tick) { seconds.insert(tick.seconds); };

  ASSERT_TRUE(scene->update(2));
  EXPECT_THAT(log.take(), ElementsAre("update A Arrow", testing::StartsWith("update C"),
                                      testing::StartsWith("update C")));
  scene->clock().scale = 0.25;
  ASSERT_TRUE(scene->update(2));
  scene->clock().is_paused = true;
  ASSERT_TRUE(scene->update(2));
  EXPECT_THAT(seconds, ElementsAre(0, 0.5, 2));
  EXPECT_EQ(scene->clock().seconds, 2.5);

  std::vector<std::string> names;
  scene->for_each_instance<Named>([&](Named& each) { names.push_back(each.name); });
  EXPECT_THAT(names, UnorderedElementsAre("C Orc", "C Creature"));
}

TEST_F(Classes, SpawnsAndDestructionsDuringAPassWaitForItsEnd) {
  TestScene& scene = open("objects: [{id: arrow, type: Arrow}, {id: orc, type: Orc}]");
  ASSERT_TRUE(scene->finish_spawning());
  log.take();
  Entity spawned;
  log.on_update = [&](const Entity& self, const Tick& tick) {
    if (self.as<game::Arrow>()) {
      spawned = *tick.scene.spawn("grunt");
      EXPECT_TRUE(spawned.set(&game::Health::hp, 3) && spawned.move_to({9, 0, 0}));
      EXPECT_TRUE(tick.scene.find("orc").destroy() && self.destroy());
      EXPECT_TRUE(tick.scene.spawn("arrow")->destroy());
    }
    EXPECT_TRUE(self.is_doomed());
    EXPECT_EQ(tick.scene.all().count(), 2U);
    EXPECT_EQ(why(tick.scene.update(1)), "busy");
  };
  ASSERT_TRUE(scene->update(1));
  const std::vector<std::string> lines = log.take();
  EXPECT_THAT(std::vector(lines.begin(), lines.begin() + 2),
              ElementsAre("update A Arrow", "update C Orc"));
  EXPECT_THAT(std::vector(lines.begin() + 2, lines.end()),
              UnorderedElementsAre("new C Orc", "delete C Orc", "delete A Arrow"));
  EXPECT_EQ(scene->all().within(Sphere{{9, 0, 0}, 1}).first(), spawned);
  EXPECT_EQ(*spawned.try_get(&game::Health::hp), 3);
}

TEST_F(Classes, ADestructorCanStillChangeItsObjectAndSpawn) {
  TestScene& scene = open("objects: [{id: orc, type: Orc}]");
  ASSERT_TRUE(scene->finish_spawning());
  log.on_destruction = [](const Entity& self) {
    EXPECT_EQ(self.level_name(), "main");
    EXPECT_TRUE(self.set(&game::Health::hp, 7) && self.scene().spawn("box"));
  };
  ASSERT_TRUE(scene.world().load_level("main"));
  log.on_destruction = nullptr;
  EXPECT_EQ(*scene->find("orc").try_get(&game::Health::hp), 7);
  EXPECT_EQ(scene->all<game::Chest>().count(), 1U);
}

/// Notices if it is moved other than by its constructor, or lies on top of another.
template <std::size_t Size, std::size_t Alignment = 8>
struct alignas(Alignment) Sized {
  explicit Sized(const Entity& entity) : serial(static_cast<std::uint8_t>(entity.id().value)) {
    filling.fill(serial);
  }

  Sized(Sized&& other) noexcept : serial(other.serial) {
    filling.fill(0);
    filling = other.filling;
  }

  ~Sized() { filling.fill(0xDD); }

  bool is_whole(const Entity& entity) const {
    return self == this && reinterpret_cast<std::uintptr_t>(this) % Alignment == 0 &&
           std::ranges::count(filling, static_cast<std::uint8_t>(entity.id().value)) == Size - 9;
  }

  const Sized* self = this;
  std::uint8_t serial;
  std::array<std::uint8_t, Size - 9> filling{};
};

using Small = Sized<32>;
using Large = Sized<208, 16>;

bool is_whole(const Entity& entity) {
  const Ptr<Small> small = entity;
  return small ? small->is_whole(entity) : Ptr<Large>(entity)->is_whole(entity);
}

class EachStorage : public testing::TestWithParam<Storage> {};

TEST_P(EachStorage, KeepsInstancesWholeThroughRandomSpawnsWithNoUseOfTheHeap) {
  const Class classes[] = {class_for<game::Arrow, Small>(GetParam()),
                           class_for<game::Orc, Large>(GetParam())};
  TestScene scene(arena_with("settings: {max_spawned: 100}"), {classes, 0, 0, 0, 600});
  std::minstd_rand random(7);
  std::array<Entity, 100> entities;
  std::size_t faults = 0;

  const AllocationCounter allocations;
  for (int step = 0; step < 5000; ++step) {
    if (Entity& entity = entities[random() % entities.size()]; entity) {
      faults += entity.destroy() ? 0U : 1U;
    } else if (const auto spawned = scene->spawn(random() % 2 == 0 ? "arrow" : "grunt")) {
      entity = *spawned;
    } else {
      ++faults;
    }
    faults += step % 3 != 0 || scene->update(1) ? 0U : 1U;
    for (const Entity& entity : step % 50 == 0 ? entities : std::span<Entity>()) {
      faults += !entity || is_whole(entity) ? 0U : 1U;
    }
  }
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(faults, 0U);
}

std::string name_of_storage(const testing::TestParamInfo<Storage>& each) {
  return std::array{"reserved", "pool", "small", "heap"}[each.index];
}

INSTANTIATE_TEST_SUITE_P(Classes, EachStorage,
                         testing::Values(Storage::reserved(), Storage::pool(100),
                                         Storage::small_memory(), Storage::relocating_heap()),
                         name_of_storage);

/// Spawns until that fails, and gives the objects and the failure.
std::pair<std::vector<Entity>, std::string> fill(Scene& scene, std::string_view prefab) {
  std::vector<Entity> entities;
  while (true) {
    const Result<Entity> spawned = scene.spawn(prefab);
    if (!spawned) {
      return {entities, why(spawned) + ": " + spawned.status().subject()};
    }
    entities.push_back(*spawned);
  }
}

TEST(ClassStorage, ReservedHasRoomForTheBakersWorstCaseAndNoMore) {
  std::string source = std::string(small_cells) + "objects:\n";
  for (int cell = 0; cell < 40; ++cell) {
    source += "- &rock {type: Rock, position: [" + std::to_string(100 * cell + 50) +
              ", 0, 50]}\n- *rock\n";
  }
  const Class classes[] = {class_for<game::Rock, Sized<4096, 64>>()};
  TestScene scene(replaced(arena_with(source), "      - {type: Rock, position: [0, 1, 0]}\n", ""),
                  {classes});
  EXPECT_EQ(Scene::required_bytes(scene.world(), {classes})->classes / 4096, 4U);

  scene.go_to({100, 0, 50});
  ASSERT_TRUE(scene->finish_spawning());
  const auto is_rock_whole = [](Entity rock) { return Ptr<Sized<4096, 64>>(rock)->is_whole(rock); };
  EXPECT_EQ(scene->all().where(is_rock_whole).count(), 4U);
}

TEST(ClassStorage, ClassesOfOneSizeShareAPool) {
  const Class classes[] = {class_for<game::Arrow, Small>(Storage::pool(2)),
                           class_for<game::Orc, Sized<30>>(Storage::pool(3))};
  TestScene scene(arena_with(""), {classes});
  const auto [arrows, failure] = fill(*scene, "arrow");
  EXPECT_EQ(arrows.size(), 5U);
  EXPECT_EQ(failure, "class_storage_full: Storage::pool for Arrow");
  EXPECT_EQ(why(scene->spawn("patrol")), "class_storage_full");
  EXPECT_EQ(scene->usage().spawned.used, 5U) << "a failed spawn leaves nothing behind";
  ASSERT_TRUE(arrows[0].destroy());
  EXPECT_TRUE(scene->spawn("grunt"));
}

/// It has no destructor, so it can go by the shortest cut.
struct Bare {
  explicit Bare(const Live<game::Orc>& self) : id(self.id()) {}
  Id id;
};

/// Does one of the things to an object that change what it has to give back.
Status meddle_with(const Entity& orc, std::minstd_rand& random) {
  switch (random() % 4) {
    case 0:
      return orc.set(&game::Health::hp, 3);
    case 1:
      return orc.is_dormant() ? orc.wake() : orc.sleep();
    default:
      return orc.move_to({static_cast<double>(random() % 50), 0, 0});
  }
}

TEST(ClassStorage, InstancesWithNoDestructorLeaveNothingBehind) {
  const Class classes[] = {class_for<game::Orc, Bare>(Storage::pool(20))};
  TestScene scene(arena_with("settings: {max_spawned: 20}"), {classes});
  const std::size_t state_at_first = scene->usage().state.used;
  const auto all = scene->all<game::Orc>().including_dormant();
  std::minstd_rand random(11);
  std::array<Entity, 20> orcs;

  for (int step = 0; step < 3000; ++step) {
    if (Entity& orc = orcs[random() % orcs.size()]; !orc) {
      orc = *scene->spawn("grunt");
      ASSERT_EQ(*orc.try_get(&game::Health::hp), 20);
    } else if (random() % 3 == 0) {
      ASSERT_TRUE(meddle_with(orc, random));
    } else {
      const Id id = orc.id();
      ASSERT_TRUE(orc.destroy());
      ASSERT_EQ(why(orc.destroy()), "stale_handle");
      ASSERT_EQ(why(scene->find(id)), "destroyed");
    }
    std::size_t alive = 0;
    for (const Entity& orc : orcs) {
      alive += orc ? 1U : 0U;
      ASSERT_TRUE(!orc || orc.is_dormant() || orc.instance<Bare>()->id == orc.id());
    }
    ASSERT_EQ(all.count(), alive);
    // Only a search puts objects in the cells of the grid.
    ASSERT_TRUE(step % 10 != 0 || all.within(Sphere{{}, 60}).count() == alive);
  }

  for (const Entity& orc : orcs) {
    ASSERT_TRUE(!orc || orc.destroy());
  }
  EXPECT_EQ(scene->usage().state.used, state_at_first);
  EXPECT_EQ(fill(*scene, "grunt").first.size(), orcs.size());
}

TEST(ClassStorage, SmallMemoryPassesFromOneSizeToAnother) {
  const Class classes[] = {class_for<game::Arrow, Small>(Storage::small_memory()),
                           class_for<game::Orc, Large>(Storage::small_memory())};
  TestScene scene(arena_with(""), {.classes = classes, .small_bytes = 8192});
  const auto [arrows, failure] = fill(*scene, "arrow");
  EXPECT_EQ(arrows.size(), 8192U / 32);
  EXPECT_EQ(failure, "class_storage_full: SceneOptions::small_bytes");
  scene->all().for_each([](const Entity& each) { return each.destroy().ok(); });
  EXPECT_EQ(fill(*scene, "grunt").first.size(), 8192U / 256);
}

TEST(ClassStorage, TheHeapClosesItsGapsALittleEachFrame) {
  const Class classes[] = {class_for<game::Arrow, Small>(Storage::relocating_heap()),
                           class_for<game::Orc, Large>(Storage::relocating_heap())};
  TestScene scene(arena_with(""),
                  {.classes = classes, .heap_bytes = 4800, .compaction_per_frame = 64});
  const auto [arrows, failure] = fill(*scene, "arrow");
  ASSERT_EQ(arrows.size(), 100U);
  EXPECT_EQ(failure, "class_storage_full: SceneOptions::heap_bytes");
  for (std::size_t index = 0; index < arrows.size(); index += 2) {
    ASSERT_TRUE(arrows[index].destroy());
  }
  const Ptr<Small> last = arrows.back();
  const Small* was_at = last.get();

  ASSERT_TRUE(scene->update(1));
  EXPECT_EQ(why(scene->spawn("grunt")), "class_storage_full") << "half is free, but in pieces";
  for (int frame = 0; frame < 60; ++frame) {
    ASSERT_TRUE(scene->update(1));
  }
  EXPECT_LT(last.get(), was_at);
  EXPECT_EQ(fill(*scene, "grunt").first.size(), 2400U / 224);
  EXPECT_EQ(scene->all().where(is_whole).count(), 60U);
}

TEST(ClassStorage, ObjectsThatLoadWithNoRoomWaitForSome) {
  const Class classes[] = {class_for<game::Arrow, Small>(Storage::pool(1))};
  TestScene scene(arena_with("objects: [{type: Arrow}, {type: Arrow}]"), {classes});
  EXPECT_EQ(why(scene->update(1)), "class_storage_full");
  EXPECT_EQ(scene->waiting_count(), 1U);
  ASSERT_TRUE(
      scene->all().where([](Entity each) { return Ptr<Small>(each).get(); }).first().destroy());
  EXPECT_TRUE(scene->update(1));
  EXPECT_EQ(scene->waiting_count(), 0U);
}

TEST(Opening, SaysWhatIsWrong) {
  TestWorld sources(replaced(arena_with(""), "default: 10}", "default: 10}, range: optional<f32>"));
  World& world = sources.load("");
  const auto failure = [&](std::initializer_list<Class> classes) {
    const Status status =
        Scene::required_bytes(world, {{classes.begin(), classes.size()}}).status();
    return why(status) + ": " + status.subject();
  };
  EXPECT_EQ(failure({class_for<game::Arrow, Small>()}), "layout_mismatch: Arrow");
  EXPECT_EQ(failure({class_for<game::Orc, Small>(), class_for<game::Orc, Large>()}),
            "bad_class: Orc");
  EXPECT_EQ(failure({class_for<game::Health, Small>()}), "bad_class: Health");
  EXPECT_EQ(failure({class_for<game::Orc, Sized<2048>>(Storage::small_memory())}),
            "bad_class: Orc");
  EXPECT_EQ(failure({class_for<game::Orc, Sized<64, 64>>(Storage::relocating_heap())}),
            "bad_class: Orc");

  std::vector<std::byte> memory(Scene::required_bytes(world)->objects);
  EXPECT_EQ(why(Scene::open(world, std::span(memory).subspan(1))), "out_of_memory");
  {
    const Result<Scene> scene = Scene::open(world, memory);
    EXPECT_TRUE(scene);
    EXPECT_EQ(why(Scene::open(world, memory)), "busy");
  }
  for (const auto& file : std::filesystem::directory_iterator(sources.baked())) {
    if (file.path().extension() == ".wbo") {
      std::filesystem::resize_file(file, 100);
    }
  }
  EXPECT_EQ(why(Scene::open(world, memory)), "file_too_short");
}

}  // namespace
}  // namespace worldbake::test
