// Takes the shortest way to what a clean bake would give. If the last bake's record shows that no
// input has changed, it does nothing. Otherwise it runs the stages, first as a partial rebake if
// the record allows that. Every stage takes what it can from the cache.

#include "baker/bake.hpp"

#include <filesystem>

#include "baker/destination/replaced_files.hpp"
#include "baker/rebake/bake_record.hpp"
#include "baker/rebake/inputs.hpp"
#include "baker/stages.hpp"

namespace worldbake::baker {
namespace {

void count_work_done(const std::set<WorkDone>& work_done, Totals& totals) {
  const auto count = [&](WorkDone::Kind kind) {
    return static_cast<std::uint64_t>(std::ranges::count(work_done, kind, &WorkDone::kind));
  };
  totals.sources_parsed = count(WorkDone::Kind::parse) + count(WorkDone::Kind::parse_editor_file) +
                          count(WorkDone::Kind::parse_table);
  totals.chunks_built = count(WorkDone::Kind::build);
  totals.resources_cooked = count(WorkDone::Kind::cook) + count(WorkDone::Kind::derive);
}

bool can_be_shown(const std::vector<Message>& messages) {
  return std::ranges::all_of(messages, [](const Message& message) {
    return message.severity <= Severity::note && message.caret <= message.excerpt.size() + 1 &&
           can_be_shown(message.notes);
  });
}

class Bake {
 public:
  Bake(const SourceOptions& source, const BakeOptions& options, CookerLookup cookers)
      : source_(source),
        options_(options),
        root_(source.source, source.allowed, source.programs),
        cache_(source.cache, root_.usual_cache(), options.output || options.shard),
        keeps_a_record_(source.cache.is_on && options.output && !options.shard),
        record_key_(make_record_key()),
        before_(read_record()),
        digests_(before_ ? std::move(before_->stamps) : FileDigests::Table()),
        folder_(root_, &digests_),
        context_(source, cache_, digests_, options.shard, cookers) {}

  BakeResult run() {
    if (!before_) {
      cache_.share_what_is_found();
    }
    BakeResult result = is_up_to_date() ? repeat_the_last() : bake_again();
    count_work_done(context_.work_done(), result.totals);
    const std::string root_file = folder_.locate(root_.name);
    // Trouble with the cache is not the world's fault, so it stays a warning whatever the options
    // say.
    for (std::string& text : cache_.finish()) {
      if (!result.report.accepted.contains(Warning::cache)) {
        result.report.messages.push_back({Severity::warning,
                                          root_file,
                                          1,
                                          1,
                                          std::move(text),
                                          {},
                                          0,
                                          {},
                                          {},
                                          std::string(code_of(Warning::cache))});
      }
    }
    result.remote = cache_.remote_counts();
    if (options_.output) {
      leftovers_.push_back(std::make_shared<std::optional<BakeRecord>>(std::move(before_)));
      result.leftovers = std::move(leftovers_);
    }
    return result;
  }

 private:
  /// Every option is in this key, unless it is cleared here because it cannot change the result.
  /// The source's path counts as it was typed, since messages name files by it.
  Digest make_record_key() const {
    SourceOptions source = source_;
    source.workers = {};
    source.cache = {};
    source.programs = {};  // Those that were run are among the record's observations.
    BakeOptions options = options_;
    options.output.reset();
    options.explains = false;
    options.replaces_another_world = false;
    // A bake that is up to date sends nothing, so each remote cache needs a record of its own.
    const std::optional<RemoteOptions>& remote = source_.cache.remote;
    return cache_.key_for("bake record", SourceFolder(root_).identity_of("."), root_.project,
                          source, options, remote && !remote->is_read_only ? remote->url : "");
  }

  Digest details_key() const { return cache_.key_for("bake details", record_key_); }

  static Digest identity_of(const BakeOutcome& outcome) {
    return digest_for("outcome", outcome.observations, outcome.outputs);
  }

  template <class Part>
  std::optional<Part> read(Digest key) {
    return keeps_a_record_ ? unpack<Part>(cache_.get(key, Cache::Reach::local).value_or(""))
                           : std::nullopt;
  }

  /// The details are left for `add_details`.
  std::optional<BakeRecord> read_record() {
    std::optional<BakeOutcome> outcome = read<BakeOutcome>(record_key_);
    return outcome && outcome->is_shared && can_be_shown(outcome->report.messages)
               ? std::optional(BakeRecord{std::move(*outcome), {}})
               : std::nullopt;
  }

  /// The cache may have dropped them, or a bake may have been stopped between the two entries.
  void add_details(BakeRecord& record) {
    std::optional<BakeDetails> details = read<BakeDetails>(details_key());
    if (details && details->outcome == identity_of(record)) {
      static_cast<BakeDetails&>(record) = std::move(*details);
    }
  }

  void save(BakeOutcome& outcome) {
    outcome.stamps = digests_.table();
    cache_.put(record_key_, pack(outcome), Cache::Reach::local);
  }

