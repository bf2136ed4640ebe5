#include "baker/base/diagnostics/wording.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "baker/base/support/ascii.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t longest_quoted = 120;
constexpr std::size_t longest_compared = 96;

constexpr std::pair<std::string_view, std::string_view> unseen_characters[] = {
    {"\n", "\\n"},
    {"\t", "\\t"},
    {"\u00A0", "<no-break space>"},
    {"\u202F", "<no-break space>"},
    {"\u200B", "<zero-width space>"},
    {"\u3000", "<wide space>"},
    {"\uFEFF", "<byte-order mark>"},
};

/// The number of edits from one text to the other. Swapping two neighbours is one edit, and a
/// change of letter case is none.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::array<std::array<std::size_t, longest_compared + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].begin() + static_cast<std::ptrdiff_t>(to.size()) + 1, 0);
  const auto same = [&](std::size_t i, std::size_t j) { return lower(from[i]) == lower(to[j]); };
  for (std::size_t i = 1; i <= from.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = same(i - 1, j - 1) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
    }
  }
  return rows[from.size() % 3][to.size()];
}

}  // namespace

std::string quote(std::string_view text) {
  std::string quoted = "'";
  while (!text.empty()) {
    const bool starts_character = (static_cast<unsigned char>(text[0]) & 0xC0U) != 0x80U;
    if (quoted.size() > longest_quoted && starts_character) {
      return quoted + "...'";
    }
    const auto* unseen = std::ranges::find_if(
        unseen_characters, [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool is_seen = unseen == std::end(unseen_characters);
    quoted += is_seen ? text.substr(0, 1) : unseen->second;
    text.remove_prefix(is_seen ? 1 : unseen->first.size());
  }
  return quoted + "'";
}

std::string readable_size(std::uint64_t bytes) {
  if (bytes < 1024) {
    return fmt::format("{} B", bytes);
  }
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) {
    amount /= 1024;
  }
  return fmt::format("{:.1f} {}", amount, units[unit]);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return noun.empty() ? digits : fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string_view> names, std::string_view last_word) {
  constexpr std::size_t most_shown = 16;
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index == most_shown) {
      return fmt::format("{} and {} more", text, names.size() - index);
    }
    const std::string separator = index + 1 == names.size() ? fmt::format(" {} ", last_word) : ", ";
    text += fmt::format("{}{}", index == 0 ? "" : separator, names[index]);
  }
  return text;
}

std::string describe_cycle(std::size_t length,
                           const std::function<std::string_view(std::size_t)>& name_at) {
  constexpr std::size_t most_shown = 8;
  std::string text;
  for (std::size_t index = 0; index < std::min(length, most_shown); ++index) {
    text += quote(name_at(index)) + " -> ";
  }
  return text + (length > most_shown ? "... -> " : "") + quote(name_at(0));
}

Suggestion::Suggestion(std::string_view written)
    : written_(written), distance_(std::clamp<std::size_t>((written.size() + 1) / 3, 1, 3)) {}

void Suggestion::consider(std::string_view name) {
  const std::size_t longer = std::max(name.size(), written_.size());
  const std::size_t shorter = std::min(name.size(), written_.size());
  if (longer > longest_compared || longer - shorter > distance_ || name == written_) {
    return;
  }
  const std::size_t distance = edit_distance(written_, name);
  const bool wins_tie = distance == distance_ && (best_.empty() || name < best_);
  if (distance < longer && (distance < distance_ || wins_tie)) {
    best_ = name;
    distance_ = distance;
  }
}

std::string Suggestion::hint() const {
  return best_.empty() ? "" : fmt::format("; did you mean {}?", quote(best_));
}

}  // namespace worldbake::baker
