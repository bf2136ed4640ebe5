#include <algorithm>
#include <map>

#include "baker/encoding/head_cutter.hpp"
#include "baker/model/schema/schema_tables.hpp"
#include "baker/output/index_files.hpp"
#include "baker/output/overlays/overlay_tables.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/page/page_assembly.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

/// A game asks how much memory it needs before it has any in which to join fragments. So the root
/// repeats what decides that: the world's figures, and those of the largest level of each role.
OutputFile cut_manifest(OutputFile whole, detail::WorldRecord world, std::string_view name,
                        const detail::WorldExtras& extras, std::span<const LevelTables> levels,
                        Compressor& compressor) {
  const auto bytes_of_level = [](const LevelTables* level) {
    return detail::plan::level_bytes(level->record, level->extras);
  };
  std::map<LevelRole, const LevelTables*> largest;
  for (const LevelTables& level : levels) {
    const LevelTables*& known = largest.try_emplace(level.record.role, &level).first->second;
    known = std::ranges::max(known, &level, {}, bytes_of_level);
  }
  std::vector<detail::LevelRecord> records;
  std::vector<detail::LevelExtras> level_extras;
  for (const auto& [role, level] : largest) {
    records.push_back(level->record);
    level_extras.push_back(level->extras);
  }
  world.name.first = 0;
  const FileWriter::Section summary[] = {
      {detail::Tag::world, std::as_bytes(std::span(&world, 1))},
      {detail::Tag::levels, std::as_bytes(std::span(records))},
      {detail::Tag::world_extras, std::as_bytes(std::span(&extras, 1))},
      {detail::Tag::level_extras, std::as_bytes(std::span(level_extras))},
      {detail::Tag::text, detail::bytes_of(name)}};
  return cut_head(std::move(whole), compressor, summary);
}

}  // namespace

OutputFile make_manifest(const Model& model, SchemaTables schema,
                         std::span<const LevelTables> levels, const SharedTables& shared,
                         const SceneTables& scene, const EncodingOptions& encoding,
                         Compressor& compressor, MemoryNeeds& needs) {
  detail::WorldRecord world;
  world.name = schema.text.add(model.sections.world.name);
  world.page_size = encoding.page_size;
  world.up_axis = static_cast<std::uint8_t>(model.settings.up);
  world.names_stripped = encoding.strip_names ? 1 : 0;
  world.source_count = model.settings.sources;
  world.budget = model.settings.budget.bytes.value_or(0);
  world.objects_bytes = detail::plan::objects_bytes(scene.record, needs.scene);
  std::vector<detail::LevelRecord> records;
  std::vector<detail::LevelExtras> level_extras;
  detail::plan::Total total;
  for (const LevelTables& level : levels) {
    records.emplace_back(level.record).name = schema.text.add(level.level->name.name);
    level_extras.push_back(level.extras);
    total.add(level.record.role, detail::plan::level_bytes(level.record, level.extras));
    world.scratch_size = std::max(world.scratch_size, level.scratch_size);
  }
  if (!shared.runs.empty()) {
    world.scratch_size += static_cast<std::uint32_t>(detail::assembly_bytes(shared.view()));
  }

  std::vector<std::uint64_t> switches;
  for (const detail::SwitchRecord& each : list_switches(model.levels)) {
    switches.push_back(detail::switch_key(each.level, each.layer));
  }
  std::ranges::sort(switches);
  const std::vector<detail::EarlierType> earlier_types = list_earlier_types(model.schema, schema);
  std::optional<OverlaySections> overlay;
  if (model.overlay) {
    overlay.emplace(model, levels, encoding.strip_names, schema);
  }

  using detail::Tag;
  FileWriter file(detail::FileKind::manifest);
  file.add_section(Tag::world, std::span(&world, 1));
  file.add_section(Tag::levels, records);
  file.add_section(Tag::world_extras, std::span(&needs.extras, 1));
  file.add_section(Tag::level_extras, level_extras);
  file.add_section(Tag::types, schema.types);
  file.add_section(Tag::type_keys, schema.keys);
  file.add_section(Tag::fields, schema.fields);
  file.add_section(Tag::hard_fields, schema.hard_fields);
  file.add_section(Tag::constants, schema.constants);
  file.add_section(Tag::scene, std::span(&scene.record, 1));
  file.add_section(Tag::scene_extras, std::span(&needs.scene, 1));
  file.add_section(Tag::switches, switches);
  file.add_section(Tag::earlier_types, earlier_types);
  file.add_section(Tag::type_counts, scene.type_counts);
  if (!shared.runs.empty()) {
    file.add_section(Tag::shared_runs, shared.runs);
    file.add_section(Tag::shared_links, shared.links);
    file.add_section(Tag::shared_starts, shared.starts);
    file.add_section(Tag::shared_keys, shared.keys);
    file.add_section(Tag::shared_data, shared.data);
    file.add_section(Tag::id_lists, shared.id_lists);
    file.add_section(Tag::named_ids, shared.ids);
  }
  if (overlay) {
    overlay->add_to(file);
  }
  file.add_section(Tag::text, schema.text.text());
  OutputFile output = file.finish();
  needs.loader_bytes =
      detail::plan::base_bytes(world, needs.extras, schema.types.size(), output.header.head_size) +
      total.sum();
  needs.shared_bytes = shared.view().size_bytes();
  needs.objects_bytes = world.objects_bytes;
  return cut_manifest(std::move(output), world, model.sections.world.name, needs.extras, levels,
                      compressor);
}

}  // namespace worldbake::baker
