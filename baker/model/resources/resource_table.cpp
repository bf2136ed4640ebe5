#include "baker/model/resources/resource_table.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/cookers.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// Removes the `#3` from the end of `path`, if it has one.
std::optional<std::uint32_t> take_mesh_number(std::string_view& path) {
  const std::size_t mark = path.rfind('#');
  const char* end = path.data() + path.size();
  std::uint32_t number = 0;
  const auto [stop, error] = std::from_chars(path.data() + (mark + 1), end, number);
  if (mark == std::string_view::npos || stop != end || error != std::errc()) {
    return std::nullopt;
  }
  path = path.substr(0, mark);
  return number;
}

}  // namespace

std::string Resource::source_name() const {
  const std::optional<std::uint32_t> number = options.cook.mesh.number;
  return number ? fmt::format("{}#{}", file, *number) : file;
}

ResourceSet with_needs(ResourceSet resources) {
  for (std::vector<const Resource*> pending(resources.begin(), resources.end());
       !pending.empty();) {
    const Resource* resource = pending.back();
    pending.pop_back();
    for (const Resource* needed : resource->needs) {
      if (resources.insert(needed).second) {
        pending.push_back(needed);
      }
    }
  }
  return resources;
}

ResourceTable::ResourceTable(const Sections& sections, const SourceFolder& folder,
                             CookerLookup cookers, Diagnostics& diagnostics)
    : folder_(folder),
      cookers_(cookers),
      diagnostics_(diagnostics),
      rules_(sections.resource_rules, cookers, diagnostics) {
  for (const auto& [name, declaration] : sections.resources) {
    declare(name, declaration);
  }
}

void ResourceTable::declare(std::string_view name, const Declaration& declaration) {
  Resource& resource = declared_[name];
  resource.name = name;
  resource.id = id_of(name);
  resource.place = declaration.place;
  resource.is_declared = true;

  const Node body = declaration.body;
  const auto options =
      WrittenOptions::read(body, "file", "the resource " + quote(name), cookers_, diagnostics_);
  if (!options) {
    return;
  }
  resource.kind = options->kind();
  if (const auto path = NodeReader(diagnostics_).name(*body.find("file"), "file")) {
    find_source(*path, "file", resource);
  }
  rules_.apply_to(resource.options, resource.kind, resource.file);
  options->apply_to(resource.options);
}

bool ResourceTable::find_source(const Mention& written, std::string_view expected,
                                Resource& resource) const {
  std::string_view path = written.name;
  const FileUse use = cookers_(resource.kind).file_use;
  if (cookers_(resource.kind).takes_mesh_number && !folder_.has_file(path, written.place, use)) {
    resource.options.cook.mesh.number = take_mesh_number(path);
  }
  resource.file = folder_.find_file(path, written.place, expected, diagnostics_, use).value_or("");
  return !resource.file.empty();
}

const Resource* ResourceTable::use(const Mention& written, ResourceKind kind) {
  const auto found = declared_.find(written.name);
  if (found == declared_.end()) {
    return use_path(written, kind);
  }
  const Resource& resource = found->second;
  if (!resource.file.empty() && resource.kind != kind) {
    diagnostics_.error(
        written.place,
        fmt::format("{} is a {} resource, but a {} one is needed here", quote(written.name),
                    detail::name_of(resource.kind), detail::name_of(kind)),
        {{resource.place, "declared here"}});
  }
  return !resource.file.empty() && resource.kind == kind ? &resource : nullptr;
}

const Resource* ResourceTable::use(const Mention& written) {
  const auto found = declared_.find(written.name);
  return use(written, found != declared_.end() ? found->second.kind : ResourceKind::raw);
}

const Resource* ResourceTable::use_path(const Mention& written, ResourceKind kind) {
  const bool may_be_a_name = written.name.find_first_of("./\\") == std::string_view::npos;
  const FileUse use = cookers_(kind).file_use;
  // A hint takes a look at every declared name, so it is worked out only for a mistake.
  if (may_be_a_name && !folder_.has_file(written.name, written.place, use) &&
      !folder_.has_refused_file(written.name, written.place, use)) {
    if (!diagnostics_.should_report_unknown(written.name, written.place)) {
      return nullptr;
    }
    if (const std::string hint = did_you_mean(written.name, declared_); !hint.empty()) {
      diagnostics_.error(written.place, "no resource or file " + quote(written.name) + hint);
      return nullptr;
    }
  }
  Resource wanted{{}, {}, kind, {}, written.place};
  if (!find_source(written, "resource or file", wanted)) {
    return nullptr;
  }
  wanted.name = wanted.source_name();
  wanted.id = id_of(wanted.name);

  const auto namesake = declared_.find(wanted.name);
  if (namesake != declared_.end() && namesake->second.kind == kind) {
    const Resource& other = namesake->second;
    if (other.source_name() != wanted.name && !other.file.empty()) {
      diagnostics_.error(written.place,
                         fmt::format("this file's resource would be named {}, which is the name "
                                     "of the resource for {}",
                                     quote(wanted.name), quote(other.source_name())),
                         {{other.place, "declared here"}});
    }
    return other.source_name() == wanted.name ? &other : nullptr;
  }

  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = by_path_.try_emplace({wanted.name, kind}, wanted);
  Resource& resource = entry->second;
  if (is_new) {
    rules_.apply_to(resource.options, kind, resource.file);
  }
  resource.place = std::min(resource.place, written.place);
  return &resource;
}

ResourceSet ResourceTable::always_baked() const {
  ResourceSet found;
  for (const auto& [name, resource] : declared_) {
    if (!resource.file.empty() &&
        (resource.options.is_resident || resource.options.load != Load::automatic)) {
      found.insert(&resource);
    }
  }
  return found;
}

void ResourceTable::check_rules(const ResourceSet& used) const {
  std::set<std::string_view> files;
  for (const auto& [name, resource] : declared_) {
    files.insert(resource.file);
  }
  for (const Resource* resource : used) {
    files.insert(resource->file);
  }
  rules_.warn_of_idle_patterns(files, diagnostics_);
}

void ResourceTable::find_needs(const ResourceSet& resources) {
  ResourceSet seen = resources;
  for (std::vector<const Resource*> pending(seen.begin(), seen.end()); !pending.empty();) {
    const Resource& next = *pending.back();
    pending.pop_back();
    const auto list_references = cookers_(next.kind).references;
    if (list_references == nullptr) {
      continue;
    }
    Resource& own =
        next.is_declared ? declared_.at(next.name) : by_path_.at({next.name, next.kind});
    const CookRequest request{own.source_name(), own.options.cook, own.place};
    for (const auto& [kind, file] : list_references(own.file, request, folder_, diagnostics_)) {
      if (const Resource* needed = use_path({'/' + file, own.place}, kind)) {
        own.needs.push_back(needed);
        if (seen.insert(needed).second) {
          pending.push_back(needed);
        }
      }
    }
  }
}

}  // namespace worldbake::baker
