// What a bake with a profile holds, and what the commands say of profiles.
#include <set>

#include "tests/cli/command_line.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

class Profiles : public CommandLine {
 protected:
  using Names = std::set<std::string>;

  Profiles() {
    for (const char* name : {"a.tga", "b.tga"}) {
      folder.write(name, mask_image(64, [](unsigned x, unsigned y) { return x < y; }));
    }
  }

  void write_world(const std::string& yaml) const {
    folder.write("world.yaml", "world: w\n" + yaml);
  }

  nlohmann::json dump_with(const std::string& profile) const {
    output_of({"bake", ".", "-o", "baked", "--profile", profile, "--werror"});
    output_of({"verify", "baked"});
    return json_of({"dump", "baked"});
  }

  static Names names_in(const nlohmann::json& rows, const char* key) {
    Names names;
    for (const nlohmann::json& row : rows) {
      names.insert(row.at(key).is_null() ? "" : row.at(key).get<std::string>());
    }
    return names;
  }

  /// How many chunks of a level are loaded for a source at the origin.
  std::size_t loaded_chunks(const std::string& profile, std::string_view level) const {
    dump_with(profile);
    FolderFiles files((folder.path() / "baked").string());
    std::vector<std::byte> memory(*required_bytes(files));
    Result<World> world = World::open(files, memory);
    require(world.status());
    require(world->load_level(level));
    world->set_source(0, {5, 0, 5});
    require(world->settle());
    return static_cast<std::size_t>(std::ranges::count_if(
        std::array{"a", "b", "c", "d"}, [&](const char* id) { return bool(world->find(id)); }));
  }
};

TEST_F(Profiles, HaveRulesThatWinOverRulesDeclarationsAndTheirBases) {
  write_world(R"(
resources: {logo: {kind: texture, file: b.tga, format: bc7, resident: true}}
resource_rules: [{files: "*.tga", kind: texture, format: bc1, max_size: 32}]
types: {T: {fields: {skin: resource<texture>}}}
objects: [{type: T, fields: {skin: a.tga}}]
profiles:
  small: {resource_rules: [{files: "**", kind: texture, format: rgba8, max_size: 16}]}
  tiny: {extends: small, resource_rules: [{files: b.tga, kind: texture, max_size: 8}]}
)");
  const auto textures_with = [&](const std::string& profile) {
    const nlohmann::json dump = dump_with(profile);
    Names found;
    for (const nlohmann::json& each : dump["resources"]) {
      found.insert(each["name"].get<std::string>() + ' ' + each["format"].get<std::string>() + ' ' +
                   each["width"].dump());
    }
    return found;
  };
  EXPECT_EQ(textures_with(""), (Names{"a.tga bc1 32", "logo bc7 32"}));
  EXPECT_EQ(textures_with("small"), (Names{"a.tga rgba8 16", "logo rgba8 16"}));
  EXPECT_EQ(textures_with("tiny"), (Names{"a.tga rgba8 16", "logo rgba8 8"}));
}

TEST_F(Profiles, HaveRulesThatWinOverATerrainsMemory) {
  folder.write("h.r16", hills(17));
  write_world(R"(
terrain: {ground: {heights: h.r16, size: 64, height: 9, memory: gpu}}
profiles: {soft: {resource_rules: [{files: "**", kind: mesh, memory: cpu}]}}
)");
  EXPECT_GT(json_of({"bake", ".", "-o", "baked", "--json"})["gpu_bytes"], 0);
  const nlohmann::json totals = json_of({"bake", ".", "-o", "baked", "--json", "--profile=soft"});
  EXPECT_EQ(totals["gpu_bytes"], 0);
  EXPECT_EQ(totals["profile"], "soft");
}

