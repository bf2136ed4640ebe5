#include "baker/compile/model.hpp"

#include <utility>

namespace worldbake::baker {

std::map<const SourceFile*, std::string_view> paths_by_source(const Model& model) {
  std::map<const SourceFile*, std::string_view> paths;
  for (const ParsedFile& file : model.sources.parsed_files) {
    for (const SourceFile* source : file.sources()) {
      paths.emplace(source, file.path);
    }
  }
  return paths;
}

std::map<std::string_view, std::set<const Chunk*>> chunks_by_file(const Model& model) {
  const std::map<const SourceFile*, std::string_view> paths = paths_by_source(model);
  std::map<std::string_view, std::set<const Chunk*>> chunks;
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      const SourceFile* last = nullptr;
      for (const PackedObject* object : chunk.objects) {
        const SourceFile* file = object->list_item().shared->file;
        if (std::exchange(last, file) != file && paths.contains(file)) {
          chunks[paths.at(file)].insert(&chunk);
        }
      }
    }
  }
  return chunks;
}

std::vector<Chunk*> all_chunks(Levels& levels) {
  std::vector<Chunk*> chunks;
  for (Level& level : levels) {
    for (auto& [name, chunk] : level.chunks) {
      chunks.push_back(&chunk);
    }
  }
  return chunks;
}

}  // namespace worldbake::baker
