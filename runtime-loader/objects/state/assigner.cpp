#include "runtime-loader/objects/state/assigner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

#include "formats/exact_math.hpp"
#include "formats/saves/save_file.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::detail {
namespace {

using Form = Datum::Form;

/// Converts a number to the form `whole` or `negative`, if it is a whole number of up to 64 bits.
std::optional<Datum> as_integer(const Datum& number) {
  if (number.form == Form::whole || number.form == Form::negative) {
    return number;
  }
  const double real = number.nearest_double();
  if (!(std::abs(real) < 0x1p64) || real != std::floor(real)) {
    return std::nullopt;
  }
  return Datum{real < 0 ? Form::negative : Form::whole, static_cast<std::uint64_t>(std::abs(real))};
}

bool is_within_bounds(double number, const RuleRecord& rule) {
  return number >= std::bit_cast<double>(rule.min) && number <= std::bit_cast<double>(rule.max);
}

double nearest_to_zero(const RuleRecord& rule) {
  return std::min(std::max(0.0, std::bit_cast<double>(rule.min)), std::bit_cast<double>(rule.max));
}

}  // namespace

Spot find_field(const PartLayout& layout, const SaveRules& rules, const Spot& record,
                std::uint64_t name_hash) {
  const Spot current = layout.find_field(record, [&](const Spot& field, const TypeRecord&) {
    return field.rule->name_hash == name_hash;
  });
  return current ? current
                 : layout.find_field(record, [&](const Spot& field, const TypeRecord& in) {
                     return field.rule->name_hash == rules.current_name(in.name_hash, name_hash);
                   });
}

Code Assigner::put(const Spot& spot, std::uint64_t bits) const {
  std::memcpy(part_.at(spot), &bits, spot.type->size);
  return Code::ok;
}

Code Assigner::assign(const Spot& spot, const Datum& datum) {
  switch (category_of(spot.type->kind)) {
    case Category::optional: {
      if (datum.form == Form::null) {
        return put(spot, 0);
      }
      const Code code = assign(layout_.content(spot), datum);
      if (code == Code::ok) {
        part_.engage(spot);
      }
      return code;
    }
    case Category::signed_integer:
    case Category::unsigned_integer:
      return assign_integer(spot, datum);
    case Category::real:
      return assign_real(spot, datum);
    case Category::vector:
    case Category::quat:
      return assign_floats(spot, datum);
    case Category::enumeration:
      return assign_constant(spot, datum);
    case Category::flags:
      return assign_flags(spot, datum);
    case Category::list:
      return assign_list(spot, datum);
    case Category::record:
      return assign_record(spot, datum);
    case Category::boolean:
    case Category::text:
    case Category::color:
    case Category::link:
      return assign_plain(spot, datum);
    case Category::null:
    case Category::map:
      break;
  }
  return Code::wrong_type;
}

Code Assigner::assign_plain(const Spot& spot, const Datum& datum) {
  const Kind kind = spot.type->kind;
  if (datum.form != (kind == Kind::string ? Form::text : Datum::of_bits(kind, 0).form)) {
    return Code::wrong_type;
  }
  if (kind == Kind::string) {
    if (datum.number > spot.rule->max_length) {
      return Code::out_of_range;
    }
    part_.set_text(spot, datum.bytes);
    return Code::ok;
  }
  const bool is_link = kind == Kind::ref || kind == Kind::prefab;
  const std::uint64_t bits = is_link ? rules_.current_id({datum.number}).value : datum.number;
  const bool is_absent_prefab = kind == Kind::prefab && source_ == Source::save_with_overlays &&
                                bits != 0 && rules_.owners_of({bits}).empty();
  const bool fits = kind == Kind::prefab
                        ? bits == 0 || is_absent_prefab || is_prefab_of(*spot.type, {bits})
                        : kind != Kind::boolean || bits <= 1;
  has_dangling_ref_ =
      has_dangling_ref_ || is_absent_prefab || (kind == Kind::ref && dangles(*spot.type, {bits}));
  return fits ? put(spot, bits) : Code::out_of_range;
}

bool Assigner::dangles(const TypeRecord& type, Id target) const {
  if (index_ == nullptr || !target || target.value - spawned_id_base <= most_serials) {
    return false;
  }
  const std::uint32_t entry = index_->find(target);
  const TypeRecord* wanted = layout_.schema().element_of(type);
  if (entry == no_index) {
    return rules_.owners_of(target).empty();  // A spawned object's refs name its prefab's objects.
  }
  return wanted != nullptr && index_->type_of(entry) - type.element >= wanted->family_size;
}

