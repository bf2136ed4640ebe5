#include "cli/comparing/bake.hpp"

#include <algorithm>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::cli {

Bake::Bake(const std::string& path)
    : folder(path),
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

std::map<std::string, std::uint64_t> Bake::file_sizes() {
  std::map<std::string, std::uint64_t> sizes;
  const auto add = [&](const FileHead& file) {
    sizes.emplace(file.name.view(), file.head.header().file_size);
  };
  if (objects.file) {
    add(*objects.file);
  }
  for (const detail::LevelRecord* record : folder.level_records()) {
    const BakedLevel& level = folder.level(*record);
    add(level.file);
    for (const detail::ChunkRecord& chunk : level.directory.chunks) {
      sizes.emplace(level.file_of(chunk).view(), chunk.file_size);
    }
    for (const detail::ResourceRecord& resource : level.directory.resources) {
      const detail::FileName name(detail::FileKind::resources, resource.file);
      if (!sizes.contains(std::string(name.view()))) {
        add(folder.reader().head(name));
      }
    }
  }
  return sizes;
}

}  // namespace worldbake::cli
