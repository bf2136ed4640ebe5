#pragma once

#include <cstdint>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/model/schema/schema.hpp"
#include "baker/model/values/leaf_reader.hpp"
#include "baker/model/values/value.hpp"

namespace worldbake::baker {

/// The value of each field and each struct where nothing sets it. See `ValueReader::read_defaults`.
struct Defaults {
  enum class Stage : std::uint8_t { unread, being_read, read };

  std::vector<Value> of_fields;  ///< The index is `Field::number`.
  std::vector<Stage> stages;     ///< Likewise.
  std::vector<Value> of_types;   ///< By `Type::number`, from the fields' own defaults alone.
};

/// Reads written values on top of the values that they override. Only one thread at a time may use
/// a reader.
///
/// A value is never changed once it has been made, because thousands of objects may share it. An
/// override copies only the collections on the way to what it changes, and shares the rest.
class ValueReader {
 public:
  /// The values that the reader makes live in `arena`.
  ValueReader(const ValueContext& context, Defaults& defaults, Arena& arena)
      : diagnostics_(context.diagnostics),
        defaults_(defaults),
        arena_(arena),
        reader_(context.diagnostics),
        leaves_(context, arena) {}

  /// Fills the defaults. After this they are only read, so any number of readers may share them.
  void read_defaults(const Schema& schema);

  /// Merges a mapping of fields into `current`, which is a value of a struct or an object type. If
  /// `current` is not set, the fields' defaults stand in for it.
  Value merge_fields(Node mapping, const Type& type, Value current) {
    return merge_record(mapping, type, {current, {}});
  }

  /// What a field holds where nothing sets it.
  Value default_of(const Field& field);

 private:
  /// The values that a written value is applied to.
  struct BaseValues {
    Value inherited;
    Value field_default;  ///< A `!replace` starts from this value.

    Value for_node(Node node) const { return node.replaces() ? field_default : inherited; }
  };

  Value read_default(const Field& field);
  Value default_of(const Type& type);
  Value defaults_beside(Node mapping, const Type& type);
  Value implied_value(const Type& type);

  Value read_field(Node node, const Field& field, const BaseValues& under);
  Value read(Node node, const Type& type, const Field& field, const BaseValues& under);
  Value read_list(Node node, const Type& type, const Field& field);
  Value merge_map(Node node, const Type& type, const Field& field, const BaseValues& under);
  Value merge_record(Node node, const Type& type, const BaseValues& under);
  bool is_colour_taken_for_comment(Node node, const Field& field) const;
  void report_unknown_field(Node key, const Type& type) const;
  void report_too_deep(Location place) const;

  Diagnostics& diagnostics_;
  Defaults& defaults_;
  Arena& arena_;
  NodeReader reader_;
  LeafReader leaves_;
  std::size_t depth_ = 0;
};

}  // namespace worldbake::baker
