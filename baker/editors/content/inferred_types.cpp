#include "baker/editors/content/inferred_types.hpp"

#include <algorithm>

#include "baker/base/text/scalars.hpp"

namespace worldbake::baker::editors {

void NumberRange::add(const Property& property) {
  for (const Property& item : property.members) {
    add(item);
  }
  if (!property.is_set ||
      (property.kind != PropertyKind::integer && property.kind != PropertyKind::real)) {
    return;
  }
  constexpr std::uint64_t most_for_f64 = std::uint64_t{1} << 53U;
  constexpr std::uint64_t most_for_i64 = (std::uint64_t{1} << 63U) - 1;
  const auto [number, fault] = parse_integer(property.text);
  // An editor writes a float with a point or an exponent, and that is rounded already.
  const bool is_whole = property.text.find_first_not_of("-0123456789") == std::string_view::npos;
  has_fractions |= !is_whole && fault != NumberFault::none;
  has_negatives |= number.is_negative;
  is_past_f64 |= is_whole && (fault == NumberFault::too_large || number.magnitude > most_for_f64);
  is_past_i64 |= !number.is_negative && number.magnitude > most_for_i64;
  is_past_u64 |= is_whole && fault == NumberFault::too_large;
}

void NumberRange::add(const NumberRange& other) {
  has_fractions |= other.has_fractions;
  has_negatives |= other.has_negatives;
  is_past_f64 |= other.is_past_f64;
  is_past_i64 |= other.is_past_i64;
  is_past_u64 |= other.is_past_u64;
}

std::string_view NumberRange::type_name() const {
  if (!is_past_f64) {
    return "f64";
  }
  if (has_fractions || is_past_u64 || (is_past_i64 && has_negatives)) {
    return "string";
  }
  return is_past_i64 ? "u64" : "i64";
}

void keep_first(Location& first, Location place) {
  first = first.file == nullptr ? place : std::min(first, place);
}

void merge_into(InferredTypes& types, const InferredTypes& more) {
  for (const auto& [name, seen] : more) {
    InferredType& type = types[name];
    keep_first(type.place, seen.place);
    for (const auto& [field_name, seen_field] : seen.fields) {
      InferredField& field = type.fields[field_name];
      keep_first(field.place, seen_field.place);
      field.numbers.add(seen_field.numbers);
      for (const auto& [kind, place] : seen_field.set) {
        keep_first(field.set[kind], place);
      }
      for (const auto& [kind, place] : seen_field.not_set) {
        keep_first(field.not_set[kind], place);
      }
    }
  }
}

StoredClasses stored_form_of(const InferredTypes& types,
                             const std::function<StoredPlace(Location)>& store) {
  StoredClasses classes;
  for (const auto& [name, type] : types) {
    StoredClass& stored = classes.emplace_back(StoredClass{name, store(type.place), {}});
    for (const auto& [field_name, field] : type.fields) {
      for (const bool is_set : {true, false}) {
        for (const auto& [kind, place] : is_set ? field.set : field.not_set) {
          stored.sightings.push_back(
              {field_name, store(field.place), field.numbers, is_set, kind, store(place)});
        }
      }
    }
  }
  return classes;
}

bool has_known_kinds(const StoredClasses& classes) {
  const auto is_known = [](const StoredClass::Sighting& each) {
    return each.type.kind < PropertyKind::record;
  };
  return std::ranges::all_of(classes, [&](const StoredClass& each) {
    return std::ranges::all_of(each.sightings, is_known);
  });
}

void merge_into(InferredTypes& types, const StoredClasses& more,
                const std::function<Location(StoredPlace)>& locate) {
  for (const StoredClass& stored : more) {
    InferredType& type = types[stored.name];
    keep_first(type.place, locate(stored.place));
    for (const StoredClass::Sighting& seen : stored.sightings) {
      InferredField& field = type.fields[seen.field];
      keep_first(field.place, locate(seen.field_place));
      field.numbers.add(seen.numbers);
      keep_first((seen.is_set ? field.set : field.not_set)[seen.type], locate(seen.place));
    }
  }
}

}  // namespace worldbake::baker::editors
