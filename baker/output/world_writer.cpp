#include "baker/output/world_writer.hpp"

#include <algorithm>
#include <atomic>

#include "baker/output/manifest_file.hpp"

namespace worldbake::baker {
namespace {

class WorldWriter {
 public:
  WorldWriter(Model& model, const Encoding& encoding, const Workers& workers, const FileSink& sink,
              Diagnostics& diagnostics)
      : model_(model),
        encoding_(encoding),
        workers_(workers),
        sink_(sink),
        diagnostics_(diagnostics) {
    for (unsigned worker = 0; worker < workers.threads; ++worker) {
      compressors_.emplace_back(encoding.compression, encoding.page_size);
    }
  }

  OutputFile write(Totals& totals) {
    write_resources();
    write_chunks();
    const std::vector<LevelTables> levels = write_levels();
    const SceneTables scene = make_scene_tables(model_, levels, diagnostics_);
    if (scene.file) {
      hand_over(*scene.file);
    }
    Needs needs;
    OutputFile manifest = write_manifest(model_, levels, scene, encoding_, needs);
    check_budget(model_.settings, needs, levels, diagnostics_);
    totals.peak_bytes = needs.loader_bytes;
    totals.objects_bytes = needs.objects_bytes;
    for (const auto& [chunk, baked] : parts_.chunks) {
      totals.objects += chunk->objects.size();
    }
    totals.chunks = totals.chunks_built = parts_.chunks.size();
    totals.resources = totals.resources_cooked = parts_.resources.size();
    totals.stored_bytes = stored_bytes_ + manifest.bytes.size();
    return manifest;
  }

 private:
  void hand_over(const OutputFile& file) {
    stored_bytes_ += file.bytes.size();
    sink_(file);
  }

  template <class Write>
  void write_files(std::string_view stage, std::size_t count, Write write) {
    workers_.run(stage, count, [&](std::size_t index, unsigned worker) {
      hand_over(write(index, compressors_[worker]));
    });
  }

  void write_resources() {
    parts_.resident_resources = resources_used_by(model_.levels.front());
    Kitchen kitchen{*model_.sources.folder, workers_, compressors_, diagnostics_};
    parts_.resources = write_resource_files(model_.levels, kitchen,
                                            [&](const OutputFile& file) { hand_over(file); });
  }

  void write_chunks() {
    std::vector<Chunk*> chunks = all_chunks(model_.levels);
    // The largest first, so that none is left running alone at the end.
    std::ranges::sort(chunks, std::greater(),
                      [](const Chunk* chunk) { return chunk->objects.size(); });
    for (const Chunk* chunk : chunks) {
      parts_.chunks.try_emplace(chunk);
    }
    write_files("building", chunks.size(), [&](std::size_t index, Compressor& compressor) {
      const Chunk& chunk = *chunks[index];
      return write_chunk_file(chunk, encoding_, compressor, parts_.chunks.at(&chunk), diagnostics_);
    });
  }

  std::vector<LevelTables> write_levels() {
    std::vector<LevelTables> levels(model_.levels.size());
    write_files("proving", levels.size(), [&](std::size_t index, Compressor& compressor) {
      levels[index].level = &model_.levels[index];
      return write_level_file(levels[index], parts_, model_.settings, encoding_, compressor,
                              diagnostics_);
    });
    return levels;
  }

  Model& model_;
  const Encoding& encoding_;
  const Workers& workers_;
  const FileSink& sink_;
  Diagnostics& diagnostics_;
  std::vector<Compressor> compressors_;
  BakedParts parts_;
  std::atomic<std::uint64_t> stored_bytes_ = 0;
};

}  // namespace

OutputFile write_world(Model& model, const Encoding& encoding, const Workers& workers,
                       const FileSink& sink, Totals& totals, Diagnostics& diagnostics) {
  return WorldWriter(model, encoding, workers, sink, diagnostics).write(totals);
}

}  // namespace worldbake::baker
