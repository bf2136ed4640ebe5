#include "baker/model/sections/sections.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/section_keys.hpp"

namespace worldbake::baker {
namespace {

class Gatherer {
 public:
  explicit Gatherer(Diagnostics& diagnostics) : diagnostics_(diagnostics), reader_(diagnostics) {}

  Sections gather(const std::deque<Tree>& trees) {
    const Tree& root = trees.front();
    for (const Tree& tree : trees) {
      for (const std::uint32_t document : tree.documents) {
        add_document(Node(tree, document), &tree == &root);
      }
    }
    if (!root_keys_.contains("world") && diagnostics_.has_read_everything()) {
      diagnostics_.error({&root.file, 0},
                         "the root file needs the key 'world', as in 'world: harbor'");
    }
    return std::move(sections_);
  }

  Sections add_generated(const Tree& tree, Sections sections) {
    sections_ = std::move(sections);
    is_generated_ = true;
    for (const std::uint32_t document : tree.documents) {
      add_document(Node(tree, document), false);
    }
    return std::move(sections_);
  }

 private:
  void add_document(Node document, bool is_root) {
    const std::optional<Node> level = document.find("level");
    const std::optional<Mention> level_name =
        level ? reader_.plain_name(*level, "level") : Mention{"main", document.location()};
    if (!reader_.is_mapping(document, "a document") || !level_name) {
      reader_.pass_over(document);
      return;
    }
    if (level) {
      level_named(*level_name);
    }
    if (const std::optional<Node> was = document.find("was")) {
      add_earlier_names(document, *was, *level_name);
    }
    for (const Entry entry : document.entries()) {
      if (const SectionKey* row = find_section_key(entry.key.text())) {
        add_section(entry, row->section, *level_name, is_root);
      } else if (!is_users_own_key(entry.key.text())) {
        report_unknown_section(entry);
      }
    }
  }

  void add_section(const Entry& entry, Section section, const Mention& level, bool is_root) {
    switch (section) {
      case Section::world:
      case Section::include:
      case Section::settings:
        return add_root_section(entry, section, is_root);
      case Section::schema:
        return declare_all(entry, sections_.schema, false);
      case Section::prefabs:
        return declare_all(entry, sections_.prefabs, false);
      case Section::resources:
        return declare_all(entry, sections_.resources, false);
      case Section::resource_rules:
        return add_resource_rules(entry);
      case Section::profiles:
        return declare_all(entry, sections_.written_profiles, true);
      case Section::level:
      case Section::was:
        return;  // These keys have been read already, because they apply to the whole document.
      case Section::airlock:
        return level_named(level).airlock.push_back(entry.value);
      case Section::layers:
        return declare_all(entry, level_named(level).layers, true);
      case Section::regions:
        return declare_all(entry, level_named(level).regions, false);
      case Section::chunks:
        return declare_all(entry, level_named(level).chunks, true);
      case Section::objects:
        return add_objects(entry, level_named(level));
      case Section::tables:
        return add_tables(entry, level);
      case Section::changes:
        return add_changes(entry, level);
      case Section::terrain:
        return declare_all(entry, level_named(level).terrain, true);
      case Section::copies:
        return declare_all(entry, level_named(level).copies, true);
    }
  }

  void add_earlier_names(Node document, Node was, const Mention& level) {
    const bool names_world = document.find("world").has_value();
    if (names_world == document.find("level").has_value()) {
      diagnostics_.error(was.location(),
                         names_world ? "this 'was' could be the world's or the level's; give the "
                                       "level's in a document of its own, after a line of ---"
                                     : "a document's 'was' needs a 'world' or a 'level' beside it");
      return;
    }
    std::ranges::copy(reader_.names(was, "was"),
                      std::back_inserter(names_world ? sections_.earlier_world_names
                                                     : level_named(level).earlier_names));
  }

