#include "baker/model/resources/resource_table.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/cookers.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// The part that some text after a `#` names, or empty text if it is not of that form.
std::string as_part(std::string_view text, ResourceKind kind) {
  if (part_kind_in(text) != nullptr) {
    return std::string(text);
  }
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  return is_number && kind == ResourceKind::mesh ? std::to_string(number) : "";
}

/// Removes the part from the end of `path`, and returns it. A part's name may have any letters, so
/// it starts at the first `#` that could start one.
std::string take_part_name(std::string_view& path, ResourceKind kind) {
  for (std::size_t mark = path.find('#'); mark != std::string_view::npos;
       mark = path.find('#', mark + 1)) {
    if (std::string part = as_part(path.substr(mark + 1), kind); !part.empty()) {
      path = path.substr(0, mark);
      return part;
    }
  }
  return "";
}

}  // namespace

ResourceTable::ResourceTable(const Sections& sections, const SourceFolder& folder,
                             CookerLookup cookers, Diagnostics& diagnostics)
    : folder_(folder),
      cookers_(cookers),
      diagnostics_(diagnostics),
      base_(sections.base_resources, sections.base_place),
      rules_(sections.resource_rules, cookers, diagnostics),
      profiles_(sections.profiles) {
  for (const auto& [name, profile] : profiles_.declared) {
    rules_of_profiles_.try_emplace(name, profile.resource_rules, cookers, diagnostics);
  }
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
  rules_.apply_to(resource.options, resource.kind, resource.source());
  inherit_from_base(resource);
  options->apply_to(resource.options);
  apply_profiles(resource);
}

// The game that is to get a replacement was written for the way in which the base's arrives.
void ResourceTable::inherit_from_base(Resource& resource) const {
  if (const Resource* replaced = base_.find(resource.name, resource.kind)) {
    resource.options.load = replaced->options.load;
    resource.options.is_for_gpu = replaced->options.is_for_gpu;
  } else if (const Resource* other = base_.find_of_any_kind(resource.name);
             other != nullptr && resource.is_declared) {
    diagnostics_.error(resource.place,
                       fmt::format("the base's {} is a {} resource, and so must be one that "
                                   "replaces it",
                                   quote(resource.name), detail::name_of(other->kind)));
  }
}

// These win even over a declaration, which may ask for a format that the platform cannot read.
void ResourceTable::apply_profiles(Resource& resource) const {
  for (const Profile* profile : profiles_.applied) {
    rules_of_profiles_.at(profile->name.name)
        .apply_to(resource.options, resource.kind, resource.source());
  }
}

FileUse ResourceTable::file_use_of(const Resource& resource) const {
  return resource.options.cook.part.empty() ? cookers_(resource.kind).file_use : FileUse::mesh;
}

bool ResourceTable::find_source(const Mention& written, std::string_view expected,
                                Resource& resource) const {
  std::string_view path = written.name;
  std::string& part = resource.options.cook.part;
  if (part_kind_of(resource.kind) != nullptr && path.find('#') != std::string_view::npos &&
      !folder_.has_file(path, written.place, file_use_of(resource))) {
    part = take_part_name(path, resource.kind);
  }
  if (const PartKind* named = part_kind_in(part);
      named != nullptr && named->kind != resource.kind) {
    diagnostics_.error(
        written.place,
        fmt::format("{} is needed here, so write '#{}:' and not '#{}:'",
                    cookers_(resource.kind).noun, part_kind_of(resource.kind)->word, named->word));
    return false;
  }
  resource.suffix = suffix_for(resource.options.cook);
  resource.file =
      folder_.find_file(path, written.place, expected, diagnostics_, file_use_of(resource))
          .value_or("");
  return !resource.file.empty();
}

const Resource* ResourceTable::find_declared(std::string_view name) const {
  if (const auto found = declared_.find(name); found != declared_.end()) {
    return &found->second;
  }
  return base_.find_declared(name);
}

const Resource* ResourceTable::use(const Mention& written, ResourceKind kind) {
  const Resource* declared = find_declared(written.name);
  if (declared == nullptr) {
    const Resource* in_base = find_path_in_base(written, kind);
    return in_base != nullptr ? in_base : use_path(written, kind);
  }
  const Resource& resource = *declared;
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
  const Resource* declared = find_declared(written.name);
  return use(written, declared != nullptr ? declared->kind : ResourceKind::raw);
}

// An overlay may declare a replacement under the path, or have a file of its own there.
const Resource* ResourceTable::find_path_in_base(const Mention& written, ResourceKind kind) const {
  if (base_.is_empty()) {
    return nullptr;
  }
  std::string_view path = written.name;
  const std::string_view folder = written.place.file->folder;
  const Resource* found = base_.find(to_world_path(folder, path), kind);
  CookOptions options;
  options.part = part_kind_of(kind) != nullptr ? take_part_name(path, kind) : "";
  if (found == nullptr) {
    found = base_.find(to_world_path(folder, path) + suffix_for(options), kind);
  }
  if (found == nullptr) {
    return nullptr;
  }
  if (const auto own = declared_.find(found->name); own != declared_.end()) {
    return &own->second;
  }
  const FileUse use = options.part.empty() ? cookers_(kind).file_use : FileUse::mesh;
  return folder_.has_file(path, written.place, use) ? nullptr : found;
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
    std::string hint = did_you_mean(written.name, declared_);
    hint = hint.empty() ? did_you_mean(written.name, base_.declared_names()) : hint;
    if (!hint.empty()) {
      diagnostics_.error(written.place, "no resource or file " + quote(written.name) + hint);
      return nullptr;
    }
  }
  Resource wanted{{}, {}, kind, {}, written.place};
  return find_source(written, "resource or file", wanted) ? add_undeclared(std::move(wanted))
                                                          : nullptr;
}

