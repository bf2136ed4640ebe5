#pragma once

#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/byte_buffer.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "baker/model/schema/schema_tables.hpp"

namespace worldbake::baker {

/// Takes a digest of all that goes into a linked chunk's file, besides the options. It covers the
/// objects' merged values and their types' layouts, and does not depend on where or in what order
/// they were written. Whatever is baked must be covered here, or a rebake will keep a stale file.
class ChunkDigester {
 public:
  ChunkDigester(const OpenChunk& open, const SchemaTables& schema) : open_(open), schema_(schema) {}

  void add_slice();
  Digest finish();

 private:
  Digest digest_of_object(const Object& object);
  void add_items(Value value, const Type& type);
  void add_value(Value value, const Type& type);
  template <class Item, class AddAll>
  void add_shared(std::span<const Item> items, AddAll add_all);
  Digest take_from(std::size_t start);

  const OpenChunk& open_;
  const SchemaTables& schema_;
  ByteBuffer bytes_;  ///< What has been written of the object that is being digested.
  tsl::robin_pg_map<const void*, Digest> shared_;
  std::vector<Digest> objects_;
};

}  // namespace worldbake::baker
