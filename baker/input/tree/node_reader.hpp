#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// What a message is about: a key such as `position`, or a field such as `Vehicle.wheels`.
struct Subject {
  std::string_view name;
  const Location* declared_at = nullptr;

  Subject(const char* key) : name(key) {}
  Subject(std::string_view field, const Location* declaration = nullptr)
      : name(field), declared_at(declaration) {}
};

/// A name, and where it is written.
struct Mention {
  std::string_view name;
  Location place;
};

/// Reads nodes that have to be of a certain shape. If a node has another shape, the reader reports
/// that, and returns nothing or false.
class NodeReader {
 public:
  explicit NodeReader(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

  Diagnostics& diagnostics() const { return *diagnostics_; }

  /// Reports `subject` followed by `complaint`.
  [[gnu::cold]] void complain(Node node, const Subject& subject, std::string_view complaint) const;

  /// Reports that `subject` has to be `expected`, and what it is instead.
  [[gnu::cold]] void mismatch(Node node, const Subject& subject, std::string_view expected) const;

  /// Null counts as an empty collection.
  bool is_mapping(Node node, const Subject& subject) const;
  bool is_sequence(Node node, const Subject& subject) const;

  /// Whether the node is null, or a mapping with no keys but these. `owner` names it in messages,
  /// such as "a layer".
  bool has_only_keys(Node node, std::string_view owner,
                     std::span<const std::string_view> keys) const;
  bool has_only_keys(Node node, std::string_view owner,
                     std::initializer_list<std::string_view> keys) const {
    return has_only_keys(node, owner, std::span(keys));
  }

  /// Whether the mapping has all of these keys.
  bool has_keys(Node node, std::string_view owner,
                std::initializer_list<std::string_view> keys) const;

  [[gnu::cold]] void unknown_key(Node key, std::string_view owner,
                                 std::span<const std::string_view> keys) const;

  /// Says that a node is left unread for a reason already reported, so that the names in it are not
  /// reported as unknown elsewhere.
  void pass_over(Node node) const;

  std::optional<std::string_view> text(Node node, const Subject& subject) const;

  /// Reads a name, which is text that is not empty and has no control characters.
  std::optional<Mention> name(Node node, const Subject& subject) const;

  /// Reads a name that has no `:` or `/`. Objects, levels, layers and chunks have such names.
  std::optional<Mention> plain_name(Node node, const Subject& subject) const;

  /// Reads one of some words, in any letter case, and returns its index among them.
  std::optional<std::size_t> choice(Node node, const Subject& subject,
                                    std::span<const std::string_view> words) const;

  /// Reads the `load` of a field or a chunk, and returns whether it is `on_demand`.
  bool is_on_demand(Node load) const;

  /// Reads one name, or a list of names.
  std::vector<Mention> names(Node node, const Subject& subject) const;

  std::optional<bool> boolean(Node node, const Subject& subject) const;
  std::optional<Integer> integer(Node node, const Subject& subject) const;

  /// Reads a whole number from `least` to `most`.
  std::optional<std::uint64_t> count(Node node, const Subject& subject, std::uint64_t least,
                                     std::uint64_t most) const;

  std::optional<std::uint64_t> size(Node node, const Subject& subject) const;

  /// Reads a number, which may be infinite. `Real` is `float` or `double`.
  template <class Real>
  std::optional<Real> real(Node node, const Subject& subject) const;

  /// Reads a number within the limit on coordinates.
  std::optional<double> coordinate(Node node, const Subject& subject) const;

  /// Reads a coordinate that is not negative.
  std::optional<double> distance(Node node, const Subject& subject) const;

 private:
  [[gnu::cold]] void refuse_number(Node node, const Subject& subject, NumberFault fault,
                                   std::string_view expected) const;

  Diagnostics* diagnostics_;
};

/// The comment that follows an empty value, with its `#`. The result is empty for any other node.
std::string_view comment_after(Node node);

}  // namespace worldbake::baker
