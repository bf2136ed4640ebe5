// A base with overlays has to equal the same things baked as one world. There, each change is a
// prefab on top of the last, so the baker's own merging says what is right.

#include <random>

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "tests/runtime-loader/overlays/modded_game.hpp"
#include "worldbake/mesh.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view shared_schema = R"(
enums: {Mood: [calm, wary, angry]}
structs:
  Stats: {fields: {hp: {type: i32, default: 5, saved: true}, title: {type: string, default: none}}}
  Tree: {fields: {word: {type: string, default: ""}, twigs: list<Tree>}}
  Glow: {fields: {tint: {type: color, default: "#fff"}, size: {type: f32, default: 1}}}
types:
  Thing:
    fields:
      mood: {type: Mood, default: calm}
      name: optional<string>
      stats: Stats
      spare: optional<Stats>
      loot: map<Stats>
      tree: Tree
      art: list<resource<raw>>
      shape: optional<resource<mesh>>
      drops: optional<prefab<Thing>>
      likes: optional<ref<Thing>>
      needs: {type: list<ref<Thing>>, hard: true}
resource_rules: [{files: "**/gpu*", kind: raw, memory: gpu}]
)";

constexpr int part_count = 4;
constexpr int base_resource_count = 10;

/// What the base, which is part 0, or one overlay says.
struct PartText {
  std::string declarations;
  std::map<std::string, std::string> levels;
};

