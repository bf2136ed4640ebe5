#include "baker/resources/resource_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "baker/schema/type_names.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {

ResourceTable::ResourceTable(const Declarations& declarations, const SourceFolder& folder,
                             Diagnostics& diagnostics)
    : folder_(folder), diagnostics_(diagnostics) {
  for (const auto& [name, declaration] : declarations) {
    declare(name, declaration);
  }
}

void ResourceTable::declare(std::string_view name, const Declaration& declaration) {
  Resource& resource = declared_[name];
  resource.name = name;
  resource.id = id_of(name);
  resource.place = declaration.place;

  const NodeReader reader(diagnostics_);
  const Node body = declaration.body;
  if (!reader.has_only_keys(body, "a resource", {"kind", "file", "resident"}) ||
      !reader.has_keys(body, "the resource " + quote(name), {"kind", "file"})) {
    return;
  }
  if (const std::optional<Node> resident = body.find("resident")) {
    resource.is_resident = reader.boolean(*resident, "resident").value_or(false);
  }
  const std::optional<Mention> kind_name = reader.name(*body.find("kind"), "kind");
  const auto kind = kind_name ? read_resource_kind(*kind_name, diagnostics_) : std::nullopt;
  const std::optional<Mention> path = reader.name(*body.find("file"), "file");
  const auto file =
      path ? folder_.find_file(path->name, path->place, "file", diagnostics_) : std::nullopt;
  if (kind && file) {
    resource.kind = *kind;
    resource.file = *file;
  }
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
  if (const std::string hint = may_be_a_name ? did_you_mean(written.name, declared_) : "";
      !hint.empty() && !folder_.has_file(written.name, written.place)) {
    diagnostics_.error(written.place, "no resource or file " + quote(written.name) + hint);
    return nullptr;
  }
  const std::optional<std::string> file =
      folder_.find_file(written.name, written.place, "resource or file", diagnostics_);
  if (!file) {
    return nullptr;
  }
  const auto namesake = declared_.find(*file);
  if (namesake != declared_.end() && namesake->second.kind == kind) {
    const Resource& other = namesake->second;
    if (other.file != *file && !other.file.empty()) {
      diagnostics_.error(written.place,
                         fmt::format("this file's resource would be named {}, which is the name "
                                     "of the resource for {}",
                                     quote(*file), quote(other.file)),
                         {{other.place, "declared here"}});
    }
    return other.file == *file ? &other : nullptr;
  }
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = by_path_.try_emplace({*file, kind});
  Resource& resource = entry->second;
  if (is_new) {
    resource = {*file, id_of(*file), kind, *file, written.place};
  }
  resource.place = std::min(resource.place, written.place);
  return &resource;
}

std::vector<const Resource*> ResourceTable::resident() const {
  std::vector<const Resource*> found;
  for (const auto& [name, resource] : declared_) {
    if (resource.is_resident && !resource.file.empty()) {
      found.push_back(&resource);
    }
  }
  return found;
}

}  // namespace worldbake::baker
