#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace worldbake::baker {

/// What a section of a document is for. Several keys may share one.
enum class Section : std::uint8_t {
  world,
  include,
  settings,
  schema,
  prefabs,
  resources,
  resource_rules,
  profiles,
  level,
  was,
  airlock,
  layers,
  regions,
  chunks,
  objects,
  tables,
  terrain,
  copies,
  changes,
};

/// How much of a world an edit to a section can change, from the least to the most. It decides what
/// a partial rebake may skip, so a reach that is too small gives stale bakes.
enum class Reach : std::uint8_t {
  objects,  ///< Only the objects that the section lists. A file of these alone may go unread.
  level,    ///< The structure of a level, which `digest_of_declarations` must cover.
  world,    ///< Any object. An edit to a file that has such a section makes every object again.
};

/// Where a section has lists of objects, which the fast scanner keeps packed.
enum class ObjectLists : std::uint8_t { none, itself, in_each_entry };

struct SectionKey {
  std::string_view key;
  Section section;
  Reach reach;
  ObjectLists object_lists = ObjectLists::none;
};

/// Every key that a document may have. A test compares this with the JSON Schema.
inline constexpr SectionKey section_keys[] = {
    {"world", Section::world, Reach::world},
    {"include", Section::include, Reach::world},
    {"settings", Section::settings, Reach::world},
    {"enums", Section::schema, Reach::world},
    {"flags", Section::schema, Reach::world},
    {"structs", Section::schema, Reach::world},
    {"types", Section::schema, Reach::world},
    {"prefabs", Section::prefabs, Reach::world},
    {"resources", Section::resources, Reach::world},
    {"resource_rules", Section::resource_rules, Reach::world},
    {"profiles", Section::profiles, Reach::world},
    {"level", Section::level, Reach::objects},
    {"was", Section::was, Reach::world},
    {"airlock", Section::airlock, Reach::level},
    {"layers", Section::layers, Reach::level},
    {"regions", Section::regions, Reach::level},
    {"chunks", Section::chunks, Reach::level, ObjectLists::in_each_entry},
    {"objects", Section::objects, Reach::objects, ObjectLists::itself},
    {"tables", Section::tables, Reach::world},
    {"terrain", Section::terrain, Reach::world},
    {"scatter", Section::copies, Reach::world},
    {"instances", Section::copies, Reach::world},
    {"changes", Section::changes, Reach::world},
};

/// The row for a key, or null if there is none.
inline const SectionKey* find_section_key(std::string_view key) {
  const SectionKey* found = std::ranges::find(section_keys, key, &SectionKey::key);
  return found != std::end(section_keys) ? found : nullptr;
}

/// Keys that start with `x-` are the user's own, such as a place for YAML anchors.
inline bool is_users_own_key(std::string_view key) {
  return key.starts_with("x-");
}

}  // namespace worldbake::baker
