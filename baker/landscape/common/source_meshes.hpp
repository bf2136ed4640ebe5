#pragma once

// What a landscape needs to know of the meshes that objects and prefabs name.
//
// Every bake needs their sizes, and their digests for the keys of stand-ins, so those are cached.
// The meshes themselves are read only if that fails, or if a stand-in has to be made again.

#include <span>

#include "baker/context/bake_context.hpp"
#include "baker/landscape/common/painted_mesh.hpp"
#include "baker/landscape/common/placed_meshes.hpp"

namespace worldbake::baker {

struct MeshMeasures {
  Observations observations;
  Digest digest;     ///< Of its shape and its colours.
  double size = 0;   ///< The longest side of the box around it.
  double reach = 0;  ///< The distance of its farthest vertex from its origin.

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// Any thread may use this.
class SourceMeshes {
 public:
  SourceMeshes(const SourceFolder& folder, const BakeContext& context)
      : folder_(folder), cache_(context.cache), painter_(folder, context.cookers) {}

  const MeshMeasures& measures_of(const Resource& mesh);

  /// A digest of all that `add_likeness` depends on, besides its tolerance.
  Digest digest_of(std::span<const PlacedMesh> meshes);

  /// Adds a placed mesh to `part`: simplified to about `tolerance`, shaded flat, with its colours
  /// in its vertices, and relative to `origin`.
  void add_likeness(const PlacedMesh& placed, double tolerance, const Vector& origin,
                    MeshPart& part, GeometryBudget& budget);

 private:
  struct Painted {
    Observations observations;
    PaintedMesh mesh;
  };

  const Painted& painted(const Resource& mesh);

  const SourceFolder& folder_;
  Cache& cache_;
  MeshPainter painter_;
  SharedResults<const Resource*, MeshMeasures> measures_;
  SharedResults<const Resource*, Painted> painted_;
  /// The second part of a key is the binary exponent of the error.
  SharedResults<std::pair<const Resource*, int>, MeshPart> likenesses_;
};

/// A few flat triangles that look like a mesh from afar. `error` is in the mesh's own units.
MeshPart make_likeness(const PaintedMesh& mesh, float error);

}  // namespace worldbake::baker
