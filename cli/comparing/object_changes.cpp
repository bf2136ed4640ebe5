#include "cli/comparing/object_changes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/comparing/flat_object.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::cli {
namespace {

/// Chunks or prefabs in memory, and their objects.
struct Side {
  struct Entry {
    Object object;
    std::string_view chunk;
  };

  std::deque<std::vector<Buffer>> pages;
  std::map<Id, Entry> named;
  std::vector<Entry> scenery;
};

/// Whether equal bytes mean equal values in both.
bool have_same_layouts(const detail::SchemaView& one, const detail::SchemaView& other) {
  return std::ranges::all_of(one.types, [&](const detail::TypeRecord& type) {
    const std::uint32_t index = other.find(type.name_hash);
    return index == detail::no_index || other.types[index].layout_hash == type.layout_hash;
  });
}

/// A position is stored relative to its page, so its rounding can change when nothing else has.
bool is_only_rounded_otherwise(const Object& one, const Object& other) {
  const Position first = one.position();
  const Position second = other.position();
  return one.place().page->origin != other.place().page->origin &&
         std::max({std::abs(first.x - second.x), std::abs(first.y - second.y),
                   std::abs(first.z - second.z)}) < 0.0006;
}

class ObjectComparison {
 public:
  ObjectComparison(Bake& before, Bake& after)
      : before_(before),
        after_(after),
        skips_equal_files_(have_same_layouts(before.schema(), after.schema())) {}

  Names run(Difference& difference) {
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
      compare(load_chunks(before_, after_, level), load_chunks(after_, before_, level),
              difference.objects, &difference);
    }
    compare(load_prefabs(before_), load_prefabs(after_), difference.prefabs, nullptr);
    return std::move(names_);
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
      const Side::Entry entry{object, level.name_of(record)};
      if (object.id()) {
        side.named.emplace(object.id(), entry);
      } else {
        side.scenery.push_back(entry);
      }
    }
    side.pages.push_back(std::move(chunk.pages));
  }

  /// Those of a level's chunks that the other bake does not have as they are.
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

  std::vector<ValueChange> changes_between(const Side::Entry& before,
                                           const Side::Entry& after) const {
    FlatObject earlier = flatten(before.object, before.chunk, names_);
    std::vector<ValueChange> changes;
    for (auto& [path, text] : flatten(after.object, after.chunk, names_)) {
      const auto old = earlier.extract(path);
      if (!old ||
          (old.mapped() != text &&
           !(path == "position" && is_only_rounded_otherwise(before.object, after.object)))) {
        changes.push_back(
            {path, old ? std::optional(old.mapped()) : std::nullopt, std::move(text)});
      }
    }
    for (auto& [path, text] : earlier) {
      changes.push_back({path, std::move(text), std::nullopt});
    }
    std::ranges::sort(changes, {}, &ValueChange::path);
    return changes;
  }

  void compare(const Side& before, const Side& after, Changes& changes, Difference* scenery) const {
    const auto name_of = [&](Id id) {
      return scenery != nullptr ? names_.text_of(id) : names_.bare_text_of(id);
    };
    for (const auto& [id, entry] : after.named) {
      const auto old = before.named.find(id);
      if (old == before.named.end()) {
        changes.added.push_back(name_of(id));
      } else if (auto values = changes_between(old->second, entry); !values.empty()) {
        changes.changed.push_back({name_of(id), std::move(values)});
      }
    }
    for (const auto& [id, entry] : before.named) {
      if (!after.named.contains(id)) {
        changes.removed.push_back(name_of(id));
      }
    }
    if (scenery != nullptr) {
      count_scenery(before, after, *scenery);
    }
  }

  void count_scenery(const Side& before, const Side& after, Difference& difference) const {
    std::map<std::uint64_t, std::int64_t> balances;
    for (const Side* side : {&before, &after}) {
      for (const Side::Entry& entry : side->scenery) {
        std::string text;
        for (const auto& [path, value] : flatten(entry.object, entry.chunk, names_)) {
          text.append(path).append(1, '\0').append(value).append(1, '\0');
        }
        balances[detail::hash(text)] += side == &after ? 1 : -1;
      }
    }
    for (const auto& [digest, balance] : balances) {
      (balance > 0 ? difference.scenery_added : difference.scenery_removed) +=
          static_cast<std::uint64_t>(std::abs(balance));
    }
  }

  Bake& before_;
  Bake& after_;
  bool skips_equal_files_;
  Names names_;
};

}  // namespace

Names compare_objects(Bake& before, Bake& after, Difference& difference) {
  Names names = ObjectComparison(before, after).run(difference);
  difference.objects.sort();
  difference.prefabs.sort();
  return names;
}

}  // namespace worldbake::cli
