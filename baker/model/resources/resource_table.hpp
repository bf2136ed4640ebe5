#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/context/options.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "baker/model/resources/base_resources.hpp"
#include "baker/model/resources/resource.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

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

  /// The resources that are declared, or that anything has named by path.
  ResourceSet all_from_files() const;

  /// An overlay's own resources that have the name and kind of one of its base's.
  ResourceSet replacements() const;

  /// Puts those in place of the base's, once they have their needs.
  void replace_bases();

 private:
  const Resource* find_declared(std::string_view name) const;
  const Resource* find_path_in_base(const Mention& written, ResourceKind kind) const;
  void inherit_from_base(Resource& resource) const;
  void declare(std::string_view name, const Declaration& declaration);
  bool find_source(const Mention& written, std::string_view expected, Resource& resource) const;
  const Resource* use_path(const Mention& written, ResourceKind kind);
  const Resource* add_undeclared(Resource wanted);
  void apply_profiles(Resource& resource) const;
  FileUse file_use_of(const Resource& resource) const;

  const SourceFolder& folder_;
  CookerLookup cookers_;
  Diagnostics& diagnostics_;
  BaseResources base_;
  ResourceRules rules_;
  const Profiles& profiles_;
  std::map<std::string_view, ResourceRules> rules_of_profiles_;
  std::map<std::string_view, Resource> declared_;
  std::mutex mutex_;
  std::map<std::pair<std::string, ResourceKind>, Resource> by_path_;
  std::map<std::pair<std::string, ResourceKind>, Resource> derived_;
};

}  // namespace worldbake::baker
