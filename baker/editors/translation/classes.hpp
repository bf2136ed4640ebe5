#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "baker/editors/content/content.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker::editors {

struct FieldType {
  PropertyKind kind = PropertyKind::unknown;
  bool is_list = false;

  bool operator==(const FieldType&) const = default;
  bool operator<(const FieldType& other) const {
    return std::pair(kind, is_list) < std::pair(other.kind, other.is_list);
  }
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

  /// The type that holds them all exactly. It is `string` if no type of number does.
  std::string_view type_name() const;
};

struct InferredField {
  /// For each type that the field's values have, the first place where one has it. Values that are
  /// not set count only if no value is set.
  std::map<FieldType, Location> set;
  std::map<FieldType, Location> not_set;
  Location place;
  FieldType type;
  NumberRange numbers;
};

struct InferredType {
  Location place;
  std::map<std::string, InferredField, std::less<>> fields;
  bool is_refused = false;  ///< The type cannot be declared, and that has been reported.
};

/// Calls `visit` for each property that is a field of an inferred type, with that field's name.
void for_each_field(const Properties& properties,
                    const std::function<void(const std::string&, const Property&)>& visit);

/// What each class in the editor files stands for: a type or a prefab that YAML declares, or else
/// a type that is inferred from all of its objects.
class Classes {
 public:
  Classes(const Sections& declared, Diagnostics& diagnostics);

  /// Takes one object into account. The order of the objects makes no difference.
  void observe(const Thing& object);

  /// Settles the type of each field, and adds a tree that declares each inferred type.
  void infer(std::deque<Tree>& trees);

  bool is_prefab(std::string_view name) const {
    return prefabs_.contains(name) && !types_.contains(name);
  }

  /// Whether YAML gives a class a radius, itself or through its bases.
  bool gives_radius(std::string_view name) const { return with_radius_.contains(name); }

  /// The inferred type of a class. It is null for a class that YAML declares.
  const InferredType* find_inferred(std::string_view name) const;

 private:
  void settle(std::string_view type, std::string_view name, InferredField& field) const;
  bool may_declare(std::string_view name, const InferredType& type) const;
  void warn_of_near_miss(std::string_view name, const InferredType& type) const;

  const Sections& declared_;
  Diagnostics& diagnostics_;
  std::set<std::string_view> types_;  ///< This set and the next hold earlier names too.
  std::set<std::string_view> prefabs_;
  std::set<std::string_view> with_radius_;
  std::map<std::string_view, InferredType> inferred_;
};

}  // namespace worldbake::baker::editors
