#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/encoding/pages/block.hpp"
#include "baker/model/objects/traits.hpp"

namespace worldbake::baker {

/// Thrown for an object that would be past `limits::object_bytes`.
struct ObjectTooLarge {
  Location place;
};

/// Turns linked values into the bytes that a game reads. Only one thread at a time may use an
/// encoder.
class ValueEncoder {
 public:
  /// The blocks that the encoder makes live in `arena`.
  explicit ValueEncoder(Arena& arena) : blocks_(arena) {}

  /// The result lives until the next call of any method.
  Encoded encode_fields(Value fields, const Type& type);

  /// These functions return null for an empty list.
  Block* encode_tags(std::span<const std::string_view> tags);
  Block* encode_components(std::span<const Component> components);

  /// A block that points at all that an object with these traits does. It is null if that is
  /// nothing, or is past the limit on an object's size.
  Block* encode_root(const Traits& traits, const Type* type);

  /// Call this before an arena is cleared that has values which were encoded.
  void forget_values_in(const Arena& arena) { forget_addresses_in(arena, encoded_); }

 private:
  /// Where the piece that is being encoded starts in the buffer. The pieces that it points at are
  /// encoded after it in the same buffer.
  struct Piece {
    std::size_t bytes;
    std::size_t links;
  };

  Piece begin(std::size_t size);
  Encoded content_of(Piece piece) const;
  void drop(Piece piece);
  Block* finish(Piece piece, std::uint64_t run_type, std::uint32_t stride);

  void write(Piece piece, std::size_t at, Value value, const Type& type);
  void write_sequence(Piece piece, std::size_t at, Value value, const Type& item);
  void write_optional(Piece piece, std::size_t at, Value value, const Type& held);
  void write_bytes(Piece piece, std::size_t at, const void* source, std::size_t size);
  void link(std::size_t at, Block* target);

  Block* encode_text(std::string_view text);
  Block* add_text(std::string_view text);
  Block* encode_array(std::span<const Value> values, const Type& type);
  Block* encode_box(Value value, const Type& type);

  /// Encodes a value only once. Equal values are often one shared value, so they are recognised by
  /// their address.
  template <class Encode>
  Block* once(const void* address, Encode encode);

  BlockTable blocks_;
  tsl::robin_pg_map<const void*, Block*> encoded_;
  std::vector<std::byte> bytes_;
  std::vector<Link> links_;
};

}  // namespace worldbake::baker
