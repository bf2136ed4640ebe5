#include "cli/comparing/bake.hpp"

namespace worldbake::cli {

Bake::Bake(const std::string& path)
    : folder(path),
      objects(folder),
      measures(objects.rules.rules.size()),
      layout(schema(), objects.rules.rules, measures) {}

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
