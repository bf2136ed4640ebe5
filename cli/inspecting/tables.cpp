#include "cli/inspecting/tables.hpp"

#include "formats/file/memory_plan.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {

using detail::FileKind;
using detail::FileName;

Table levels_table(const detail::Manifest& manifest) {
  constexpr const char* roles[] = {"level", "resident", "airlock"};
  Table table{{"levels", "Levels"},
              {{"name", "level"},
               {"role", "role"},
               {"chunks", "chunks"},
               {"resources", "resources"},
               {"memory_bytes", "most memory"},
               {"gpu_bytes", manifest.extras.gpu_bytes != 0 ? "most on the GPU" : ""},
               {"file", "file"}}};
  for (const detail::LevelRecord& level : manifest.levels) {
    table.rows.push_back({std::string(manifest.name_of(level)),
                          std::string(roles[static_cast<std::size_t>(level.role)]),
                          std::uint64_t{level.chunk_count}, std::uint64_t{level.resource_count},
                          Size{manifest.bytes_of(level)}, Size{manifest.extras_of(level).gpu_bytes},
                          std::string(FileName(FileKind::level, level.file).view())});
  }
  return table;
}

Table chunks_table() {
  return {{"chunks", "Chunks"},
          {{"level", "level"},
           {"name", "chunk"},
           {"streamed", "streamed"},
           {"objects", "objects"},
           {"pages", "pages"},
           {"memory_bytes", "in memory"},
           {"stored_bytes", "on disk"},
           {"file", "file"}}};
}

void add_chunk_row(Table& table, std::string_view level, const detail::Directory& directory,
                   const detail::ChunkRecord& chunk) {
  table.rows.push_back({std::string(level), std::string(chunk.name.of(directory.text)),
                        chunk.is_streamed != 0, std::uint64_t{chunk.object_count},
                        std::uint64_t{chunk.pages.count}, Size{directory.memory_bytes(chunk)},
                        Size{chunk.file_size},
                        std::string(FileName(FileKind::chunk, chunk.key).view())});
}

Table resources_table() {
  Table table{{"resources", "Resources"},
              {{"name", "resource"},
               {"kind", "kind"},
               {"memory_bytes", "in memory"},
               {"stored_bytes", "on disk"},
               {"description", "holds"}}};
  for (const char* key : {"format", "width", "height", "mips", "vertices", "triangles", "submeshes",
                          "sample_rate", "channels", "frames"}) {
    table.columns.push_back({key});
  }
  return table;
}

void add_resource_row(Table& table, std::string name, const detail::ResourceRecord& resource,
                      const ResourceFacts& facts) {
  std::vector<Cell> row{std::move(name), std::string(detail::name_of(resource.kind)),
                        Size{resource.blob.memory_size}, Size{resource.blob.stored_size},
                        facts.text};
  while (row.size() < table.columns.size()) {
    row.push_back(facts.find(table.columns[row.size()].key));
  }
  table.rows.push_back(std::move(row));
}

void add_world_facts(Summary& summary, const detail::Manifest& manifest) {
  const detail::WorldRecord& world = manifest.world;
  summary.add({"world", "World"}, std::string(world.name.of(manifest.schema.text)));
  summary.add({"up", "Up axis"}, std::string(world.up_axis == 2 ? "z" : "y"));
  summary.add({"page_size", "Page size"}, Size{world.page_size});
  summary.add({"names_stripped", "Names stripped"}, world.names_stripped != 0);
  summary.add({"shared_bytes", "Shared values"}, Size{manifest.schema.shared.size_bytes()});
}

}  // namespace worldbake::cli