const Resource* ResourceTable::add_undeclared(Resource wanted) {
  const ResourceKind kind = wanted.kind;
  wanted.name = wanted.source_name();
  wanted.id = id_of(wanted.name);

  const auto namesake = declared_.find(wanted.name);
  if (namesake != declared_.end() && namesake->second.kind == kind) {
    const Resource& other = namesake->second;
    if (other.source_name() != wanted.name && !other.file.empty()) {
      diagnostics_.error(wanted.place,
                         fmt::format("this file's resource would be named {}, which is the name "
                                     "of the resource for {}",
                                     quote(wanted.name), quote(other.source_name())),
                         {{other.place, "declared here"}});
    }
    return other.source_name() == wanted.name ? &other : nullptr;
  }

  // An overlay that is kept beside its base's sources has the base's files too.
  if (const Resource* same = base_.find(wanted.name, kind);
      same != nullptr && same->in_base != nullptr &&
      same->in_base->source == folder_.answer({InputKind::contents, wanted.file})) {
    return same;
  }

  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = by_path_.try_emplace({wanted.name, kind}, wanted);
  Resource& resource = entry->second;
  if (is_new) {
    rules_.apply_to(resource.options, kind, resource.source());
    inherit_from_base(resource);
    apply_profiles(resource);
  }
  resource.place = std::min(resource.place, wanted.place);
  return &resource;
}

const Resource& ResourceTable::add_derived(const Derived& derived) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = derived_.try_emplace({derived.name, derived.kind});
  Resource& resource = entry->second;
  if (!is_new) {
    return resource;
  }
  resource = {derived.name,  id_of(derived.name), derived.kind, derived.source,
              derived.place, {derived.options},   false,        "",
              derived.needs, derived.recipe};
  rules_.apply_to(resource.options, resource.kind, resource.source());
  resource.options.is_for_gpu = derived.is_for_gpu.value_or(resource.options.is_for_gpu);
  apply_profiles(resource);
  if (const auto namesake = declared_.find(resource.name); namesake != declared_.end()) {
    diagnostics_.error(namesake->second.place,
                       "this name is that of a resource which the baker makes",
                       {{resource.place, "for this"}});
  }
  return resource;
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

ResourceSet ResourceTable::all_from_files() const {
  ResourceSet found;
  for (const auto& [name, resource] : declared_) {
    if (!resource.file.empty()) {
      found.insert(&resource);
    }
  }
  for (const auto& [key, resource] : by_path_) {
    found.insert(&resource);
  }
  return found;
}

ResourceSet ResourceTable::replacements() const {
  ResourceSet found = all_from_files();
  for (const auto& [key, resource] : derived_) {
    found.insert(&resource);
  }
  std::erase_if(found,
                [&](const Resource* own) { return base_.find(own->name, own->kind) == nullptr; });
  return found;
}

void ResourceTable::replace_bases() {
  for (const Resource* own : replacements()) {
    base_.replace(*own);
  }
}

void ResourceTable::check_rules(const ResourceSet& used) const {
  std::vector<SourceName> sources;
  for (const auto& [name, resource] : declared_) {
    sources.push_back(resource.source());
  }
  std::ranges::transform(used, std::back_inserter(sources), &Resource::source);
  // A profile may leave out all that another's rule is for, so it answers only for its own.
  if (!profiles_.applied.empty()) {
    rules_of_profiles_.at(profiles_.applied.back()->name.name)
        .warn_of_idle_patterns(sources, diagnostics_);
    return;
  }
  rules_.warn_of_idle_patterns(sources, diagnostics_);
  for (const auto& [name, rules] : rules_of_profiles_) {
    rules.warn_of_idle_patterns(sources, diagnostics_);
  }
}

const Resource* ResourceTable::add_need(const Resource& resource, const NeededResource& needed) {
  Resource wanted{{}, {}, needed.kind, {}, resource.place, {needed.options}};
  wanted.suffix = suffix_for(needed.options);
  wanted.file =
      folder_.find_file('/' + needed.file, wanted.place, "file", diagnostics_, file_use_of(wanted))
          .value_or("");
  const Resource* found = wanted.file.empty() ? nullptr : add_undeclared(std::move(wanted));
  if (found != nullptr && std::ranges::find(resource.needs, found) == resource.needs.end()) {
    (resource.is_declared ? declared_.at(resource.name)
                          : by_path_.at({resource.name, resource.kind}))
        .needs.push_back(found);
  }
  return found;
}

}  // namespace worldbake::baker
