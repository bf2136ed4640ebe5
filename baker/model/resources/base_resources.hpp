#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "baker/modding/modding_data.hpp"
#include "baker/model/resources/resource.hpp"

namespace worldbake::baker {

/// The resources of the base that an overlay is baked against. In any other bake there are none.
///
/// One that the base ships is *imported*: the overlay lists it with no file, and a game finds it in
/// whatever base it has. Any other is made from the cooked bytes that the modding file has.
class BaseResources {
 public:
  BaseResources(std::span<const BaseResource> stored, Location place);

  /// These give null if there is none.
  const Resource* find(std::string_view name, ResourceKind kind) const;
  const Resource* find_of_any_kind(std::string_view name) const;
  const Resource* find_declared(std::string_view name) const;

  bool is_empty() const { return resources_.empty(); }

  /// The names that the base declares.
  const auto& declared_names() const { return declared_; }

  /// From now on, whatever has named the base's resource has the overlay's in its place.
  void replace(const Resource& own);

 private:
  std::deque<Resource> resources_;
  /// A key's name is composed, since a path may be written in either of Unicode's forms.
  std::map<std::pair<std::string, ResourceKind>, Resource*> by_name_;
  std::map<std::string_view, const Resource*> declared_;
};

}  // namespace worldbake::baker
