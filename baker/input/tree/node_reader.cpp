#include "baker/input/tree/node_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/input/tree/tape.hpp"

namespace worldbake::baker {
namespace {

std::string describe_null(Node node, bool takes_text) {
  const std::string_view comment = comment_after(node);
  if (comment.size() > 1 && comment[1] != ' ') {
    return fmt::format("empty: YAML takes {} for a comment, so put it in quotes", quote(comment));
  }
  const std::string_view text = node.location().file->contents();
  const std::string_view rest =
      text.substr(std::min<std::size_t>(node.location().offset, text.size()));
  const bool is_spelt_out = equal_ignoring_case(rest.substr(0, 4), "null") || rest.starts_with('~');
  if (!is_spelt_out) {
    return "empty";
  }
  return takes_text ? "null; if you mean the text, put it in quotes" : "null";
}

std::string describe(Node node, bool takes_text) {
  if (node.is_sequence()) {
    return "a list of " + counted(node.size(), "item");
  }
  if (node.is_mapping()) {
    return "a mapping";
  }
  return node.is_null() ? describe_null(node, takes_text) : quote(node.text());
}

}  // namespace

std::string_view comment_after(Node node) {
  const std::string_view text = node.location().file->contents();
  const std::size_t start = text.find_first_not_of(" \t", node.location().offset);
  if (!node.is_null() || start == std::string_view::npos || text[start] != '#') {
    return {};
  }
  return text.substr(start, text.find_first_of(" \t\n", start) - start);
}

void NodeReader::complain(Node node, const Subject& subject, std::string_view complaint) const {
  std::vector<Note> notes;
  if (subject.declared_at != nullptr) {
    notes.push_back({*subject.declared_at, "declared here"});
  }
  diagnostics_->error(node.location(), fmt::format("{} {}", subject.name, complaint), notes);
}

void NodeReader::mismatch(Node node, const Subject& subject, std::string_view expected) const {
  const bool takes_text =
      expected == "text" || expected == "a name" || expected.starts_with("a value of");
  complain(node, subject,
           fmt::format("has to be {}, but is {}", expected, describe(node, takes_text)));
}

bool NodeReader::is_mapping(Node node, const Subject& subject) const {
  if (!node.is_mapping() && !node.is_null()) {
    mismatch(node, subject, "a mapping");
  }
  return node.is_mapping() || node.is_null();
}

bool NodeReader::is_sequence(Node node, const Subject& subject) const {
  if (!node.is_sequence() && !node.is_null()) {
    mismatch(node, subject, "a list");
  }
  return node.is_sequence() || node.is_null();
}

bool NodeReader::has_only_keys(Node node, std::string_view owner,
                               std::span<const std::string_view> keys) const {
  bool all_known = is_mapping(node, owner);
  for (const Entry entry : node.entries()) {
    if (std::ranges::find(keys, entry.key.text()) == keys.end()) {
      unknown_key(entry.key, owner, keys);
      all_known = false;
    }
  }
  return all_known;
}

bool NodeReader::has_keys(Node node, std::string_view owner,
                          std::initializer_list<std::string_view> keys) const {
  const auto* missing = std::ranges::find_if(keys, [&](auto key) { return !node.find(key); });
  if (missing != keys.end()) {
    complain(node, owner, "needs the key " + quote(*missing));
  }
  return missing == keys.end();
}

void NodeReader::unknown_key(Node key, std::string_view owner,
                             std::span<const std::string_view> keys) const {
  std::string hint = did_you_mean(key.text(), keys);
  if (hint.empty()) {
    hint = ", which takes " + listed(keys);
  }
  diagnostics_->error(key.location(),
                      fmt::format("unknown key {} in {}{}", quote(key.text()), owner, hint));
}

void NodeReader::pass_over(Node node) const {
  diagnostics_->set_unread(node.text());
  for (const Node item : node.items()) {
    pass_over(item);
  }
  for (const auto [key, value] : node.entries()) {
    pass_over(key);
    pass_over(value);
  }
  for (const PackedItems& packed : node.packed_items()) {
    const Tree items = unpack_items(packed.tape, *node.location().file);
    for (const std::uint32_t item : items.documents) {
      pass_over(Node(items, item));
    }
  }
}

std::optional<std::string_view> NodeReader::text(Node node, const Subject& subject) const {
  if (!node.is_scalar()) {
    mismatch(node, subject, "text");
    return std::nullopt;
  }
  return node.text();
}

std::optional<Mention> NodeReader::name(Node node, const Subject& subject) const {
  if (node.text().empty() || std::ranges::any_of(node.text(), is_ascii_control)) {
    mismatch(node, subject, node.text().empty() ? "a name" : "a name with no control characters");
    return std::nullopt;
  }
  return Mention{node.text(), node.location()};
}

std::optional<Mention> NodeReader::plain_name(Node node, const Subject& subject) const {
  if (std::ranges::any_of(node.text(), [](char c) { return c == ':' || c == '/'; })) {
    complain(node, subject, fmt::format("{} may not contain ':' or '/'", quote(node.text())));
    return std::nullopt;
  }
  return name(node, subject);
}

std::optional<std::size_t> NodeReader::choice(Node node, const Subject& subject,
                                              std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(
      words, [&](std::string_view word) { return equal_ignoring_case(node.text(), word); });
  if (found == words.end()) {
    mismatch(node, subject, listed(words, "or"));
    return std::nullopt;
  }
  return static_cast<std::size_t>(found - words.begin());
}

bool NodeReader::is_on_demand(Node load) const {
  constexpr std::string_view words[] = {"automatic", "on_demand"};
  return choice(load, "load", words) == 1;
}

std::vector<Mention> NodeReader::names(Node node, const Subject& subject) const {
  std::vector<Mention> all;
  const auto add = [&](Node item) {
    if (const std::optional<Mention> mention = name(item, subject)) {
      all.push_back(*mention);
    }
  };
  if (node.is_scalar() || node.is_mapping()) {
    add(node);
  }
  for (const Node item : node.items()) {
    add(item);
  }
  return all;
}

std::optional<bool> NodeReader::boolean(Node node, const Subject& subject) const {
  const std::optional<bool> value = parse_bool(node.text());
  if (!value) {
    mismatch(node, subject, "true or false");
  }
  return value;
}

void NodeReader::refuse_number(Node node, const Subject& subject, NumberFault fault,
                               std::string_view expected) const {
  if (fault == NumberFault::too_large) {
    complain(node, subject, fmt::format("is {}, which is too large for it", quote(node.text())));
  } else {
    const bool has_comma = node.text().find(',') != std::string_view::npos;
    mismatch(
        node, subject,
        fmt::format("{}{}", expected, has_comma ? " with no comma (the decimal mark is '.')" : ""));
  }
}

std::optional<Integer> NodeReader::integer(Node node, const Subject& subject) const {
  const auto [value, fault] = parse_integer(node.text());
  if (fault != NumberFault::none) {
    refuse_number(node, subject, fault, "a whole number");
    return std::nullopt;
  }
  return value;
}

std::optional<std::uint64_t> NodeReader::count(Node node, const Subject& subject,
                                               std::uint64_t least, std::uint64_t most) const {
  const std::optional<Integer> value = integer(node, subject);
  if (value && (*value < Integer{false, least} || *value > Integer{false, most})) {
    mismatch(node, subject, fmt::format("from {} to {}", least, most));
    return std::nullopt;
  }
  return value ? std::optional(value->magnitude) : std::nullopt;
}

std::optional<std::uint64_t> NodeReader::size(Node node, const Subject& subject) const {
  const std::optional<std::uint64_t> bytes = parse_size(node.text());
  if (!bytes) {
    mismatch(node, subject, "a size: whole bytes, or a number with KiB, MiB, GiB, KB, MB or GB");
  }
  return bytes;
}

template <class Real>
std::optional<Real> NodeReader::real(Node node, const Subject& subject) const {
  const auto [value, fault] = parse_real<Real>(node.text());
  if (fault != NumberFault::none) {
    refuse_number(node, subject, fault, "a number");
    return std::nullopt;
  }
  return value;
}

template std::optional<float> NodeReader::real(Node, const Subject&) const;
template std::optional<double> NodeReader::real(Node, const Subject&) const;

[[gnu::flatten]] std::optional<double> NodeReader::coordinate(Node node,
                                                              const Subject& subject) const {
  const std::optional<double> value = real<double>(node, subject);
  if (value && std::abs(*value) > limits::coordinate) {
    complain(
        node, subject,
        fmt::format("has {}, which is past the limit of {:g}", node.text(), limits::coordinate));
    return std::nullopt;
  }
  // Adding zero turns minus zero into zero.
  return value ? std::optional(*value + 0.0) : std::nullopt;
}

std::optional<double> NodeReader::distance(Node node, const Subject& subject) const {
  const std::optional<double> value = coordinate(node, subject);
  if (value && *value < 0) {
    mismatch(node, subject, "zero or more");
    return std::nullopt;
  }
  return value;
}

}  // namespace worldbake::baker
