#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// A user's text in single quotes, for a message. Long text is cut short, and characters that
/// cannot be seen, such as a no-break space, are spelt out.
std::string quote(std::string_view text);

/// A size for people: `512 B`, `1.5 KiB`, `12.0 MiB`.
std::string readable_size(std::uint64_t bytes);

/// A count with thousands separators and its noun: `1 chunk`, `12,352 objects`.
std::string counted(std::uint64_t count, std::string_view noun);

/// Names as `a, b and c`. A long list is cut short.
std::string listed(std::span<const std::string_view> names, std::string_view last_word = "and");

/// A cycle as `'a' -> 'b' -> 'a'`, given its length and its members' names. A long one is cut
/// short.
std::string describe_cycle(std::size_t length,
                           const std::function<std::string_view(std::size_t)>& name_at);

/// Finds the known name that a misspelt name most likely meant. Of two that are equally close, it
/// takes the one that sorts first.
class Suggestion {
 public:
  /// `written` must outlive the suggestion.
  explicit Suggestion(std::string_view written);

  void consider(std::string_view name);

  /// `; did you mean 'name'?`, or nothing if no name came close.
  std::string hint() const;

 private:
  std::string_view written_;
  std::string best_;
  std::size_t distance_;
};

/// The "did you mean" hint for `written`, chosen from a range of names or the keys of a map.
template <class Names>
std::string did_you_mean(std::string_view written, const Names& names) {
  Suggestion suggestion(written);
  for (const auto& name : names) {
    if constexpr (requires { name.first; }) {
      suggestion.consider(name.first);
    } else {
      suggestion.consider(name);
    }
  }
  return suggestion.hint();
}

}  // namespace worldbake::baker
