#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/context/options.hpp"
#include "baker/cooking/common/cook_options.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "baker/model/resources/resource_options.hpp"
#include "baker/model/sections/sections.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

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
  std::vector<const Resource*> needs{};  ///< Set by `ResourceTable::add_need`.
  Recipe recipe{};                       ///< It makes nothing unless the resource is derived.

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

/// The resources that a world declares, and those that its values name by path.
class ResourceTable {
 public:
  ResourceTable(const Sections& sections, const SourceFolder& folder, CookerLookup cookers,
                Diagnostics& diagnostics);

  /// Finds the resource of that name, or else the resource for that path. If there is neither, this
  /// reports it and returns null. Any thread may call this.
  const Resource* use(const Mention& written, ResourceKind kind);

  /// Like `use` above, except that a declared resource may be of any kind, and a path gives a `raw`
  /// resource.
  const Resource* use(const Mention& written);

  /// The declared resources that are baked even if nothing names them, because a game can get them
  /// by name. They are those that are resident, or that load on demand or in pieces.
  ResourceSet always_baked() const;

  /// Warns of the rules that match neither a declared resource nor one of those that are `used`.
  void check_rules(const ResourceSet& used) const;

  /// Notes that one resource needs another, and gives that. If the other's file cannot be found,
  /// this reports it and returns null. No other thread may be using the table.
  const Resource* add_need(const Resource& resource, const NeededResource& needed);

  /// Adds a derived resource, unless one has that name and kind already. Any thread may call this.
  const Resource& add_derived(const Derived& derived);

 private:
  void declare(std::string_view name, const Declaration& declaration);
  bool find_source(const Mention& written, std::string_view expected, Resource& resource) const;
  const Resource* use_path(const Mention& written, ResourceKind kind);
  const Resource* add_undeclared(Resource wanted);
  void apply_profiles(Resource& resource) const;
  FileUse file_use_of(const Resource& resource) const;

  const SourceFolder& folder_;
  CookerLookup cookers_;
  Diagnostics& diagnostics_;
  ResourceRules rules_;
  const Profiles& profiles_;
  std::map<std::string_view, ResourceRules> rules_of_profiles_;
  std::map<std::string_view, Resource> declared_;
  std::mutex mutex_;
  std::map<std::pair<std::string, ResourceKind>, Resource> by_path_;
  std::map<std::pair<std::string, ResourceKind>, Resource> derived_;
};

}  // namespace worldbake::baker
