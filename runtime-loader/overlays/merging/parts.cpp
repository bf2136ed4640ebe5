// Opens the parts of a merge, and lists the levels that they have between them.

#include <algorithm>
#include <tuple>

#include "formats/hashing/hash.hpp"
#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/decoding/whole_head.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"

namespace worldbake::detail {
namespace {

std::optional<Head> read_part_head(Merge& merge, const PartFile& from, std::uint32_t size,
                                   std::uint64_t checksum, Life life) {
  std::span<std::byte> memory;
  if (!merge.memory.make(memory, size, life)) {
    return std::nullopt;
  }
  const BakedFile file(*merge.result.parts[from.part], from.name);
  const MergeMemory::Scope scope(merge.memory);
  std::span<std::byte> working;
  if (is_cut(file, size) && !merge.memory.make(working, head_working_bytes)) {
    return std::nullopt;
  }
  const Result<Head> head = read_whole_head(file, memory, checksum, working);
  return head || merge.fail(from.part, head.status()) ? std::optional(*head) : std::nullopt;
}

std::optional<PartLevel> open_part_level(const Head& head) {
  const std::optional<Directory> directory = Directory::open(head);
  const std::span needs = head.table<NeedRecord>(Tag::needs);
  return directory && std::ranges::is_sorted(needs) ? std::optional(PartLevel{*directory, needs})
                                                    : std::nullopt;
}

bool open_part_manifest(Merge& merge, std::uint32_t number) {
  MergePart& part = merge.parts[number];
  const Result<FileHeader> header = read_whole_header({*merge.result.parts[number], {}});
  if (!header) {
    return merge.fail(number, header.status());
  }
  const std::optional<Head> head =
      read_part_head(merge, {number}, header->head_size, header->head_checksum, Life::passing);
  const std::optional<Manifest> manifest = head ? Manifest::open(*head) : std::nullopt;
  const auto figures = manifest ? SceneFigures::open(*head, manifest->schema) : std::nullopt;
  if (!figures) {
    return merge.fail_as_damaged(number);
  }
  part.head = *head;
  part.manifest = *manifest;
  part.figures = *figures;
  merge.digest = hash_numbers({merge.digest, header->head_checksum});
  return true;
}

bool check_role_of_part(Merge& merge, std::uint32_t number) {
  MergePart& part = merge.parts[number];
  const MergePart& base = merge.parts.front();
  if (number == 0) {
    return !is_overlay(part.head) || merge.fail(0, Status(Code::wrong_bake, FileName().view()));
  }
  if (!is_overlay(part.head)) {
    return merge.refuse(number, {"it is a whole world, and was not baked against a base"});
  }
  const auto tables = OverlayTables::open(part.head, part.manifest.schema.types.size());
  if (!tables || part.figures.is_version_1) {
    return merge.fail_as_damaged(number);
  }
  part.overlay = *tables;
  part.overlay.edits = merge.memory.copy(tables->edits, Life::kept);
  if (base.rules.current_name(scope_of::world, hash(tables->base)) != hash(base.name())) {
    return merge.refuse(number, {"it is for the world '", tables->base, "'"});
  }
  if (base.figures.is_version_1) {
    return merge.refuse(number, {"the base has format version 1, which takes no overlays"});
  }
  if (part.manifest.world.up_axis != base.manifest.world.up_axis) {
    return merge.refuse(number, {"another axis points up in the base now"});
  }
  const auto is_namesake = [&](const MergePart& other) { return other.name() == part.name(); };
  return std::ranges::none_of(merge.parts.subspan(1, number - 1), is_namesake) ||
         merge.refuse(number, {"an overlay of that name is in the list already"});
}

bool open_part_objects(Merge& merge, std::uint32_t number) {
  MergePart& part = merge.parts[number];
  const SceneRecord& scene = part.figures.record;
  const FileName name(FileKind::objects, scene.file);
  if (scene.file != 0) {
    const std::optional<Head> head =
        read_part_head(merge, {number, name}, scene.head_size, scene.head_checksum, Life::passing);
    const auto rules = head ? SaveRules::open(*head, part.manifest.schema,
                                              part.manifest.levels.size(), part.figures)
                            : std::nullopt;
    if (!rules) {
      return merge.fail_as_damaged(number, name);
    }
    part.rules = *rules;
    part.layer_names = head->table<std::uint64_t>(Tag::layer_names);
  }
  if (!part.rules.travel_level.empty()) {
    const std::optional<Head> head = Head::open(part.rules.travel_level);
    const std::optional<PartLevel> travel = head ? open_part_level(*head) : std::nullopt;
    if (!travel) {
      return merge.fail_as_damaged(number, name);
    }
    part.travel = *travel;
  }
  std::span<std::uint32_t> slots;
  MergeMemory& memory = merge.memory;
  if (!memory.make(slots, plan::index_slots(part.rules.named_ids.size())) ||
      !memory.make(part.is_removed, part.rules.named_ids.size()) ||
      !memory.make(part.units_of_homes, part.rules.homes.size()) ||
      !memory.make(part.rules_of_layer_uses, part.rules.layer_uses.size())) {
    return false;
  }
  part.homes = HomeIndex(part.rules, slots);
  std::ranges::transform(part.rules.homes, part.units_of_homes.begin(), &HomeRecord::unit);
  std::ranges::transform(part.rules.layer_uses, part.rules_of_layer_uses.begin(), &LayerUse::rule);
  return true;
}

/// Lists the files of an overlay's that the merged bake may name.
void add_files_of(Merge& merge, std::uint32_t overlay, const Directory& directory) {
  const auto add = [&](FileKind kind, std::uint64_t content_hash) {
    const PartFile file{overlay, {kind, content_hash}};
    if (merge.files.size() == 0 || merge.files.items().back().name.view() != file.name.view()) {
      merge.files.add({file.name, merge.memory.copy(std::span(&file, 1), Life::kept)});
    }
  };
  for (const ChunkRecord& chunk : directory.chunks) {
    add(FileKind::chunk, chunk.key);
  }
  for (const ResourceRecord& resource : directory.resources) {
    if (resource.file != 0) {
      add(FileKind::resources, resource.file);
    }
  }
}

bool open_part_levels(Merge& merge, std::uint32_t number) {
  MergePart& part = merge.parts[number];
  if (!merge.memory.make(part.levels, number == 0 ? 1 : part.manifest.levels.size())) {
    return false;
  }
  for (std::size_t index = 0; index < part.levels.size(); ++index) {
    if (!read_level(merge, number, part.manifest.levels[index], part.levels[index])) {
      return false;
    }
    if (number != 0) {
      add_files_of(merge, number, part.levels[index].directory);
    }
  }
  return true;
}

auto order_of_level(const MergedLevel& level) {
  return std::pair(level.name != resident_level_name, level.name);
}

/// Finds each of a part's levels among the merged ones, and checks that it means the same there.
bool number_levels_of(Merge& merge, std::uint32_t number) {
  MergePart& part = merge.parts[number];
  if (!merge.memory.make(part.level_numbers, part.manifest.levels.size(), Life::passing,
                         no_index)) {
    return false;
  }
  for (const LevelRecord& record : part.manifest.levels) {
    const std::string_view name = part.manifest.name_of(record);
    const MergedLevel* level =
        find_sorted(merge.levels, order_of_level({name, {}, {}}), order_of_level);
    if (level == nullptr) {
      continue;
    }
    const bool is_bases = part.overlay.imports_any(ImportRecord::Kind::level, hash(name));
    if (is_bases && level->in_base == nullptr) {
      return merge.refuse(number, {"the base has no level '", name, "' any more"});
    }
    if (!is_bases && level->in_base != nullptr && number != 0 && level != merge.levels.data()) {
      return merge.refuse(number, {"it adds the level '", name, "', which the base has now"});
    }
    if (level->record.role != record.role) {
      return merge.refuse(number,
                          {"the level '", name, "' is an air lock in only one of the bakes"});
    }
    part.level_numbers[part.manifest.index_of(record)] =
        static_cast<std::uint32_t>(level - merge.levels.data());
  }
  return true;
}

}  // namespace

bool read_level(Merge& merge, std::uint32_t part, const LevelRecord& record, PartLevel& level,
                Life life) {
  const FileName name(FileKind::level, record.file);
  const std::optional<Head> head =
      read_part_head(merge, {part, name}, record.head_size, record.head_checksum, life);
  const std::optional<PartLevel> opened = head ? open_part_level(*head) : std::nullopt;
  if (!opened ||
      !opened->directory.agrees_with(record, merge.parts[part].manifest.extras_of(record))) {
    return merge.fail_as_damaged(part, name);
  }
  level = *opened;
  return true;
}

bool open_parts(Merge& merge) {
  if (!merge.memory.make(merge.parts, merge.result.parts.size())) {
    return false;
  }
  WorldRecord needs;
  std::size_t type_count = 0;
  for (std::uint32_t part = 0; part < merge.parts.size(); ++part) {
    if (!open_part_manifest(merge, part) || !check_role_of_part(merge, part) ||
        !open_part_objects(merge, part) || !open_part_levels(merge, part)) {
      return false;
    }
    const Manifest& manifest = merge.parts[part].manifest;
    needs.scratch_size = std::max(needs.scratch_size, manifest.world.scratch_size);
    type_count += manifest.schema.types.size();
  }
  merge.memory.is_full =
      merge.memory.is_full ||
      !merge.result.decoder.set_up(merge.memory.stack, needs.scratch_size, type_count);
  return merge.is_going();
}

bool list_merged_levels(Merge& merge) {
  Table<MergedLevel> levels(merge.memory);
  for (const MergePart& part : merge.parts) {
    for (const LevelRecord& record : part.manifest.levels) {
      const LevelRecord* in_base = &part == merge.parts.data() ? &record : nullptr;
      if (const std::string_view name = part.manifest.name_of(record);
          name != replacements_level_name) {
        levels.add({name, record, part.manifest.extras_of(record), in_base});
      }
    }
  }
  levels.sort([&](const MergedLevel& level) {
    return std::tuple(order_of_level(level), level.in_base == nullptr, level.record.role);
  });
  levels.drop_repeats(order_of_level);
  merge.levels = levels.items();

  for (std::uint32_t number = 0; number < merge.parts.size() && merge.is_going(); ++number) {
    number_levels_of(merge, number);
  }
  return merge.is_going();
}

}  // namespace worldbake::detail