TEST_F(Profiles, ChangeALayerInEveryLevelOrInOne) {
  const std::string level = R"(
layers: {main: {cell_size: 10, load_distance: 40}}
objects:
  - {id: a, type: T, position: [5, 0, 5]}
  - {id: b, type: T, position: [15, 0, 5]}
  - {id: c, type: T, position: [25, 0, 5]}
  - {id: d, type: T, position: [35, 0, 5]}
)";
  write_world(R"(types: {T: {}}
profiles:
  near: {layers: {"cave:main": {load_distance: 1}, main: {load_distance: 8}}}
  coarse: {extends: near, layers: {"main:main": {cell_size: 30}}})" +
              level + "---\nlevel: cave" + level + "---\nlevel: resident\nobjects: [{type: T}]");
  EXPECT_EQ(loaded_chunks("", "cave"), 4U);
  EXPECT_EQ(loaded_chunks("near", "main"), 2U);
  EXPECT_EQ(loaded_chunks("near", "cave"), 1U);
  EXPECT_EQ(loaded_chunks("coarse", "main"), 3U);
  EXPECT_EQ(loaded_chunks("coarse", "cave"), 1U);
}

TEST_F(Profiles, LeaveOutWhatHasATagWithItsDescendants) {
  write_world(R"(
types: {T: {}, Note: {tags: [editor]}}
prefabs:
  marker: {type: T, tags: [editor]}
  cart: {type: T, children: [{id: wheel, type: T}, {id: hint, type: Note}]}
objects:
  - {id: own, type: T, tags: [editor], children: [{id: child, type: T}]}
  - {id: adopted, type: T, parent: own/child}
  - {id: by_type, type: Note}
  - {id: by_prefab, prefab: marker}
  - {id: spared, prefab: marker, tags: [-editor]}
  - {id: cart, prefab: cart}
  - {id: town, type: Note, split: true, children: [{id: inn, type: T}]}
  - {id: dust, type: T, tags: [detail]}
profiles:
  ship: {without_tags: editor}
  low: {extends: ship, without_tags: [detail]}
  low_debug: {extends: low, without_tags: [-editor]}
)");
  Names all = names_in(dump_with("")["objects"], "id");
  EXPECT_EQ(all.size(), 12U);
  EXPECT_EQ(names_in(dump_with("ship")["objects"], "id"),
            (Names{"spared", "cart", "cart/wheel", "dust"}));
  EXPECT_EQ(names_in(dump_with("low")["objects"], "id"), (Names{"spared", "cart", "cart/wheel"}));
  all.erase("dust");
  EXPECT_EQ(names_in(dump_with("low_debug")["objects"], "id"), all);
}

TEST_F(Profiles, LeaveOutTheResourcesAndChunksThatNothingElseNeeds) {
  folder.write("gizmo.txt", "g");
  folder.write("lamp.txt", "l");
  write_world(R"(
types: {T: {fields: {skin: optional<resource<texture>>, data: optional<resource<raw>>}}}
resource_rules: [{files: b.tga, kind: texture, format: bc1}]
prefabs:
  gizmo: {type: T, spawnable: true, tags: [editor], fields: {data: gizmo.txt}}
  lamp: {type: T, spawnable: true, children: [{type: T, tags: editor, fields: {data: lamp.txt}}]}
layers: {main: {cell_size: 10}, notes: {}}
regions: {desk: {sphere: {center: [0, 0, 0], radius: 5}, load: [notes]}}
objects:
  - {type: T, fields: {skin: a.tga}}
  - {type: T, tags: [editor], position: [15, 0, 0], fields: {skin: a.tga}}
  - {type: T, tags: [editor], layer: notes, fields: {skin: b.tga}}
profiles: {ship: {without_tags: [editor]}}
)");
  const nlohmann::json whole = dump_with("");
  EXPECT_EQ(names_in(whole["resources"], "name"),
            (Names{"a.tga", "b.tga", "gizmo.txt", "lamp.txt"}));
  EXPECT_EQ(names_in(whole["chunks"], "name"), (Names{"main_0_0", "main_1_0", "notes"}));
  const nlohmann::json shipped = dump_with("ship");
  EXPECT_EQ(names_in(shipped["resources"], "name"), Names{"a.tga"});
  EXPECT_EQ(names_in(shipped["chunks"], "name"), Names{"main_0_0"});
}

