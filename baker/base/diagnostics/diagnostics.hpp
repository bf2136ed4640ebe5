#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/base/diagnostics/message.hpp"
#include "baker/base/diagnostics/source_file.hpp"

namespace worldbake::baker {

/// A second place that explains an error or a warning.
struct Note {
  Location location;
  std::string text;
};

/// A warning as it was raised. `Place` is a Location, or else some form of one that can be stored.
template <class Place>
struct WarningAt {
  Warning kind{};
  Place place{};
  std::string text;
  std::vector<std::pair<Place, std::string>> notes{};

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// Gathers errors and warnings from any number of threads.
///
/// The same text at the same place counts once. Only the first `limit` of each severity in source
/// order are kept, so the report does not depend on which thread found what.
class Diagnostics {
 public:
  static constexpr std::size_t limit = 50;

  explicit Diagnostics(bool warnings_are_errors = false)
      : warnings_are_errors_(warnings_are_errors) {}

  /// Gathers the messages of one part of the work apart, by the rules of `whole`.
  struct PartOf {
    const Diagnostics& whole;
  };
  explicit Diagnostics(PartOf part)
      : warnings_are_errors_(part.whole.warnings_are_errors_), accepted_(part.whole.accepted_) {}

  /// Reports to `whole` all that has been reported here. It does no harm to do that twice.
  void pass_to(Diagnostics& whole) const;

  /// All the warnings, or nothing if they were too many to keep.
  std::optional<std::vector<WarningAt<Location>>> all_warnings() const;

  // `cold` keeps the wording of messages out of the code that runs for each value.
  [[gnu::cold]] void error(Location location, std::string text, std::vector<Note> notes = {});
  [[gnu::cold]] void warning(Warning kind, Location location, std::string text,
                             std::vector<Note> notes = {});

  /// From now on, warnings of this kind are not reported or counted. No other thread may be at
  /// work.
  void accept(Warning kind) { accepted_.insert(kind); }

  /// Like `error`, for a mistake whose wording depends on who uses the place. Only one wording is
  /// kept for the place.
  [[gnu::cold]] void error_once(Location location, std::string text, std::vector<Note> notes = {});

  /// Notes that some of the sources could not be read. The caller has already reported why.
  void set_incomplete() { is_incomplete_ = true; }

  /// Notes that `text` could not be read. Only the names that occur in it are then in doubt.
  void set_unread(std::string_view text);

  bool has_read_everything() const;

  /// Whether to report that nothing declares `name`, which is used at `location`. The answer is no
  /// if the declaration may be in text that could not be read, or if the report is full.
  bool should_report_unknown(std::string_view name, Location location) const;

  /// Whether an error at `location` would still get into the report. Ask this before working out a
  /// costly hint.
  bool has_room_for(Location location) const;

  bool failed() const { return failed_; }

  /// How many errors and warnings have been reported, including those that were not kept.
  std::size_t count() const { return count_; }

  /// Whether any error or warning has been reported at a place in `file`.
  bool mentions(const SourceFile& file) const;

  /// The places in `file` that the warnings of `report` show.
  ShownPlaces places_shown_in(const SourceFile& file) const;

  /// The errors and warnings that were kept. The source files must still exist.
  Report report() const;

 private:
  struct Remark {
    std::string text;
    std::vector<Note> notes;
    std::optional<Warning> kind{};
  };
  struct Remarks {
    std::map<std::pair<Location, std::string>, Remark> kept;
    mutable bool overflowed = false;
  };

  void add(Remarks& remarks, Location location, std::string identity, Remark remark);

  bool warnings_are_errors_;
  std::set<Warning> accepted_;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> is_incomplete_ = false;
  std::atomic<std::size_t> count_ = 0;
  mutable std::mutex mutex_;
  std::set<const SourceFile*> mentioned_;
  std::set<std::string, std::less<>> unread_words_;
  Remarks errors_;
  Remarks warnings_;
};

}  // namespace worldbake::baker
