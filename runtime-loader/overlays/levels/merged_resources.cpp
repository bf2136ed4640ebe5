// Lists the resources of a merged level. Each is what its name means now, which an overlay or a
// patch may have changed since a share was baked. So its needs, how long it stays and whose bytes
// it has are all worked out again.

#include <algorithm>
#include <tuple>

#include "runtime-loader/overlays/levels/level_merge.hpp"

namespace worldbake::detail {
namespace {

/// A mesh needs materials, which need textures. Only a hand-made file has a much longer chain.
constexpr unsigned longest_chain_of_needs = 8;

struct MergedResource {
  ResourceSource source;
  Stay stay = Stay::on_demand;
  /// The one share that lists it, and its index there, as long as that share's proof covers it.
  std::uint32_t share = no_index;
  std::uint32_t index = no_index;
  bool is_unforeseen = false;
  std::uint32_t listed_by = no_index;  ///< The last unit whose list has it.
  std::uint32_t owner = 0;             ///< The resource that owns its bytes.
};

auto bytes_key_of(const ResourceRecord& record) {
  return std::tuple(record.file, record.blob.offset, record.blob.memory_size, record.kind,
                    record.home);
}

class ResourceMerger {
 public:
  explicit ResourceMerger(LevelMerge& level) : level_(level), merge_(level.merge) {}

  bool run() {
    if (!list_resources() || !number_shares()) {
      return false;
    }
    for (std::uint32_t unit = 0; unit < level_.units.size(); ++unit) {
      list_resources_of(unit);
    }
    fix_needs_of_fixed();
    if (!find_owners()) {
      return false;
    }
    for (std::uint32_t index = 0; index < all_.size(); ++index) {
      add_record(index);
    }
    return merge_.is_going();
  }

 private:
  static ResourceKey key_of(const MergedResource& each) { return each.source.key(); }

  std::uint32_t find(ResourceKey key) const {
    const MergedResource* found = find_sorted(all_.items().first(sorted_count_), key, key_of);
    return found != nullptr ? static_cast<std::uint32_t>(found - all_.items().data()) : no_index;
  }

  /// A name that means nothing any more is left out. An overlay lists one only because something of
  /// the base's used to need it.
  void add(ResourceKey key) {
    const auto key_of_source = [](const ResourceSource& source) { return source.key(); };
    const LevelShare& first = level_.shares.front();
    if (const ResourceSource* own = find_sorted(merge_.replacements, key, key_of_source)) {
      all_.add({*own});
    } else if (const std::uint32_t index = first.directory().find_resource({key.id}, key.kind);
               first.part == 0 && index != no_index) {
      if (const std::optional<ResourceSource> source = source_of(merge_, 0, first.level, index)) {
        all_.add({*source});
      }
    } else if (const ResourceSource* imported = find_sorted(merge_.imported, key, key_of_source)) {
      all_.add({*imported});
    }
  }

  bool list_resources() {
    for (const LevelShare& share : level_.shares) {
      for (const ResourceRecord& record : share.directory().resources) {
        add({record.id, record.kind});
      }
    }
    for (unsigned round = 0; all_.size() != sorted_count_; ++round) {
      if (round > longest_chain_of_needs) {
        return merge_.fail_as_damaged(level_.shares.back().part);
      }
      all_.sort(key_of);
      all_.drop_repeats(key_of);
      sorted_count_ = all_.size();
      for (std::uint32_t index = 0; index < sorted_count_; ++index) {
        for (const ResourceKey needed : all_[index].source.needs) {
          if (find(needed) == no_index) {
            add(needed);
          }
        }
      }
    }
    return merge_.is_going();
  }

  bool number_shares() {
    for (std::uint32_t number = 0; number < level_.shares.size(); ++number) {
      LevelShare& share = level_.shares[number];
      if (!level_.memory.make(share.resources, share.directory().resources.size())) {
        return false;
      }
      for (std::uint32_t index = 0; index < share.resources.size(); ++index) {
        const ResourceRecord& record = share.directory().resources[index];
        share.resources[index] = find({record.id, record.kind});
        if (share.resources[index] != no_index) {
          MergedResource& merged = all_[share.resources[index]];
          merged.stay = std::max(merged.stay, stay_of(record));
          merged.is_unforeseen = merged.is_unforeseen || merged.share != no_index;
          merged.share = number;
          merged.index = index;
        }
      }
    }
    return true;
  }

