#include "cli/inspecting/overlay_checks.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/links.hpp"
#include "cli/baked/objects_file.hpp"
#include "formats/overlays/edit.hpp"
#include "formats/overlays/overlay_records.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/world.hpp"

namespace worldbake::cli {
namespace {

using baker::quote;
using detail::Edit;

/// The keys that lead from an object to a value. With none, it is the whole object.
using KeyPath = std::vector<std::string_view>;

detail::OverlayTables tables_of_overlay(BakedFolder& folder) {
  const auto tables = detail::OverlayTables::open(folder.manifest_file().head,
                                                  folder.manifest().schema.types.size());
  folder.reader().expect(tables.has_value(), {});
  return *tables;
}

std::string name_of_change(const detail::ChangeRecord& change,
                           const detail::OverlayTables& tables) {
  return change.name.count != 0 ? std::string(change.name.of(tables.text))
                                : hexadecimal({change.object});
}

/// A merge with no entries still gives an object a component that it lacks.
void add_key_paths(const Edit& edit, KeyPath& path, std::vector<KeyPath>& paths) {
  constexpr std::size_t deepest = 256;
  detail::EditEntries entries(edit);
  if (edit.form != Edit::Form::none && (entries.is_done() || path.size() == deepest)) {
    return paths.push_back(path);
  }
  for (; !entries.is_done(); entries.advance()) {
    path.push_back(entries.key());
    add_key_paths(entries.edit(), path, paths);
    path.pop_back();
  }
}

std::vector<KeyPath> key_paths_of(const detail::ChangeRecord& change,
                                  const detail::OverlayTables& tables) {
  std::vector<KeyPath> paths(change.is_removal() ? 1 : 0);
  const auto [fields, components, tags] = detail::ObjectEdits::read(change.edits.of(tables.edits));
  for (const auto& [key, edit] : {std::pair("fields", fields), std::pair("components", components),
                                  std::pair("tags", tags)}) {
    KeyPath path{key};
    add_key_paths(edit, path, paths);
  }
  return paths;
}

class ClashFinder {
 public:
  void add(const std::string& path) {
    BakedFolder& overlay = overlays_.emplace_back(path);
    const detail::OverlayTables tables = tables_of_overlay(overlay);
    for (const detail::ChangeRecord& change : tables.changes) {
      const std::vector<KeyPath> paths = key_paths_of(change, tables);
      for (const KeyPath& each : paths) {
        compare(overlay.world_name(), name_of_change(change, tables), each,
                changed_[change.object]);
      }
      for (const KeyPath& each : paths) {
        changed_[change.object].emplace_back(overlay.world_name(), each);
      }
      if (change.is_removal()) {
        removed_[change.object] = {overlay.world_name(), name_of_change(change, tables)};
      }
    }
    for (const detail::LevelRecord& record : overlay.manifest().levels) {
      add_resources(overlay.world_name(), overlay.level(record));
    }
  }

  void find_dangling_refs(BakedFolder& merged) {
    for (const std::uint64_t id : ObjectsFile(merged).rules.named_ids) {
      removed_.erase(id);
    }
    const LinkFinder finder(merged);
    for (const detail::LevelRecord& record : merged.manifest().levels) {
      for (const detail::ChunkRecord& each : removed_.empty()
                                                 ? std::span<const detail::ChunkRecord>()
                                                 : merged.level(record).directory.chunks) {
        const BakedChunk chunk = merged.load(merged.level(record), each);
        for (const Link& link : finder.links_of(chunk)) {
          add_ref(link, chunk);
        }
      }
    }
  }

  std::vector<std::string> lines() const { return {lines_.begin(), lines_.end()}; }

 private:
  using Touches = std::vector<std::pair<std::string_view, KeyPath>>;

  void compare(std::string_view later, const std::string& object, const KeyPath& path,
               const Touches& touches) {
    for (const auto& [earlier, other] : touches) {
      const auto [own_end, other_end] = std::ranges::mismatch(path, other);
      if (own_end != path.end() && other_end != other.end()) {
        continue;
      }
      if (path.empty() || other.empty()) {
        const auto verb = [](const KeyPath& each) { return each.empty() ? "removes" : "changes"; };
        lines_.insert(fmt::format("{} {} {}, and {} {} it", quote(earlier), verb(other),
                                  quote(object), quote(later), verb(path)));
      } else {
        lines_.insert(fmt::format("{} and {} both change {} of {}; {} wins", quote(earlier),
                                  quote(later),
                                  quote(fmt::to_string(fmt::join(path.begin(), own_end, "."))),
                                  quote(object), quote(later)));
      }
    }
  }

