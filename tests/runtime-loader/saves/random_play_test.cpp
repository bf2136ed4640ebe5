// Plays at random, and compares the scene after each step with a model made of maps.
#include <cmath>
#include <list>
#include <map>
#include <set>

#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/runtime-loader/saves/play_model.hpp"
#include "tests/support/in_process.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

struct Counted {
  Counted(const Entity& /*self*/, std::size_t& total) : count(&++total) {}
  Counted(Counted&& other) noexcept : count(&++*other.count) {}
  ~Counted() { --*count; }

  std::size_t* count;
};

/// Mirrors the scene as an ECS would, by the objects' words.
struct Mirror final : Observer {
  void on_objects(const ObjectEvent& event) override {
    for (const Entity object : event.objects) {
      if (event.kind == ObjectEvent::Kind::added) {
        object.set_user_word(++last_word);
        words.insert(last_word);
      } else {
        EXPECT_EQ(words.erase(object.user_word()), 1U) << "only what was added is removed";
      }
    }
  }

  std::set<std::uint64_t> words;
  std::uint64_t last_word = 0;
};

class RandomPlay : public testing::TestWithParam<unsigned> {
 protected:
  std::size_t below(std::size_t limit) { return random() % limit; }
  std::size_t any_key() { return model.keys()[below(model.keys().size())]; }

  /// A place that no design has, and often one near the source.
  Position somewhere() {
    const Position spot = below(2) == 0 ? sources.somewhere() : source;
    return {spot.x + static_cast<double>(below(20)), static_cast<double>(++move_count), spot.z};
  }

  void edit_fields(const Entity& entity, const Design& design, Changes& changes) {
    const Property words = entity.component("Pack")["words"];
    const std::size_t choice = below(8);
    if (choice < 3) {
      const auto gold = static_cast<int>(below(6));
      ASSERT_TRUE(entity[sources.gold_field()].set(gold));
      changes.gold = gold != design.gold ? std::optional(gold) : std::nullopt;
    } else if (choice < 5) {
      changes.temper = std::array{"calm", "angry", "afraid"}[below(3)];
      ASSERT_TRUE(entity["temper"].set(changes.temper));
    } else if (choice < 7 && changes.words.size() < 3) {
      const std::string& word =
          changes.words.emplace_back(below(5), static_cast<char>('a' + below(26)));
      ASSERT_TRUE(words.push() && words.at(words.size() - 1)["text"].set(word));
    } else if (!changes.words.empty()) {
      ASSERT_TRUE(words.erase(0));
      changes.words.erase(changes.words.begin());
    }
  }

  void adopt(std::size_t key) {
    const std::size_t parent = any_key();
    const Entity child = scene->find(model.id_of(key));
    const Entity other = scene->find(model.id_of(parent));
    if (child && other && !model.design(key).is_loner && !model.design(parent).is_loner) {
      log += fmt::format(" to {}", parent);
      const bool is_cycle = model.is_within(parent, key);
      ASSERT_EQ(why(child.set_parent(other)), is_cycle ? "out_of_range" : "ok");
      if (!is_cycle) {
        model.set_parent(key, parent);
      }
    }
  }

  void move(const Entity& entity, std::size_t key, const std::string& to_level) {
    const Position to = somewhere();
    ASSERT_EQ(why(entity.move_to_level(sources.name_of_level(to_level), to)), "ok");
    model.move(key, to_level, to);
  }

  void edit_something() {
    const std::size_t key = any_key();
    const bool borrows = below(3) == 0;
    const Entity entity = borrows ? scene->borrow(model.id_of(key)) : scene->find(model.id_of(key));
    const std::size_t choice = below(24);
    if (!entity) {
      return;
    }
    log += fmt::format(" edit {} of {}{}", choice, key, borrows ? ", borrowed" : "");
    if (choice < 6) {
      edit_fields(entity, model.design(key), model.change(key));
    } else if (choice < 12) {
      move(entity, key, model.level_of(key));
    } else if (choice < 14) {
      move(entity, key, std::array{"main", "main", "cave", "resident"}[below(4)]);
    } else if (choice < 18) {
      adopt(key);
    } else if (choice < 19) {
      ASSERT_TRUE(entity.leave_parent());
      model.set_parent(key, std::nullopt);
    } else if (choice < 20) {
      model.change(key).is_kept = !model.changes(key).is_kept;
      ASSERT_TRUE(entity.keep_loaded(model.changes(key).is_kept));
      model.pin(key);
    } else if (choice < 23) {
      model.change(key).is_dormant = !model.is_dormant(key);
      ASSERT_TRUE(model.is_dormant(key) ? entity.sleep() : entity.wake());
    } else {
      ASSERT_TRUE(entity.destroy());
      model.destroy(key);
    }
  }

