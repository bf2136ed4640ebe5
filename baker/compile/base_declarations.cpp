#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/compile/model.hpp"
#include "baker/input/tree/tree_writer.hpp"
#include "baker/modding/stored_nodes.hpp"

namespace worldbake::baker {
namespace {

class BaseDeclarer {
 public:
  BaseDeclarer(Model& model, Diagnostics& diagnostics)
      : overlay_(*model.overlay), sections_(model.sections), diagnostics_(diagnostics) {}

  bool run() {
    sections_.base_resources = overlay_.base.resources;
    sections_.base_place = overlay_.place();
    mention_levels_of_changes();
    for (const BaseLevel& level : overlay_.base.levels) {
      add_role(level);
    }
    const bool is_whole = std::ranges::all_of(
        overlay_.base.declarations, [&](const BaseDeclaration& each) { return add(each); });
    sections_.resource_rules.insert(sections_.resource_rules.begin(), rules_.begin(), rules_.end());
    sections_.levels[detail::replacements_level_name].place = overlay_.place();
    return is_whole;
  }

 private:
  /// Messages about a declaration show this line in place of its text.
  Tree& add_tree(std::string_view what, std::string_view name, std::string_view folder) {
    Tree& tree = overlay_.trees.emplace_back();
    tree.file = {overlay_.file.name, std::string(folder), fmt::format("{}: {}\n", what, name)};
    tree.file.is_of_base = true;
    return tree;
  }

  void mention_levels_of_changes() {
    for (const TableEntry& change : sections_.changes) {
      const std::string_view id = change.body.find("id").value_or(change.body).text();
      const std::string_view name =
          id.find(':') != std::string_view::npos ? level_in(id) : change.level;
      if (std::ranges::find(overlay_.base.levels, name, &BaseLevel::name) !=
          overlay_.base.levels.end()) {
        sections_.levels.try_emplace(name,
                                     LevelSections{change.body.location(), {}, {}, {}, {}, {}, {}});
      }
    }
  }

  void add_role(const BaseLevel& level) {
    if (const auto own = sections_.levels.find(level.name); own != sections_.levels.end()) {
      Tree& tree = add_tree("level", level.name, "");
      TreeWriter(tree).at(0).scalar(level.is_airlock ? "true" : "false");
      own->second.airlock.insert(own->second.airlock.begin(), Node(tree, tree.documents.front()));
    }
  }

  bool add(const BaseDeclaration& stored) {
    const auto level = sections_.levels.find(stored.folder);
    if (stored.section == "layers" && level == sections_.levels.end()) {
      return true;
    }
    const std::optional<Node> body =
        restore_nodes(stored.nodes, add_tree(stored.section, stored.name, stored.folder));
    if (!body) {
      return false;
    }
    const SectionKey* row = find_section_key(stored.section);
    if (stored.section == "scene") {
      sections_.scenes.emplace(stored.name, *body);
    } else if (stored.section == "settings") {
      sections_.base_settings.push_back(*body);
    } else if (stored.section == "resource_rules") {
      rules_.push_back(*body);
    } else if (stored.section == "layers") {
      declare(level->second.layers, stored, *body);
    } else if (stored.section == "prefabs") {
      declare(sections_.prefabs, stored, *body);
    } else if (row != nullptr && row->section == Section::schema) {
      declare(sections_.schema, stored, *body);
    } else {
      return false;
    }
    return true;
  }

  // The base's may be built in, and so have a name that no one else may give.
  void declare(Declarations& declarations, const BaseDeclaration& stored, Node body) {
    const Declaration declaration{stored.section, body.location(), body, true};
    if (const auto [own, is_new] = declarations.emplace(stored.name, declaration); !is_new) {
      diagnostics_.error(own->second.place,
                         fmt::format("the base declares {} already, and an overlay cannot change "
                                     "a declaration",
                                     quote(stored.name)));
      own->second = declaration;
    }
  }

  Overlay& overlay_;
  Sections& sections_;
  Diagnostics& diagnostics_;
  std::vector<Node> rules_;
};

}  // namespace

void add_base_declarations(Model& model, const BakeContext& context, Diagnostics& diagnostics) {
  Sections& sections = model.sections;
  if (context.base.empty()) {
    if (!sections.changes.empty()) {
      diagnostics.error(sections.changes.front().body.location(),
                        "only an overlay has changes; give the bake that it is for with --base");
    }
    return;
  }
  Overlay& overlay = model.overlay.emplace();
  const SourceFolder& folder = *model.sources.folder;
  overlay.file = {context.base, "", ""};
  overlay.file.is_of_base = true;
  std::string fault;
  const std::optional<std::string> bytes = folder.read(
      folder.world_path_of(std::filesystem::absolute(context.base)), overlay.place(), diagnostics);
  std::optional<ModdingData> base = bytes ? decode_modding_file(*bytes, fault) : std::nullopt;
  if (base) {
    overlay.base = std::move(*base);
    fault = BaseDeclarer(model, diagnostics).run() ? "" : "this file is damaged";
  }
  if (!fault.empty()) {
    diagnostics.error(overlay.place(), fault);
  }
  if (!bytes || !fault.empty()) {
    diagnostics.set_incomplete();
  } else if (overlay.base.world == sections.world.name) {
    diagnostics.error(sections.world.place,
                      "this is the name of the base; an overlay needs one of its own");
  }
}

}  // namespace worldbake::baker
