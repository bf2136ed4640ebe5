#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/editors/content/property.hpp"

// What the objects of a class that YAML does not declare say about its type.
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

struct InferredField {
  /// For each type that the field's values have, the first place where one has it. Values that are
  /// not set count only if no value is set.
  std::map<FieldType, Location> set;
  std::map<FieldType, Location> not_set;
  Location place;
  NumberRange numbers;
  FieldType type;  ///< This is settled once all the objects have been seen.
};

struct InferredType {
  Location place;
  std::map<std::string, InferredField, std::less<>> fields;
  bool is_refused = false;  ///< The type cannot be declared, and that has been reported.
};

using InferredTypes = std::map<std::string, InferredType, std::less<>>;

/// Makes `first` the earlier of two places. It may start with no file.
void keep_first(Location& first, Location place);

/// Adds what `more` has seen to `types`.
void merge_into(InferredTypes& types, const InferredTypes& more);

/// A Location in a form that can be stored.
struct StoredPlace {
  std::uint32_t file = 0;  ///< An index into a list of files that is stored with it.
  std::uint32_t offset = 0;
};

/// An InferredType in a form that can be stored. It is flat because each rebake loads, copies and
/// stores the classes of every map.
struct StoredClass {
  /// One of the types that the values of a field have.
  struct Sighting {
    std::string field;
    StoredPlace field_place;
    NumberRange numbers;
    bool is_set = false;
    FieldType type;
    StoredPlace place;

    static auto members(auto& self) { return tie_members<6>(self); }
  };

  std::string name;
  StoredPlace place;
  std::vector<Sighting> sightings;

  static auto members(auto& self) { return tie_members<3>(self); }
};

using StoredClasses = std::vector<StoredClass>;

StoredClasses stored_form_of(const InferredTypes& types,
                             const std::function<StoredPlace(Location)>& store);

/// Whether classes from the cache, which may be damaged, are safe to merge.
bool has_known_kinds(const StoredClasses& classes);

/// Adds what `more` has seen to `types`. `locate` gives the Location of one of its places.
void merge_into(InferredTypes& types, const StoredClasses& more,
                const std::function<Location(StoredPlace)>& locate);

}  // namespace worldbake::baker::editors
