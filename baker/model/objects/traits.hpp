#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/model/prefabs/written_object.hpp"
#include "baker/model/values/value_reader.hpp"

namespace worldbake::baker {

struct Component {
  const Type* type = nullptr;
  Value value;
};

/// All that an object can inherit from its type. Like a Value, it points into an arena.
struct Traits {
  Value fields;
  std::span<const Component> components{};   ///< By name.
  std::span<const std::string_view> tags{};  ///< The tags are sorted.
  float radius = 0;
  bool is_dormant = false;
};

/// Traits, each with the type of its fields. That is null for a prefab that has none.
using TypedTraits = tsl::robin_pg_map<const Traits*, const Type*>;

/// Applies what a type, a prefab or an object says to the traits that it inherits. Only one thread
/// at a time may use a merger.
class TraitsMerger {
 public:
  TraitsMerger(const Schema& schema, const ValueContext& context, Defaults& defaults, Arena& arena)
      : schema_(schema),
        arena_(arena),
        reader_(context.diagnostics),
        values_(context, defaults, arena) {}

  /// Reads the schema's defaults, and gives each object type's traits, by `Type::number`.
  std::vector<Traits> read_types();

  /// With no `type`, the fields are left unread.
  Traits merge(Traits traits, const TraitNodes& nodes, const Type* type);

 private:
  Value with_own_defaults(Value inherited, const Type& type);
  std::span<const Component> merge_components(std::span<const Component> inherited, Node node);
  std::span<const std::string_view> merge_tags(std::span<const std::string_view> inherited,
                                               Node node);

  const Schema& schema_;
  Arena& arena_;
  NodeReader reader_;
  ValueReader values_;
};

}  // namespace worldbake::baker
