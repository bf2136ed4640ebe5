// Random edits, renames, deletions and damage, each followed by a bake that must equal a clean one.
#include <cstdlib>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/baker/rebake/checkout.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

struct Thing {
  std::string id;
  std::string keys;
};

struct Area {
  std::string heading;
  std::vector<Thing> things;
};

/// All that an edit can change, so that a bad one can be undone.
struct Sketch {
  std::map<std::string, Area> areas;
  std::map<std::string, std::string> notes{{"0.txt", "a"}, {"1.txt", "b"}, {"2.txt", "b"}};
  int hp = 20;
  int cell_size = 10;
  int reach = 5;
  std::string rule = "memory: cpu";
};

class Editor {
 public:
  Editor(unsigned seed, Checkout& checkout) : random_(seed), checkout_(checkout) {
    for (int index = 0; index < 6; ++index) {
      add_area();
    }
  }

  void edit() {
    Area& area = any_of(sketch.areas).second;
    const int choice = below(41);
    if (choice < 12) {
      add_thing(area);
    } else if (choice < 22 && !area.things.empty()) {
      Thing& thing = any_of(area.things);
      thing.keys = random_keys();
    } else if (choice < 27 && !area.things.empty()) {
      std::swap(any_of(area.things), area.things.back());
      const Thing thing = area.things.back();
      area.things.pop_back();
      if (below(2) == 0) {
        any_of(sketch.areas).second.things.push_back(thing);
      }
    } else if (choice < 29 && !area.things.empty()) {
      Thing& thing = any_of(area.things);
      thing.keys += thing.id.empty() || thing.keys.find("was:") != std::string::npos
                        ? ""
                        : ", was: " + thing.id;
      thing.id = new_id();
    } else {
      edit_files(choice);
    }
  }

  void damage() {
    std::vector<fs::path> files = checkout_.cache_entries();
    if (below(2) == 0) {
      std::error_code ignored;
      files.assign(fs::directory_iterator(checkout_.path() / "baked", ignored), {});
      std::ranges::sort(files);
    }
    for (const fs::path& file : files) {
      if (const int fate = below(12); fate == 0) {
        fs::remove(file);
      } else if (fate == 1) {
        fs::resize_file(file, fs::file_size(file) / 2);
      }
    }
  }

