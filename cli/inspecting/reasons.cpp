#include "cli/inspecting/reasons.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/links.hpp"
#include "cli/baked/objects_file.hpp"
#include "cli/baked/resource_facts.hpp"
#include "cli/baked/resource_loading.hpp"
#include "cli/program/command.hpp"
#include "formats/schema/kinds.hpp"
#include "formats/streaming/zone.hpp"
#include "runtime-loader/objects/travel/travel_room.hpp"

namespace worldbake::cli {
namespace {

using baker::quote;
using detail::ChunkRecord;
using Holder = const ChunkRecord*;  // A holder is a chunk or a prefab.

/// A holder, and how it pulls in the thing that is being explained.
struct Use {
  Holder holder = nullptr;
  std::string text;
};

class Explainer {
 public:
  Explainer(BakedFolder& folder, const BakedLevel& level, std::size_t most_lines,
            std::vector<Reason>& reasons)
      : folder_(folder),
        level_(level),
        directory_(level.directory),
        finder_(folder),
        most_lines_(most_lines),
        reasons_(reasons) {
    list_zones();
    for (const std::span<const ChunkRecord> table : {directory_.chunks, directory_.prefabs}) {
      for (const ChunkRecord& holder : table) {
        holders_.push_back(&holder);
        for (const std::uint32_t needed : holder.dependencies.of(directory_.links)) {
          dependents_[&directory_.unit(needed)].push_back(&holder);
        }
      }
    }
  }

  void explain(const ChunkRecord& holder) {
    add_title(name_of(holder), directory_.memory_bytes(holder));
    explained_ = {&holder};
    if (!level_.is_prefab(holder)) {
      add_overlays_in(level_.file_of(holder), "added to or changed by");
    }
    add_own_reasons(holder, 1);
    for (std::string& text : describe_stand_ins(level_, holder)) {
      add(1, std::move(text));
    }
    add_tree(users_of(holder));
  }

  void explain(const detail::ResourceRecord& resource) {
    add_title(name_of(resource), resource.blob.memory_size);
    explained_.clear();
    add_overlays_in({detail::FileKind::resources, resource.file}, "brought by");
    add_own_reasons(resource);
    const auto index = static_cast<std::uint32_t>(&resource - directory_.resources.data());
    std::vector<Use> uses;
    for (const Holder holder : holders_) {
      if (uses.size() <= most_lines_ &&
          std::ranges::count(holder->resources.of(directory_.links), index) != 0) {
        const std::optional<std::string> user = find_user(*holder, [&](const Link& link) {
          return link.kind == Kind::resource && link.target == Id{resource.id} &&
                 link.resource_kind == resource.kind;
        });
        const std::string needer = find_needer(resource, holder->resources.of(directory_.links));
        const std::string otherwise =
            needer.empty() ? "listed by " : "needed by " + needer + " in ";
        uses.push_back({holder, user ? "used by " + *user : otherwise + name_of(*holder)});
      }
    }
    std::vector<std::uint32_t> all(uses.empty() ? directory_.resources.size() : 0);
    std::iota(all.begin(), all.end(), 0U);
    if (const std::string needer = find_needer(resource, all); !needer.empty()) {
      add(1, "needed by " + needer);
    } else if (uses.empty() && loading_of({&level_, &resource}).is_resident) {
      add(1, "declared with 'resident: true'");
    }
    add_tree(uses);
  }

 private:
  void list_zones() {
    for (const detail::LayerRecord& layer : directory_.layers) {
      const std::string name = quote(layer.name.of(directory_.text));
      const std::string text =
          layer.cell_size > 0
              ? fmt::format("wanted within {} of its cell in the layer {}{}", layer.load_distance,
                            name, layer.is_switchable != 0 ? ", while that is on" : "")
              : fmt::format("wanted while the layer {} is on", name);
      for (const detail::CellRecord& cell : layer.cells.of(directory_.cells)) {
        zones_[&directory_.chunks[cell.chunk]].push_back(text);
      }
    }
    for (const detail::RegionRecord& region : directory_.regions) {
      for (const std::uint32_t chunk : region.chunks.of(directory_.links)) {
        if (directory_.overhang_of(region) != nullptr) {
          overhangs_[&directory_.chunks[chunk]].push_back(&region);
        } else {
          zones_[&directory_.chunks[chunk]].push_back("wanted inside the region " +
                                                      quote(region.name.of(directory_.text)));
        }
      }
    }
  }

