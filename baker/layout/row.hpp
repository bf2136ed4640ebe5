#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/layout/value_encoder.hpp"
#include "baker/objects/object.hpp"
#include "worldbake/detail/page_records.hpp"

namespace worldbake::baker {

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

  /// Whether its value there is not the one that a missing column stands for.
  bool needs(detail::Column column) const;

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

}  // namespace worldbake::baker
