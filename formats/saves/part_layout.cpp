#include "formats/saves/part_layout.hpp"

#include <algorithm>

#include "formats/saves/scene_plan.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

constexpr std::uint32_t too_much = plan::largest_part + 8;

/// This is deeper than the baker allows, counting four steps for each struct.
constexpr unsigned deepest = 4 * max_struct_depth + 8;

std::uint32_t capped(std::uint64_t size) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, too_much));
}

std::uint32_t aligned(std::uint64_t size) {
  return capped(align_up(size, 8));
}

}  // namespace

PartLayout::PartLayout(const SchemaView& schema, std::span<const RuleRecord> rules,
                       std::span<Measure> measures)
    : schema_(&schema), rules_(rules), measures_(measures) {
  static_assert(sizeof(Measure) == plan::measure_bytes);
  for (const RuleRecord& rule : rules) {
    measure(rule);
  }
}

std::span<const RuleRecord> PartLayout::rules_of(const TypeRecord& type) const {
  const auto first_from = [&](std::uint32_t field) {
    return first_where(rules_.size(), [&](std::size_t at) { return rules_[at].field >= field; });
  };
  const std::size_t first = first_from(type.members.first);
  return rules_.subspan(first, first_from(type.members.end()) - first);
}

const PartLayout::Measure& PartLayout::measure(const RuleRecord& rule, unsigned depth) const {
  Measure& result = measures_[static_cast<std::size_t>(&rule - rules_.data())];
  if (result.height != 0) {
    return result;
  }
  // A field that holds itself finds this result while it is still being measured.
  result = {too_much, 1, too_much, 1, 1};
  const TypeRecord& type = schema_->types[field_of(rule).type];
  Measure found{capped(tail_size(type, rule, depth)), 1, 0, 0, height_of(type)};
  found.tail = found.height <= deepest ? found.tail : too_much;
  if (type.kind == Kind::structure && depth < deepest) {
    found.leaves = 0;
    for (const RuleRecord& inner : rules_of(type)) {
      const Measure& each = measure(inner, depth + 1);
      found.leaves = capped(std::uint64_t{found.leaves} + each.leaves);
      found.path_size = capped(std::uint64_t{found.path_size} + each.path_size);
      found.path_leaves = capped(std::uint64_t{found.path_leaves} + each.path_leaves);
    }
  }
  if (rule.is_saved != 0) {
    found.path_size = capped(std::uint64_t{aligned(type.size)} + found.tail);
    found.path_leaves = found.leaves;
  }
  return result = found;
}

// `depth` alone would miss a long chain of structs that is measured from its far end.
std::uint32_t PartLayout::height_of(const TypeRecord& type) const {
  std::uint32_t steps = 1;
  const TypeRecord* inner = &type;
  for (; steps <= deepest && (inner->kind == Kind::list || inner->kind == Kind::optional);
       ++steps) {
    inner = schema_->element_of(*inner);
  }
  std::uint32_t below = 0;
  for (const RuleRecord& rule :
       inner->kind == Kind::structure ? rules_of(*inner) : rules_.first(0)) {
    below = std::max(below, measures_[static_cast<std::size_t>(&rule - rules_.data())].height);
  }
  return std::min(steps + below, deepest + 1);
}

std::uint64_t PartLayout::tail_size(const TypeRecord& type, const RuleRecord& rule,
                                    unsigned depth) const {
  if (depth >= deepest) {
    return too_much;
  }
  const TypeRecord* element = schema_->element_of(type);
  const auto element_tail = [&] { return capped(tail_size(*element, rule, depth + 1)); };
  const std::uint64_t length = rule.max_length;
  if (type.kind == Kind::map || type.kind == Kind::resource) {
    return too_much;  // Values of these kinds cannot be saved.
  }
  switch (storage_of(type.kind)) {
    case ValueStorage::text:
      return aligned(sizeof(std::uint32_t) + length + 1);
    case ValueStorage::sequence:
      return aligned(length * element->size) + length * element_tail();
    case ValueStorage::optional:
      return (is_optional_in_place(element->kind) ? 0 : aligned(element->size)) + element_tail();
    case ValueStorage::record: {
      const std::span<const RuleRecord> rules = rules_of(type);
      std::uint64_t size = rules.size() == type.members.count ? 0 : too_much;
      for (const RuleRecord& inner : rules) {
        size += size < too_much ? measure(inner, depth + 1).tail : 0;
      }
      return size;
    }
    case ValueStorage::bits:
    case ValueStorage::bytes:
      break;
  }
  return 0;
}

std::uint64_t PartLayout::Extent::part_size() const {
  return bytes + 8 * plan::bit_words(leaves);
}

PartLayout::Extent PartLayout::extended(Extent inherited, const TypeRecord& type) const {
  for (const RuleRecord& rule : rules_of(type)) {
    inherited.bytes += measure(rule).path_size;
    inherited.leaves += measure(rule).path_leaves;
  }
  return inherited;
}

std::uint64_t PartLayout::part_size(const TypeRecord& owner) const {
  Extent extent;
  for (const TypeRecord* type = &owner; type != nullptr; type = schema_->element_of(*type)) {
    extent = extended(extent, *type);
  }
  return extent.part_size();
}

Spot PartLayout::take_field(const Spot& record, const RuleRecord& rule, Spot& next) const {
  const FieldRecord& field = field_of(rule);
  const Measure& measured = measures_[static_cast<std::size_t>(&rule - rules_.data())];
  Spot spot = next;
  spot.type = &schema_->types[field.type];
  spot.rule = &rule;
  spot.source += field.offset;
  if (record.is_stored()) {
    spot.offset += field.offset;
    next.tail += measured.tail;
    next.leaf += record.depth == Spot::Depth::saved ? measured.leaves : 0;
    return spot;
  }
  next.offset += measured.path_size;
  next.leaf += measured.path_leaves;
  if (rule.is_saved != 0) {
    spot.depth = Spot::Depth::saved;
    spot.tail = spot.offset + aligned(spot.type->size);
  }
  return measured.path_size != 0 ? spot : Spot();
}

Spot PartLayout::item(const Spot& list, std::uint32_t index) const {
  const TypeRecord& element = *schema_->element_of(*list.type);
  Spot spot = list;
  spot.type = &element;
  spot.depth = Spot::Depth::inner;
  spot.offset = list.tail + index * element.size;
  spot.tail += aligned(std::uint64_t{list.rule->max_length} * element.size) +
               index * capped(tail_size(element, *list.rule, 0));
  return spot;
}

Spot PartLayout::content(const Spot& optional) const {
  Spot spot = optional;
  spot.type = schema_->element_of(*optional.type);
  spot.depth = Spot::Depth::inner;
  if (!is_optional_in_place(spot.type->kind)) {
    spot.offset = optional.tail;
    spot.tail += aligned(spot.type->size);
  }
  return spot;
}

}  // namespace worldbake::detail
