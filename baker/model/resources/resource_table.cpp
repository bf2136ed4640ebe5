#include "baker/model/resources/resource_table.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/resources/option_reader.hpp"
#include "baker/model/schema/type_names.hpp"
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

FileUse file_use_of(ResourceKind kind) {
  if (kind == ResourceKind::texture || kind == ResourceKind::sound) {
    return FileUse::image_or_sound;
  }
  return kind == ResourceKind::mesh ? FileUse::mesh : FileUse::other;
}

}  // namespace

std::string Resource::source_name() const {
  return options.mesh.number ? fmt::format("{}#{}", file, *options.mesh.number) : file;
}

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
  resource.is_declared = true;

  const NodeReader reader(diagnostics_);
  const Node body = declaration.body;
  const std::optional<Node> kind_node = body.find("kind");
  const auto kind_name = kind_node ? reader.name(*kind_node, "kind") : std::nullopt;
  const auto kind = kind_name ? read_resource_kind(*kind_name, diagnostics_) : std::nullopt;
  if (kind_node && !kind) {
    return;
  }
  const std::optional<CookOptions> options = read_cook_options(body, kind, reader);
  if (!options || !reader.has_keys(body, "the resource " + quote(name), {"kind", "file"})) {
    return;
  }
  resource.kind = *kind;
  resource.options = *options;
  if (const std::optional<Node> resident = body.find("resident")) {
    resource.is_resident = reader.boolean(*resident, "resident").value_or(false);
  }
  if (const std::optional<Mention> path = reader.name(*body.find("file"), "file")) {
    find_source(*path, "file", resource);
  }
}

bool ResourceTable::find_source(const Mention& written, std::string_view expected,
                                Resource& resource) const {
  std::string_view path = written.name;
  const FileUse use = file_use_of(resource.kind);
  if (resource.kind == ResourceKind::mesh && !folder_.has_file(path, written.place, use)) {
    resource.options.mesh.number = take_mesh_number(path);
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
  // A hint takes a look at every declared name, so it is worked out only for a mistake.
  if (may_be_a_name && !folder_.has_file(written.name, written.place, file_use_of(kind)) &&
      !folder_.has_refused_file(written.name, written.place, file_use_of(kind))) {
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
  Resource& resource = by_path_.try_emplace({wanted.name, kind}, wanted).first->second;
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
