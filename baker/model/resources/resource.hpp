#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/model/resources/resource_options.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

struct BaseResource;

/// How to make a *derived* resource, which is one that the baker works out and no file holds.
struct Recipe {
  Digest gist;  ///< Of all that the bytes depend on, besides their options. It is their cache key.
  /// Gives the cooked bytes, or throws Uncookable. Any thread may call it.
  std::function<std::string(const CookOptions&, MemoryLease&)> make;

  static Recipe of_bytes(const std::string& cooked) {
    return {digest_of(cooked),
            [cooked](const auto& /*options*/, auto& /*memory*/) { return cooked; }};
  }
};

struct Resource {
  std::string name;
  Id id;
  ResourceKind kind = ResourceKind::raw;
  std::string file;  ///< The file's world path. It is empty if the declaration is wrong.
  Location place;    ///< Its declaration, or the first place that writes its path.
  ResourceOptions options{};
  bool is_declared = false;
  std::string suffix{};  ///< What follows the file in its source's name, such as `#3`.
  std::vector<const Resource*> needs{};   ///< Set by `ResourceTable::add_need`.
  Recipe recipe{};                        ///< It makes nothing unless the resource is derived.
  const BaseResource* in_base = nullptr;  ///< This is set for one of the base's, in an overlay.

  /// Whether an overlay only lists the resource, since its base ships it.
  bool is_imported() const { return in_base != nullptr && !is_derived(); }
  bool is_derived() const { return recipe.make != nullptr; }
  SourceName source() const { return {file, suffix}; }
  std::string source_name() const { return source().text(); }
};

/// Declares a derived resource.
struct Derived {
  std::string name;
  ResourceKind kind = ResourceKind::raw;
  std::string source;  ///< What rules take for its file.
  Location place;
  std::optional<bool> is_for_gpu{};  ///< If this is set, it wins over the world's rules.
  std::vector<const Resource*> needs{};
  CookOptions options{};  ///< The rules are applied to these.
  Recipe recipe{};
};

/// The order of resources in baked files.
struct ByIdAndKind {
  bool operator()(const Resource* left, const Resource* right) const {
    return left->id != right->id ? left->id < right->id : left->kind < right->kind;
  }
};

using ResourceSet = std::set<const Resource*, ByIdAndKind>;

/// Adds to `resources` all the resources that they need, directly or not.
ResourceSet with_needs(ResourceSet resources);

}  // namespace worldbake::baker
