#include "baker/input/yaml/event_checker.hpp"

#include <algorithm>
#include <string>

#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/scalar_repairs.hpp"
#include "baker/input/yaml/syntax_errors.hpp"

namespace worldbake::baker::yaml {
namespace {

/// Whether any line of `quoted` but the first has text at or before `column`.
bool has_outdented_line(std::string_view quoted, std::size_t column) {
  for (std::size_t end = quoted.find('\n'); end != none; end = quoted.find('\n', end + 1)) {
    const std::size_t content = quoted.find_first_not_of(" \t", end + 1);
    if (at(quoted, content) != '\n' && content - (end + 1) <= column) {
      return true;
    }
  }
  return false;
}

/// Where the key at `offset`, inside brackets, ends.
std::size_t key_end(std::string_view text, std::size_t offset) {
  const std::size_t closing = is_quote(at(text, offset)) ? closing_quote(text, offset) : none;
  return closing == none ? plain_end(text, offset, true) : closing + 1;
}

}  // namespace

EventChecker::EventChecker(Tree& tree, MaskedText& masked, Diagnostics& diagnostics)
    : file_(tree.file),
      text_(tree.file.text),
      masked_(masked),
      diagnostics_(diagnostics),
      builder_(tree, diagnostics) {}

void EventChecker::begin_document(std::size_t offset) {
  // This also ends the empty documents that yaml-cpp finds for ever at a stray comma.
  if (has_document_ && !is_document_start(text_, offset)) {
    throw explain_hidden_document(text_, offset);
  }
  has_document_ = true;
}

void EventChecker::end_document() {
  builder_.end_document();
}

void EventChecker::null(NodeStart start) {
  if (start.anchor != 0) {
    if (!is_written_null(text_, skip_properties(text_, start.offset), parent_.in_flow)) {
      start.offset += word_at(text_, start.offset).size();
    }
  } else if (parent_.next == Role::key) {
    missing_key(start);
    return;
  } else if (!is_written_null(text_, start.offset, parent_.in_flow)) {
    start.offset = place_empty_value(start.offset);
  }
  builder_.null(start);
  advance(start.offset);
}

void EventChecker::scalar(NodeStart start, std::string_view tag_name, std::string_view value) {
  const Tag tag = read_tag(start, tag_name);
  char style = ' ';
  std::string restored;
  if (tag != Tag::absent) {
    const std::size_t content = skip_properties(text_, start.offset);
    style = at(text_, content);
    if (is_quote(style)) {
      restored = with_final_line_ends(value, checked_quote(content));
      value = restored;
    }
  }
  const bool is_plain = tag == Tag::absent || !is_one_of(style, "\"'|>");
  const bool is_implicit = is_plain && tag != Tag::literal;
  // yaml-cpp drops the spaces after unquoted text, but keeps the tabs.
  value = masked_.unmask(is_plain ? trim_end(value) : value, style == '"', start.offset);

  if (tag == Tag::null || (is_implicit && (value.empty() || is_null_word(value)))) {
    builder_.null(start);
  } else if (value == "<<" && (is_implicit || tag == Tag::merge)) {
    builder_.merge_key(start);
  } else {
    builder_.scalar(start, value);
  }
  advance(start.offset);
}

void EventChecker::alias(std::size_t offset, std::size_t anchor) {
  builder_.alias(offset, anchor);
  advance(offset);
}

void EventChecker::begin_collection(NodeStart start, std::string_view tag_name, NodeKind kind,
                                    bool is_flow) {
  read_tag(start, tag_name);
  builder_.begin_collection(start, kind);
  // The builder rejects a collection as a key, so there is no need to look for its colon.
  advance(none);
  ancestors_.push_back(parent_);
  parent_ = {kind == NodeKind::mapping ? Role::key : Role::item, is_flow || parent_.in_flow,
             start.offset};
}

void EventChecker::end_collection() {
  builder_.end_collection();
  parent_ = ancestors_.back();
  ancestors_.pop_back();
}

void EventChecker::advance(std::size_t offset) {
  if (parent_.next == Role::key) {
    parent_.next = Role::value;
    parent_.offset = offset;
  } else if (parent_.next == Role::value) {
    parent_.next = Role::key;
  }
}

Tag EventChecker::read_tag(NodeStart& start, std::string_view tag_name) {
  const Tag tag = classify_tag(tag_name);
  start.replaces = tag == Tag::replace;
  if (tag == Tag::unknown) {
    diagnostics_.error(location_in(file_, start.offset),
                       describe_unknown_tag(masked_.unmask(tag_name, false, start.offset)));
  }
  return tag;
}

/// yaml-cpp lets a quote run to the end of the file, or over other entries to a stray quote.
std::string_view EventChecker::checked_quote(std::size_t opening) const {
  const std::size_t closing = closing_quote(text_, opening);
  if (closing == none) {
    throw explain_open_quote(text_, opening);
  }
  const std::string_view quoted = text_.substr(opening, closing + 1 - opening);
  if (parent_.in_flow || parent_.offset == none || quoted.find('\n') == none ||
      parent_.next == Role::root || parent_.next == Role::key) {
    return quoted;
  }
  const std::size_t owner =
      parent_.next == Role::item ? skip_properties(text_, parent_.offset) : parent_.offset;
  if (has_outdented_line(quoted, owner - line_start(text_, owner))) {
    throw explain_open_quote(text_, opening);
  }
  return quoted;
}

/// In brackets, yaml-cpp makes up a null key for anything that it cannot take as one.
void EventChecker::missing_key(NodeStart start) {
  const std::size_t offset = start.offset;
  const std::size_t end = key_end(text_, offset);
  const bool has_colon = at(text_, skip_space(text_, end)) == ':';
  const std::string_view written = trim_end(text_.substr(offset, end - offset));
  if (!parent_.in_flow || is_null_word(written) || (written.empty() && at(text_, offset) != ',')) {
    builder_.null(start);
  } else {
    if (at(text_, offset) == ',') {
      misreadings_.push_back(explain_extra_comma(text_, offset));
    } else {
      misreadings_.push_back(has_colon ? explain_distant_colon(offset)
                                       : explain_missing_colon(text_, offset, true));
    }
    // The builder gets a key that clashes with no other key, so that nothing more is reported about
    // this entry.
    builder_.scalar(start, '\xFF' + std::to_string(offset));
  }
  advance(none);
}

std::size_t EventChecker::place_empty_value(std::size_t next) {
  if (parent_.next == Role::item && !parent_.in_flow) {
    return after_dash(text_, next);
  }
  if (parent_.next == Role::item && at(text_, next) == ',') {
    misreadings_.push_back(explain_extra_comma(text_, next));
  }
  // A key introduced by `?` needs no value, and its null is reported at the `?`.
  if (parent_.next != Role::value || next < parent_.offset) {
    return next;
  }
  const std::size_t place = after_colon(text_, parent_.offset, next, parent_.in_flow);
  if (place == none) {
    misreadings_.push_back(explain_missing_colon(text_, parent_.offset, parent_.in_flow));
    return next;
  }
  return place;
}

}  // namespace worldbake::baker::yaml
