#pragma once

// A landscape is made of ordinary objects of built-in types, so that streaming, the memory proof
// and the cache need to know nothing of it. They are built here, and not from written nodes.

#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "baker/landscape/common/landscape_context.hpp"

namespace worldbake::baker {

/// Fills `tree` with a document that declares those types.
void write_landscape_types(Tree& tree, Diagnostics& diagnostics);

/// A box, which starts out empty.
struct Bounds {
  std::optional<std::pair<Vector, Vector>> corners;

  void add(const Vector& point, double radius = 0);
  Vector centre() const;
  double longest_side() const;

  /// The radius of a sphere around `point` that holds the box.
  double reach_from(const Vector& point) const;
};

/// An object that has been made, and is still to be put in its chunk.
struct GeneratedObject {
  const Type* type = nullptr;
  Value fields;
  Vector position{};
  double radius = 0;
};

/// Makes values and objects in one worker's arena.
class ValueMaker {
 public:
  using Fields = std::span<const std::pair<std::string_view, Value>>;
  using FieldList = std::initializer_list<std::pair<std::string_view, Value>>;

  ValueMaker(const LandscapeContext& context, unsigned worker)
      : schema_(context.inherited.schema), arena_(context.arenas[worker]) {}

  static Value whole(std::int64_t number) { return Value::of_bits(std::uint64_t(number)); }
  static Value f32(double number);
  static Value f64(double number);

  Value text(std::string_view text) const { return Value::of_bytes(arena_.keep_text(text)); }
  Value list(std::span<const Value> items) const { return Value::of_items(arena_.copy_all(items)); }

  /// A vector or a quaternion.
  Value floats(std::initializer_list<double> numbers) const;

  /// The entries must be sorted by key.
  Value map(Fields entries) const;

  /// Every field of the type must be given.
  Value record(std::string_view type, Fields fields) const;
  Value record(std::string_view type, FieldList fields) const {
    return record(type, Fields(fields));
  }

  /// Its bounding sphere holds `bounds`.
  GeneratedObject object(std::string_view type, Value fields, const Vector& position,
                         const Bounds& bounds) const;

 private:
  const Schema& schema_;
  Arena& arena_;
};

/// Adds an object to the chunk for a cell of a layer, and gives that. No other thread may be at
/// work.
Chunk& add_to_cell(const GeneratedObject& made, Location place, Level& level, const Layer& layer,
                   const CellIndex& cell, const LandscapeContext& context);

}  // namespace worldbake::baker