TEST_F(Profiles, RefuseToNameWhatTheyLeaveOut) {
  const std::string declarations = R"(
types: {T: {fields: {to: optional<ref>, makes: optional<prefab>}}}
profiles: {base: {without_tags: [editor]}, ship: {extends: base}}
)";
  const std::string reason = ", which the profile 'ship' leaves out for ";
  for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
           {"objects: [{type: T, fields: {to: a}}, {id: a, type: T, tags: editor}]",
            "T.to refers to 'a'" + reason + "its tag 'editor'"},
           {"objects: [{type: T, fields: {to: b}}, {id: a, type: T, tags: editor}, "
            "{id: b, type: T, parent: a}]",
            "T.to refers to 'b'" + reason + "its parent's tag 'editor'"},
           // The ref must not go on to the level's object of the same name.
           {"objects: [{id: a, type: T}, {id: b, type: T, fields: {to: a}, "
            "children: [{id: a, type: T, tags: editor}]}]",
            "T.to refers to 'a'" + reason + "its tag 'editor'"},
           {"prefabs: {p: {type: T, spawnable: true, fields: {to: a}, "
            "children: [{id: a, type: T, tags: editor}]}}",
            "T.to refers to 'a'" + reason + "its tag 'editor'"},
           {"prefabs: {p: {type: T, tags: editor}}\nobjects: [{type: T, fields: {makes: p}}]",
            "T.makes names the prefab 'p'" + reason + "its tag 'editor'"}}) {
    write_world(declarations + yaml);
    output_of({"check", "."});
    EXPECT_THAT(errors_of(1, {"check", ".", "--profile", "ship"}), testing::HasSubstr(message));
  }
  write_world(declarations + "objects: [{id: a, type: T, tags: editor, fields: {to: a}}]");
  EXPECT_EQ(dump_with("ship")["objects"].size(), 0U);
}

TEST_F(Profiles, ShareOneHeaderAndOneJsonSchema) {
  write_world(R"(
types: {Note: {tags: [editor], fields: {skin: {type: resource<texture>, default: a.tga}}}}
prefabs: {note: {type: Note, spawnable: true}}
profiles: {ship: {without_tags: [editor], settings: {page_size: 4KiB}}}
)");
  for (const char* kind : {"cpp", "json-schema"}) {
    EXPECT_EQ(output_of({"gen", kind, ".", "-o", "-", "--profile", "ship"}),
              output_of({"gen", kind, ".", "-o", "-"}));
  }
  EXPECT_THAT(errors_of(1, {"gen", "cpp", ".", "-o", "-", "--profile", "shop"}),
              testing::HasSubstr("the world has no profile 'shop'; did you mean 'ship'?"));
  EXPECT_THAT(errors_of(1, {"bake", ".", "-o", "baked", "--profile", "console"}),
              testing::HasSubstr("the world has no profile 'console'; it has ship"));
}

TEST_F(Profiles, AreEachCheckedAgainstTheirOwnBudgets) {
  write_world(R"(settings: {budget: 64MiB}
types: {T: {}}
layers: {main: {load_distance: 5}}
objects: [{type: T}]
profiles:
  cramped: {settings: {budget: 1KiB}}
  roomy: {extends: cramped, settings: {budget: 32MiB}}
)");
  const Outcome outcome = run({"check", ".", "--all-profiles", "--diagnostics", "json"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_EQ(outcome.output,
            "Checked w: 1 object, 1 chunk, 0 resources\n"
            "Found errors in w (cramped)\n"
            "Checked w (roomy): 1 object, 1 chunk, 0 resources\n");
  const std::size_t line_end = outcome.errors.find('\n');
  const auto shared = nlohmann::json::parse(outcome.errors.substr(0, line_end));
  const auto own = nlohmann::json::parse(outcome.errors.substr(line_end));
  EXPECT_EQ(shared["code"], "no-effect");
  EXPECT_FALSE(shared.contains("profile"));
  EXPECT_EQ(own["profile"], "cramped");
  EXPECT_EQ(own["line"], 7);
  EXPECT_THAT(errors_of(1, {"check", ".", "--all-profiles"}),
              testing::HasSubstr("error: in the profile 'cramped': "));
  errors_of(2, {"check", ".", "--all-profiles", "--profile", "roomy"});

  write_world("settings: {budget: 1KiB}\nprofiles: {roomy: {settings: {budget: 32MiB}}}");
  const Outcome plain_fails = run({"check", ".", "--all-profiles"});
  EXPECT_EQ(plain_fails.exit_code, 1);
  EXPECT_THAT(plain_fails.output, testing::StartsWith("Checked w (roomy)"));
}

}  // namespace
}  // namespace worldbake::test
