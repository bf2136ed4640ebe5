#include "baker/editors/translation/translate.hpp"

namespace worldbake::baker::editors {
namespace {

void write_entry(DocumentWriter& out, const ContentsEntry& entry, const RefTarget& entity) {
  out.at(entry.place).mapping([&] {
    out.entry("entity", entity.id);
    out.entry("class", entity.object->class_name);
    out.entry("map", entity.placement->map->id);
    out.entry("position", Pair{entity.placement->origin[0] + entity.object->position[0],
                               entity.placement->origin[1] + entity.object->position[1]});
    out.entry("size", entity.object->shape.size);
    out.entry("fields", entry.fields);
  });
}

}  // namespace

void write_world_object(DocumentWriter& out, const EditorLevel& level,
                        const Translation& translation) {
  const auto write_contents = [&] {
    for (const ContentsEntry& entry : level.contents) {
      const RefTarget* entity = find_target(translation.targets, entry.map_iid, entry.entity_iid);
      if (entity != nullptr && entity->level == level.name) {
        write_entry(out, entry, *entity);
      }
    }
  };
  const auto write_object = [&] {
    FieldWriter(out, translation, level.name, "").write(*level.world);
    if (!level.contents.empty()) {
      out.key("components").mapping([&] {
        out.key("wb.Contents").mapping([&] { out.key("entries").sequence(write_contents); });
      });
    }
  };
  out.at(level.world->place).key("chunks").mapping([&] {
    out.key(world_id).mapping(
        [&] { out.key("objects").sequence([&] { out.mapping(write_object); }); });
  });
}

}  // namespace worldbake::baker::editors
