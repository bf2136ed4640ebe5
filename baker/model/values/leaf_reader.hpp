#pragma once

#include <cstdint>
#include <optional>

#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/arena.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "baker/model/schema/schema.hpp"
#include "baker/model/values/value.hpp"

namespace worldbake::baker {

class PrefabTable;
class ResourceTable;

/// All that a value can name, and where its mistakes go.
struct ValueContext {
  const PrefabTable& prefabs;
  ResourceTable& resources;
  Up up;
  Diagnostics& diagnostics;
};

/// Reads the values that hold no others, and checks them against their field's bounds.
class LeafReader {
 public:
  LeafReader(const ValueContext& context, Arena& arena)
      : context_(context), arena_(arena), reader_(context.diagnostics) {}

  /// Returns null if the value is wrong, which is reported. `type` is the type of `field`, or a
  /// type inside that.
  Value read(Node node, const Type& type, const Field& field) const;

 private:
  std::optional<std::uint64_t> read_integer(Node node, const Type& type, const Field& field) const;
  template <class Real>
  std::optional<Real> read_real(Node node, const Field& field) const;
  bool is_within_bounds(Node node, const Field& field, bool is_below, bool is_above) const;
  std::optional<Color> read_color(Node node, const Field& field) const;
  std::optional<std::int32_t> read_constant(Node node, const Type& type, const Field& field) const;
  std::optional<std::uint64_t> read_flags(Node node, const Type& type, const Field& field) const;
  Value read_vector(Node node, const Type& type, const Field& field) const;
  Value read_link(Node node, const Type& type, const Field& field) const;
  Value read_prefab(const Mention& name, const Type& type, const Field& field) const;

  template <class T>
  Value keep(const T& numbers, std::size_t size) const {
    return Value::of_bytes(arena_.keep_text({reinterpret_cast<const char*>(&numbers), size}));
  }

  const ValueContext& context_;
  Arena& arena_;
  NodeReader reader_;
};

}  // namespace worldbake::baker