  void report_unknown_section(const Entry& entry) {
    std::vector<std::string_view> keys;
    std::ranges::transform(section_keys, std::back_inserter(keys), &SectionKey::key);
    reader_.unknown_key(entry.key, "a document", keys);
    // A misspelt `include` may have brought in any declaration, so no name is reported as unknown
    // after it.
    if (did_you_mean(entry.key.text(), std::array{"include"}).empty()) {
      reader_.pass_over(entry.value);
    } else {
      diagnostics_.set_incomplete();
    }
  }

  void add_root_section(const Entry& entry, Section section, bool is_root) {
    const std::string_view key = entry.key.text();
    if (!is_root) {
      diagnostics_.error(
          entry.key.location(),
          fmt::format("{} belongs in the root file, not an included one", quote(key)));
      if (section == Section::include) {
        diagnostics_.set_incomplete();
      }
    } else if (section == Section::include || !declare(root_keys_, "key", entry)) {
      return;
    } else if (section == Section::settings) {
      sections_.settings = entry.value;
    } else if (const std::optional<Mention> name = reader_.name(entry.value, "world")) {
      sections_.world = *name;
    }
  }

  LevelSections& level_named(const Mention& name) {
    const auto [found, is_new] = sections_.levels.try_emplace(name.name);
    if (is_new) {
      found->second.place = name.place;
    }
    return found->second;
  }

  void add_resource_rules(const Entry& entry) {
    if (is_readable(reader_.is_sequence(entry.value, entry.key.text()), entry.value)) {
      for (const Node rule : entry.value.items()) {
        sections_.resource_rules.push_back(rule);
      }
    }
  }

  void add_objects(const Entry& entry, LevelSections& level) {
    if (is_readable(reader_.is_sequence(entry.value, entry.key.text()), entry.value)) {
      level.objects.push_back(entry.value);
    }
  }

  void add_tables(const Entry& entry, const Mention& level) {
    level_named(level);
    if (!reader_.is_sequence(entry.value, entry.key.text())) {
      diagnostics_.set_incomplete();
    }
    for (const Node table : entry.value.items()) {
      sections_.tables.push_back({table, level.name});
    }
  }

  void add_changes(const Entry& entry, const Mention& level) {
    reader_.is_sequence(entry.value, entry.key.text());
    for (const Node change : entry.value.items()) {
      sections_.changes.push_back({change, level.name});
    }
  }

  void declare_all(const Entry& section, Declarations& declarations, bool has_plain_names) {
    is_readable(reader_.is_mapping(section.value, section.key.text()), section.value);
    for (const Entry entry : section.value.entries()) {
      const std::optional<Mention> name = has_plain_names
                                              ? reader_.plain_name(entry.key, "the name")
                                              : reader_.name(entry.key, "the key");
      if (!name || !declare(declarations, section.key.text(), entry)) {
        reader_.pass_over(entry.key);
        reader_.pass_over(entry.value);
      }
    }
  }

  bool declare(Declarations& declarations, std::string_view section, const Entry& entry) {
    const Location place = entry.key.location();
    const auto [first, is_new] = declarations.emplace(
        entry.key.text(), Declaration{section, place, entry.value, is_generated_});
    // An overlay's editor files and landscapes use the built-in types that its base has.
    if (!is_new && is_generated_ && first->second.place.file->is_of_base) {
      return true;
    }
    if (!is_new) {
      diagnostics_.error(place, fmt::format("{} is declared twice", quote(entry.key.text())),
                         {{first->second.place, "the other is here"}});
    }
    return is_new;
  }

  bool is_readable(bool was_read, Node node) {
    if (!was_read) {
      reader_.pass_over(node);
    }
    return was_read;
  }

  Diagnostics& diagnostics_;
  NodeReader reader_;
  Sections sections_;
  Declarations root_keys_;
  bool is_generated_ = false;
};

}  // namespace

Sections gather_sections(const std::deque<Tree>& trees, Diagnostics& diagnostics) {
  return Gatherer(diagnostics).gather(trees);
}

void add_generated_sections(const Tree& tree, Sections& sections, Diagnostics& diagnostics) {
  sections = Gatherer(diagnostics).add_generated(tree, std::move(sections));
}

}  // namespace worldbake::baker
