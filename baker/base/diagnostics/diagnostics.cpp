#include "baker/base/diagnostics/diagnostics.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "baker/base/support/world_path.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t excerpt_reach = 80;

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continues_character(text[offset])) {
    --offset;
  }
  return offset;
}

ShownPlace show(Location location) {
  if (const ShownPlaces* known = location.file->shown_before) {
    if (const auto found = known->find(location.offset); found != known->end()) {
      return found->second;
    }
  }
  const std::string_view source = location.file->contents();
  const std::size_t place = std::min<std::size_t>(location.offset, source.size());
  const std::string_view before = source.substr(0, place);
  const std::size_t line_start = before.rfind('\n') + 1;
  const std::size_t line_end = std::min(source.find('\n', place), source.size());
  const std::size_t from =
      character_start(source, place - std::min(place - line_start, excerpt_reach));
  const std::size_t to = character_start(source, std::min(line_end, place + excerpt_reach));

  const auto& name_thing_at = location.file->name_thing_at;
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          count_characters(before.substr(line_start)) + 1,
          std::string(source.substr(from, to - from)), count_characters(before.substr(from)),
          name_thing_at ? name_thing_at(location.offset) : ""};
}

Message locate(Severity severity, Location location, const std::string& text) {
  ShownPlace shown = show(location);
  Message message;
  message.severity = severity;
  message.file = location.file->name;
  message.world_path = join_path(location.file->folder, name_in(location.file->name));
  message.line = shown.line;
  message.column = shown.column;
  message.text = shown.thing.empty() ? text : text + " (in " + shown.thing + ")";
  message.excerpt = std::move(shown.excerpt);
  message.caret = shown.caret;
  return message;
}

/// Removes the first word of `text` and the space or YAML punctuation that ends it. The word may be
/// empty.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n,:/[]{}\"'"));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

bool note_precedes(const Note& left, const Note& right) {
  return std::tie(left.location, left.text) < std::tie(right.location, right.text);
}

}  // namespace

void Diagnostics::error(Location location, std::string text, std::vector<Note> notes) {
  failed_ = true;
  std::string identity = text;
  add(errors_, location, std::move(identity), {std::move(text), std::move(notes)});
}

void Diagnostics::error_once(Location location, std::string text, std::vector<Note> notes) {
  failed_ = true;
  add(errors_, location, "", {std::move(text), std::move(notes)});
}

void Diagnostics::set_unread(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  while (!text.empty()) {
    if (const std::string_view word = take_word(text); !unread_words_.contains(word)) {
      unread_words_.emplace(word);
    }
  }
}

bool Diagnostics::has_read_everything() const {
  const std::scoped_lock lock(mutex_);
  return !failed_ || (!is_incomplete_ && unread_words_.empty());
}

bool Diagnostics::should_report_unknown(std::string_view name, Location location) const {
  bool is_in_doubt = is_incomplete_;
  for (const std::scoped_lock lock(mutex_); !name.empty() && !is_in_doubt;) {
    const std::string_view word = take_word(name);
    is_in_doubt = !word.empty() && unread_words_.contains(word);
  }
  return !(is_in_doubt && failed_) && has_room_for(location);
}

void Diagnostics::warning(Warning kind, Location location, std::string text,
                          std::vector<Note> notes) {
  if (accepted_.contains(kind) || location.file->is_of_base) {
    return;
  }
  if (warnings_are_errors_) {
    failed_ = true;
  }
  std::string identity = text;
  add(warnings_are_errors_ ? errors_ : warnings_, location, std::move(identity),
      {std::move(text), std::move(notes), kind});
}

void Diagnostics::pass_to(Diagnostics& whole) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [own, theirs] :
       {std::pair(&errors_, &whole.errors_), std::pair(&warnings_, &whole.warnings_)}) {
    for (const auto& [key, remark] : own->kept) {
      whole.add(*theirs, key.first, key.second, remark);
    }
    const std::scoped_lock their_lock(whole.mutex_);
    theirs->overflowed |= own->overflowed;
  }
  const std::scoped_lock their_lock(whole.mutex_);
  whole.failed_ = whole.failed_ || failed_;
  whole.is_incomplete_ = whole.is_incomplete_ || is_incomplete_;
  whole.mentioned_.insert(mentioned_.begin(), mentioned_.end());
  whole.unread_words_.insert(unread_words_.begin(), unread_words_.end());
}

std::optional<std::vector<WarningAt<Location>>> Diagnostics::all_warnings() const {
  const std::scoped_lock lock(mutex_);
  std::vector<WarningAt<Location>> all;
  for (const auto& [key, remark] : warnings_.kept) {
    all.push_back({remark.kind.value_or(Warning()), key.first, remark.text});
    for (const Note& note : remark.notes) {
      all.back().notes.emplace_back(note.location, note.text);
    }
  }
  return warnings_.overflowed ? std::nullopt : std::optional(std::move(all));
}

bool Diagnostics::has_room_for(Location location) const {
  const std::scoped_lock lock(mutex_);
  const bool is_full =
      errors_.kept.size() >= limit && errors_.kept.rbegin()->first.first < location;
  errors_.overflowed |= is_full;
  return !is_full;
}

bool Diagnostics::mentions(const SourceFile& file) const {
  const std::scoped_lock lock(mutex_);
  return mentioned_.contains(&file);
}

void Diagnostics::add(Remarks& remarks, Location location, std::string identity, Remark remark) {
  const std::scoped_lock lock(mutex_);
  ++count_;
  mentioned_.insert(location.file);
  for (const Note& note : remark.notes) {
    mentioned_.insert(note.location.file);
  }
  const auto [place, is_new] = remarks.kept.try_emplace({location, std::move(identity)});
  Remark& kept = place->second;
  // Where one mistake has two wordings, the one that sorts first is kept, so that the report does
  // not depend on which thread came first.
  const bool is_lesser = remark.text != kept.text ? remark.text < kept.text
                                                  : std::ranges::lexicographical_compare(
                                                        remark.notes, kept.notes, note_precedes);
  if (is_new || is_lesser) {
    kept = std::move(remark);
  }
  if (remarks.kept.size() > limit) {
    remarks.kept.erase(std::prev(remarks.kept.end()));
    remarks.overflowed = true;
  }
}

ShownPlaces Diagnostics::places_shown_in(const SourceFile& file) const {
  const std::scoped_lock lock(mutex_);
  ShownPlaces places;
  const auto take = [&](Location location) {
    if (location.file == &file) {
      places.emplace(location.offset, show(location));
    }
  };
  for (const auto& [key, remark] : warnings_.kept) {
    take(key.first);
    std::ranges::for_each(remark.notes, take, &Note::location);
  }
  return places;
}

Report Diagnostics::report() const {
  const std::scoped_lock lock(mutex_);
  Report report{{}, failed_, errors_.overflowed, warnings_.overflowed, accepted_};
  const auto append = [&](Severity severity, const Remarks& remarks) {
    for (const auto& [key, remark] : remarks.kept) {
      Message& message = report.messages.emplace_back(locate(severity, key.first, remark.text));
      message.code = remark.kind ? code_of(*remark.kind) : "";
      for (const Note& note : remark.notes) {
        message.notes.push_back(locate(Severity::note, note.location, note.text));
      }
    }
  };
  append(Severity::error, errors_);
  append(Severity::warning, warnings_);
  std::ranges::stable_sort(report.messages, [](const Message& left, const Message& right) {
    return std::tie(left.file, left.line, left.column) <
           std::tie(right.file, right.line, right.column);
  });
  return report;
}

}  // namespace worldbake::baker