  void spawn() {
    const Position position = somewhere();
    const std::string in_level = below(4) == 0 ? "resident" : level;
    const bool has_room = scene->usage().spawned.used + 2 <= scene->usage().spawned.capacity;
    const auto spawned =
        scene->spawn(sources.prefab(), {position, {}, sources.name_of_level(in_level)});
    if (why(spawned) == "state_full") {
      return grow_store();
    }
    ASSERT_EQ(why(spawned), has_room ? "ok" : "too_many_spawned");
    if (spawned) {
      spawned->for_each_child([&](const Entity& lid) {
        EXPECT_TRUE(model.spawn(spawned->id(), lid.id(), in_level, position)) << "ids are new";
      });
    }
  }

  void grow_store() {
    ASSERT_TRUE(scene->move_state(stores.emplace_back(scene->usage().state.capacity * 5 / 4)));
  }

  void reset_something() {
    const std::size_t key = below(sources.objects().size());
    const Design& design = model.design(key);
    if (!design.is_present) {
      return;
    }
    log += fmt::format(" reset {}", key);
    if (design.level == "main" && !design.is_nocturnal && below(4) == 0) {
      return reset_chunk(chunk_of(key));
    }
    const bool can_reset = !design.parent || !model.is_destroyed(*design.parent);
    ASSERT_EQ(why(scene->reset(model.id_of(key))), can_reset ? "ok" : "destroyed");
    if (can_reset) {
      model.reset(key);
    }
  }

  std::string chunk_of(std::size_t key) const {
    const Position home = model.home_of(key);
    return fmt::format("{}:{}_{}_{}", model.design(key).level,
                       model.design(key).is_nocturnal ? "night" : "main", std::floor(home.x / 100),
                       std::floor(home.z / 100));
  }

  void reset_chunk(const std::string& name) {
    log += " with " + name;
    ASSERT_TRUE(scene->reset_chunk(name));
    for (const std::size_t key : model.keys()) {
      if (key < PlayModel::first_spawned && chunk_of(key) == name) {
        model.reset(key);
      }
    }
  }

  void restore(const SaveBytes& save, const PlayModel& saved) {
    model = saved;
    if (const std::size_t size = *scene->state_bytes_for(save);
        size > 2 * scene->usage().state.capacity) {
      ASSERT_TRUE(scene->move_state(stores.emplace_back(size)));
    }
    const std::vector<Loss> losses = scene.restore(save);
    ASSERT_THAT(losses, testing::Each(testing::Field(&Loss::kind, Loss::Kind::object)));
    ASSERT_EQ(losses.size(), model.count_homeless());
  }

  void patch() {
    const SaveBytes save = scene.save();
    stale.clear();
    held.clear();
    sources.edit();
    scene.rebake(sources.source(), options);
    stores.clear();
    level = "main";
    scene.go_to(source);
    restore(save, model);
  }

  /// Returns whether the step leaves the handles of loaded objects good.
  bool take_a_step() {
    const std::size_t choice = below(200);
    log = fmt::format("choice {}", choice);
    if (choice < 125) {
      edit_something();
    } else if (choice < 133) {
      spawn();
    } else if (choice < 165) {
      source = below(2) == 0 ? sources.somewhere() : model.position_of(any_key());
      scene.world().set_source(0, source);
    } else if (choice < 170 && level == "main") {
      EXPECT_TRUE(scene.world().set_layer("night", model.is_night = !model.is_night));
    } else if (choice < 178) {
      saves.emplace_back(scene.save(), model);
    } else if (choice < 179) {
      grow_store();
    } else if (choice < 186) {
      reset_something();
    } else if (choice < 194) {
      level = below(3) == 0 ? "cave" : "main";
      EXPECT_TRUE(scene.world().load_level(sources.name_of_level(level)));
    } else if (choice < 197 && !saves.empty()) {
      const auto& [save, saved] =
          saves[saves.size() - 1 - below(std::min<std::size_t>(saves.size(), 4))];
      restore(save, saved);
    } else if (choice >= 197) {
      patch();
    }
    return choice < 179;
  }

