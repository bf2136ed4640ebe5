#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/cooking/material/material.hpp"
#include "baker/cooking/texture/texture_cooker.hpp"
#include "baker/landscape/terrain/patch_maps.hpp"
#include "baker/landscape/terrain/patch_meshes.hpp"
#include "formats/landscape/type_names.hpp"

namespace worldbake::baker {
namespace {

/// Gives nothing for a cell that is too narrow to hold a square of samples.
std::optional<Patch> patch_for(const TerrainEntry& terrain, const CellIndex& cell) {
  const HeightField& field = *terrain.field;
  Patch patch{&terrain, cell};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const auto line_at = [&](const CellIndex& of) {
      const double line =
          (terrain.grid.corner_of(of)[axis] - field.corner[axis]) / field.step[axis];
      return static_cast<std::uint32_t>(std::clamp(line + 0.5, 0.0, field.counts[axis] - 1.0));
    };
    patch.along[axis] = {line_at(cell), line_at({cell[0] + 1, cell[1] + 1}) - line_at(cell) + 1};
  }
  return std::min(patch.along[0].count, patch.along[1].count) > 1 ? std::optional(patch)
                                                                  : std::nullopt;
}

/// The samples of a patch, and `rim` more on each side where the terrain has them.
std::vector<std::uint16_t> samples_of(const Patch& patch, std::uint32_t rim) {
  const HeightField& field = *patch.terrain->field;
  const auto lines = [&](std::size_t axis) {
    return std::pair(patch.along[axis].first - std::min(patch.along[axis].first, rim),
                     std::min(patch.along[axis].last() + rim + 1, field.counts[axis]));
  };
  std::vector<std::uint16_t> samples;
  for (std::size_t row = lines(1).first; row < lines(1).second; ++row) {
    const std::uint16_t* start = &field.samples[row * field.counts[0]];
    samples.insert(samples.end(), start + lines(0).first, start + lines(0).second);
  }
  return samples;
}

/// Makes the object for a patch, and the resources that it names.
class PatchBuilder {
 public:
  PatchBuilder(Patch& patch, const LandscapeContext& context, unsigned worker)
      : patch_(patch),
        terrain_(*patch.terrain),
        field_(*terrain_.field),
        resources_(context.resources),
        make_(context, worker),
        name_(fmt::format("{}:terrain/{}_{}_{}", terrain_.level->name.name, terrain_.name.name,
                          patch.cell[0], patch.cell[1])) {}

  GeneratedObject build() {
    const std::vector<std::uint16_t> samples = samples_of(patch_, 0);
    measure(samples);
    const Vector origin = rounded(patch_.bounds.centre());
    std::vector<std::pair<std::string_view, Value>> maps;
    for (const auto& [name, map] : terrain_.maps) {
      maps.emplace_back(name, add_map(name, map));
    }
    const Value heights = make_.text(detail::text_of(std::as_bytes(std::span(samples))));
    const Value fields = make_.record(
        detail::landscape_type::terrain,
        {{"name", make_.text(terrain_.name.name)},
         {"mesh", Value::of_resource(&add_mesh(origin))},
         {"maps", make_.map(maps)},
         {"columns", describe_axis(0)},
         {"rows", describe_axis(1)},
         {"lowest", ValueMaker::f64(field_.lowest)},
         {"height_step", ValueMaker::f64(field_.height_step)},
         {"z_up", ValueMaker::whole(terrain_.level->up == Up::z ? 1 : 0)},
         {"heights", make_.record(detail::landscape_type::heights, {{"samples", heights}})}});
    return make_.object(detail::landscape_type::terrain, fields, origin, patch_.bounds);
  }

 private:
  void measure(const std::vector<std::uint16_t>& samples) {
    const std::uint32_t columns = patch_.along[0].count;
    const auto [least, most] = std::minmax_element(samples.begin(), samples.end());
    for (const auto place : {samples.begin(), samples.end() - 1, least, most}) {
      const auto index = static_cast<std::uint32_t>(place - samples.begin());
      patch_.bounds.add(position_of_sample(patch_, index % columns, index / columns));
    }
    patch_.shape =
        digest_for("patch", samples_of(patch_, 1), patch_.along, field_.counts, field_.corner,
                   field_.step, field_.lowest, field_.height_step, terrain_.level->up);
  }

