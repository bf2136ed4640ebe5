// The stages of a bake, in order. Each goes on after a mistake in the one before, so that one run
// reports them all.
#include "baker/stages.hpp"

#include "baker/model/levels/partition.hpp"
#include "baker/output/chunk_files.hpp"
#include "baker/output/world_writer.hpp"

namespace worldbake::baker {
namespace {

using Verdict = PartialRebake::Verdict;

class Stages {
 public:
  Stages(Pass& pass, PartialRebake* partial, BakeContext& context)
      : pass_(pass),
        model_(pass.model),
        diagnostics_(pass.diagnostics),
        partial_(partial),
        context_(context) {}

  Verdict run(const Root& root, const BakeOptions& options, const FileMarks& earlier) {
    if (read_what_is_declared(root) && make_objects() && link()) {
      write_files(options, earlier);
    }
    if (diagnostics_.count() != remarks_on_declarations_ || diagnostics_.failed()) {
      pass_.declarations.reset();
    }
    // A message may need a place in a file that was skipped.
    const bool is_in_doubt = !pass_.declarations || model_.sources.recorder.changed_during_bake();
    return partial_ != nullptr && verdict_ == Verdict::go_on && is_in_doubt ? Verdict::bake_it_whole
                                                                            : verdict_;
  }

 private:
  template <class Step, class... Arguments>
  bool may_go_on(Step step, Arguments&... arguments) {
    verdict_ = partial_ != nullptr ? (partial_->*step)(model_, arguments...) : Verdict::go_on;
    return verdict_ == Verdict::go_on;
  }

  bool read_what_is_declared(const Root& root) {
    const Skipping skipping = partial_ != nullptr ? partial_->files_to_skip() : Skipping();
    if (!read_sources(root, skipping, model_.sources, context_, diagnostics_)) {
      return false;
    }
    read_declarations(model_, context_, diagnostics_);
    if (!may_go_on(&PartialRebake::before_levels)) {
      return false;
    }
    lists_ = read_levels(model_.sections, model_.settings.up, *model_.resources, model_.levels,
                         diagnostics_);
    pass_.declarations = digest_of_declarations(model_);
    remarks_on_declarations_ = diagnostics_.count();
    return may_go_on(&PartialRebake::before_objects, lists_);
  }

  bool make_objects() {
    build_objects(model_, lists_, context_.workers, diagnostics_);
    for (Level& level : model_.levels) {
      partition(level, model_.index, model_.settings.up, diagnostics_);
    }
    return may_go_on(&PartialRebake::before_linking, diagnostics_);
  }

  bool link() {
    link_levels(model_, context_, diagnostics_);
    return !diagnostics_.failed();
  }

  void write_files(const BakeOptions& options, const FileMarks& earlier) {
    Destination& destination =
        pass_.destination.emplace(options.shard ? std::nullopt : options.output, earlier, context_);
    const EncodingOptions encoding{model_.settings.page_size, options.compression,
                                   options.strip_names};
    try {
      pass_.totals = write_world(model_, encoding, destination, context_, diagnostics_);
    } catch (const CarriedChunkIsLost&) {
      verdict_ = Verdict::bake_it_whole;
    }
  }

  Pass& pass_;
  Model& model_;
  Diagnostics& diagnostics_;
  PartialRebake* partial_;
  BakeContext& context_;
  std::vector<ObjectList> lists_;
  std::size_t remarks_on_declarations_ = 0;
  Verdict verdict_ = Verdict::go_on;
};

}  // namespace

Verdict run_stages(Pass& pass, const Root& root, const BakeOptions& options,
                   const FileMarks& earlier, PartialRebake* partial, BakeContext& context) {
  return Stages(pass, partial, context).run(root, options, earlier);
}

}  // namespace worldbake::baker
