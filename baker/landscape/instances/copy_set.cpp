#include "baker/landscape/instances/copy_set.hpp"

#include <algorithm>
#include <bit>

#include "baker/landscape/common/source_meshes.hpp"
#include "baker/model/levels/cell_chunks.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

/// A copy is placed as if it were the parent of its prefab, so the prefab's own transform counts.
void look_at_prefab(CopySet& set, const LandscapeContext& context) {
  Arena scratch;
  std::vector<Object*> family;
  FamilyBuilder(context.inherited, scratch, context.arenas.front()).build(*set.prefab, family);
  std::map<const Object*, Matrix> placed{{nullptr, Matrix()}};
  for (const Object* object : context.diagnostics.failed() ? std::vector<Object*>() : family) {
    if (object->omission != nullptr || !placed.contains(object->parent)) {
      continue;
    }
    placed[object] = placed.at(object->parent) * Matrix::of(object->transform);
    add_shown_meshes(*object, placed[object], set.meshes);
  }
  sort_meshes(set.meshes);
  for (const PlacedMesh& each : set.meshes) {
    const MeshMeasures& measures = context.meshes.measures_of(*each.mesh);
    const double offset = std::sqrt(dot(each.matrix.origin, each.matrix.origin));
    set.reach = std::max(set.reach, offset + measures.reach * each.scale());
    set.size = std::max(set.size, measures.size * each.scale());
  }
  const double written = family.empty() ? 0 : bounding_radius(*family.front());
  set.radius = written > 0 ? written : set.reach;
  set.reach = std::max(set.reach, written);
}

/// The first copy and the last are the two that lie farthest apart along x.
Bounds bounds_of_copies(const detail::PackedCopies& copies) {
  const std::size_t count = copies.header().count;
  std::vector<std::size_t> outermost{0, count - 1};
  for (const std::size_t column : {detail::copy_column::second, detail::copy_column::height}) {
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t most = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const std::uint64_t tagged = std::uint64_t{copies.read(column, index)} << 32U | index;
      least = std::min(least, tagged);
      most = std::max(most, tagged);
    }
    outermost.insert(outermost.end(),
                     {static_cast<std::uint32_t>(least), static_cast<std::uint32_t>(most)});
  }
  Bounds bounds;
  for (const std::size_t index : outermost) {
    const auto [x, y, z] = copies.position(index);
    bounds.add({x, y, z});
  }
  return bounds;
}

Value describe_mesh(const PlacedMesh& placed, const ValueMaker& make) {
  const auto [position, rotation, scale] = placed.matrix.split();
  return make.record("wb.InstanceMesh",
                     {{"mesh", Value::of_resource(placed.mesh)},
                      {"position", make.floats({position[0], position[1], position[2]})},
                      {"rotation", make.floats({rotation.x, rotation.y, rotation.z, rotation.w})},
                      {"scale", make.floats({scale[0], scale[1], scale[2]})}});
}

/// Tells saves of a group.
void record_group(const CopySet& set, const CopyGroup& group, Level& level) {
  const Id id = set.id_of_group(level.name.name, group.cell);
  const Id chunk = id_of(level.name.name, name_of_chunk(*set.grid.layer, group.cell));
  level.copy_groups.push_back({id.value, chunk.value, group.state_size,
                               static_cast<std::uint8_t>(set.is_listed),
                               static_cast<std::uint8_t>(level.role == LevelRole::resident)});
  for (const Mention& earlier : level.earlier_names) {
    level.renamed_groups.push_back({set.id_of_group(earlier.name, group.cell).value, id.value});
  }
}

}  // namespace

Id CopySet::id_of_group(std::string_view level_name, const CellIndex& cell) const {
  return {detail::hash_numbers({id_of(level_name, first_name).value, is_listed ? 0 : seed + 1,
                                std::bit_cast<std::uint64_t>(grid.size),
                                static_cast<std::uint64_t>(cell[0]),
                                static_cast<std::uint64_t>(cell[1])})};
}

detail::CopiesHeader CopySet::header_for(const CellIndex& cell) const {
  detail::CopiesHeader header{grid.corner_of(cell), grid.size / detail::steps_in_cell};
  header.up_axis = static_cast<std::uint8_t>(level->up);
  header.is_listed = is_listed ? 1 : 0;
  return header;
}

CopySet start_copy_set(const Mention& name, EntryReader& reader, const Level& level,
                       const LandscapeContext& context) {
  CopySet set{.name = name, .first_name = name.name, .level = &level, .grid = reader.grid()};
  if (const std::optional<Node> was = reader.find("was")) {
    set.first_name = reader.require(reader.nodes().plain_name(*was, "was")).name;
  }
  const std::optional<Mention> prefab = reader.nodes().name(*reader.find("prefab"), "prefab");
  set.prefab = prefab ? context.prefabs.find(*prefab, context.diagnostics) : nullptr;
  if (reader.require(set.prefab != nullptr ? std::optional(true) : std::nullopt)) {
    look_at_prefab(set, context);
  }
  return set;
}

GeneratedObject make_instances(std::string_view type, const CopySet& set, const CopyGroup& group,
                               std::span<const PlacedMesh> meshes, ValueMaker::Fields more,
                               const ValueMaker& make) {
  const detail::PackedCopies copies = group.copies();
  const Bounds bounds = bounds_of_copies(copies);
  std::vector<Value> described;
  double widening = 1;
  for (const PlacedMesh& each : meshes) {
    described.push_back(describe_mesh(each, make));
    widening = more.empty() ? 1 : std::max(widening, each.scale());
  }
  std::vector<std::pair<std::string_view, Value>> fields{
      {"name", make.text(set.name.name)},
      {"prefab", make.text(set.prefab->name.name)},
      {"count", ValueMaker::whole(copies.header().count)},
      {"group", Value::of_bits(set.id_of_group(set.level->name.name, group.cell).value)},
      {"radius", ValueMaker::f32(set.radius)},
      {"meshes", make.list(described)},
      {"copies",
       make.record(detail::landscape_type::copies, {{"bytes", Value::of_bytes(group.packed)}})}};
  fields.insert(fields.end(), more.begin(), more.end());
  GeneratedObject object = make.object(type, make.record(type, fields), bounds.centre(), bounds);
  object.radius += set.reach * widening * copies.header().largest_scale * 1.0001;
  return object;
}

void add_instances(const CopySet& set, Level& level, const LandscapeContext& context) {
  std::vector<GeneratedObject> objects(set.groups.size());
  context.workers.run("placing copies", objects.size(), [&](std::size_t index, unsigned worker) {
    objects[index] = make_instances(detail::landscape_type::instances, set, set.groups[index],
                                    set.meshes, {}, {context, worker});
  });
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const CopyGroup& group = set.groups[index];
    add_to_cell(objects[index], set.name.place, level, *set.grid.layer, group.cell, context);
    record_group(set, group, level);
  }
  for (const CopyGroup& group : set.absent_groups) {
    record_group(set, group, level);
  }
}

}  // namespace worldbake::baker
