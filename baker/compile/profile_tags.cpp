#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/compile/model.hpp"

namespace worldbake::baker {

// It is only a warning, because a world has no list of its tags: removing the last object that has
// one must not stop a bake.
void warn_of_idle_tags(const Model& model, Diagnostics& diagnostics) {
  std::set<std::string_view> known(model.declared_tags.begin(), model.declared_tags.end());
  for (const auto& [path, marks] : model.marks_by_file) {
    known.insert(marks.tags.begin(), marks.tags.end());
  }
  for (const auto& [name, profile] : model.sections.profiles.declared) {
    for (const Mention& tag : profile.without_tags) {
      if (!tag.name.starts_with('-') && !known.contains(tag.name)) {
        diagnostics.warning(Warning::no_effect, tag.place,
                            fmt::format("no type, prefab or object has the tag {}{}",
                                        quote(tag.name), did_you_mean(tag.name, known)));
      }
    }
  }
}

MarksByFile mark_what_is_left_out(const Model& model) {
  const std::map<const SourceFile*, std::string_view> paths = paths_by_source(model);
  MarksByFile files;
  for (const Level& level : model.levels) {
    for (const PackedObject* object : level.left_out) {
      const auto path = paths.find(object->list_item().shared->file);
      if (path == paths.end() || !object->has_id()) {
        continue;
      }
      ProfileMarks& marks = files[std::string(path->second)];
      marks.left_out_ids.insert(object->id().value);
      for (const Mention& earlier : object->shared->earlier_names) {
        marks.left_out_earlier_ids.insert(id_of(earlier.name).value);
      }
    }
  }
  return files;
}

}  // namespace worldbake::baker