  void add_resources(std::string_view overlay, const BakedLevel& level) {
    for (const detail::ResourceRecord& each : level.directory.resources) {
      if (each.file == 0) {
        continue;
      }
      auto& [earlier, checksum] = brought_[{each.id, each.kind}];
      if (!earlier.empty() && checksum != each.blob.checksum) {
        lines_.insert(fmt::format("{} and {} both have the {} resource {}; {} wins", quote(earlier),
                                  quote(overlay), detail::name_of(each.kind),
                                  quote(level.names.text_of({each.id})), quote(overlay)));
      }
      earlier = overlay;
      checksum = each.blob.checksum;
    }
  }

  void add_ref(const Link& link, const BakedChunk& chunk) {
    if (const auto found = removed_.find(link.target.value);
        link.kind == Kind::ref && found != removed_.end()) {
      lines_.insert(fmt::format(
          "{} removes {}, to which {}.{} of {} refers", quote(found->second.first),
          quote(found->second.second), link.field_type, link.field,
          link.owner ? quote(chunk.names.text_of(link.owner)) : "an object with no id"));
    }
  }

  std::deque<BakedFolder> overlays_;
  std::map<std::uint64_t, Touches> changed_;
  /// For each id, the overlay that removes the object, and the object's name.
  std::map<std::uint64_t, std::pair<std::string_view, std::string>> removed_;
  /// For each resource, the last overlay that has it, and the checksum of its bytes there.
  std::map<std::pair<std::uint64_t, ResourceKind>, std::pair<std::string_view, std::uint64_t>>
      brought_;
  std::set<std::string> lines_;
};

std::string excess_over(std::string_view setting, std::uint64_t budget, std::uint64_t needed) {
  return budget == 0 || needed <= budget
             ? ""
             : fmt::format(
                   "the base and its overlays can need {}, which is {} over the {} of {}; "
                   "an overlay may state a larger one",
                   baker::readable_size(needed), baker::readable_size(needed - budget), setting,
                   baker::readable_size(budget));
}

std::string try_overlay(const std::string& base, const std::map<std::string, std::string>& files) {
  std::vector<MemoryFile> list;
  list.reserve(files.size());
  for (const auto& [name, bytes] : files) {
    list.push_back({name, detail::bytes_of(bytes)});
  }
  MemoryFiles overlay(list);
  SourceFiles of_base(base);
  OverlayStack stack(of_base.files(), {&overlay});
  if (stack.refusal()) {
    return std::string("this overlay does not fit its base: ") + stack.refusal()->reason;
  }
  require_of_file(stack.status().code(), of_base.path_of(stack.status().subject()));
  return describe_excess(stack);
}

}  // namespace

std::vector<std::string> find_overlay_clashes(BakedFolder& merged) {
  ClashFinder finder;
  for (const std::string& path : merged.source().named().overlays) {
    finder.add(path);
  }
  finder.find_dangling_refs(merged);
  return finder.lines();
}

std::string describe_excess(Files& files) {
  const detail::BakedFile file(files, {});
  const Result<std::size_t> size = required_bytes(files);
  const Result<detail::FileHeader> header = file.read_checked_header();
  if (!size || !header) {
    return "";
  }
  const Buffer memory(header->head_size);
  const detail::Manifest manifest =
      *detail::Manifest::open(*file.read_head(memory.bytes(), header->head_checksum));
  const std::string excess =
      excess_over("budget", manifest.world.budget, *size + manifest.world.objects_bytes);
  return !excess.empty()
             ? excess
             : excess_over("gpu_budget", manifest.extras.gpu_budget, manifest.extras.gpu_bytes);
}

void try_overlay_on(const std::optional<std::string>& base, baker::BakeOptions& options) {
  if (base) {
    options.try_overlay = [path = *base](const auto& files) { return try_overlay(path, files); };
  }
}

void add_overlay_facts(Summary& summary, BakedFolder& folder) {
  if (const OverlayStack* stack = folder.source().overlays()) {
    summary.add({"merge_bytes", "To merge overlays"}, Size{stack->peak_bytes()});
    summary.add({"merged_bytes", "Of that, kept"}, Size{stack->kept_bytes()});
  } else if (folder.is_overlay()) {
    const detail::OverlayTables tables = tables_of_overlay(folder);
    summary.add({"base", "An overlay for"}, std::string(tables.base));
    Table& changes = summary.add({{"changes", "Changes"}, {{"id", "object"}, {"what", "what"}}});
    for (const detail::ChangeRecord& change : tables.changes) {
      for (const KeyPath& path : key_paths_of(change, tables)) {
        changes.rows.push_back({name_of_change(change, tables),
                                path.empty() ? "removed" : fmt::to_string(fmt::join(path, "."))});
      }
    }
  }
}

}  // namespace worldbake::cli