  Value describe_axis(std::size_t axis) const {
    return make_.record("wb.TerrainAxis", {{"start", ValueMaker::f64(field_.corner[axis])},
                                           {"step", ValueMaker::f64(field_.step[axis])},
                                           {"first", ValueMaker::whole(patch_.along[axis].first)},
                                           {"count", ValueMaker::whole(patch_.along[axis].count)}});
  }

  Value add_map(std::string_view name, const TerrainImage& map) {
    const MapTile tile(patch_, map.image);
    Derived texture{fmt::format("{}#{}", name_, name), ResourceKind::texture, map.path,
                    terrain_.name.place, terrain_.is_for_gpu};
    texture.options.texture.has_mipmaps = true;
    texture.options.texture.role =
        name == TerrainEntry::color ? TextureRole::opaque : TextureRole::none;
    texture.options.texture.is_srgb = name == TerrainEntry::color;
    texture.recipe = {tile.digest(), [tile](const CookOptions& options, MemoryLease& /*memory*/) {
                        return cook_image(tile.cut(), options.texture);
                      }};
    const Resource& added = resources_.add_derived(texture);
    if (name == TerrainEntry::color) {
      patch_.colors = texture.recipe.gist;
      color_ = &added;
      color_transform_ = tile.transform();
    }
    const auto& [u, v, offset] = tile.transform();
    return make_.record("wb.TerrainMap", {{"texture", Value::of_resource(&added)},
                                          {"scale", make_.floats({u.x, v.y})},
                                          {"offset", make_.floats({offset.x, offset.y})}});
  }

  /// With no colour map, all of a terrain's patches share one material.
  const Resource& add_material() const {
    MaterialSource source = matte_material();
    Derived material{color_ != nullptr ? name_
                                       : fmt::format("{}:terrain/{}#plain",
                                                     terrain_.level->name.name, terrain_.name.name),
                     ResourceKind::material, terrain_.heights_path, terrain_.name.place};
    if (color_ != nullptr) {
      detail::SlotRecord& slot =
          source.slots.emplace_back(MaterialSlot{"baseColorTexture", {}}).record;
      slot.texture = color_->id;
      slot.transform = color_transform_;
      slot.sampler.wrap_u = slot.sampler.wrap_v = Sampler::Wrap::clamp;
      material.needs = {color_};
    }
    material.recipe = Recipe::of_bytes(write_material(source));
    return resources_.add_derived(material);
  }

  const Resource& add_mesh(const Vector& origin) const {
    const Resource& material = add_material();
    Derived mesh{name_,
                 ResourceKind::mesh,
                 terrain_.heights_path,
                 terrain_.name.place,
                 terrain_.is_for_gpu,
                 {&material}};
    mesh.recipe = {digest_for("patch mesh", patch_.shape, material.id.value),
                   [patch = patch_, origin, id = material.id](const CookOptions& /*options*/,
                                                              MemoryLease& memory) {
                     GeometryBudget budget(memory);
                     return cook_patch_mesh(patch, origin, id, budget);
                   }};
    return resources_.add_derived(mesh);
  }

  Patch& patch_;
  const TerrainEntry& terrain_;
  const HeightField& field_;
  ResourceTable& resources_;
  ValueMaker make_;
  std::string name_;
  const Resource* color_ = nullptr;
  UvTransform color_transform_;
};

}  // namespace

std::vector<Patch> add_patches(const TerrainEntry& terrain, Level& level,
                               const LandscapeContext& context) {
  std::vector<Patch> patches;
  for (const CellIndex& cell : terrain.cells) {
    if (const std::optional<Patch> patch = patch_for(terrain, cell)) {
      patches.push_back(*patch);
    }
  }
  std::vector<GeneratedObject> objects(patches.size());
  context.workers.run("cutting terrain", patches.size(), [&](std::size_t index, unsigned worker) {
    objects[index] = PatchBuilder(patches[index], context, worker).build();
  });
  for (std::size_t index = 0; index < patches.size(); ++index) {
    add_to_cell(objects[index], terrain.name.place, level, *terrain.grid.layer, patches[index].cell,
                context);
  }
  return patches;
}

}  // namespace worldbake::baker