  std::vector<std::string> describe_overhangs(const ChunkRecord& cell) {
    std::vector<std::string> lines;
    const BakedChunk chunk = folder_.load(level_, cell);
    const detail::GroundAxes ground = detail::ground_axes(folder_.manifest().world.up_axis);
    for (const detail::RegionRecord* region : overhangs_[&cell]) {
      const auto& [object, radius, layer, count] = *directory_.overhang_of(*region);
      lines.push_back(fmt::format(
          "wanted within {} of {}{}, which {} far out of the cell: radius {:g} around {:g}, {:g}",
          directory_.layers[layer].load_distance,
          object != 0 ? quote(chunk.names.bare_text_of({object})) : "an object with no id",
          count > 1 ? " and " + baker::counted(count - 1, "other") : "",
          count > 1 ? "reach" : "reaches", radius, region->core.min[ground[0]],
          region->core.min[ground[1]]));
    }
    std::ranges::sort(lines);
    return lines;
  }

  std::string name_of(const ChunkRecord& holder) const {
    return (level_.is_prefab(holder) ? "the prefab " : "the chunk ") +
           quote(level_.name_of(holder));
  }

  std::string name_of(const detail::ResourceRecord& resource) const {
    return fmt::format("the {} resource {}", detail::name_of(resource.kind),
                       quote(level_.names.text_of({resource.id})));
  }

  /// Names the first of some resources that needs this one, or gives empty text.
  std::string find_needer(const detail::ResourceRecord& needed,
                          std::span<const std::uint32_t> among) {
    const bool is_texture = needed.kind == ResourceKind::texture;
    if (!is_texture && needed.kind != ResourceKind::material) {
      return "";
    }
    for (const std::uint32_t index : among) {
      const detail::ResourceRecord& other = directory_.resources[index];
      if (other.kind != (is_texture ? ResourceKind::material : ResourceKind::mesh)) {
        continue;
      }
      if (!facts_.contains(index)) {
        facts_[index] = read_resource_facts(folder_.reader(), other);
      }
      if (std::ranges::count(facts_[index].needs, std::pair(Id{needed.id}, needed.kind)) != 0) {
        return name_of(other);
      }
    }
    return "";
  }

  void add_title(const std::string& name, std::uint64_t bytes) {
    first_line_ = reasons_.size();
    add(0, fmt::format("T{} ({}), in the level {}, is", name.substr(1), baker::readable_size(bytes),
                       quote(level_.name)));
  }

  bool is_full() const { return reasons_.size() - first_line_ > most_lines_; }

  void add(std::size_t depth, std::string text) {
    if (!is_full()) {
      reasons_.push_back({depth, std::move(text)});
      if (is_full()) {
        reasons_.back() = {1, "and more, which --all shows"};
      }
    }
  }

  void add_overlays_in(const detail::FileName& file, std::string_view how) {
    if (const OverlayStack* stack = folder_.source().overlays()) {
      for (const std::size_t index : stack->overlays_in(file)) {
        const BakedFolder overlay(folder_.source().named().overlays[index]);
        add(1, fmt::format("{} the overlay {}", how, quote(overlay.world_name())));
      }
    }
  }

  void add_own_reasons(const detail::ResourceRecord& resource) {
    const auto [owners_level, owner] = LevelResource{&level_, &resource}.owner();
    if (owner->home == detail::ResourceHome::disk) {
      add(1, "read in pieces, so never in memory");
    } else if (owner->home == detail::ResourceHome::gpu) {
      add(1, "handed to the GPU, so not in the buffer");
    }
    if (owner->id != resource.id) {
      add(1, fmt::format("the same bytes as {}, and takes no more memory",
                         quote(owners_level->names.text_of({owner->id}))));
    }
    if (directory_.find_request({resource.id}, resource.kind) != detail::no_index) {
      add(1, "loaded on demand, while the game holds a ticket");
    }
    const ObjectsFile objects(folder_);
    const std::optional travel =
        detail::TravelRoom::open_level(objects.figures.extras, objects.rules.travel_level);
    if (travel && travel->find_request({resource.id}, resource.kind) != detail::no_index) {
      add(1, "taken along by any object that uses it and leaves its chunk behind");
    }
  }

  void add_own_reasons(const ChunkRecord& holder, std::size_t depth) {
    if (holder.is_on_demand != 0) {
      add(depth, "loaded on demand, while the game holds a ticket");
    } else if (holder.is_streamed == 0) {
      const bool is_resident = level_.record->role == detail::LevelRole::resident;
      add(depth, is_resident ? "resident, so always loaded" : "loaded with the level");
    }
    std::ranges::sort(zones_[&holder]);
    for (const std::string& text : zones_[&holder]) {
      add(depth, text);
    }
    if (overhangs_.contains(&holder)) {
      for (std::string& text : describe_overhangs(holder)) {
        add(depth, std::move(text));
      }
    }
  }

