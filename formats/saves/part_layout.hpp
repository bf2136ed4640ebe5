#pragma once

#include <cstdint>
#include <span>

#include "formats/saves/scene_records.hpp"
#include "worldbake/detail/spot.hpp"

namespace worldbake::detail {

/// Works out where saved values lie in parts. Spot says what a part is.
///
/// The baker sizes the state store with this class and the runtime places values with it, so the
/// two cannot disagree. The rules may come from a damaged file, so every size saturates at "too
/// much" and every walk has a limit on its depth.
class PartLayout {
 public:
  /// What a rule's field takes. A size past `plan::largest_part` stands for "too much".
  struct Measure {
    /// This member and the next apply when the field lies in a saved value.
    std::uint32_t tail = no_index;
    std::uint32_t leaves = 0;
    /// This member and the next apply when the field's owner is only partly saved.
    std::uint32_t path_size = 0;
    std::uint32_t path_leaves = 0;
    /// How many steps lead down into the field. It is zero until the field has been measured.
    std::uint32_t height = 0;
  };

  PartLayout() = default;

  /// `rules` must be sorted by field. `measures` must have a new element for each rule, and must
  /// outlive the layout.
  PartLayout(const SchemaView& schema, std::span<const RuleRecord> rules,
             std::span<Measure> measures);

  const SchemaView& schema() const { return *schema_; }

  /// The room that saved fields take in a part.
  struct Extent {
    std::uint64_t bytes = 0;
    std::uint64_t leaves = 0;

    std::uint64_t part_size() const;
  };

  /// Adds to `inherited` the room for the fields that `type` itself declares.
  Extent extended(Extent inherited, const TypeRecord& type) const;

  /// The size of the part for a type or struct. It is a multiple of eight, and is zero if nothing
  /// is saved. The part's last bytes hold a bit for each leaf. No spot may be used in a part that
  /// is larger than `plan::largest_part`.
  std::uint64_t part_size(const TypeRecord& owner) const;

  static Spot root(const TypeRecord& owner) { return {.type = &owner, .depth = Spot::Depth::path}; }

  /// These give the spot of an item of a list, and the spot of what an optional holds.
  Spot item(const Spot& list, std::uint32_t index) const;
  Spot content(const Spot& optional) const;

  /// Calls `visit(Spot field, const TypeRecord& declarer)` for each field of a struct or object
  /// that has anything saved in it, until `visit` returns true. It returns the field for which that
  /// happened, if any.
  template <class Visit>
  Spot find_field(const Spot& record, Visit visit) const {
    Spot next = record;
    for (const TypeRecord* type = record.type; type != nullptr; type = schema_->element_of(*type)) {
      for (const RuleRecord& rule : rules_of(*type)) {
        if (const Spot field = take_field(record, rule, next); field && visit(field, *type)) {
          return field;
        }
      }
    }
    return {};
  }

  template <class Visit>
  void for_each_field(const Spot& record, Visit visit) const {
    find_field(record, [&](const Spot& field, const TypeRecord& /*declarer*/) {
      visit(field);
      return false;
    });
  }

  /// Calls `visit(Spot)` for each leaf at or under a spot that is not inner.
  template <class Visit>
  void for_each_leaf(const Spot& spot, Visit visit) const {
    if (spot.is_leaf()) {
      visit(spot);
    } else {
      for_each_field(spot, [&](const Spot& field) { for_each_leaf(field, visit); });
    }
  }

  /// The rules for a type's own fields.
  std::span<const RuleRecord> rules_of(const TypeRecord& type) const;

  const FieldRecord& field_of(const RuleRecord& rule) const { return schema_->fields[rule.field]; }

 private:
  /// Returns the spot of the field that `next` has come to, and moves `next` past that field.
  Spot take_field(const Spot& record, const RuleRecord& rule, Spot& next) const;

  const Measure& measure(const RuleRecord& rule, unsigned depth = 0) const;
  std::uint32_t height_of(const TypeRecord& type) const;
  std::uint64_t tail_size(const TypeRecord& type, const RuleRecord& rule, unsigned depth) const;

  const SchemaView* schema_ = nullptr;
  std::span<const RuleRecord> rules_;
  std::span<Measure> measures_;
};

}  // namespace worldbake::detail