  double distance_to(std::size_t key) const {
    const Position at = model.position_of(key);
    return std::hypot(at.x - source.x, at.z - source.z);
  }

  /// Whether it would be wanted by its own place, if the cells reached this far.
  bool is_wanted(std::size_t key, double reach) const {
    const std::string own = model.level_of(key);
    if (own != level) {
      return own == "resident";
    }
    return own != "main" || model.changes(key).is_kept ||
           (model.design(key).is_nocturnal ? model.is_night : distance_to(key) <= reach);
  }

  bool must_be_loaded(std::size_t key) {
    if (!model.has_moved(key)) {
      return static_cast<bool>(scene.world().find(model.id_of(key)));
    }
    return !is_short_of_room && model.changes(key).position && is_wanted(key, 30);
  }

  /// A family that has moved is loaded whole, for the sake of any member.
  bool may_be_loaded(std::size_t key) {
    std::size_t top = key;
    for (auto above = model.parent_of(key); above && model.has_moved(*above);
         above = model.parent_of(top)) {
      top = *above;
    }
    return !model.has_moved(key) ? must_be_loaded(key)
                                 : std::ranges::any_of(model.keys(), [&](std::size_t each) {
                                     return model.is_within(each, top) && is_wanted(each, 220);
                                   });
  }

