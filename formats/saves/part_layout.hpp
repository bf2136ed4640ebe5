#pragma once

#include <cstdint>
#include <span>

#include "formats/saves/scene_records.hpp"
#include "worldbake/detail/spot.hpp"

namespace worldbake::detail {

/// Works out where saved values lie in parts. See Spot.
class PartLayout {
 public:
  /// What a rule's field takes. A size past `plan::largest_part` stands for "too much".
  struct Measure {
    std::uint32_t tail = no_index;  ///< These two are for when it lies in a saved value.
    std::uint32_t leaves = 0;
    std::uint32_t path_size = 0;  ///< These two are for when its owner is only partly saved.
    std::uint32_t path_leaves = 0;
    std::uint32_t height = 0;  ///< How many steps lead down into it. Zero until it is measured.
  };

  PartLayout() = default;

  /// `rules` are sorted by field. `measures` has a new element for each, and stays in use.
  PartLayout(const SchemaView& schema, std::span<const RuleRecord> rules,
             std::span<Measure> measures);

  const SchemaView& schema() const { return *schema_; }

  /// The room that saved fields take in a part.
  struct Extent {
    std::uint64_t bytes = 0;
    std::uint64_t leaves = 0;

    std::uint64_t part_size() const;
  };

  /// `inherited`, with the fields that `type` itself declares.
  Extent extended(Extent inherited, const TypeRecord& type) const;

  /// The size of the part for a type or struct, a multiple of eight; zero if it saves nothing. Its
  /// last bytes hold a bit for each leaf. No spot may be used in a part past `plan::largest_part`.
  std::uint64_t part_size(const TypeRecord& owner) const;

  static Spot root(const TypeRecord& owner) { return {.type = &owner, .depth = Spot::Depth::path}; }

  /// An item of a list; and what an optional holds.
  Spot item(const Spot& list, std::uint32_t index) const;
  Spot content(const Spot& optional) const;

  /// Calls `visit(Spot field, const TypeRecord& declarer)` for each field of a struct or object
  /// that has anything saved in it, until that returns true. Gives the field for which it did, if
  /// any.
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
  /// The spot of the field that `next` has come to, which then moves past it.
  Spot take_field(const Spot& record, const RuleRecord& rule, Spot& next) const;

  const Measure& measure(const RuleRecord& rule, unsigned depth = 0) const;
  std::uint32_t height_of(const TypeRecord& type) const;
  std::uint64_t tail_size(const TypeRecord& type, const RuleRecord& rule, unsigned depth) const;

  const SchemaView* schema_ = nullptr;
  std::span<const RuleRecord> rules_;
  std::span<Measure> measures_;
};

}  // namespace worldbake::detail
