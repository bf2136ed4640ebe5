// The stages of a bake, in order.
#include "baker/bake.hpp"

#include "baker/levels/partition.hpp"
#include "baker/model/model.hpp"
#include "baker/output/publisher.hpp"
#include "baker/output/world_writer.hpp"

namespace worldbake::baker {
namespace {

/// Each stage goes on after a mistake in the one before, so that one run reports them all.
void read_world(const SourceOptions& source, Model& model, Diagnostics& diagnostics) {
  if (!read_sources(source.source, model.sources, source.workers, diagnostics)) {
    return;
  }
  read_declarations(model, source.workers, diagnostics);
  build_objects(model, source.workers, diagnostics);
  for (Level& level : model.levels) {
    partition(level, model.index, model.settings.up, diagnostics);
  }
  link_levels(model, source.workers, diagnostics);
}

Totals write_files(Model& model, const BakeOptions& options, const Workers& workers,
                   Diagnostics& diagnostics) {
  std::optional<Publisher> publisher;
  if (options.output) {
    publisher.emplace(*options.output);
  }
  const auto stage = [&](const OutputFile& file) {
    if (publisher) {
      publisher->stage(file);
    }
  };
  Totals totals;
  totals.sources_parsed = model.sources.files_parsed();
  const Encoding encoding{model.settings.page_size, options.compression, options.strip_names};
  const OutputFile manifest = write_world(model, encoding, workers, stage, totals, diagnostics);
  if (publisher && !diagnostics.failed()) {
    publisher->publish(manifest);
  }
  return totals;
}

}  // namespace

BakeResult bake(const SourceOptions& source, const BakeOptions& options) {
  Diagnostics diagnostics(source.warnings_are_errors);
  Model model;
  read_world(source, model, diagnostics);
  const Totals totals =
      diagnostics.failed() ? Totals() : write_files(model, options, source.workers, diagnostics);
  return {diagnostics.report(), std::string(model.sections.world.name), totals};
}

}  // namespace worldbake::baker