bool Assigner::is_prefab_of(const TypeRecord& type, Id prefab) const {
  const std::span<const std::uint32_t> owners = rules_.owners_of(prefab);
  const TypeRecord* wanted = layout_.schema().element_of(type);
  return !owners.empty() && (wanted == nullptr || owners[0] - type.element < wanted->family_size);
}

Code Assigner::assign_integer(const Spot& spot, const Datum& datum) const {
  const std::optional<Datum> integer = datum.is_number() ? as_integer(datum) : std::nullopt;
  if (!integer) {
    return datum.is_number() ? Code::out_of_range : Code::wrong_type;
  }
  const bool is_negative = integer->form == Form::negative && integer->number != 0;
  const std::uint64_t bits = is_negative ? 0 - integer->number : integer->number;
  // With their top bits flipped, signed numbers compare correctly as unsigned ones.
  const std::uint64_t flip = is_signed_integer(spot.type->kind) ? std::uint64_t{1} << 63U : 0;
  const bool fits = is_negative == ((bits & flip) != 0) &&
                    (bits ^ flip) >= (spot.rule->min ^ flip) &&
                    (bits ^ flip) <= (spot.rule->max ^ flip);
  return fits ? put(spot, bits) : Code::out_of_range;
}

Code Assigner::assign_real(const Spot& spot, const Datum& datum) const {
  if (!datum.is_number()) {
    return Code::wrong_type;
  }
  const double wide = datum.nearest_double();
  const bool is_narrow = spot.type->kind == Kind::f32;
  if (is_narrow && is_finite(wide) && std::abs(wide) > std::numeric_limits<float>::max()) {
    return Code::out_of_range;
  }
  const double kept = is_narrow ? static_cast<float>(wide) : wide;
  const Datum result{Form::f64, std::bit_cast<std::uint64_t>(kept)};
  const bool is_exact = datum.form >= Form::f32
                            ? kept == wide
                            : as_integer(result).value_or(Datum()).number == datum.number;
  if (!is_within_bounds(kept, *spot.rule) || (source_ != Source::game && !is_exact)) {
    return Code::out_of_range;
  }
  return put(spot,
             is_narrow ? std::bit_cast<std::uint32_t>(static_cast<float>(kept)) : result.number);
}

Code Assigner::assign_floats(const Spot& spot, const Datum& datum) const {
  const bool is_quat = spot.type->kind == Kind::quat;
  const bool may_widen = source_ != Source::game && !is_quat;
  if (datum.form != (is_quat ? Form::quat : Form::vector) || datum.bytes.size() > spot.type->size ||
      (datum.bytes.size() < spot.type->size && !may_widen)) {
    return Code::wrong_type;
  }
  float numbers[4] = {};
  std::ranges::copy(datum.bytes, reinterpret_cast<std::byte*>(numbers));
  const auto is_allowed = [&](float number) { return is_within_bounds(number, *spot.rule); };
  if (!std::all_of(numbers, numbers + spot.type->size / sizeof(float), is_allowed)) {
    return Code::out_of_range;
  }
  std::memcpy(part_.at(spot), numbers, spot.type->size);
  return Code::ok;
}

const ConstantRecord* find_constant(const SchemaView& schema, const SaveRules& rules,
                                    const TypeRecord& type, std::uint64_t name_hash) {
  const std::uint64_t current = rules.current_name(type.name_hash, name_hash);
  for (const ConstantRecord& constant : type.members.of(schema.constants)) {
    if (hash(constant.name.of(schema.text)) == current) {
      return &constant;
    }
  }
  return nullptr;
}

Code Assigner::assign_constant(const Spot& spot, const Datum& datum) const {
  const bool is_from_game = source_ == Source::game;
  const ConstantRecord* constant = nullptr;
  if (datum.form == Form::constant || (is_from_game && datum.form == Form::text)) {
    constant = find_constant(layout_.schema(), rules_, *spot.type,
                             datum.form == Form::text ? hash(datum.bytes) : datum.number);
  } else if (!is_from_game || (datum.form != Form::whole && datum.form != Form::negative)) {
    return Code::wrong_type;
  } else if (const double number = datum.nearest_double(); number >= -0x1p31 && number < 0x1p31) {
    constant = layout_.schema().find_constant(*spot.type, static_cast<std::int32_t>(number));
  }
  return constant != nullptr ? put(spot, static_cast<std::uint32_t>(constant->value))
                             : Code::out_of_range;
}