class RandomMods {
 public:
  /// With `ships_all_art`, no patch takes a resource from under an overlay. Without it, overlays
  /// bring those of the base's that no level has.
  RandomMods(unsigned seed, bool ships_all_art)
      : random_(seed),
        sources_(1 + below(2)),
        page_size_(below(2) == 0 ? 4 : 64),
        ships_all_art_(ships_all_art) {
    for (int part = 0; part < part_count; ++part) {
      add_resources(part);
      for (int count = part == 0 ? 50 : below(14); count > 0; --count) {
        add_thing(part);
      }
      for (int count = part == 0 ? 0 : below(16); count > 0; --count) {
        add_change(part);
      }
    }
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  Position place() { return {static_cast<double>(below(120)), 0, static_cast<double>(below(40))}; }

  /// The base gets other values, places, art and distances, and more objects.
  void patch() {
    load_distance_ = below(3) * 8;
    for (Thing& thing : things_) {
      if (thing.part == 0 && below(3) == 0) {
        thing.values.front().second = values(0, thing.level);
        thing.placing = thing.level == "main" && !thing.is_in_cellar ? placing() : thing.placing;
      }
    }
    for (int index = 0; index < base_resource_count; index += 3) {
      resources_[static_cast<std::size_t>(index)].bytes.front().second = bytes();
    }
    for (int count = 0; count < 5; ++count) {
      add_thing(0);
    }
  }

  /// With `is_whole`, this writes all the parts as one world.
  std::string write(int part, bool is_whole, const ScratchFolder& folder,
                    const std::string& name) const {
    const auto has = [&](int other) { return is_whole || other == part; };
    std::string text = part == 0
                           ? fmt::format("world: w\nsettings: {{sources: {}, page_size: {}KiB}}{}",
                                         sources_, page_size_, shared_schema)
                           : fmt::format("world: mod{}\n", part);
    text += write_resources(has, folder, name) + write_prefabs(has, is_whole);
    for (int other = 1; other < part_count; ++other) {
      if (has(other)) {
        text += fmt::format(
            "---\ntypes: {{Kind{0}: {{extends: Thing, fields: {{own{0}: {{type: "
            "list<u16>, default: [{0}]}}}}}}}}\n",
            other);
      }
    }
    if (part == 0) {
      text += fmt::format(
          "---\nlayers:\n  main: {{cell_size: 10, load_distance: {}}}\n  night: {{enabled: true}}\n"
          "regions: {{stairs: {{sphere: {{center: [60, 0, 20], radius: 15}}, load: [cellar]}}}}\n",
          load_distance_);
    }
    for (std::size_t index = 0; part == 0 && ships_all_art_ && index < base_resource_count;
         ++index) {
      text += fmt::format(
          "---\nlevel: store\nobjects: [{{type: Thing, fields: {{art: [{}], shape: rock}}}}]\n",
          resources_[index].name);
    }
    std::string cellar;
    for (const Thing& thing : things_) {
      if (has(thing.part) && (!is_whole || thing.removed_by == 0)) {
        const std::string object =
            fmt::format("{{id: {}, prefab: {}_{}, {}}}", thing.id, thing.id,
                        is_whole ? thing.values.size() - 1 : 0, thing.placing + thing.children);
        if (thing.is_in_cellar) {
          cellar += object + ", ";
        } else {
          text += fmt::format("---\nlevel: {}\nobjects: [{}]\n", thing.level, object);
        }
      }
      if (!is_whole && part != 0) {
        text += write_changes(thing, part);
      }
    }
    return text + fmt::format("---\nchunks: {{cellar: {{objects: [{}]}}}}\n", cellar);
  }

  /// The bytes that a resource has with all the overlays.
  std::string bytes_of_resource(Id id) const {
    const auto found =
        std::ranges::find(resources_, id, [](const Art& art) { return id_of(art.name); });
    return found->bytes.back().second;
  }

 private:
  struct Thing {
    int part = 0;
    std::string id;
    std::string level{};
    std::string placing{};
    std::string children{};
    bool is_in_cellar = false;
    bool is_removable = false;  ///< Nothing refers to it.
    int removed_by = 0;
    std::vector<std::pair<int, std::string>>
        values{};  ///< Its own, and then each overlay's change.
  };

  struct Art {
    std::string name;
    std::string options;
    std::vector<std::pair<int, std::string>> bytes;  ///< The first part's, and each replacement.
  };

  std::string bytes() {
    const auto letter = static_cast<char>('a' + below(3));
    std::string text(static_cast<std::size_t>(1 + 700 * below(6)), letter);
    return text;
  }

  void add_resources(int part) {
    for (Art& art : resources_) {
      if (art.bytes.front().first == 0 && below(6) == 0) {
        art.bytes.emplace_back(part, bytes());
      }
    }
    for (int count = part == 0 ? base_resource_count : 2; count > 0; --count) {
      constexpr std::array options{"", "", "", "", ", resident: true", ", load: on_demand"};
      resources_.push_back({fmt::format("{}{}", below(3) == 0 ? "gpu" : "art", resources_.size()),
                            options[static_cast<std::size_t>(below(6))],
                            {{part, bytes()}}});
    }
    materials_.push_back(part == 0 || below(3) == 0 ? 1 + below(3) : 0);
  }

  template <class Has>
  std::string write_resources(Has has, const ScratchFolder& folder, const std::string& name) const {
    std::string text = "resources:\n";
    for (const Art& art : resources_) {
      const auto last = std::find_if(art.bytes.rbegin(), art.bytes.rend(),
                                     [&](auto& each) { return has(each.first); });
      if (last != art.bytes.rend()) {
        folder.write(name + '/' + art.name + ".bin", last->second);
        text += fmt::format("  {0}: {{kind: raw, file: {0}.bin{1}}}\n", art.name, art.options);
      }
    }
    for (int part = part_count; part-- > 0;) {
      if (const int count = materials_[static_cast<std::size_t>(part)]; count != 0 && has(part)) {
        std::string mesh = fmt::format("mtllib m{}.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", part);
        std::string library;
        for (int material = 0; material < count; ++material) {
          mesh += fmt::format("usemtl m{}\nf 1 2 3\n", material);
          library += fmt::format("newmtl m{}\nKd 0.{} 0.{} 0\n", material, material, part);
        }
        folder.write(fmt::format("{}/m{}.obj", name, part), mesh);
        folder.write(fmt::format("{}/m{}.mtl", name, part), library);
        return text + fmt::format("  rock: {{kind: mesh, file: m{}.obj}}\n", part);
      }
    }
    return text;
  }

  template <class Has>
  std::string write_prefabs(Has has, bool is_whole) const {
    std::string text = "prefabs:\n";
    if (has(0)) {
      text += "  coin: {type: Thing, fields: {art: [" + resources_.front().name + "]}}\n";
    }
    for (const Thing& thing : things_) {
      for (std::size_t step = 0; has(thing.part) && step < (is_whole ? thing.values.size() : 1);
           ++step) {
        const std::string start = step != 0 ? fmt::format("prefab: {}_{}", thing.id, step - 1)
                                  : thing.part != 0 && thing.id.size() % 2 == 0
                                      ? fmt::format("type: Kind{}", thing.part)
                                      : "type: Thing";
        text +=
            fmt::format("  {}_{}: {{{}, {}}}\n", thing.id, step, start, thing.values[step].second);
      }
    }
    return text;
  }

  static std::string write_changes(const Thing& thing, int part) {
    if (thing.removed_by == part) {
      return fmt::format("---\nchanges: [{{id: \"{}:{}\", remove: true}}]\n", thing.level,
                         thing.id);
    }
    const auto change = std::ranges::find(thing.values, part, &std::pair<int, std::string>::first);
    return thing.part == 0 && change != thing.values.end()
               ? fmt::format("---\nlevel: {}\nchanges: [{{id: {}, {}}}]\n", thing.level, thing.id,
                             change->second)
               : "";
  }

  std::string placing() {
    const Position at = place();
    return fmt::format("position: [{}, 0, {}]{}{}", at.x, at.z, below(8) == 0 ? ", radius: 25" : "",
                       below(8) == 0 ? ", layer: night" : "");
  }

  std::string any_target(int part, const std::string& level) {
    std::vector<std::string> ids;
    for (const Thing& each : things_) {
      if ((each.part == 0 || each.part == part) && each.level == level && !each.is_removable) {
        ids.push_back(each.id);
      }
    }
    return ids.empty() ? "" : ids[random_() % ids.size()];
  }

  std::string any_art(int part) {
    const int own = base_resource_count + 2 * (part - 1) + below(2);
    return resources_[static_cast<std::size_t>(
                          part != 0 && below(2) == 0 ? own : below(base_resource_count))]
        .name;
  }

  std::string stats() {
    constexpr std::array forms{"{{hp: {}}}", "{{title: t{}}}", "!replace {{hp: {}}}",
                               "{{hp: {}, title: \"\"}}"};
    return fmt::format(fmt::runtime(forms[static_cast<std::size_t>(below(4))]), below(100));
  }

  std::string values(int part, const std::string& level) {
    const auto or_null = [&](const std::string& text) {
      return below(4) == 0 || text.empty() ? "null" : text;
    };
    const std::vector<std::string> fields{
        std::string("mood: ") + (below(2) == 0 ? "wary" : "angry"),
        "name: " +
            or_null('"' + std::string(static_cast<std::size_t>(below(5) * below(200)), 'n') + '"'),
        "stats: " + stats(),
        "spare: " + or_null(stats()),
        fmt::format("loot: {}{{k{}: {}, m{}: {}}}", below(5) == 0 ? "!replace " : "", below(3),
                    or_null(stats()), below(3), stats()),
        fmt::format("tree: {{twigs: [{{word: w{}, twigs: [{{}}, {{word: leaf}}]}}]}}", below(9)),
        fmt::format("art: [{}]", any_art(part)),
        "shape: " + or_null("rock"),
        "drops: " + or_null("coin"),
        "likes: " + or_null(any_target(part, level)),
        fmt::format("needs: [{}]", below(2) == 0 ? any_target(part, level) : "")};
    std::vector<std::string> chosen;
    std::ranges::copy_if(fields, std::back_inserter(chosen), [&](auto&) { return below(3) == 0; });
    const std::vector<std::string> components{"", "Glow: {size: 2}",
                                              "Glow: null, Stats: " + stats(),
                                              "Stats: null, Glow: {}, Tree: {word: x}"};
    return fmt::format("fields: {{{}}}, components: {{{}}}, tags: [{}]", fmt::join(chosen, ", "),
                       components[static_cast<std::size_t>(below(4))],
                       below(2) == 0 ? fmt::format("t{}, -t{}", below(4), below(4)) : "");
  }

  void add_thing(int part) {
    const int lot = below(12);
    Thing thing{part, fmt::format("o{}", things_.size() * 3)};
    thing.level = lot == 0   ? "resident"
                  : lot == 1 ? "cave"
                  : lot == 2 ? fmt::format("new{}", part)
                             : "main";
    thing.is_in_cellar = lot == 3;
    thing.placing = lot > 3 ? placing() : "position: [60, 0, 20]";
    thing.is_removable = below(3) == 0;
    for (int count = below(3) == 0 ? below(40) : 0; count > 0; --count) {
      thing.children +=
          fmt::format("{{{}type: Thing, fields: {{name: {}}}, children: [{{type: Thing}}]}}, ",
                      count % 2 == 0 ? fmt::format("id: c{}, ", count) : "",
                      std::string(static_cast<std::size_t>(1 + below(300)), 'c'));
    }
    thing.children = ", children: [" + thing.children + "]";
    thing.values.emplace_back(part, values(part, thing.level));
    things_.push_back(thing);
  }

  void add_change(int part) {
    Thing& thing = things_[static_cast<std::size_t>(below(50))];
    if (thing.values.back().first == part || thing.removed_by == part) {
      return;
    }
    if (thing.is_removable && thing.removed_by == 0 && below(2) == 0) {
      thing.removed_by = part;
    } else {
      thing.values.emplace_back(part, values(part, thing.level));
    }
  }

  std::mt19937 random_;
  int sources_;
  int page_size_;
  bool ships_all_art_;
  int load_distance_ = 8;
  std::vector<Thing> things_;
  std::vector<Art> resources_;
  std::vector<int> materials_;  ///< For each part, how many its `rock` has. Zero if it has none.
};

/// Checks that all which a loaded object names is loaded, and is the right thing.
void expect_whole(World& world, const Object& object, const RandomMods& mods) {
  for (std::size_t index = 0; index < object["needs"].size(); ++index) {
    EXPECT_TRUE(world.find(*object["needs"].at(index).as_id()));
  }
  if (const std::optional<Id> prefab = object["drops"].as_id()) {
    EXPECT_TRUE(world.prefab(*prefab));
  }
  for (std::size_t index = 0; index < object["art"].size(); ++index) {
    const Id id = *object["art"].at(index).as_id();
    const Result<Resource> art = world.resource(id, ResourceKind::raw);
    if (art) {
      EXPECT_EQ(art->size, mods.bytes_of_resource(id).size());
      EXPECT_TRUE(art->is_on_gpu || art->text() == mods.bytes_of_resource(id));
      continue;
    }
    const Result<Ticket> ticket = world.request_resource(id, ResourceKind::raw);
    require(world.settle());
    EXPECT_TRUE(world.resource(id, ResourceKind::raw));
  }
  if (const std::optional<Id> shape = object["shape"].as_id()) {
    const Result<Mesh> mesh = Mesh::view(world.resource(*shape, ResourceKind::mesh));
    ASSERT_TRUE(mesh);
    for (std::size_t index = 0; index < mesh->submesh_count(); ++index) {
      EXPECT_TRUE(world.resource(mesh->submesh(index).material_resource));
    }
  }
}

std::size_t count_family(const Entity& entity) {
  std::size_t count = 1;
  entity.for_each_child([&](const Entity& child) { count += count_family(child); });
  return count;
}

using OverlaidWorld = testing::TestWithParam<unsigned>;

TEST_P(OverlaidWorld, EqualsTheSameThingsBakedAsOneAndStaysInItsBuffer) {
  const bool is_patched = GetParam() % 3 != 0;
  RandomMods mods(GetParam(), is_patched);
  const Workbench bench;
  const Words overlays{"mod1", "mod2", "mod3"};
  bench.bake_base(mods.write(0, false, bench.folder, "base"));
  for (int part = 1; part < part_count; ++part) {
    const std::string& name = overlays[static_cast<std::size_t>(part - 1)];
    bench.bake_overlay(name, mods.write(part, false, bench.folder, name));
  }
  if (is_patched) {
    mods.patch();
    bench.bake_base(mods.write(0, false, bench.folder, "base"));
  }
  bench.bake_base(mods.write(0, true, bench.folder, "whole"), "whole");
  ASSERT_EQ(nlohmann::json::diff(bench.objects("whole"), bench.objects("base", overlays)),
            nlohmann::json::array());
  const Outcome verified = bench.run("verify", "base", overlays);
  ASSERT_EQ(verified.exit_code, 0) << verified.errors;

  ModdedGame merged(bench, "base", overlays);
  ModdedGame whole(bench, "whole", {});
  for (int step = 0; step < 25; ++step) {
    const Position first = mods.place();
    const Position second = mods.place();
    for (ModdedGame* game : {&merged, &whole}) {
      game->world().set_source(1, second);  // A world with one source refuses this.
      game->go_to(first);
    }
    for (const Object& object : whole.world().objects()) {
      if (object.id()) {
        const Entity entity = merged.scene().find(object.id());
        ASSERT_TRUE(entity) << "at step " << step;
        EXPECT_EQ(count_family(entity), count_family(whole.scene().find(object.id())));
      }
    }
    std::vector<Object> loaded;
    for (const Object& object : merged.world().objects()) {
      loaded.push_back(object);
    }
    for (const Object& object : loaded) {
      expect_whole(merged.world(), object, mods);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, OverlaidWorld, testing::Range(0U, 13U));

}  // namespace
}  // namespace worldbake::test