  void list_resources_of(std::uint32_t number) {
    MergedUnit& unit = level_.units[number];
    Table<std::uint32_t>& lists = level_.resource_lists;
    const std::uint32_t first = lists.size();
    const auto list = [&](std::uint32_t index, bool is_unforeseen) {
      if (index != no_index && std::exchange(all_[index].listed_by, number) != number) {
        all_[index].stay = std::max(all_[index].stay, stay_of(unit.record));
        all_[index].is_unforeseen = all_[index].is_unforeseen || is_unforeseen;
        lists.add(index);
      }
    };
    for (const UnitShare each : level_.shares_of(unit)) {
      const LevelShare& share = level_.shares[each.share];
      for (const std::uint32_t index : share.directory().resources_of(each.unit)) {
        list(share.resources[index], level_.is_unforeseen(unit, each));
      }
    }
    for (std::uint32_t next = first; next < lists.size(); ++next) {
      for (const ResourceKey needed : all_[lists[next]].source.needs) {
        list(find(needed), true);
      }
    }
    lists.sort_from(first, std::identity());
    unit.resources = lists.since(first);
  }

  /// A level can keep a resource that none of its units lists.
  void fix_needs_of_fixed() {
    for (unsigned round = 0; round < longest_chain_of_needs; ++round) {
      for (const MergedResource& each : all_) {
        for (const ResourceKey key : each.source.needs) {
          if (const std::uint32_t index = find(key);
              index != no_index && each.stay == Stay::with_level) {
            all_[index].stay = Stay::with_level;
          }
        }
      }
    }
  }

  std::uint32_t owner_in_share(const MergedResource& each) const {
    return level_.shares[each.share].directory().owner_of(each.index);
  }

  /// Equal bytes are in memory once, and belong to whichever name stays most firmly. The owner's
  /// proof holds only if all the names were its own in that proof too.
  bool find_owners() {
    Table<std::uint32_t> order(level_.memory);
    for (std::uint32_t index = 0; index < all_.size(); ++index) {
      order.add(index);
    }
    const auto bytes_of_index = [&](std::uint32_t index) {
      return bytes_key_of(all_[index].source.record);
    };
    order.sort([&](std::uint32_t index) {
      return std::tuple(bytes_of_index(index), -static_cast<int>(all_[index].stay), index);
    });
    std::uint32_t owner = no_index;
    for (const std::uint32_t index : order) {
      owner = owner != no_index && bytes_of_index(owner) == bytes_of_index(index) ? owner : index;
      MergedResource& each = all_[index];
      each.owner = owner;
      all_[owner].is_unforeseen = all_[owner].is_unforeseen || each.is_unforeseen ||
                                  each.share == no_index || each.share != all_[owner].share ||
                                  owner_in_share(each) != all_[owner].index;
    }
    return merge_.is_going();
  }

  ProvenSlot proven_slot_of(const MergedResource& each) const {
    if (each.is_unforeseen || each.share == no_index) {
      return {};
    }
    const Directory& directory = level_.shares[each.share].directory();
    const ResourceRecord& proven = directory.resources[each.index];
    return proven.home == each.source.record.home && stay_of(proven) == each.stay
               ? ProvenSlot{each.share, proven.blob.memory_size,
                            directory.place_of_resource(each.index)}
               : ProvenSlot();
  }

  void add_record(std::uint32_t index) {
    const MergedResource& each = all_[index];
    ResourceRecord record = each.source.record;
    record.is_streamed = each.stay != Stay::with_level ? 1 : 0;
    record.is_on_demand = each.stay == Stay::on_demand ? 1 : 0;
    const ResourceRecord* lender =
        level_.is_for_travellers()
            ? nullptr
            : find_sorted(merge_.lenders, bytes_key_of(record), bytes_key_of);
    if (lender != nullptr) {
      record.home = ResourceHome::borrowed;
      record.link = add_details({}, lender->id);
    } else if (each.owner != index) {
      record.home = ResourceHome::shared;
      record.link = each.owner;
    } else if (record.home != ResourceHome::buffer) {
      record.link = add_details(each.source, 0);
    }
    level_.resources.add(record);
    level_.slots.add(proven_slot_of(each));
  }

  std::uint32_t add_details(const ResourceSource& source, std::uint64_t lender) {
    constexpr std::byte padding[section_alignment] = {};
    const ResourceDetails details{lender, level_.facts.append(source.facts),
                                  level_.pieces.append(source.pieces)};
    level_.facts.append({padding, (section_alignment - source.facts.size() % section_alignment) %
                                      section_alignment});
    return level_.details.append({&details, 1}).first;
  }

  LevelMerge& level_;
  Merge& merge_;
  Table<MergedResource> all_{level_.memory};
  std::uint32_t sorted_count_ = 0;
};

}  // namespace

bool merge_resources(LevelMerge& level) {
  return ResourceMerger(level).run();
}

bool list_lenders(Merge& merge, const Directory& resident) {
  Table<ResourceRecord> lenders(merge.memory);
  for (const ResourceRecord& record : resident.resources) {
    if (record.is_streamed == 0 && record.home < ResourceHome::shared) {
      lenders.add(record);
    }
  }
  lenders.sort(bytes_key_of);
  merge.lenders = lenders.items();
  return merge.is_going();
}

}  // namespace worldbake::detail