  void add_tree(const std::vector<Use>& roots) {
    std::vector<std::pair<std::size_t, Use>> pending;
    const auto push = [&](std::size_t depth, const std::vector<Use>& uses) {
      std::transform(uses.rbegin(), uses.rend(), std::back_inserter(pending),
                     [depth](const Use& use) { return std::pair(depth, use); });
    };
    for (push(1, roots); !pending.empty() && !is_full();) {
      const auto [depth, use] = std::move(pending.back());
      pending.pop_back();
      const bool is_new = explained_.insert(use.holder).second;
      add(depth, use.text + (is_new ? ", which is" : " (see above)"));
      if (is_new) {
        add_own_reasons(*use.holder, depth + 1);
        push(depth + 1, users_of(*use.holder));
      }
    }
  }

  std::vector<Use> users_of(const ChunkRecord& holder) {
    const bool is_prefab = level_.is_prefab(holder);
    std::set<Id> targets{Id{holder.key}};
    if (!is_prefab && dependents_.contains(&holder)) {
      for (const Object& object : folder_.load(level_, holder).objects) {
        targets.insert(object.id());
      }
    }
    const auto matches = [&](const Link& link) {
      return (is_prefab ? link.kind == Kind::prefab : link.kind == Kind::ref && link.is_hard) &&
             targets.contains(link.target);
    };
    std::vector<Use> uses;
    for (const Holder other : is_prefab ? holders_ : dependents_[&holder]) {
      if (const auto user =
              uses.size() <= most_lines_ ? find_user(*other, matches) : std::nullopt) {
        uses.push_back({other, (is_prefab ? "named by " : "needed by the hard ref ") + *user});
      }
    }
    return uses;
  }

  /// Describes the first of a holder's links that matches.
  template <class Matches>
  std::optional<std::string> find_user(const ChunkRecord& holder, Matches matches) {
    const BakedChunk chunk = folder_.load(level_, holder);
    std::set<std::string> users;
    for (const Link& link : finder_.links_of(chunk)) {
      if (matches(link)) {
        users.insert(fmt::format(
            "{}.{} of {}", link.field_type, link.field,
            link.owner ? quote(chunk.names.bare_text_of(link.owner)) : "an object with no id"));
      }
    }
    if (users.empty()) {
      return std::nullopt;
    }
    const std::string more =
        users.size() > 1 ? " and " + baker::counted(users.size() - 1, "other") : "";
    return fmt::format("{}{} in {}", *users.begin(), more, name_of(holder));
  }

  BakedFolder& folder_;
  const BakedLevel& level_;
  const detail::Directory& directory_;
  LinkFinder finder_;
  std::size_t most_lines_;
  std::vector<Reason>& reasons_;
  std::size_t first_line_ = 0;
  std::vector<Holder> holders_;
  std::map<Holder, std::vector<Holder>> dependents_;
  std::map<Holder, std::vector<std::string>> zones_;
  std::map<Holder, std::vector<const detail::RegionRecord*>> overhangs_;
  std::set<Holder> explained_;
  std::map<std::uint32_t, ResourceFacts> facts_;
};

}  // namespace

std::vector<Reason> explain_loading(BakedFolder& folder, const std::string& name,
                                    std::size_t most_lines) {
  std::vector<Reason> reasons;
  baker::Suggestion suggestion(name);
  for (const detail::LevelRecord* record : folder.level_records()) {
    const BakedLevel& level = folder.level(*record);
    const auto is_meant = [&](std::string_view own) {
      const std::string full = fmt::format("{}:{}", level.name, own);
      suggestion.consider(own);
      suggestion.consider(full);
      return own == name || full == name;
    };
    const auto offer = [&](std::string_view own, const auto& thing) {
      if (is_meant(own)) {
        Explainer(folder, level, most_lines, reasons).explain(thing);
      }
    };
    for (const LandscapeEntry& entry : list_landscape(folder, level)) {
      if (is_meant(entry.name)) {
        explain_entry(level, entry, reasons);
      }
    }
    for (const detail::ResourceRecord& resource : level.directory.resources) {
      offer(level.names.text_of({resource.id}), resource);
    }
    for (const auto table : {level.directory.chunks, level.directory.prefabs}) {
      for (const ChunkRecord& holder : table) {
        offer(level.name_of(holder), holder);
      }
    }
  }
  if (reasons.empty()) {
    throw BadInput(folder.path(), fmt::format("no resource, chunk or prefab {} was baked{}",
                                              quote(name), suggestion.hint()));
  }
  return reasons;
}

}  // namespace worldbake::cli
