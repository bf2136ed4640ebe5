// The stages of a bake, as docs/architecture.md lists them. Up to `link`, each goes on after a
// mistake in the one before, so that one run reports them all.

#include "baker/stages.hpp"

#include <set>
#include <utility>

#include "baker/model/levels/partition.hpp"
#include "baker/output/content_files.hpp"
#include "baker/output/index_files.hpp"
#include "baker/output/overlays/modding_file.hpp"

namespace worldbake::baker {
namespace {

/// Parses the root file and all that it includes.
Verdict read(Pass& pass) {
  pass.skipping = pass.partial != nullptr ? pass.partial->files_to_skip() : Skipping();
  const bool has_root =
      read_sources(pass.root, pass.skipping, pass.model.sources, pass.context, pass.diagnostics);
  return has_root ? Verdict::go_on : Verdict::stop;
}

/// Reads the settings, the schema, the resources and the prefabs, and then the tables.
Verdict declare(Pass& pass) {
  read_declarations(pass.model, pass.context, pass.diagnostics);
  read_tables(pass.model, pass.skipping, pass.context, pass.diagnostics);
  return pass.partial != nullptr ? pass.partial->after_declaring(pass.model) : Verdict::go_on;
}

/// Reads each level's layers, regions and declared chunks, but not yet its objects.
Verdict outline(Pass& pass) {
  Model& model = pass.model;
  pass.object_lists = read_levels(model.sections, model.settings.up, *model.resources, model.levels,
                                  pass.diagnostics);
  add_lists_of_tables(model, pass.object_lists, pass.diagnostics);
  add_base_objects(model, pass.diagnostics);
  // A modding file and an overlay's imports are made from every object, so none is carried over.
  if (!model.overlay && !pass.options.is_moddable) {
    pass.declarations = sum_up_declarations(model);
  }
  pass.messages_after_outline = pass.diagnostics.count();
  return pass.partial != nullptr
             ? pass.partial->after_outlining(model, pass.declarations, pass.object_lists)
             : Verdict::go_on;
}

/// Cuts the terrains into patches, and scatters or lists the copies of prefabs.
Verdict lay_out(Pass& pass) {
  lay_out_landscape(pass.model, pass.context, pass.diagnostics);
  return Verdict::go_on;
}

/// Makes the objects, and puts each in its chunk.
Verdict build(Pass& pass) {
  Model& model = pass.model;
  build_objects(model, pass.object_lists, pass.context.workers, pass.diagnostics);
  for (Level& level : model.levels) {
    partition(level, model.index, model.settings.up, pass.context.workers, pass.diagnostics);
    if (level.split_parents.span_files) {
      pass.declarations.reset();
    }
  }
  match_base_chunks(model, pass.diagnostics);
  if (pass.partial != nullptr && !pass.declarations) {
    return Verdict::bake_it_whole;
  }
  return pass.partial != nullptr ? pass.partial->after_building(model, pass.diagnostics)
                                 : Verdict::go_on;
}

/// Gives each layer that stands in for others its likenesses of them.
Verdict stand_in(Pass& pass) {
  make_stand_ins(pass.model, pass.context, pass.diagnostics);
  return Verdict::go_on;
}

/// Resolves refs and summarises the chunks. The later stages need a model with no mistakes.
Verdict link(Pass& pass) {
  link_changes(pass.model, pass.diagnostics);
  link_levels(pass.model, pass.context, pass.diagnostics);
  list_imports(pass.model, pass.diagnostics);
  return pass.diagnostics.failed() ? Verdict::stop : Verdict::go_on;
}

/// Decides whether the values of prefabs are stored once, and finds those that each chunk can take.
Verdict share(Pass& pass) {
  Model& model = pass.model;
  if (model.overlay || model.settings.share_values == false) {
    return Verdict::go_on;
  }
  Catalogue& catalogue = pass.catalogue.emplace(model.declared_traits, model.settings.page_size);
  const std::vector<Chunk*> chunks = all_chunks(model.levels);
  const auto is_known = [&](std::uint64_t root) { return catalogue.find(root) != nullptr; };
  for (Chunk* chunk : chunks) {
    if (!chunk->is_carried_over) {
      find_shared_roots(*chunk, catalogue);
    } else if (!std::ranges::all_of(chunk->keys.shared_roots, is_known)) {
      return Verdict::bake_it_whole;
    }
  }
  if (should_share(chunks, catalogue, model.settings.share_values == true)) {
    share_ids(chunks);
  } else {
    pass.catalogue.reset();
  }
  return Verdict::go_on;
}

/// Cooks the resources. The destination is opened first, since a file that it has needs no cooking.
Verdict cook(Pass& pass) {
  const BakeOptions& options = pass.options;
  pass.encoding = {pass.model.settings.page_size, options.compression, options.strip_names};
  for (unsigned worker = 0; worker < pass.context.workers.threads; ++worker) {
    pass.compressors.emplace_back(pass.encoding.compression, pass.encoding.page_size);
  }
  pass.destination.emplace(options.shard ? std::nullopt : options.output, pass.earlier_outputs,
                           pass.context);
  if (pass.model.overlay && options.try_overlay) {
    pass.destination->keep_copies();
  }
  pass.cooker.emplace(*pass.model.sources.folder, pass.encoding, pass.compressors, pass.context,
                      pass.diagnostics);
  pass.cooked = cook_resources(pass.model.levels, *pass.cooker, *pass.destination, pass.context,
                               pass.diagnostics);
  return Verdict::go_on;
}

/// Writes the resource files and the chunk files. That is all that a shard does.
Verdict write_content(Pass& pass) {
  pass.stored.resources = write_resource_files(std::move(pass.cooked), *pass.cooker,
                                               pass.compressors, *pass.destination, pass.context);
  pass.cooker.reset();

  const std::vector<Chunk*> chunks = all_chunks(pass.model.levels);
  std::optional<StoredChunks> stored = write_chunk_files(
      chunks, pass.model.index, pass.encoding, pass.catalogue ? &*pass.catalogue : nullptr,
      pass.compressors, *pass.destination, pass.context, pass.diagnostics);
  if (!stored) {
    return Verdict::bake_it_whole;
  }
  pass.stored.chunks = std::move(*stored);
  pass.totals.resources = pass.stored.resources.size();
  pass.totals.chunks = chunks.size();
  for (const Chunk* chunk : chunks) {
    pass.totals.objects += chunk->summary.object_count();
    pass.totals.objects_made += chunk->objects.size();
  }
  return pass.options.shard ? Verdict::stop : Verdict::go_on;
}

/// Makes the tables of each level's directory.
Verdict list(Pass& pass) {
  const Model& model = pass.model;
  find_lenders(model.levels.front(), pass.stored);
  pass.levels.resize(model.levels.size());
  pass.context.workers.run("listing", pass.levels.size(), [&](std::size_t index, unsigned worker) {
    pass.levels[index] = list_level(model.levels[index], pass.stored, model, pass.encoding,
                                    pass.compressors[worker], pass.diagnostics);
  });
  return Verdict::go_on;
}

/// Lays each level's memory out for its worst case, and sizes what the levels share.
Verdict prove(Pass& pass) {
  const Settings& settings = pass.model.settings;
  detail::WorldExtras& extras = pass.needs.extras;
  size_on_demand_rooms(pass.levels, settings, extras, pass.diagnostics);
  pass.context.workers.run(
      "proving", pass.levels.size(), [&](std::size_t index, unsigned /*worker*/) {
        prove_level(pass.levels[index], settings, extras.on_demand_bytes, pass.diagnostics);
      });
  add_up_levels(pass.levels, settings, extras);
  pass.travel.on_demand_resources =
      size_traveller_room(pass.model, pass.stored, pass.levels, pass.needs.scene);
  extras.gpu_bytes += pass.needs.scene.gpu_bytes;
  return Verdict::go_on;
}

/// Travellers load their resources as tickets do, from a level that has nothing but requests. The
/// head of its file goes into the objects file.
std::string make_travel_level(Pass& pass) {
  if (pass.travel.on_demand_resources.empty()) {
    return {};
  }
  pass.travel.role = LevelRole::resident;
  Compressor& compressor = pass.compressors.front();
  LevelTables tables =
      list_level(pass.travel, pass.stored, pass.model, pass.encoding, compressor, pass.diagnostics);
  pass.needs.scene.resource_count = size_of(tables.resources);
  pass.needs.scene.request_count = size_of(tables.requests);
  return make_level_head(tables, compressor);
}

/// Makes the level files, the objects file and the manifest, in memory.
Verdict make_index(Pass& pass) {
  std::vector<OutputFile>& files = pass.index_files;
  files.resize(pass.levels.size());
  pass.context.workers.run("indexing", files.size(), [&](std::size_t index, unsigned worker) {
    files[index] = make_level_file(pass.levels[index], pass.compressors[worker]);
  });
  const std::string travel_level = make_travel_level(pass);
  SchemaTables schema(pass.model.schema);
  SceneTables scene =
      make_scene_tables(pass.model, schema, pass.levels, travel_level, pass.needs.scene,
                        pass.context.workers, pass.compressors, pass.diagnostics);
  if (scene.file) {
    files.push_back(std::move(*scene.file));
  }
  const SharedTables shared =
      pass.catalogue ? SharedTables(all_chunks(pass.model.levels), *pass.catalogue, schema)
                     : SharedTables();
  files.push_back(make_manifest(pass.model, std::move(schema), pass.levels, shared, scene,
                                pass.encoding, pass.compressors.front(), pass.needs));
  return Verdict::go_on;
}

/// Compares the world with its budget. This follows the index, since a game keeps that in memory.
/// An overlay is compared once it has been merged with its base.
Verdict check_budget(Pass& pass) {
  if (!pass.model.overlay) {
    report_if_over_budget(pass.model.settings, pass.needs, pass.levels, pass.diagnostics);
  }
  pass.totals.peak_bytes = pass.needs.loader_bytes;
  pass.totals.objects_bytes = pass.needs.objects_bytes;
  pass.totals.gpu_bytes = pass.needs.extras.gpu_bytes;
  return pass.diagnostics.failed() ? Verdict::stop : Verdict::go_on;
}

/// Hands the index files to the destination.
Verdict write_index(Pass& pass) {
  const std::vector<OutputFile> files = std::move(pass.index_files);
  pass.manifest_checksum = files.back().header.head_checksum;
  std::vector<const OutputFile*> distinct;
  std::set<std::string_view> names;
  for (const OutputFile& file : files) {
    distinct.push_back(&file);
    for (const OutputFile& part : file.parts) {
      if (names.insert(part.name.view()).second) {
        distinct.push_back(&part);
      }
    }
  }
  pass.context.workers.run("writing", distinct.size(), [&](std::size_t index, unsigned /*worker*/) {
    pass.destination->add(*distinct[index]);
  });
  pass.totals.stored_bytes = pass.destination->stored_bytes();
  return Verdict::go_on;
}

/// Writes the file against which overlays are baked, if one is asked for.
Verdict serve_modders(Pass& pass) {
  if (!pass.options.is_moddable) {
    return Verdict::go_on;
  }
  const std::optional<OutputFile> file =
      make_modding_file(pass.model, pass.stored, pass.manifest_checksum, pass.encoding,
                        pass.compressors, pass.context, pass.diagnostics);
  if (file) {
    pass.destination->add(*file);
  }
  return file ? Verdict::go_on : Verdict::stop;
}

/// Merges an overlay with its base, as a game will.
Verdict try_on_base(Pass& pass) {
  if (pass.model.overlay && pass.options.try_overlay) {
    if (std::string fault = pass.options.try_overlay(pass.destination->copies()); !fault.empty()) {
      pass.diagnostics.error(pass.model.sections.world.place, std::move(fault));
    }
  }
  return Verdict::go_on;
}

using Stage = Verdict (*)(Pass& pass);

constexpr Stage stages[] = {read,          declare,    outline,    lay_out,      build,
                            stand_in,      link,       share,      cook,         write_content,
                            list,          prove,      make_index, check_budget, write_index,
                            serve_modders, try_on_base};

}  // namespace

Verdict run_stages(Pass& pass) {
  Verdict verdict = Verdict::go_on;
  for (const Stage stage : stages) {
    verdict = stage(pass);
    if (verdict != Verdict::go_on) {
      break;
    }
  }
  if (pass.diagnostics.count() != pass.messages_after_outline || pass.diagnostics.failed()) {
    pass.declarations.reset();
  }
  // A message may need a place in a file that was skipped, so a partial rebake that has any message
  // is given up.
  const bool is_in_doubt = !pass.declarations || pass.model.sources.recorder.changed_during_bake();
  const bool has_ended = verdict == Verdict::go_on || verdict == Verdict::stop;
  return pass.partial != nullptr && has_ended && is_in_doubt ? Verdict::bake_it_whole : verdict;
}

}  // namespace worldbake::baker
