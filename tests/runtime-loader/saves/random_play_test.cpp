// Plays at random, and compares the scene after each step with a model made of maps.
#include <map>
#include <set>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/runtime-loader/saves/changing_world.hpp"

namespace worldbake::test {
namespace {

/// How one object differs from its design.
struct Changes {
  std::optional<Position> position;
  std::optional<int> gold;
  std::string temper = "calm";
  std::vector<std::string> words;
  bool is_woken = false;
  bool is_destroyed = false;
  std::string level;  ///< If it is spawned.

  bool has_fields() const { return !is_destroyed && (gold || temper != "calm" || !words.empty()); }
};

struct Model {
  std::map<std::size_t, Changes> baked;
  std::map<Id, Changes> spawned;
  bool is_night = false;
};

struct Counted {
  Counted(const Entity& /*self*/, std::size_t& total) : count(&++total) {}
  Counted(Counted&& other) noexcept : count(&++*other.count) {}
  ~Counted() { --*count; }

  std::size_t* count;
};

class RandomPlay : public testing::TestWithParam<unsigned> {
 protected:
  std::size_t below(std::size_t limit) { return random() % limit; }
  bool is_loaded(const std::string& name) const { return name == level || name == "resident"; }

  void edit(const Entity& entity, const Design& design, Changes& changes) {
    const Property words = entity.component("Pack")["words"];
    const std::size_t choice = below(12);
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
    } else if (choice < 8 && !changes.words.empty()) {
      ASSERT_TRUE(words.erase(0));
      changes.words.erase(changes.words.begin());
    } else if (choice < 10) {
      changes.position = sources.somewhere();
      changes.position->y = 1;  // Where no design has it.
      ASSERT_TRUE(entity.move_to(*changes.position));
    } else if (choice < 11) {
      ASSERT_TRUE(entity.wake());
      changes.is_woken = true;
    } else {
      ASSERT_TRUE(entity.destroy());
      changes.is_destroyed = true;
    }
  }

  void edit_something() {
    const std::size_t index = below(sources.objects().size());
    if (const Entity entity = scene->find(sources.id_of(index))) {
      edit(entity, sources.objects()[index], model.baked[index]);
    } else if (!model.spawned.empty()) {
      auto& [id, changes] = *std::next(model.spawned.begin(),
                                       static_cast<std::ptrdiff_t>(below(model.spawned.size())));
      if (const Entity spawned = scene->find(id)) {
        edit(spawned, {}, changes);
      }
    }
  }

  void spawn() {
    Changes changes;
    changes.position = sources.somewhere();
    changes.level = below(4) == 0 ? "resident" : level;
    const auto spawned = scene->spawn(sources.prefab(), {*changes.position, {}, changes.level});
    const auto count =
        std::ranges::count_if(model.spawned, [](auto& each) { return !each.second.is_destroyed; });
    ASSERT_EQ(why(spawned), count < 30 ? "ok" : "too_many_spawned");
    ASSERT_TRUE(!spawned || model.spawned.emplace(spawned->id(), changes).second) << "ids are new";
  }

  void restore(const SaveBytes& save, const Model& saved) {
    model = saved;
    std::size_t homeless = 0;
    for (const auto& [index, changes] : model.baked) {
      homeless += changes.has_fields() && !sources.objects()[index].is_present ? 1U : 0U;
    }
    const std::vector<Loss> losses = scene.restore(save);
    ASSERT_THAT(losses, testing::Each(testing::Field(&Loss::kind, Loss::Kind::object)));
    ASSERT_EQ(losses.size(), homeless);
  }

  void rebake() {
    const SaveBytes save = scene.save();
    stale.clear();
    sources.edit();
    scene.rebake(sources.source(), options);
    level = "main";
    restore(save, model);
  }

  void take_a_step() {
    const std::size_t choice = below(100);
    if (choice < 55) {
      edit_something();
    } else if (choice < 63) {
      spawn();
    } else if (choice < 80) {
      scene.go_to(sources.somewhere());
    } else if (choice < 84 && level == "main") {
      ASSERT_TRUE(scene.world().set_layer("night", model.is_night = !model.is_night));
    } else if (choice < 89) {
      ASSERT_TRUE(scene.world().load_level(level = below(3) == 0 ? "cave" : "main"));
    } else if (choice < 95) {
      saves.emplace_back(scene.save(), model);
    } else if (choice < 98 && !saves.empty()) {
      const auto& [save, saved] =
          saves[saves.size() - 1 - below(std::min<std::size_t>(saves.size(), 4))];
      restore(save, saved);
    } else if (choice >= 98) {
      rebake();
    }
  }

  /// Counts it if it is live.
  void compare(Id id, bool is_in_memory, const Design& design, const Changes& changes) {
    const Entity entity = scene->find(id);
    ASSERT_EQ(why(entity), changes.is_destroyed ? "destroyed" : is_in_memory ? "ok" : "not_loaded");
    if (!entity) {
      return;
    }
    const Position position = changes.position.value_or(design.position);
    const Property words = entity.component("Pack")["words"];
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < words.size(); ++index) {
      texts.emplace_back(*words.at(index)["text"].value().as_string());
    }
    ASSERT_EQ(texts, changes.words);
    ASSERT_EQ(entity[sources.gold_field()].value().as_int(), changes.gold.value_or(design.gold));
    ASSERT_EQ(entity["temper"].value().as_string(), changes.temper);
    ASSERT_EQ(entity.is_dormant(), design.is_dormant && !changes.is_woken);
    const auto is_it = [&](const Entity& each) { return each == entity; };
    ASSERT_EQ(scene->all().including_dormant().within(Sphere{position, 0}).where(is_it).count(),
              1U);
    active_count += entity.is_dormant() ? 0U : 1U;
    if (below(50) == 0) {
      stale.emplace_back(entity, id);
    }
  }

  void compare_all() {
    active_count = 0;
    for (std::size_t index = 0; index < sources.objects().size(); ++index) {
      if (const Design& design = sources.objects()[index]; design.is_present) {
        const bool is_in_memory = static_cast<bool>(scene.world().find(sources.id_of(index)));
        ASSERT_TRUE(!design.is_nocturnal || is_in_memory == (model.is_night && level == "main"));
        compare(sources.id_of(index), is_in_memory, design, model.baked[index]);
      }
    }
    for (const auto& [id, changes] : model.spawned) {
      compare(id, is_loaded(changes.level), {}, changes);
    }
    ASSERT_EQ(scene->all<game::Thing>().count(), active_count);
    ASSERT_EQ(instance_count + scene->waiting_count(), active_count);
    for (const auto& [entity, id] : stale) {
      ASSERT_TRUE(!entity || entity.id() == id) << "a handle finds its own object or none";
    }
  }

  std::minstd_rand random{GetParam()};
  ChangingWorld sources{random};
  std::size_t instance_count = 0;
  Class classes[1] = {class_for<game::Thing, Counted>(
      instance_count, GetParam() % 2 == 0 ? Storage::reserved() : Storage::relocating_heap())};
  SceneOptions options{.classes = classes, .spawns_per_frame = 3};
  TestScene scene{sources.source(), options};
  std::string level = "main";
  Model model;
  std::vector<std::pair<SaveBytes, Model>> saves;
  std::vector<std::pair<Entity, Id>> stale;
  std::size_t active_count = 0;
};

TEST_P(RandomPlay, AgreesWithAPlainModel) {
  for (int step = 0; step < 600 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    take_a_step();
    ASSERT_TRUE(scene.world().settle() && scene->update(1));
    compare_all();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomPlay, testing::Range(1U, 9U));

}  // namespace
}  // namespace worldbake::test