  void compare_state(const Entity& entity, std::size_t key) {
    const Changes& changes = model.changes(key);
    const Property words = entity.component("Pack")["words"];
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < words.size(); ++index) {
      texts.emplace_back(words.at(index)["text"].value().as_string().value_or("?"));
    }
    ASSERT_EQ(texts, changes.words);
    ASSERT_EQ(entity[sources.gold_field()].value().as_int(),
              changes.gold.value_or(model.design(key).gold));
    ASSERT_EQ(entity["temper"].value().as_string(), changes.temper);
    ASSERT_EQ(entity.is_dormant(), model.is_dormant(key));
    ASSERT_EQ(entity.is_kept_loaded(), changes.is_kept);
    ASSERT_EQ(entity.level_name(), sources.name_of_level(model.level_of(key)));
    const auto [x, y, z] = model.position_of(key);
    const Position at = entity.position();
    ASSERT_THAT((std::array{at.x, at.y, at.z}), testing::ElementsAre(x, y, z));
  }

  void compare_family(const Entity& entity, std::size_t key) {
    const std::optional<std::size_t> parent = model.parent_of(key);
    ASSERT_EQ(entity.parent(), parent ? scene->find(model.id_of(*parent)) : Entity());
    std::set<Id> children;
    for (const std::size_t each : model.keys()) {
      if (model.parent_of(each) == key && scene->find(model.id_of(each))) {
        children.insert(model.id_of(each));
      }
    }
    std::size_t props = 0;
    entity.for_each_child([&](const Entity& child) {
      if (child.id()) {
        EXPECT_EQ(children.erase(child.id()), 1U);
        return;
      }
      child.for_each_child([&](const Entity& prop) {
        ++props;
        EXPECT_EQ(prop.position().x, entity.position().x + 1);
      });
    });
    ASSERT_THAT(children, testing::IsEmpty());
    ASSERT_EQ(props, model.design(key).has_props ? 1U : 0U);
    active_count += 2 * props + (entity.is_dormant() ? 0U : 1U);
  }

  void compare_loaded(const Entity& entity, std::size_t key) {
    ASSERT_TRUE(may_be_loaded(key));
    compare_state(entity, key);
    compare_family(entity, key);
    const auto near = scene->all()
                          .including_dormant()
                          .in_level(entity.level_name())
                          .within(Sphere{entity.position(), 0});
    ASSERT_EQ(near.where([&](const Entity& each) { return each == entity; }).count(), 1U);
    ASSERT_TRUE(entity.is_dormant() || mirror.words.contains(entity.user_word()));
    if (below(50) == 0) {
      stale.emplace_back(entity, entity.id());
    }
  }

  void compare(std::size_t key, const std::map<std::size_t, Entity>& earlier) {
    SCOPED_TRACE(fmt::format("object {}", key));
    const Entity entity = scene->find(model.id_of(key));
    if (model.is_destroyed(key)) {
      ASSERT_FALSE(entity);
      return;
    }
    if (must_be_loaded(key)) {
      ASSERT_EQ(why(entity), "ok");
      ASSERT_TRUE(!earlier.contains(key) || earlier.at(key) == entity) << "it keeps its handle";
      held.emplace(key, entity);
    }
    if (entity) {
      compare_loaded(entity, key);
    } else {
      ASSERT_EQ(why(entity), "not_loaded");
    }
  }

  void compare_all() {
    active_count = 0;
    const std::map<std::size_t, Entity> earlier = std::exchange(held, {});
    for (const std::size_t key : model.keys()) {
      compare(key, earlier);
    }
    ASSERT_EQ(scene->all<game::Thing>().count(), active_count);
    ASSERT_EQ(instance_count + scene->waiting_count(), active_count);
    ASSERT_EQ(mirror.words.size(), active_count);
    for (const auto& [entity, id] : stale) {
      ASSERT_TRUE(!entity || entity.id() == id) << "a handle finds its own object or none";
    }
  }

  void compare_what_is_away() {
    for (const std::size_t key : model.keys()) {
      SCOPED_TRACE(fmt::format("borrowed object {}", key));
      const Entity entity = scene->borrow(model.id_of(key));
      ASSERT_EQ(why(entity), model.is_destroyed(key) ? "destroyed" : "ok");
      if (entity) {
        compare_state(entity, key);
      }
    }
  }

  void play_a_step() {
    if (!take_a_step() || is_cramped) {
      held.clear();
    }
    SCOPED_TRACE(log);
    if (has_worker && below(3) == 0) {  // The next step then comes while jobs are running.
      scene.world().update();
      return held.clear();
    }
    ASSERT_TRUE(scene.world().settle());
    const std::string outcome = why(scene->update(1));
    is_short_of_room =
        is_cramped && (outcome == "travellers_full" || outcome == "too_many_spawned");
    ASSERT_TRUE(outcome == "ok" || is_short_of_room) << outcome;
    compare_all();
    if (below(10) == 0) {
      compare_what_is_away();
    }
  }

  const bool is_cramped = GetParam() % 4 == 3;
  const bool has_worker = GetParam() % 3 == 0;
  std::minstd_rand random{GetParam()};
  ChangingWorld sources{random, is_cramped ? "max_spawned: 12, max_travellers: 10" : ""};
  std::size_t instance_count = 0;
  Class classes[1] = {class_for<game::Thing, Counted>(
      instance_count, GetParam() % 2 == 0 ? Storage::reserved() : Storage::relocating_heap())};
  SceneOptions options{.classes = classes, .spawns_per_frame = 3};
  Mirror mirror;
  WorkerThread worker;
  std::list<std::vector<std::byte>> stores;
  TestScene scene{
      sources.source(), options, {.jobs = has_worker ? &worker : nullptr, .observer = &mirror}};
  std::string level = "main";
  Position source;
  PlayModel model{sources};
  std::vector<std::pair<SaveBytes, PlayModel>> saves;
  std::vector<std::pair<Entity, Id>> stale;
  std::map<std::size_t, Entity> held;
  std::string log;
  std::size_t move_count = 0;
  std::size_t active_count = 0;
  bool is_short_of_room = false;
};

TEST_P(RandomPlay, AgreesWithAPlainModel) {
  scene.go_to(source);
  for (int step = 0; step < (is_thorough() ? 3000 : 600) && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    play_a_step();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomPlay, testing::Range(1U, is_thorough() ? 201U : 13U));

}  // namespace
}  // namespace worldbake::test