Code Assigner::assign_flags(const Spot& spot, const Datum& datum) {
  if (source_ == Source::game && datum.form == Form::whole) {
    const bool are_known =
        std::cmp_less_equal(std::bit_width(datum.number), spot.type->members.count);
    return are_known ? put(spot, datum.number) : Code::out_of_range;
  }
  if (datum.form != Form::flags) {
    return Code::wrong_type;
  }
  std::uint64_t bits = 0;
  for (ByteReader reader(datum.bytes); reader.has_more();) {
    const ConstantRecord* flag =
        find_constant(layout_.schema(), rules_, *spot.type, reader.plain<std::uint64_t>());
    bits |= flag != nullptr ? std::uint64_t{1} << static_cast<unsigned>(flag->value) : 0;
    has_left_out_ = has_left_out_ || flag == nullptr;
  }
  return put(spot, bits);
}

Code Assigner::assign_list(const Spot& spot, const Datum& datum) {
  if (datum.form != Form::list) {
    return Code::wrong_type;
  }
  std::uint32_t size = 0;
  for (ByteReader reader(datum.bytes); reader.has_more() && size < spot.rule->max_length;) {
    size += assign(layout_.item(spot, size), Datum::read(reader)) == Code::ok ? 1U : 0U;
  }
  part_.set_size(spot, size);
  has_left_out_ = has_left_out_ || size != datum.number;
  return Code::ok;
}

Code Assigner::assign_record(const Spot& spot, const Datum& datum) {
  if (datum.form != Form::record) {
    return Code::wrong_type;
  }
  if (source_ == Source::defaults) {
    clear(spot);
  } else {
    reset(spot);
  }
  Code code = Code::ok;
  for (ByteReader reader(datum.bytes); reader.has_more() && code == Code::ok;) {
    const Spot field = find_field(layout_, rules_, spot, reader.plain<std::uint64_t>());
    const Datum value = Datum::read(reader);
    code = field ? assign(field, value) : Code::ok;
    has_left_out_ = has_left_out_ || !field;
  }
  return code;
}

void Assigner::reset(const Spot& spot) const {
  clear(spot);
  if (spot.type->kind != Kind::structure) {
    return;
  }
  layout_.for_each_field(spot, [&](const Spot& field) {
    ByteReader reader(field.rule->default_value.of(rules_.defaults));
    if (Assigner(part_, rules_, Source::defaults).assign(field, Datum::read(reader)) != Code::ok) {
      clear(field);
    }
  });
}

void Assigner::clear(const Spot& spot) const {
  const Kind kind = spot.type->kind;
  const RuleRecord& rule = *spot.rule;
  part_.zero(spot);
  switch (category_of(kind)) {
    case Category::record:
      return layout_.for_each_field(spot, [&](const Spot& field) { clear(field); });
    case Category::signed_integer: {
      const auto least = static_cast<std::int64_t>(rule.min);
      const auto most = static_cast<std::int64_t>(rule.max);
      put(spot, static_cast<std::uint64_t>(most < 0 ? most : std::max<std::int64_t>(least, 0)));
      return;
    }
    case Category::unsigned_integer:
      put(spot, rule.min);
      return;
    case Category::real:
    case Category::vector:
      if (kind == Kind::f64) {
        return store(part_.at(spot), nearest_to_zero(rule));
      }
      for (std::size_t at = 0; at < spot.type->size; at += sizeof(float)) {
        store(part_.at(spot) + at, static_cast<float>(nearest_to_zero(rule)));
      }
      return;
    case Category::quat:
      return store(part_.at(spot), Quat());
    case Category::color:
      return store(part_.at(spot), Color());
    case Category::enumeration:
      if (spot.type->members.count != 0) {
        store(part_.at(spot), layout_.schema().constants[spot.type->members.first].value);
      }
      return;
    case Category::null:
    case Category::boolean:
    case Category::text:
    case Category::flags:
    case Category::link:
    case Category::list:
    case Category::map:
    case Category::optional:
      return;  // Zero is a valid value of these kinds.
  }
}

}  // namespace worldbake::detail
