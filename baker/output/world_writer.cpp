#include "baker/output/world_writer.hpp"

#include "baker/output/manifest_file.hpp"

namespace worldbake::baker {
namespace {

class WorldWriter {
 public:
  WorldWriter(Model& model, const EncodingOptions& encoding, Destination& destination,
              BakeContext& context, Diagnostics& diagnostics)
      : model_(model),
        encoding_(encoding),
        destination_(destination),
        context_(context),
        diagnostics_(diagnostics) {
    for (unsigned worker = 0; worker < context.workers.threads; ++worker) {
      compressors_.emplace_back(encoding.compression, encoding.page_size);
    }
  }

  Totals write() {
    write_resources();
    write_chunks();
    if (!context_.shard) {
      write_manifest_for(write_levels());
    }
    return totals_;
  }

 private:
  void write_resources() {
    parts_.resident_resources = resources_used_by(model_.levels.front());
    ResourceCooker cooker(*model_.sources.folder, encoding_, compressors_, context_, diagnostics_);
    parts_.resources = write_resource_files(model_.levels, cooker, compressors_, destination_,
                                            context_, diagnostics_);
    totals_.resources = parts_.resources.size();
  }

  void write_chunks() {
    const std::vector<Chunk*> chunks = all_chunks(model_.levels);
    parts_.chunks = write_chunk_files(chunks, model_.index, encoding_, compressors_, destination_,
                                      context_, diagnostics_);
    totals_.chunks = chunks.size();
    for (const Chunk* chunk : chunks) {
      totals_.objects += chunk->summary.object_count();
      totals_.objects_made += chunk->objects.size();
    }
  }

  std::vector<LevelTables> write_levels() {
    std::vector<LevelTables> levels(model_.levels.size());
    context_.workers.run("proving", levels.size(), [&](std::size_t index, unsigned worker) {
      levels[index].level = &model_.levels[index];
      destination_.add(write_level_file(levels[index], parts_, model_, encoding_,
                                        compressors_[worker], diagnostics_));
    });
    return levels;
  }

  void write_manifest_for(std::span<const LevelTables> levels) {
    const SceneTables scene = make_scene_tables(model_, levels, diagnostics_);
    if (scene.file) {
      destination_.add(*scene.file);
    }
    MemoryNeeds needs;
    destination_.add(write_manifest(model_, levels, scene, encoding_, needs));
    check_budget(model_.settings, needs, levels, diagnostics_);
    totals_.peak_bytes = needs.loader_bytes;
    totals_.objects_bytes = needs.objects_bytes;
    totals_.stored_bytes = destination_.stored_bytes();
  }

  Model& model_;
  const EncodingOptions& encoding_;
  Destination& destination_;
  BakeContext& context_;
  Diagnostics& diagnostics_;
  std::vector<Compressor> compressors_;
  StoredParts parts_;
  Totals totals_;
};

}  // namespace

Totals write_world(Model& model, const EncodingOptions& encoding, Destination& destination,
                   BakeContext& context, Diagnostics& diagnostics) {
  return WorldWriter(model, encoding, destination, context, diagnostics).write();
}

}  // namespace worldbake::baker
