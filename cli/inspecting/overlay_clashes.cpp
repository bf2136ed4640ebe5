#include <algorithm>
#include <deque>
#include <set>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/links.hpp"
#include "cli/baked/objects_file.hpp"
#include "cli/baked/overlay_changes.hpp"
#include "cli/inspecting/overlay_checks.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

using baker::quote;

class ClashFinder {
 public:
  void add(const std::string& path) {
    BakedFolder& overlay = overlays_.emplace_back(path);
    for (const ListedChange& change : list_changes(overlay)) {
      Touches& touches = changed_[change.object];
      for (const KeyPath& each : change.paths) {
        compare(overlay.world_name(), change.name, each, touches);
      }
      for (const KeyPath& each : change.paths) {
        touches.emplace_back(overlay.world_name(), each);
      }
      if (change.is_removal) {
        removed_[change.object] = {overlay.world_name(), change.name};
      }
    }
    for (const detail::LevelRecord& record : overlay.manifest().levels) {
      add_resources(overlay.world_name(), tables_of_overlay(overlay), overlay.level(record));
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

  void add_resources(std::string_view overlay, const detail::OverlayTables& tables,
                     const BakedLevel& level) {
    for (const detail::ResourceRecord& each : level.directory.resources) {
      if (each.file == 0 || tables.is_copy(each)) {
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

}  // namespace

std::vector<std::string> find_overlay_clashes(BakedFolder& merged) {
  ClashFinder finder;
  for (const std::string& path : merged.source().named().overlays) {
    finder.add(path);
  }
  finder.find_dangling_refs(merged);
  return finder.lines();
}

}  // namespace worldbake::cli