  bool is_up_to_date() {
    if (!before_ || !folder_.agrees_with(before_->observations)) {
      return false;
    }
    Destination destination(options_.output, before_->outputs, context_);
    for (const auto& [name, mark] : before_->outputs) {
      if (!destination.has(mark)) {
        return false;
      }
      destination.keep(mark);
    }
    Report unheard;  // If there is an objection, the full bake that follows reports it.
    return publish(destination, *inputs_from(before_->observations), before_->world, unheard);
  }

  /// False, with an error in `report`, if the output folder holds what must not be replaced.
  bool publish(Destination& destination, const Inputs& inputs, std::string_view world,
               Report& report) const {
    if (options_.output && !options_.shard) {
      std::optional<Message> objection = find_source_in_output(*options_.output, inputs.files());
      if (!objection && !options_.replaces_another_world) {
        objection = find_another_world(*options_.output, world);
      }
      if (objection) {
        report.messages.push_back(std::move(*objection));
        report.failed = true;
        return false;
      }
    }
    if (options_.before_publishing) {
      options_.before_publishing(inputs);
    }
    destination.publish();
    return true;
  }

  BakeResult repeat_the_last() {
    before_->totals.objects_made = 0;
    if (digests_.has_learnt()) {
      save(*before_);
    }
    return {
        before_->report,  before_->world, before_->totals, {}, inputs_from(before_->observations),
        before_->profiles};
  }

  BakeResult bake_again() {
    if (before_) {
      add_details(*before_);
    }
    const BakeRecord none{};
    const BakeRecord& earlier = before_ ? *before_ : none;
    cache_.adopt(before_ ? std::move(before_->memos) : Cache::Memos());
    std::optional<PartialRebake> partial;
    if (earlier.declarations) {
      partial.emplace(earlier, folder_);
    }
    std::shared_ptr<Pass> pass;
    Verdict verdict = Verdict::start_again;
    while (verdict == Verdict::start_again || verdict == Verdict::bake_it_whole) {
      PartialRebake* guide = partial && verdict == Verdict::start_again ? &*partial : nullptr;
      pass.reset();
      pass = std::make_shared<Pass>(PassInputs{root_, options_, earlier.outputs, guide, context_},
                                    source_.warnings_are_errors);
      verdict = run_stages(*pass);
    }
    BakeResult result{pass->diagnostics.report(),
                      std::string(pass->model.sections.world.name),
                      pass->totals,
                      {},
                      inputs_from(pass->model.sources.recorder.seen())};
    for (const auto& [name, profile] : pass->model.sections.profiles.declared) {
      result.profiles.emplace_back(name);
    }
    if (!result.report.failed &&
        publish(*pass->destination, *result.inputs, result.world, result.report)) {
      record_bake(*pass, earlier, result);
    }
    pass->close_files();
    leftovers_.push_back(std::move(pass));
    return result;
  }

  void record_bake(const Pass& pass, const BakeRecord& earlier, BakeResult& result) {
    BakeRecord record{{pass.model.sources.recorder.seen(),
                       {},
                       pass.destination->files(),
                       cache_.flush(),
                       result.report,
                       result.world,
                       result.profiles,
                       result.totals},
                      {{}, cache_.memos(), pass.declarations}};
    if (keeps_a_record_) {
      record_files_and_chunks(pass.model, pass.diagnostics, earlier, record);
    }
    if (keeps_a_record_ && !pass.model.sources.recorder.changed_during_bake()) {
      record.outcome = identity_of(record);
      cache_.put(details_key(), pack(static_cast<const BakeDetails&>(record)), Cache::Reach::local);
      save(record);
    }
    if (options_.explains) {
      result.explanation = explain(
          context_.work_done(), before_ ? &earlier : nullptr, record,
          cache_.is_on()
              ? "no cache has it, and there is no earlier bake with these options to compare with"
              : "the cache is off");
    }
    leftovers_.push_back(std::make_shared<BakeRecord>(std::move(record)));
  }

  std::shared_ptr<Inputs> inputs_from(const Observations& observations) const {
    return std::make_shared<Inputs>(root_, observations, digests_.table());
  }

  const SourceOptions& source_;
  const BakeOptions& options_;
  Root root_;
  Cache cache_;
  bool keeps_a_record_;
  Digest record_key_;
  std::optional<BakeRecord> before_;
  FileDigests digests_;
  SourceFolder folder_;  ///< This is only compared with `before_`. Each pass has its own.
  BakeContext context_;
  Leftovers leftovers_;
};

}  // namespace

BakeResult bake(const SourceOptions& source, const BakeOptions& options) {
  return bake(source, options, cooker_for);
}

BakeResult bake(const SourceOptions& source, const BakeOptions& options, CookerLookup cookers) {
  return Bake(source, options, cookers).run();
}

}  // namespace worldbake::baker