  void save() const {
    std::map<std::string, std::string> files = sketch.notes;
    files["world.yaml"] = fmt::format(R"(world: w
include: ["*.area.yaml"]
resource_rules: [{{files: "**", kind: raw, {}}}]
layers: {{main: {{cell_size: {}}}}}
structs: {{Lock: {{fields: {{open: {{type: bool, default: false, saved: true}}}}}}}}
types:
  T:
    fields:
      hp: {{type: int, default: {}}}
      sees: optional<ref>
      needs: {{type: optional<ref>, hard: true}}
      kin: optional<ref<U>>
      note: optional<resource<raw>>
      icon: {{type: optional<resource<raw>>, load: on_demand}}
      drops: optional<prefab>
  U: {{extends: T, fields: {{gold: {{type: int, default: 0, saved: true}}}}}}
prefabs:
  coin: {{type: T, fields: {{note: 2.txt, sees: r0}}}}
  gem: {{type: T, spawnable: on_demand, fields: {{drops: coin}}}}
  hut: {{type: T, children: [{{id: door, type: U, fields: {{sees: r1}}}}]}}
---
level: resident
objects: [{{id: r0, type: U}}, {{id: r1, type: U}}]
)",
                                      sketch.rule, sketch.cell_size, sketch.hp);
    files["rooms.area.yaml"] = fmt::format(
        "chunks: {{cellar: {{objects: [{{id: rat, type: T}}]}}}}\n"
        "regions: {{stairs: {{sphere: {{center: [0, 0, 0], radius: {}}}, load: cellar}}}}",
        sketch.reach);
    for (const auto& [name, area] : sketch.areas) {
      std::string& text = files[name + ".area.yaml"] = area.heading + "objects:\n";
      for (const Thing& thing : area.things) {
        text += fmt::format("  - {{{}{}}}\n", thing.id.empty() ? "" : "id: " + thing.id + ", ",
                            thing.keys);
      }
    }
    for (const auto& [name, bytes] : contents_of(checkout_.path() / "world")) {
      if (const auto kept = files.find(name); kept != files.end() && kept->second == bytes) {
        files.erase(kept);
      } else if (name != ".worldbake") {
        fs::remove(checkout_.path() / "world" / name);
      }
    }
    for (const auto& [name, bytes] : files) {
      checkout_.write("world/" + name, bytes);
    }
  }

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  Sketch sketch;

 private:
  template <class Items>
  std::ranges::range_reference_t<Items> any_of(Items& items) {
    return *std::next(items.begin(), below(items.size()));
  }

  void edit_files(int choice) {
    if (choice < 31) {
      add_area();
    } else if (choice < 34 && sketch.areas.size() > 2) {
      auto area = sketch.areas.extract(any_of(sketch.areas).first);
      if (choice != 31) {
        area.key() = new_id();
        sketch.areas.insert(std::move(area));
      }
    } else if (choice < 36) {
      any_of(sketch.notes).second = std::string(static_cast<std::size_t>(1 + below(3)), 'b');
    } else if (choice == 36) {
      sketch.notes.erase(below(2) == 0 ? "0.txt" : "1.txt");
    } else if (choice == 40) {
      const std::array rules{"memory: cpu", "memory: gpu", "load: on_demand", "load: in_pieces"};
      sketch.rule = any_of(rules);
    } else if (choice == 37) {
      sketch.reach = 1 + below(30);
    } else {
      (choice == 38 ? sketch.hp : sketch.cell_size) = 8 + below(4);
    }
  }

  void add_area() {
    Area& area = sketch.areas[new_id()];
    area.heading = below(6) == 0 ? fmt::format("level: side{}\n", below(2)) : "";
    if (below(4) == 0) {
      area.heading += fmt::format(
          "chunks: {{{}: {{load: on_demand, objects: [{{type: T, fields: {{note: 2.txt, drops: "
          "hut}}}}]}}}}\n",
          new_id());
    }
    for (int count = below(3); count > 0; --count) {
      area.things.push_back({new_id(), fmt::format("type: U, position: [{}, 0, 1]", below(200))});
    }
  }

  // An id of the resident level's captures refs to that one, and another that is in use clashes.
  void add_thing(Area& area) {
    const int kind = below(12);
    const std::string id = kind < 2 ? "" : kind < 4 ? some_id() : new_id();
    area.things.push_back({id, random_keys()});
  }

  std::string new_id() { return fmt::format("n{}", id_count_++); }

  std::string some_id() {
    const std::vector<Thing>& things = any_of(sketch.areas).second.things;
    const std::string id = things.empty() || below(4) == 0 ? "" : any_of(things).id;
    return id.empty() ? std::array{"r0", "r1", "rat"}[static_cast<std::size_t>(below(3))] : id;
  }

  std::string random_keys() {
    const std::array kinds{"type: T", "type: U", "type: U", "prefab: hut",
                           "type: T, components: {Lock: {}}"};
    std::string keys = fmt::format("{}, position: [{}, 0, 1]", any_of(kinds), below(200));
    if (below(5) == 0) {
      keys += ", parent: " + some_id();
    }
    const std::array fields{"sees: " + some_id(),
                            "needs: " + some_id(),
                            "kin: " + some_id(),
                            fmt::format("note: {}.txt", below(3)),
                            fmt::format("icon: {}.txt", below(3)),
                            std::string("drops: gem"),
                            std::string("drops: coin"),
                            fmt::format("hp: {}", below(3))};
    return keys + fmt::format(", fields: {{{}}}", any_of(fields));
  }

  std::mt19937 random_;
  Checkout& checkout_;
  int id_count_ = 0;
};

// WORLDBAKE_TEST_WORLDS asks for more worlds than usual.
TEST(RandomEdits, AlwaysBakeToWhatACleanBakeGives) {
  const char* asked = std::getenv("WORLDBAKE_TEST_WORLDS");
  int refused = 0;
  int partial = 0;
  for (unsigned seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 4); ++seed) {
    Checkout checkout;
    checkout.source.workers.threads = 1 + seed % 2;
    Editor editor(seed, checkout);
    for (int step = 0; step < 70; ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      const Sketch before = editor.sketch;
      for (int count = step == 0 ? 0 : 1 + editor.below(5) / 4; count > 0; --count) {
        editor.edit();
      }
      editor.save();
      if (editor.below(10) == 0) {
        editor.damage();
      }
      const baker::BakeResult result = checkout.bake();
      ASSERT_FALSE(HasFailure());
      editor.sketch = result.report.failed ? before : editor.sketch;
      refused += result.report.failed ? 1 : 0;
      partial +=
          result.totals.objects_made != 0 && result.totals.objects_made < result.totals.objects ? 1
                                                                                                : 0;
    }
  }
  EXPECT_GE(refused, 15) << "some edits should be mistakes";
  EXPECT_GE(partial, 100) << "many rebakes should make only some of the objects";
}

}  // namespace
}  // namespace worldbake::test
