#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "baker/base/support/digest.hpp"
#include "baker/editors/content/content.hpp"
#include "baker/editors/content/inferred_types.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker::editors {

/// Calls `visit` for each property that is a field of an inferred type, with that field's name.
void for_each_field(const Properties& properties,
                    const std::function<void(const std::string&, const Property&)>& visit);

/// What each class in the editor files stands for: a type or a prefab that YAML declares, or else
/// a type that is inferred from all of its objects.
class Classes {
 public:
  Classes(const Sections& declared, Diagnostics& diagnostics);

  /// Adds one object to `seen`. The order of the objects makes no difference.
  void observe(const Thing& object, InferredTypes& seen, Diagnostics& diagnostics) const;

  /// Settles the type of each field, and adds a tree that declares each inferred type.
  void infer(InferredTypes seen, std::deque<Tree>& trees);

  /// A digest of the types that have been inferred.
  Digest digest() const;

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
  InferredTypes inferred_;
};

}  // namespace worldbake::baker::editors
