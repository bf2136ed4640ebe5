#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "baker/encoding/pages/value_encoder.hpp"
#include "baker/model/levels/open_chunk.hpp"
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

/// One object, encoded and ready for a page. A huge chunk has one for each object at once, so it is
/// kept small.
struct Row {
  const PackedObject* object = nullptr;
  const Type* type = nullptr;
  /// The origin that the row's page must have. Equal ones are one.
  const Vector* origin = nullptr;
  const Link* links = nullptr;  ///< Those of the fields, whose bytes follow them in memory.
  Block* tags = nullptr;
  Block* components = nullptr;

  /// The largest block that this row shares with another row, if one is large enough to be worth
  /// keeping the rows together.
  const Block* heaviest_shared = nullptr;

  Id id;
  Vec3 position;
  Quat rotation;
  Vec3 scale;
  float radius = 0;
  std::uint32_t field_link_count = 0;
  std::uint32_t link_count = 0;   ///< How many family links start at the object.
  std::uint32_t family_size = 1;  ///< This counts the object and its descendants.
  /// This tells apart the objects with no id that are alike in all but their relatives.
  std::uint32_t family_rank = 0;
  /// The columns in which the row's value differs from the default that a missing column stands
  /// for.
  Columns needs;

  Encoded fields() const {
    return {{reinterpret_cast<const std::byte*>(links + field_link_count), type->size},
            {links, field_link_count}};
  }

  Id parent() const { return needs.has(detail::Column::parent) ? object->parent->id() : Id(); }
  bool is_dormant() const { return needs.has(detail::Column::dormant); }

  /// Calls `visit(Block*)` for each block that the row points at directly.
  template <class Visit>
  void for_each_block(Visit visit) const {
    for (const Link& link : fields().links) {
      visit(link.target);
    }
    for (Block* block : {tags, components}) {
      if (block != nullptr) {
        visit(block);
      }
    }
  }
};

/// Encodes the objects of a chunk that has its summary, from the open slice to the last. The rows
/// point into `arena`, and `names` gets those of their types and tags. Throws ObjectTooLarge.
std::vector<Row> encode_rows(OpenChunk& open, Arena& arena, std::set<std::string_view>& names);

/// Sorts rows by origin and type, and then so that those which share the most are neighbours and
/// tend to land in one page. The order depends on their content alone.
void order_rows(std::vector<Row>& rows);

}  // namespace worldbake::baker
