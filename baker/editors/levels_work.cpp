#include "baker/editors/levels_work.hpp"

#include <algorithm>

#include "baker/base/support/world_path.hpp"
#include "baker/input/tree/tape.hpp"

namespace worldbake::baker::editors {
namespace {

void write_without_objects(Node node, TapeWriter& tape) {
  if (node.is_scalar()) {
    return tape.scalar(0, node.text());
  }
  tape.begin(0, node.kind());
  for (const Node item : node.items()) {
    write_without_objects(item, tape);
  }
  for (const auto [key, value] : node.entries()) {
    tape.key(0, key.text());
    if (key.text() == "objects" && value.is_sequence()) {
      tape.begin(0, NodeKind::sequence);
      tape.end();
    } else {
      write_without_objects(value, tape);
    }
  }
  if (!node.is_null()) {
    tape.end();
  }
}

std::string outline_of(std::span<const Tree* const> documents) {
  TapeWriter tape;
  for (const Tree* tree : documents) {
    for (const std::uint32_t document : tree->documents) {
      write_without_objects(Node(*tree, document), tape);
    }
  }
  return tape.take();
}

/// A region of the YAML's can take the place of a map's own, and can go with no edit to the map.
bool depends_on_regions(const EditorLevel& level, const Sections& declared) {
  const auto found = declared.levels.find(level.name);
  return level.is_streamed && found != declared.levels.end() && !found->second.regions.empty();
}

}  // namespace

LevelsWork::LevelsWork(const std::string& path, const SkippedFiles& skipped,
                       const SourceFolder& folder)
    : path_(path),
      skipped_(skipped.levels.contains(path) ? skipped.levels.at(path) : nullptr),
      stand_in_{folder.locate(path), std::string(folder_of(path)), ""} {}

std::vector<EditorLevel> LevelsWork::read(const EditorFile& file, Context& context) {
  std::vector<EditorLevel> levels;
  if (skipped_ != nullptr) {
    for (const std::string& name : skipped_->level_names) {
      levels.push_back({name, {&stand_in_, 0}, false, {}, {}});
    }
    return levels;
  }
  levels = file.read_levels(path_, context);
  std::ranges::transform(levels, std::back_inserter(level_names_), &EditorLevel::name);
  return levels;
}

void LevelsWork::recall(std::vector<EditorLevel>& levels, InferredTypes& classes,
                        std::deque<Tree>& trees) const {
  if (skipped_ != nullptr) {
    levels.clear();
    merge_into(classes, skipped_->classes, [&](StoredPlace /*none*/) {
      return Location{&stand_in_, 0};
    });
    trees.push_back(unpack_items(skipped_->outline, stand_in_));
  }
}

ObjectsFile LevelsWork::describe(std::span<const EditorLevel> levels,
                                 const TranslatedFile& translated,
                                 const std::map<const SourceFile*, std::string_view>& paths,
                                 const Sections& declared, bool can_summarise) const {
  if (skipped_ != nullptr) {
    return {path_, {}, skipped_->parts};
  }
  std::set<const SourceFile*> sources;
  std::set<std::string> parts;
  for (const EditorLevel& level : levels) {
    sources.insert(level.place.file);
    parts.insert(level.buffer_files.begin(), level.buffer_files.end());
    for (const Placement& placement : level.maps) {
      sources.insert(placement.map->place.file);
      parts.emplace(paths.at(placement.map->place.file));
    }
    can_summarise = can_summarise && !depends_on_regions(level, declared);
  }
  parts.erase(path_);
  ObjectsFile file{path_, {sources.begin(), sources.end()}, {parts.begin(), parts.end()}};
  if (can_summarise) {
    file.levels = {
        file.parts, level_names_,
        stored_form_of(translated.classes, [](Location /*place*/) { return StoredPlace(); }),
        outline_of(translated.documents)};
  }
  return file;
}

}  // namespace worldbake::baker::editors
