#pragma once

#include <array>
#include <vector>

#include "baker/context/options.hpp"
#include "baker/cooking/mesh/geometry.hpp"
#include "baker/landscape/common/shared_results.hpp"
#include "baker/model/resources/resource_table.hpp"

namespace worldbake::baker {

/// A point on a mesh's surface, with the colour that its material has there.
struct Speck {
  Vec3 position;
  Vec3 normal;
  Vec4 color;  ///< Linear. The fourth number is how opaque it is.
};

/// A mesh as a bare shape, and its colours as specks that are spread over that.
struct PaintedMesh {
  MeshPart shape;
  std::vector<Speck> specks;
};

/// Reads meshes, with their materials and textures, by running their cookers. Any thread may use
/// it. What cannot be cooked is left out in silence, since cooking it for the bake will say why.
class MeshPainter {
 public:
  MeshPainter(const SourceFolder& folder, CookerLookup cookers)
      : folder_(folder), cookers_(cookers) {}

  /// Each file that this reads is told to `recorder`.
  PaintedMesh paint(const Resource& mesh, InputRecorder& recorder);

 private:
  struct Swatch {
    Observations observations;
    std::string texture;  ///< Cooked, small and as `rgba8`, or else empty.
  };

  struct Paint;

  std::string cook(const NeededResource& resource, Location place,
                   const SourceFolder& folder) const;
  Needs needs_of(const NeededResource& resource, Location place, const SourceFolder& folder) const;
  Paint paint_of(const NeededResource& material, Location place, const SourceFolder& folder);

  const SourceFolder& folder_;
  CookerLookup cookers_;
  SharedResults<Id, Swatch> swatches_;
};

}  // namespace worldbake::baker
