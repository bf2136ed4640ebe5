#include "landscape.hpp"

#include <algorithm>
#include <map>

#include "drawings.hpp"

namespace sample {
namespace {

using worldbake::Mat4;

// A game would keep each group's matrices in a buffer of its own, and choose among the levels of
// detail on the GPU.
void add_copies(const worldbake::Instances& instances, const Uploads& uploads, const View& view,
                std::vector<Drawing>& drawings) {
  std::vector<Mat4> copies(instances.count());
  instances.unpack(copies, view.eye);
  for (std::size_t index = 0; index < instances.mesh_count(); ++index) {
    const worldbake::InstanceMesh placed = instances.mesh_at(index);
    const Uploads::GpuMesh& mesh = uploads.meshes.at(placed.mesh.id);
    std::map<std::size_t, std::vector<Mat4>> by_lod;
    for (const Mat4& copy : copies) {
      const worldbake::Vec3 place{copy.origin.x, copy.origin.y, copy.origin.z};
      if (view.sees(place, 2 * scale_of(copy) * instances.radius())) {
        by_lod[mesh.facts.lod_for(view.error_at(place, 0) / scale_of(copy))].push_back(copy);
      }
    }
    for (auto& [lod, alike] : by_lod) {
      drawings.push_back(
          {&mesh, placed.transform, materials_of(mesh.facts), lod, std::move(alike)});
    }
  }
}

void add_stand_in(const worldbake::Object& object, const worldbake::StandIn& stand_in,
                  const worldbake::Level& level, const Uploads& uploads, const View& view,
                  std::vector<Drawing>& drawings) {
  Drawing& drawing =
      drawings.emplace_back(drawing_of(uploads.meshes.at(stand_in.mesh().id), object, view));
  for (std::size_t part = 0; part < stand_in.part_count(); ++part) {
    if (stand_in.is_covered(level, part)) {
      drawing.materials.at(part).reset();
    }
  }
}

}  // namespace

void add_landscape(const worldbake::Level& level, const Uploads& uploads, const View& view,
                   std::vector<Drawing>& drawings) {
  for (const worldbake::Object object : level.objects()) {
    const worldbake::Vec4 centre = matrix_of(object, view.eye).origin;
    if (!view.sees({centre.x, centre.y, centre.z}, object.radius())) {
      continue;
    }
    const auto stand_in = worldbake::StandIn::view(object);
    if (const auto patch = worldbake::Terrain::view(object)) {
      drawings.push_back(drawing_of(uploads.meshes.at(patch->mesh().id), object, view));
    } else if (const auto instances = worldbake::Instances::view(object)) {
      if (!stand_in || !stand_in->is_covered(level)) {
        add_copies(*instances, uploads, view, drawings);
      }
    } else if (stand_in) {
      add_stand_in(object, *stand_in, level, uploads, view, drawings);
    }
  }
}

}  // namespace sample
