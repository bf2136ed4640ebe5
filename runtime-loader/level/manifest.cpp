#include "runtime-loader/level/manifest.hpp"

#include <algorithm>

#include "formats/page/shared_links.hpp"
#include "formats/schema/layout_digest.hpp"
#include "formats/schema/layout_hash.hpp"
#include "formats/schema/schema_check.hpp"
#include "runtime-loader/decoding/nesting_check.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

std::optional<Manifest> Manifest::open(const Head& head) {
  const auto worlds = head.table<WorldRecord>(Tag::world);
  const auto levels = head.table<LevelRecord>(Tag::levels);
  const SchemaView schema{
      head.table<TypeRecord>(Tag::types),
      head.table<TypeKey>(Tag::type_keys),
      head.table<FieldRecord>(Tag::fields),
      head.table<ConstantRecord>(Tag::constants),
      head.text(Tag::text),
      head.table<EarlierType>(Tag::earlier_types),
      {head.table<SharedRun>(Tag::shared_runs), head.table<SharedLink>(Tag::shared_links),
       head.table<std::uint32_t>(Tag::shared_starts), head.table<std::uint32_t>(Tag::shared_keys),
       head.section(Tag::shared_data), head.table<IdList>(Tag::id_lists),
       head.table<std::uint64_t>(Tag::named_ids)}};
  const auto is_valid_level = [&](const LevelRecord& level) {
    const bool is_first = &level == levels.data();
    if (!level.name.fits(schema.text.size()) || level.role > LevelRole::airlock) {
      return false;
    }
    const std::string_view name = level.name.of(schema.text);
    return (level.role == LevelRole::resident) == is_first &&
           (name == resident_level_name) == is_first &&
           (&level - levels.data() < 2 || (&level - 1)->name.of(schema.text) < name);
  };
  if (worlds.empty() || !worlds[0].name.fits(schema.text.size()) || levels.empty() ||
      !std::ranges::all_of(levels, is_valid_level) || !is_valid(schema) ||
      !has_valid_shared_values(schema)) {
    return std::nullopt;
  }
  Manifest manifest{worlds[0], schema, levels, {}, head.table<LevelExtras>(Tag::level_extras)};
  if (const auto extras = head.table<WorldExtras>(Tag::world_extras); !extras.empty()) {
    manifest.extras = extras[0];
    return manifest;
  }
  plan::Total departures;
  for (const LevelRecord& level : levels) {
    departures.add(level.role, plan::most_departure_bytes(level));
  }
  manifest.extras.departure_bytes = departures.sum();
  return manifest;
}

bool Manifest::has_true_layout_hashes(std::span<std::byte> scratch) const {
  LayoutHasher hasher(schema, scratch);
  for (std::uint32_t type = 0; type < schema.types.size(); ++type) {
    if (schema.types[type].layout_hash != hasher.layout_hash(type)) {
      return false;
    }
  }
  std::span<const EarlierType> rest = schema.earlier_types;
  for (std::uint32_t number = 0; number < EarlierType::most_namings && !rest.empty(); ++number) {
    const auto is_later = [&](std::size_t index) { return rest[index].naming > number; };
    const std::span naming = rest.first(first_where(rest.size(), is_later));
    LayoutHasher earlier(schema, scratch, naming);
    for (std::uint32_t type = 0; type < schema.types.size(); ++type) {
      const std::uint64_t hash = earlier.layout_hash(type);
      if (!rest.empty() && rest[0].naming == number && rest[0].type == type &&
          rest[0].layout_hash == hash) {
        rest = rest.subspan(1);
      }
    }
  }
  return rest.empty();
}

void Manifest::study_schema(std::span<LayoutDigest> digests, std::span<std::byte> scratch) {
  digest_layouts(schema, scratch, digests);
  schema.digests = digests;
  schema.has_only_short_chains = has_only_short_chains(schema, scratch);
}

Status Manifest::check_types(std::span<const Expectation> types) const {
  SchemaView quiet = schema;
  quiet.mismatch = nullptr;
  for (const Expectation& expected : types) {
    if (const Code code = match_type(&quiet, expected).code; code != Code::ok) {
      return Status(code, expected.name);
    }
  }
  return {};
}

const LevelRecord* Manifest::find_level(std::string_view name) const {
  if (name == resident_level_name) {
    return levels.data();
  }
  return find_sorted(levels.subspan(1), name,
                     [&](const LevelRecord& level) { return name_of(level); });
}

}  // namespace worldbake::detail
