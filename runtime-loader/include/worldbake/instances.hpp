#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/object.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

class Copies;

/// Names one copy for ever: across loads, saves, and edits that leave it where it is.
struct CopyId {
  Id group;  ///< It stands for one entry of `scatter` or `instances`, in one cell.
  std::uint64_t number = 0;

  bool operator==(const CopyId&) const = default;
};

/// One copy of a prefab. It is plain data, so it may be kept.
struct Copy {
  CopyId id;
  PrefabRef<> prefab;
  Position position;  ///< In its level's space.
  Quat rotation;
  Vec3 scale{1, 1, 1};
};

/// A mesh that each copy shows.
struct InstanceMesh {
  ResourceRef<ResourceKind::mesh> mesh{};
  Mat4 transform{};  ///< From the mesh's space to the copy's.
};

/// A view of a `wb.Instances` or a `wb.StandInInstances` object, which holds the copies of one
/// prefab in one cell. It lives as long as the object's chunk is loaded.
///
/// It shows the copies as they were baked. A Scene's Copies knows which have been removed.
class Instances {
 public:
  /// Passes on an empty object's status, or fails with `wrong_type` or `damaged`.
  static Result<Instances> view(const Object& object);

  /// The name of its entry in `scatter` or `instances`.
  std::string_view name() const;

  /// It can be read or spawned only if it is `spawnable`, or some field names it.
  PrefabRef<> prefab() const { return prefab_; }

  Id group() const { return group_; }

  /// Of the bounding sphere around a copy's position, before scale.
  float radius() const;

  /// The meshes that the prefab and its descendants name, or a stand-in's likeness of them. They
  /// load with the object. A mesh's id is zero if there is no such one.
  std::size_t mesh_count() const;
  InstanceMesh mesh_at(std::size_t index) const;

  std::size_t count() const { return count_; }

  /// `index` must be less than `count()`.
  Copy at(std::size_t index) const;

  /// Writes a matrix for each copy from `first` on, for as many as fit, and gives their number.
  /// Positions are relative to `origin`. It never reads `matrices`, which may be mapped GPU memory.
  std::size_t unpack(std::span<Mat4> matrices, const Position& origin = {},
                     std::size_t first = 0) const;

 private:
  friend class Copies;

  Instances() = default;

  Value fields_;
  const std::byte* packed_ = nullptr;
  std::size_t count_ = 0;
  PrefabRef<> prefab_;
  Id group_;
};

}  // namespace worldbake
