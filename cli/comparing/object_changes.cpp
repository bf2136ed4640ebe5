#include <algorithm>
#include <cstdlib>
#include <set>

#include "cli/comparing/landscape_changes.hpp"
#include "cli/comparing/object_comparer.hpp"

namespace worldbake::cli {
namespace {

/// The chunks or prefabs of one bake that are in memory, and their objects.
struct Side {
  std::deque<std::vector<Buffer>> pages;
  std::map<Id, ObjectInChunk> named;
  std::vector<ObjectInChunk> scenery;
  std::vector<std::pair<ObjectInChunk, LandscapePiece>> landscape;
};

/// Whether equal bytes mean equal values in both schemas.
bool have_same_layouts(const detail::SchemaView& one, const detail::SchemaView& other) {
  return std::ranges::all_of(one.types, [&](const detail::TypeRecord& type) {
    const std::uint32_t index = other.find(type.name_hash);
    return index == detail::no_index || other.types[index].layout_hash == type.layout_hash;
  });
}

void count_scenery(const Side& before, const Side& after, ObjectComparer& comparer,
                   Difference& difference) {
  std::map<std::uint64_t, std::int64_t> balances;
  for (const Side* side : {&before, &after}) {
    for (const ObjectInChunk& entry : side->scenery) {
      balances[comparer.hash_of(entry)] += side == &after ? 1 : -1;
    }
  }
  for (const auto& [hash, balance] : balances) {
    (balance > 0 ? difference.scenery_added : difference.scenery_removed) +=
        static_cast<std::uint64_t>(std::abs(balance));
  }
}

LandscapeSide landscape_of(const Side& side, const Names& names) {
  ObjectComparer comparer(names);
  LandscapeSide landscape;
  for (const auto& [entry, piece] : side.landscape) {
    landscape.add(entry.object, piece, entry.chunk, comparer.hash_of(entry));
  }
  return landscape;
}

void add_sightings(const Side& side, const Side& other, std::string_view level,
                   std::map<Id, Sighting>& sightings) {
  for (const auto& [id, entry] : side.named) {
    if (!other.named.contains(id)) {
      sightings[id] = {level, entry.object.position()};
    }
  }
}

class ObjectComparison {
 public:
  ObjectComparison(Bake& before, Bake& after, std::size_t detailed_count)
      : before_(before),
        after_(after),
        detailed_count_(detailed_count),
        skips_equal_files_(have_same_layouts(before.schema(), after.schema())) {}

  Turnover run(Difference& difference) {
    Turnover turnover;
    std::set<std::string_view> levels;
    for (Bake* bake : {&before_, &after_}) {
      for (const detail::LevelRecord* record : bake->folder.level_records()) {
        const BakedLevel& level = bake->folder.level(*record);
        levels.insert(level.name);
        bake->folder.reader().add_names(level.file, names_);
        for (const detail::ChunkRecord& prefab : level.directory.prefabs) {
          names_.add({prefab.key}, level.name_of(prefab));
        }
      }
    }
    for (const std::string_view level : levels) {
      const Side before = load_chunks(before_, after_, level);
      const Side after = load_chunks(after_, before_, level);
      compare(before, after, difference.objects, &difference);
      add_sightings(before, after, level, turnover.removed);
      add_sightings(after, before, level, turnover.added);
      landscape_of(after, names_)
          .compare_with(landscape_of(before, names_), level, difference, turnover);
    }
    compare(load_prefabs(before_), load_prefabs(after_), difference.prefabs, nullptr);
    turnover.names = std::move(names_);
    return turnover;
  }

 private:
  static const BakedLevel* find_level(Bake& bake, std::string_view name) {
    const detail::LevelRecord* record = bake.folder.manifest().find_level(name);
    return record != nullptr ? &bake.folder.level(*record) : nullptr;
  }

  static void add(Bake& bake, const BakedLevel& level, const detail::ChunkRecord& record,
                  Side& side) {
    BakedChunk chunk = bake.folder.load(level, record);
    for (const Object& object : chunk.objects) {
      const ObjectInChunk entry{object, level.name_of(record)};
      if (object.id()) {
        side.named.emplace(object.id(), entry);
      } else if (const auto piece = piece_of(object, bake.folder.reader(), level.file_of(record))) {
        side.landscape.emplace_back(entry, *piece);
      } else {
        side.scenery.push_back(entry);
      }
    }
    side.pages.push_back(std::move(chunk.pages));
  }

  /// Loads those of a level's chunks that differ from the other bake's, or that the other bake
  /// lacks.
  Side load_chunks(Bake& bake, Bake& other, std::string_view name) {
    Side side;
    const BakedLevel* level = find_level(bake, name);
    const BakedLevel* twin = skips_equal_files_ ? find_level(other, name) : nullptr;
    if (level == nullptr) {
      return side;
    }
    for (const detail::ChunkRecord& chunk : level->directory.chunks) {
      const std::uint32_t same =
          twin != nullptr ? twin->directory.find_chunk(level->name_of(chunk)) : detail::no_index;
      if (same == detail::no_index || twin->directory.chunks[same].key != chunk.key) {
        FileReader& reader = bake.folder.reader();
        reader.add_names(reader.head(level->file_of(chunk)), names_);
        add(bake, *level, chunk, side);
      }
    }
    return side;
  }

  static Side load_prefabs(Bake& bake) {
    Side side;
    for (const detail::LevelRecord* record : bake.folder.level_records()) {
      const BakedLevel& level = bake.folder.level(*record);
      for (const detail::ChunkRecord& prefab : level.directory.prefabs) {
        add(bake, level, prefab, side);
      }
    }
    return side;
  }

  void compare(const Side& before, const Side& after, Changes& changes, Difference* scenery) const {
    const auto name_of = [&](Id id) {
      return scenery != nullptr ? names_.text_of(id) : names_.bare_text_of(id);
    };
    ObjectComparer comparer(names_);
    std::vector<std::pair<std::string, Id>> changed;
    for (const auto& [id, entry] : after.named) {
      const auto old = before.named.find(id);
      if (old == before.named.end()) {
        changes.added.push_back(name_of(id));
      } else if (comparer.differ(old->second, entry)) {
        changed.emplace_back(name_of(id), id);
      }
    }
    // Whichever come first among all the levels are also among the first of their own.
    std::ranges::sort(changed);
    for (std::size_t index = 0; index < changed.size(); ++index) {
      auto& [name, id] = changed[index];
      changes.changed.push_back({std::move(name)});
      if (index < detailed_count_) {
        changes.changed.back().values =
            comparer.changes_between(before.named.at(id), after.named.at(id));
      }
    }
    for (const auto& [id, entry] : before.named) {
      if (!after.named.contains(id)) {
        changes.removed.push_back(name_of(id));
      }
    }
    if (scenery != nullptr) {
      count_scenery(before, after, comparer, *scenery);
    }
  }

  Bake& before_;
  Bake& after_;
  std::size_t detailed_count_;
  bool skips_equal_files_;
  Names names_;
};

}  // namespace

Turnover compare_objects(Bake& before, Bake& after, std::size_t detailed_count,
                         Difference& difference) {
  Turnover turnover = ObjectComparison(before, after, detailed_count).run(difference);
  difference.objects.sort();
  difference.prefabs.sort();
  difference.landscape.sort();
  return turnover;
}

}  // namespace worldbake::cli
