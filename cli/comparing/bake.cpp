#include "cli/comparing/bake.hpp"

#include <algorithm>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::cli {

Bake::Bake(const BakedSource& source)
    : folder(source),
      objects(folder),
      measures(objects.rules.rules.size()),
      layout(schema(), objects.rules.rules, measures),
      home_table(detail::plan::index_slots(objects.rules.named_ids.size())),
      homes(objects.rules, home_table) {}

std::uint32_t Bake::find_type(std::uint64_t name_hash) const {
  const std::span earlier =
      folder.manifest_file().head.table<detail::EarlierType>(detail::Tag::earlier_types);
  const auto renamed = std::ranges::find(earlier, name_hash, &detail::EarlierType::name_hash);
  const std::uint32_t index = schema().find(name_hash);
  return index != detail::no_index || renamed == earlier.end() ? index : renamed->type;
}

const NamedTypes& Bake::named_types() {
  if (named_types_) {
    return *named_types_;
  }
  NamedTypes& types = named_types_.emplace();
  for (std::uint32_t entry = 0; entry < objects.rules.named_ids.size(); ++entry) {
    types.emplace(objects.rules.named_ids[entry], homes.type_of(entry));
  }
  if (objects.figures.is_version_1) {  // Only its chunks say which objects such a bake has.
    for (const detail::LevelRecord* record : folder.level_records()) {
      const BakedLevel& level = folder.level(*record);
      for (const detail::ChunkRecord& chunk : level.directory.chunks) {
        const BakedChunk loaded = folder.load(level, chunk);
        for (const Object& object : loaded.objects) {
          types.emplace(object.id().value, object.place().group->type_index);
        }
      }
    }
    types.erase(0);
  }
  return types;
}

}  // namespace worldbake::cli
