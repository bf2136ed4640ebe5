#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/saves/datum.hpp"
#include "formats/saves/part_layout.hpp"
#include "formats/saves/save_rules.hpp"

namespace worldbake::detail {

/// A view of the block that holds the saved fields of an object or of one of its components.
///
/// Values in it have the form that they have in a page, so generated structs and Values read them.
class SavedPart {
 public:
  SavedPart(const PartLayout& layout, std::span<std::byte> bytes)
      : layout_(layout), bytes_(bytes) {}

  const PartLayout& layout() const { return layout_; }
  std::byte* at(const Spot& spot) const { return &bytes_[spot.offset]; }

  /// Whether a leaf differs from the bake, and so goes into saves.
  bool differs(const Spot& leaf) const { return (bit_byte(leaf) & bit_of(leaf)) != std::byte{0}; }
  void set_differs(const Spot& leaf, bool differs) const;
  bool differs_anywhere(const TypeRecord& owner) const;

  /// Fills the leaves that do not differ from a baked struct.
  void fill_from(const TypeRecord& owner, const std::byte* baked) const;

  /// Copies a value of the spot's type, with all that it points at.
  void copy(const Spot& spot, const std::byte* source) const;
  bool equals(const Spot& spot, const std::byte* other) const;

  /// `rules` says under which ids the targets of refs are saved.
  void write_datum(const Spot& spot, const SaveRules& rules, ByteWriter& writer) const;

  /// `text` must fit. A string is then set even if it is empty, which in an optional is not null.
  void set_text(const Spot& spot, Bytes text) const;

  std::uint32_t size_of(const Spot& list) const { return load<std::uint32_t>(at(list) + 4); }
  void set_size(const Spot& list, std::uint32_t size) const;

  bool is_set(const Spot& optional) const;

  /// Makes an optional hold whatever is at the spot of its content.
  void engage(const Spot& optional) const;
  void zero(const Spot& spot) const;

 private:
  std::byte& bit_byte(const Spot& leaf) const { return bytes_[bytes_.size() - 1 - leaf.leaf / 8]; }
  static std::byte bit_of(const Spot& leaf) { return std::byte{1} << (leaf.leaf % 8); }

  void point_at_tail(const Spot& spot) const;
  void write_names(const Spot& spot, ByteWriter& writer) const;

  const PartLayout& layout_;
  std::span<std::byte> bytes_;
};

}  // namespace worldbake::detail
