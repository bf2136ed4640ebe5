#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/encoding/pages/value_encoder.hpp"
#include "baker/model/objects/object.hpp"
#include "worldbake/detail/page_records.hpp"

namespace worldbake::baker {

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
  Vector origin{};  ///< Of the page that it needs.
  Encoded fields;
  Block* tags = nullptr;
  Block* components = nullptr;

  /// The most costly block that it shares with another row, if there is one worth keeping them
  /// together for.
  const Block* heaviest_shared = nullptr;

  Vec3 position;
  Quat rotation;
  Vec3 scale;
  Id parent;
  Columns needs;  ///< Those where its value is not the one that a missing column stands for.

  /// Calls `visit(Block*)` for each block that it points at directly.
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
