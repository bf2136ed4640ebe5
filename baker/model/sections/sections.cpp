#include "baker/model/sections/sections.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

constexpr std::array<std::string_view, 15> section_names{
    "world",     "include", "settings", "enums",  "flags",   "structs", "types",  "prefabs",
    "resources", "level",   "airlock",  "layers", "regions", "chunks",  "objects"};

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

class Gatherer {
 public:
  explicit Gatherer(Diagnostics& diagnostics) : diagnostics_(diagnostics), reader_(diagnostics) {}

  Sections gather(const Sources& sources) {
    const Tree& root = sources.trees.front();
    for (const Tree& tree : sources.trees) {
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
    for (const Entry entry : document.entries()) {
      const std::string_view key = entry.key.text();
      if (is_one_of(key, {"world", "include", "settings"})) {
        add_root_section(entry, is_root);
      } else if (is_one_of(key, {"enums", "flags", "structs", "types"})) {
        declare_all(entry, sections_.schema, false);
      } else if (key == "prefabs" || key == "resources") {
        declare_all(entry, key == "prefabs" ? sections_.prefabs : sections_.resources, false);
      } else if (std::ranges::find(section_names, key) != section_names.end()) {
        add_level_section(entry, *level_name);
      } else if (!key.starts_with("x-")) {
        reader_.unknown_key(entry.key, "a document", section_names);
        // What a misspelt `include` would have brought in cannot be known.
        did_you_mean(key, std::array{"include"}).empty() ? reader_.pass_over(entry.value)
                                                         : diagnostics_.set_incomplete();
      }
    }
  }

  void add_root_section(const Entry& entry, bool is_root) {
    const std::string_view key = entry.key.text();
    if (!is_root) {
      diagnostics_.error(
          entry.key.location(),
          fmt::format("{} belongs in the root file, not an included one", quote(key)));
      if (key == "include") {
        diagnostics_.set_incomplete();
      }
    } else if (key == "include" || !declare(root_keys_, "key", entry)) {
      return;
    } else if (key == "settings") {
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

  void add_level_section(const Entry& entry, const Mention& name) {
    const std::string_view key = entry.key.text();
    LevelSections& level = level_named(name);
    if (key == "airlock") {
      level.airlock.push_back(entry.value);
    } else if (key == "regions") {
      declare_all(entry, level.regions, false);
    } else if (key == "layers" || key == "chunks") {
      declare_all(entry, key == "layers" ? level.layers : level.chunks, true);
    } else if (key == "objects" &&
               is_readable(reader_.is_sequence(entry.value, key), entry.value)) {
      level.objects.push_back(entry.value);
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

Sections gather_sections(const Sources& sources, Diagnostics& diagnostics) {
  return Gatherer(diagnostics).gather(sources);
}

void add_generated_sections(const Tree& tree, Sections& sections, Diagnostics& diagnostics) {
  sections = Gatherer(diagnostics).add_generated(tree, std::move(sections));
}

}  // namespace worldbake::baker
