#pragma once

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/expansion.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// An object's position, with the fewest decimals that would be baked as the same position.
Position shortest_position(const Object& object);

/// Writes a chunk's objects as `dump` shows them.
class ObjectJson {
 public:
  /// `shows_bulk` lists each of a landscape's samples and copies.
  ObjectJson(JsonWriter& json, const BakedLevel& level, const detail::ChunkRecord& chunk,
             const Names& names, bool shows_bulk)
      : json_(json), level_(level), chunk_(chunk), names_(names), shows_bulk_(shows_bulk) {}

  void write(const Object& object);

 private:
  void write_id(Id id);
  void write_position(const Object& object);
  void write_tags(const Object& object);
  void write_value(const Value& value);
  void write_bulk(const Value& value, detail::Bytes bytes);
  void write_members(const Value& value);

  JsonWriter& json_;
  const BakedLevel& level_;
  const detail::ChunkRecord& chunk_;
  const Names& names_;
  bool shows_bulk_;
  /// This counts the values of the object that is being written.
  std::optional<Expansion> expansion_;
};

}  // namespace worldbake::cli
