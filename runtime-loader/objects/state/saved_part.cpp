#include "runtime-loader/objects/state/saved_part.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "formats/schema/kinds.hpp"
#include "runtime-loader/reading/stored_values.hpp"
#include "worldbake/values/list.hpp"
#include "worldbake/values/string.hpp"

namespace worldbake::detail {
namespace {

using Form = Datum::Form;

std::uint64_t bits_at(const std::byte* value, const TypeRecord& type) {
  return load_unsigned(value, type.size);
}

/// What an optional holds, or null.
const std::byte* content_at(const std::byte* value, const Spot& optional, const Spot& content) {
  if (bits_at(value, *optional.type) == 0) {
    return nullptr;
  }
  return is_optional_in_place(content.type->kind)
             ? value
             : reinterpret_cast<const Offset*>(value)->target<std::byte>();
}

}  // namespace

void SavedPart::set_differs(const Spot& leaf, bool differs) const {
  bit_byte(leaf) = differs ? bit_byte(leaf) | bit_of(leaf) : bit_byte(leaf) & ~bit_of(leaf);
}

bool SavedPart::differs_anywhere(const TypeRecord& owner) const {
  bool any = false;
  layout_.for_each_leaf(PartLayout::root(owner),
                        [&](const Spot& leaf) { any = any || differs(leaf); });
  return any;
}

void SavedPart::fill_from(const TypeRecord& owner, const std::byte* baked) const {
  layout_.for_each_leaf(PartLayout::root(owner), [&](const Spot& leaf) {
    if (!differs(leaf)) {
      copy(leaf, baked + leaf.source);
    }
  });
}

void SavedPart::point_at_tail(const Spot& spot) const {
  store(at(spot), spot.tail - spot.offset);
}

void SavedPart::zero(const Spot& spot) const {
  std::memset(at(spot), 0, spot.type->size);
}

void SavedPart::set_text(const Spot& spot, Bytes text) const {
  std::byte* letters = &bytes_[spot.tail + sizeof(std::uint32_t)];
  if (!text.empty()) {
    std::memmove(letters, text.data(), text.size());
  }
  letters[text.size()] = std::byte{0};
  store(&bytes_[spot.tail], static_cast<std::uint32_t>(text.size()));
  point_at_tail(spot);
}

void SavedPart::set_size(const Spot& list, std::uint32_t size) const {
  point_at_tail(list);
  store(at(list) + 4, size);
}

bool SavedPart::is_set(const Spot& optional) const {
  return bits_at(at(optional), *optional.type) != 0;
}

void SavedPart::engage(const Spot& optional) const {
  if (!is_optional_in_place(layout_.schema().element_of(*optional.type)->kind)) {
    point_at_tail(optional);
  }
}

// The baker keeps to each `max_length`, but a page's check does not look at lengths, so they are
// limited again here.
void SavedPart::copy(const Spot& spot, const std::byte* source) const {
  switch (storage_of(spot.type->kind)) {
    case ValueStorage::text:
      return set_text(spot, bytes_of(text_at(source).substr(0, spot.rule->max_length)));
    case ValueStorage::sequence: {
      const List<std::byte>& list = list_at(source);
      const auto size = std::min(static_cast<std::uint32_t>(list.size()), spot.rule->max_length);
      for (std::uint32_t index = 0; index < size; ++index) {
        const Spot item = layout_.item(spot, index);
        copy(item, list.data() + std::size_t{index} * item.type->size);
      }
      return set_size(spot, size);
    }
    case ValueStorage::optional: {
      const Spot content = layout_.content(spot);
      if (const std::byte* held = content_at(source, spot, content)) {
        copy(content, held);
        return engage(spot);
      }
      return zero(spot);
    }
    case ValueStorage::record:
      return layout_.for_each_field(
          spot, [&](const Spot& field) { copy(field, source + (field.offset - spot.offset)); });
    case ValueStorage::bits:
    case ValueStorage::bytes:
      std::memcpy(at(spot), source, spot.type->size);
  }
}

bool SavedPart::equals(const Spot& spot, const std::byte* other) const {
  switch (storage_of(spot.type->kind)) {
    case ValueStorage::text:
      return text_at(at(spot)) == text_at(other);
    case ValueStorage::sequence: {
      bool is_same = size_of(spot) == list_at(other).size();
      for (std::uint32_t index = 0; is_same && index < size_of(spot); ++index) {
        const Spot item = layout_.item(spot, index);
        is_same = equals(item, list_at(other).data() + std::size_t{index} * item.type->size);
      }
      return is_same;
    }
    case ValueStorage::optional: {
      const Spot content = layout_.content(spot);
      const std::byte* held = content_at(other, spot, content);
      return held != nullptr ? is_set(spot) && equals(content, held) : !is_set(spot);
    }
    case ValueStorage::record:
      return !layout_.find_field(spot, [&](const Spot& field, const TypeRecord& /*declarer*/) {
        return !equals(field, other + (field.offset - spot.offset));
      });
    case ValueStorage::bits:
    case ValueStorage::bytes:
      break;
  }
  return std::memcmp(at(spot), other, spot.type->size) == 0;
}

void SavedPart::write_names(const Spot& spot, ByteWriter& writer) const {
  const SchemaView& schema = layout_.schema();
  const auto hash_of = [&](std::int32_t value) {
    const ConstantRecord* constant = schema.find_constant(*spot.type, value);
    return constant != nullptr ? hash(constant->name.of(schema.text)) : 0;
  };
  if (spot.type->kind == Kind::enumeration) {
    Datum{Form::constant, hash_of(load<std::int32_t>(at(spot)))}.write(writer);
    return;
  }
  std::uint64_t bits = bits_at(at(spot), *spot.type);
  Datum{Form::flags, static_cast<std::uint64_t>(std::popcount(bits))}.write(writer);
  for (; bits != 0; bits &= bits - 1) {
    writer.plain(hash_of(std::countr_zero(bits)));
  }
}

void SavedPart::write_datum(const Spot& spot, const SaveRules& rules, ByteWriter& writer) const {
  const Kind kind = spot.type->kind;
  switch (category_of(kind)) {
    case Category::text:
      return Datum::of_text(text_at(at(spot))).write(writer);
    case Category::vector:
    case Category::quat:
      return Datum::of_floats(kind, {at(spot), spot.type->size}).write(writer);
    case Category::enumeration:
    case Category::flags:
      return write_names(spot, writer);
    case Category::optional:
      return is_set(spot) ? write_datum(layout_.content(spot), rules, writer)
                          : Datum().write(writer);
    case Category::list:
      Datum{Form::list, size_of(spot)}.write(writer);
      for (std::uint32_t index = 0; index < size_of(spot); ++index) {
        write_datum(layout_.item(spot, index), rules, writer);
      }
      return;
    case Category::record:
      Datum{Form::record, spot.type->members.count}.write(writer);
      return layout_.for_each_field(spot, [&](const Spot& field) {
        writer.plain(field.rule->name_hash);
        write_datum(field, rules, writer);
      });
    case Category::boolean:
    case Category::signed_integer:
    case Category::unsigned_integer:
    case Category::real:
    case Category::color:
      return Datum::of_bits(kind, bits_at(at(spot), *spot.type)).write(writer);
    case Category::link:
      return Datum::of_bits(kind, rules.saved_id(load<Id>(at(spot))).value).write(writer);
    case Category::null:
    case Category::map:
      return Datum().write(writer);
  }
}

}  // namespace worldbake::detail
