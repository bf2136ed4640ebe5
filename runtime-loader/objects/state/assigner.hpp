#pragma once

#include <cstdint>

#include "formats/saves/home_index.hpp"
#include "formats/saves/save_rules.hpp"
#include "runtime-loader/objects/state/saved_part.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

/// The field of a struct or object that has, or once had, the name with this hash.
Spot find_field(const PartLayout& layout, const SaveRules& rules, const Spot& record,
                std::uint64_t name_hash);

/// The value of an enum or flags that has, or once had, the name with this hash. It is null if
/// there is none.
const ConstantRecord* find_constant(const SchemaView& schema, const SaveRules& rules,
                                    const TypeRecord& type, std::uint64_t name_hash);

/// Puts data into a part, if they fit the fields' types and bounds.
class Assigner {
 public:
  enum class Source : std::uint8_t {
    game,  ///< A number may be rounded to a float, or stand for an enum's value or for flags.
    save,  ///< A value is taken exactly or not at all.
    save_with_overlays,  ///< Like `save`, but a prefab that the world lacks is kept, as a ref is.
    defaults,            ///< Like `save`. A record has all its own defaults in it already.
  };

  /// With an `index`, the assigner looks up the target of each ref.
  Assigner(const SavedPart& part, const SaveRules& rules, Source source,
           const HomeIndex* index = nullptr)
      : part_(part), layout_(part.layout()), rules_(rules), index_(index), source_(source) {}

  /// Returns `ok`, `wrong_type` or `out_of_range`. A failure changes nothing, unless the datum is a
  /// list or a record.
  ///
  /// Flags, list items and a record's fields that have no place are left out, and the rest is kept.
  Code assign(const Spot& spot, const Datum& datum);
  bool has_left_out() const { return has_left_out_; }

  /// Whether a ref was kept whose target the world lacks, or has with another type.
  bool has_dangling_ref() const { return has_dangling_ref_; }

  /// Gives a struct its fields' defaults, and anything else the least value that it can have.
  void reset(const Spot& spot) const;

 private:
  void clear(const Spot& spot) const;
  Code assign_plain(const Spot& spot, const Datum& datum);
  Code assign_integer(const Spot& spot, const Datum& datum) const;
  Code assign_real(const Spot& spot, const Datum& datum) const;
  Code assign_floats(const Spot& spot, const Datum& datum) const;
  Code assign_constant(const Spot& spot, const Datum& datum) const;
  Code assign_flags(const Spot& spot, const Datum& datum);
  Code assign_list(const Spot& spot, const Datum& datum);
  Code assign_record(const Spot& spot, const Datum& datum);

  bool dangles(const TypeRecord& type, Id target) const;
  bool is_prefab_of(const TypeRecord& type, Id prefab) const;
  Code put(const Spot& spot, std::uint64_t bits) const;

  const SavedPart& part_;
  const PartLayout& layout_;
  const SaveRules& rules_;
  const HomeIndex* index_;
  Source source_;
  bool has_dangling_ref_ = false;
  bool has_left_out_ = false;
};

}  // namespace worldbake::detail
