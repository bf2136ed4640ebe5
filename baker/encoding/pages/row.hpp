#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/encoding/pages/value_encoder.hpp"
#include "baker/model/objects/object.hpp"
#include "worldbake/detail/page_records.hpp"

namespace worldbake::baker {

/// How far an object may be from its page's origin. An f32 of up to this size is within a quarter
/// of a thousandth of the number that it stands for.
inline constexpr double origin_reach = 8192;

/// A set of a group's columns.
struct Columns {
  std::uint32_t bits = 0;

  bool has(detail::Column column) const {
    return (bits >> static_cast<unsigned>(column) & 1U) != 0;
  }

  void add_if(bool is_wanted, detail::Column column) {
    bits |= (is_wanted ? 1U : 0U) << static_cast<unsigned>(column);
  }
};

/// One object, encoded and ready for a page.
struct Row {
  const Object* object = nullptr;
  Vector origin{};  ///< The origin that the row's page must have.
  Encoded fields;
  Block* tags = nullptr;
  Block* components = nullptr;

  /// The largest block that this row shares with another row, if one is large enough to be worth
  /// keeping the rows together.
  const Block* heaviest_shared = nullptr;

  Vec3 position;
  Quat rotation;
  Vec3 scale;
  Id parent;
  std::uint32_t link_count = 0;   ///< How many family links start at the object.
  std::uint32_t family_size = 1;  ///< This counts the object and its descendants.
  /// This tells apart the objects with no id that are alike in all but their relatives.
  std::uint32_t family_rank = 0;
  /// The columns in which the row's value differs from the default that a missing column stands
  /// for.
  Columns needs;

  /// Calls `visit(Block*)` for each block that the row points at directly.
  template <class Visit>
  void for_each_block(Visit visit) const {
    for (const Link& link : fields.links) {
      visit(link.target);
    }
    for (Block* block : {tags, components}) {
      if (block != nullptr) {
        visit(block);
      }
    }
  }
};

/// Encodes a chunk's objects. Throws ObjectTooLarge.
std::vector<Row> encode_rows(std::span<Object* const> objects, ValueEncoder& encoder);

/// Sorts rows by origin and type, and then so that those which share the most are neighbours and
/// tend to land in one page. The order depends on their content alone.
void order_rows(std::vector<Row>& rows);

}  // namespace worldbake::baker
