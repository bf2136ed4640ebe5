#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "baker/editors/content/property.hpp"

// What the objects of a class that YAML does not declare say about its type. Each `Place` is a
// Location, or else some form of one that can be stored.
namespace worldbake::baker::editors {

struct FieldType {
  PropertyKind kind = PropertyKind::unknown;
  bool is_list = false;

  bool operator==(const FieldType&) const = default;
  bool operator<(const FieldType& other) const {
    return std::pair(kind, is_list) < std::pair(other.kind, other.is_list);
  }

  static auto members(auto& self) { return tie_members<2>(self); }
};

/// What the numbers of a field are like. An f64 would round a whole number that is large enough.
struct NumberRange {
  bool has_fractions = false;
  bool has_negatives = false;
  bool is_past_f64 = false;
  bool is_past_i64 = false;
  bool is_past_u64 = false;

  /// Takes in a property's number, or the numbers in its list.
  void add(const Property& property);
  void add(const NumberRange& other);

  /// The type that holds them all exactly. It is `string` if no type of number does.
  std::string_view type_name() const;

  static auto members(auto& self) { return tie_members<5>(self); }
};

template <class Place>
struct InferredFieldAt {
  /// For each type that the field's values have, the first place where one has it. Values that are
  /// not set count only if no value is set.
  std::map<FieldType, Place> set;
  std::map<FieldType, Place> not_set;
  Place place{};
  NumberRange numbers;
  FieldType type{};  ///< This is settled once all the objects have been seen.

  static auto members(auto& self) { return tie_members<5>(self); }
};

template <class Place>
struct InferredTypeAt {
  Place place{};
  std::map<std::string, InferredFieldAt<Place>, std::less<>> fields;
  bool is_refused = false;  ///< The type cannot be declared, and that has been reported.

  static auto members(auto& self) { return tie_members<3>(self); }
};

template <class Place>
using InferredTypesAt = std::map<std::string, InferredTypeAt<Place>, std::less<>>;

using InferredField = InferredFieldAt<Location>;
using InferredType = InferredTypeAt<Location>;
using InferredTypes = InferredTypesAt<Location>;

/// Makes `first` the earlier of two places. It may start with no file.
inline void keep_first(Location& first, Location place) {
  first = first.file == nullptr ? place : std::min(first, place);
}

/// The same types in a form that can be stored. `store` gives that of a Location.
template <class Store>
auto stored_form_of(const InferredTypes& types, const Store& store) {
  using Place = decltype(store(Location()));
  const auto store_all = [&](const std::map<FieldType, Location>& places) {
    std::map<FieldType, Place> stored;
    for (const auto& [kind, place] : places) {
      stored.emplace(kind, store(place));
    }
    return stored;
  };
  InferredTypesAt<Place> stored;
  for (const auto& [name, type] : types) {
    InferredTypeAt<Place>& each = stored[name];
    each.place = store(type.place);
    for (const auto& [field_name, field] : type.fields) {
      each.fields[field_name] = {store_all(field.set), store_all(field.not_set), store(field.place),
                                 field.numbers};
    }
  }
  return stored;
}

/// Whether types from the cache, which may be damaged, are safe to merge.
template <class Place>
bool has_known_kinds(const InferredTypesAt<Place>& types) {
  const auto is_known = [](const auto& each) { return each.first.kind < PropertyKind::record; };
  const auto is_sound = [&](const auto& field) {
    return std::ranges::all_of(field.second.set, is_known) &&
           std::ranges::all_of(field.second.not_set, is_known);
  };
  return std::ranges::all_of(
      types, [&](const auto& type) { return std::ranges::all_of(type.second.fields, is_sound); });
}

/// Adds what `more` has seen to `types`. `locate` gives the Location of one of its places.
template <class Place, class Locate>
void merge_into(InferredTypes& types, const InferredTypesAt<Place>& more, const Locate& locate) {
  for (const auto& [name, seen] : more) {
    InferredType& type = types[name];
    keep_first(type.place, locate(seen.place));
    for (const auto& [field_name, seen_field] : seen.fields) {
      InferredField& field = type.fields[field_name];
      keep_first(field.place, locate(seen_field.place));
      field.numbers.add(seen_field.numbers);
      for (const auto& [kind, place] : seen_field.set) {
        keep_first(field.set[kind], locate(place));
      }
      for (const auto& [kind, place] : seen_field.not_set) {
        keep_first(field.not_set[kind], locate(place));
      }
    }
  }
}

}  // namespace worldbake::baker::editors
