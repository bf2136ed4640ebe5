#include <algorithm>

#include "baker/compile/model.hpp"
#include "baker/model/schema/schema_reader.hpp"

namespace worldbake::baker {
namespace {

void add_editor_files(Model& model, BakeContext& context) {
  Sources& sources = model.sources;
  editors::EditorFiles& files = *sources.editor_files;
  files.add_to(model.sections, model.settings.up, context.workers);
  for (std::string& path : files.files_parsed()) {
    context.note({WorkDone::Kind::parse_editor_file, std::move(path)});
  }
  const auto contents_of = [&](const std::string& path) {
    return context.cache.is_on() ? sources.folder->answer({InputKind::contents, path}) : Digest();
  };
  for (const editors::ObjectsFile& file : files.objects_files()) {
    ParsedFile& parsed = sources.parsed_files.emplace_back(
        ParsedFile{file.path, contents_of(file.path), Reach::objects, nullptr, &file});
    for (const std::string& part : file.parts) {
      parsed.parts.emplace(part, contents_of(part));
    }
  }
}

}  // namespace

void read_declarations(Model& model, BakeContext& context, Diagnostics& diagnostics) {
  const Workers& workers = context.workers;
  model.sections = gather_sections(model.sources.trees, diagnostics);
  add_base_declarations(model, context, diagnostics);
  model.sections.profiles = read_profiles(model.sections, context.profile,
                                          {&model.sources.trees.front().file, 0}, diagnostics);
  model.settings = read_settings(model.sections, diagnostics);
  const auto has_scene = [](const auto& prefab) {
    return prefab.second.body.find("scene") && !prefab.second.place.file->is_of_base;
  };
  if (!model.sources.editor_files && std::ranges::any_of(model.sections.prefabs, has_scene)) {
    model.sources.editor_files.emplace(std::span<const editors::EditorFile>(),
                                       editors::SkippedFiles(), *model.sources.folder, context,
                                       diagnostics);
  }
  // Editor files become documents only now, because their classes are matched with the types that
  // the YAML declares, and their coordinates depend on `up`.
  if (model.sources.editor_files) {
    add_editor_files(model, context);
  }
  if (has_landscape(model.sections)) {
    write_landscape_types(model.landscape_types, diagnostics);
    add_generated_sections(model.landscape_types, model.sections, diagnostics);
  }
  read_schema(model.sections.schema, model.schema, diagnostics);
  ResourceTable& resources =
      model.resources.emplace(model.sections, *model.sources.folder, context.cookers, diagnostics);
  PrefabTable& prefabs =
      model.prefabs.emplace(model.sections, model.schema, model.settings.up, diagnostics);

  // Blocks this small can reuse the memory that packed items leave as they are emptied.
  constexpr std::size_t block_size = 8192;
  while (model.arenas.size() < workers.threads) {
    model.arenas.emplace_back(block_size);
  }
  Arena& arena = model.arenas.front();
  InheritedDefaults& inherited = model.inherited.emplace(InheritedDefaults{
      model.schema, model.sections.profiles, {prefabs, resources, model.settings.up, diagnostics}});
  inherited.type_traits =
      TraitsMerger(model.schema, inherited.context, inherited.defaults, arena).read_types();

  Arena scratch;
  FamilyBuilder builder(inherited, scratch, arena);
  for (const Prefab* prefab : prefabs.in_order()) {
    scratch.clear();
    if (!builder.check(*prefab, model.declared_traits)) {
      prefabs.give_up_on(*prefab);
    } else if (!model.sections.profiles.omissions.empty()) {
      prefabs.set_omission(*prefab, builder.omission_of(*prefab));
    }
  }
  model.declared_tags = builder.take_tags();
  for (const Type* type : model.schema.records) {
    const Traits& traits = inherited.type_traits[type->number];
    for (const std::string_view tag : traits.tags) {
      model.declared_tags.emplace(tag);
    }
    if (type->kind == Kind::object) {
      model.declared_traits.emplace(&traits, type);
    }
  }
}

}  // namespace worldbake::baker
