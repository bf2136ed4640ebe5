#include "baker/compile/model.hpp"

namespace worldbake::baker {
namespace {

LandscapeContext landscape_context(Model& model, const BakeContext& context,
                                   Diagnostics& diagnostics) {
  return {*model.inherited,     *model.prefabs, *model.resources, *model.sources.folder,
          *model.source_meshes, model.arenas,   context.workers,  diagnostics};
}

}  // namespace

void lay_out_landscape(Model& model, const BakeContext& context, Diagnostics& diagnostics) {
  model.source_meshes.emplace(*model.sources.folder, context);
  for (Level& level : model.levels) {
    if (const auto sections = model.sections.levels.find(level.name.name);
        sections != model.sections.levels.end()) {
      model.landscape.lay_out(sections->second, level,
                              landscape_context(model, context, diagnostics));
    }
  }
}

void make_stand_ins(Model& model, const BakeContext& context, Diagnostics& diagnostics) {
  for (Level& level : model.levels) {
    model.landscape.stand_in(level, model.index, landscape_context(model, context, diagnostics));
  }
}

}  // namespace worldbake::baker
