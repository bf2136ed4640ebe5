// Finds what each resource that an overlay names is now. It is the last overlay's that brings one
// of that name and kind, or else the base's, which may be in any of the base's levels. If the base
// ships none, it is an overlay's copy.

#include <algorithm>

#include "formats/schema/kinds.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"

namespace worldbake::detail {
namespace {

constexpr auto key_of_source = [](const ResourceSource& source) { return source.key(); };

struct WantedResource {
  ResourceKey key;
  std::uint32_t overlay = 0;
  Range name;
  bool has_copy = false;
  bool is_found = false;
};

/// The resource of a level that has some `request_key`. With none, the result names nothing.
ResourceKey key_in(const Directory& directory, std::uint64_t key) {
  for (std::uint8_t number = 0; is_known(ResourceKind{number}); ++number) {
    if (directory.find_resource({key - number}, ResourceKind{number}) != no_index) {
      return {key - number, ResourceKind{number}};
    }
  }
  return {};
}

/// Each resource that an overlay has the bytes of, as the last such overlay has it.
std::span<const ResourceSource> gather_from_overlays(Merge& merge, bool wants_copies) {
  Table<ResourceSource> sources(merge.memory);
  for (std::uint32_t part = 1; part < merge.parts.size(); ++part) {
    const auto add = [&](const PartLevel& level) {
      for (std::uint32_t index = 0; index < level.directory.resources.size(); ++index) {
        const std::optional<ResourceSource> source = source_of(merge, part, level, index);
        if (source && source->record.file != 0 &&
            merge.parts[part].overlay.is_copy(source->record) == wants_copies) {
          sources.add(*source);
        }
      }
    };
    std::ranges::for_each(merge.parts[part].levels, add);
  }
  sources.sort([](const ResourceSource& source) { return std::pair(source.key(), ~source.part); });
  sources.drop_repeats(key_of_source);
  return sources.items();
}

/// Copies what the base says of some resources, and of all that they need.
class ResourceImporter {
 public:
  explicit ResourceImporter(Merge& merge) : merge_(merge), memory_(merge.memory) {}

  bool run() {
    list_wanted();
    found_.append(gather_from_overlays(merge_, true));
    const MergePart& base = merge_.parts.front();
    for (const LevelRecord& record : base.manifest.levels) {
      if (std::ranges::all_of(wanted_, &WantedResource::is_found) || !search(record)) {
        break;
      }
    }
    for (const WantedResource& each : wanted_) {
      if (!each.is_found && !each.has_copy &&
          find_sorted(merge_.replacements, each.key, key_of_source) == nullptr) {
        return merge_.refuse(each.overlay, {"it uses the resource '",
                                            each.name.of(merge_.parts[each.overlay].overlay.text),
                                            "', which the base has no more"});
      }
    }
    found_.sort([](const ResourceSource& source) { return std::pair(source.key(), source.part); });
    found_.drop_repeats(key_of_source);
    merge_.imported = found_.items();
    return merge_.is_going();
  }

 private:
  void list_wanted() {
    for (std::uint32_t part = 1; part < merge_.parts.size(); ++part) {
      for (const ImportRecord& each : merge_.parts[part].overlay.imports) {
        const bool has_copy = each.kind == ImportRecord::Kind::copied_resource;
        if (has_copy || each.kind == ImportRecord::Kind::resource) {
          wanted_.add(
              {{each.id, static_cast<ResourceKind>(each.detail)}, part, each.name, has_copy});
        }
      }
    }
  }

  // What is found has to outlive the level's head. So that lies at the low end, where nothing else
  // is added meanwhile.
  bool search(const LevelRecord& record) {
    const Stack::Marker start = memory_.stack.mark();
    PartLevel level;
    std::span<bool> is_taken;
    std::span<std::uint32_t> pending;
    if (read_level(merge_, 0, record, level, Life::kept) &&
        memory_.make(is_taken, record.resource_count, Life::kept) &&
        memory_.make(pending, record.resource_count, Life::kept)) {
      std::size_t count = 0;
      const auto take = [&](ResourceKey key) {
        const std::uint32_t index = level.directory.find_resource({key.id}, key.kind);
        if (index != no_index && !std::exchange(is_taken[index], true)) {
          pending[count++] = index;
        }
        return index != no_index;
      };
      for (WantedResource& each : wanted_) {
        each.is_found = each.is_found || take(each.key);
      }
      while (count != 0) {
        if (std::optional<ResourceSource> source = source_of(merge_, 0, level, pending[--count])) {
          source->facts = memory_.copy(source->facts, Life::passing);
          source->pieces = memory_.copy(source->pieces, Life::passing);
          found_.add(*source);
          std::ranges::for_each(source->needs, take);
        }
      }
    }
    memory_.stack.reset(start);
    return merge_.is_going();
  }

  Merge& merge_;
  MergeMemory& memory_;
  Table<WantedResource> wanted_{memory_};
  Table<ResourceSource> found_{memory_};
};

}  // namespace

std::optional<ResourceSource> source_of(const Merge& merge, std::uint32_t part,
                                        const PartLevel& level, std::uint32_t resource) {
  const ResourceRecord& name = level.directory.resources[resource];
  const Directory* directory = &level.directory;
  const ResourceRecord* owner = &directory->resources[directory->owner_of(resource)];
  if (owner->home == ResourceHome::borrowed) {
    const Id lender{directory->details[owner->link].lender};
    directory = &merge.parts[part].levels.front().directory;
    const std::uint32_t index = directory->find_resource(lender, name.kind);
    owner = index != no_index ? &directory->resources[directory->owner_of(index)] : nullptr;
  }
  if (owner == nullptr || owner->home == ResourceHome::borrowed) {
    return std::nullopt;
  }
  ResourceSource source{{name.id, owner->file, owner->blob, name.kind, 0, owner->home}};
  source.part = part;
  if (owner->home != ResourceHome::buffer) {
    source.facts = directory->details[owner->link].facts.of(directory->facts);
    source.pieces = directory->details[owner->link].pieces.of(directory->pieces);
  }
  const std::span needs = all_with(level.needs, request_key(name.id, name.kind),
                                   [](NeedRecord need) { return need.resource; });
  if (std::span<ResourceKey> keys; !needs.empty() && merge.memory.make(keys, needs.size())) {
    std::ranges::transform(needs, keys.begin(),
                           [&](NeedRecord need) { return key_in(level.directory, need.needed); });
    source.needs = keys;
  }
  return source;
}

bool gather_resources(Merge& merge) {
  merge.replacements = gather_from_overlays(merge, false);
  return merge.is_going() && ResourceImporter(merge).run();
}

}  // namespace worldbake::detail
