#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/editors/tiled/property_reader.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

using KindName = std::pair<std::string_view, PropertyKind>;

constexpr KindName kind_names[] = {{"bool", PropertyKind::boolean}, {"int", PropertyKind::integer},
                                   {"float", PropertyKind::real},   {"color", PropertyKind::color},
                                   {"object", PropertyKind::ref},   {"file", PropertyKind::file}};

std::vector<std::string_view> names_of(const Record& type) {
  std::vector<std::string_view> names;
  for (const Node name : type.items("values")) {
    names.push_back(name.text());
  }
  return names;
}

/// The number that `value` stores, or nothing if it stores names. A name may look like a number.
std::optional<Integer> number_in(const Record& type, Node value, bool is_typed_as_int) {
  const auto [number, fault] = parse_integer(value.text());
  const bool is_number = is_typed_as_int || type.text("storageType") == "int";
  return is_number && fault == NumberFault::none ? std::optional(number) : std::nullopt;
}

std::vector<std::string_view> flags_of_bits(const Record& type, Node value, std::uint32_t bits) {
  const std::vector<std::string_view> names = names_of(type);
  if (std::cmp_greater(std::bit_width(bits), names.size())) {
    throw Damage{value.location(), fmt::format("{} sets a flag that {} does not have", value.text(),
                                               quote(type.text("name")))};
  }
  std::vector<std::string_view> flags;
  for (; bits != 0; bits &= bits - 1) {
    flags.push_back(names[static_cast<std::size_t>(std::countr_zero(bits))]);
  }
  return flags;
}

std::vector<std::string_view> flags_of_text(std::string_view rest) {
  std::vector<std::string_view> flags;
  while (!rest.empty()) {
    const std::string_view name = rest.substr(0, rest.find(','));
    if (!name.empty()) {
      flags.push_back(name);
    }
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
  }
  return flags;
}

}  // namespace

PropertyKind kind_named(std::string_view type) {
  const auto* found = std::ranges::find(kind_names, type, &KindName::first);
  return found != std::end(kind_names) ? found->second : PropertyKind::text;
}

void set_single(Property& property, std::string_view text) {
  const PropertyKind kind = property.kind;
  property.text = kind == PropertyKind::text || kind == PropertyKind::file ? text : trim(text);
  if (property.text.empty() && kind <= PropertyKind::real) {
    property.text = "0";
  }
  const bool names_nothing = property.text.empty() ||
                             (kind == PropertyKind::ref && property.text == "0") ||
                             (kind == PropertyKind::file && property.text == ".");
  property.is_set = kind == PropertyKind::text || !names_nothing;
  if (kind == PropertyKind::boolean && (property.text == "0" || property.text == "1")) {
    property.text = property.text == "1" ? "true" : "false";
  } else if (kind == PropertyKind::integer && property.is_set) {
    property.kind = kind_of_whole_number(property.text);
  }
}

void set_enum(Property& property, const Record& type, Node value) {
  const std::optional<Integer> number =
      number_in(type, value, property.kind == PropertyKind::integer);
  property.kind = PropertyKind::text;
  property.text = value.text();
  property.is_set = true;
  if (!type.flag("valuesAsFlags")) {
    // A number that names no value stays as it is, as it does in Tiled.
    if (const auto names = names_of(type); number && number->bits() < names.size()) {
      property.text = names[static_cast<std::size_t>(number->bits())];
    }
    return;
  }
  Property flag = property;
  property.kind = PropertyKind::list;
  property.item_kind = PropertyKind::text;
  for (const std::string_view name :
       number ? flags_of_bits(type, value, static_cast<std::uint32_t>(number->bits()))
              : flags_of_text(value.text())) {
    flag.text = name;
    property.members.push_back(flag);
  }
}

}  // namespace worldbake::baker::editors::tiled
