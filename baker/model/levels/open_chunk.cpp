#include "baker/model/levels/open_chunk.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/geometry/world_transform.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/model/levels/grounding.hpp"
#include "baker/model/objects/object_packing.hpp"

namespace worldbake::baker {
namespace {

bool is_within_limit(const Vector& vector) {
  return std::ranges::all_of(vector,
                             [](double each) { return std::abs(each) <= limits::coordinate; });
}

/// Makes an object's transform relative to its level, and gives the exact one for its children.
WorldTransform place_under(const WorldTransform& parent, Object& object, const Level& level,
                           Diagnostics& diagnostics) {
  const WorldTransform exact =
      grounded(parent * object.transform, object.transform, *object.packed, level, diagnostics);
  object.transform = exact.split();
  if (!is_within_limit(object.transform.position) || !is_within_limit(object.transform.scale)) {
    diagnostics.error(object.place,
                      fmt::format("with its parents' transforms, this object's position or scale "
                                  "is past the limit of {:g}",
                                  limits::coordinate));
    object.transform = {};
    return WorldTransform(object.transform);
  }
  if (exact.shears() && !parent.shears()) {
    diagnostics.warning(Warning::shear, object.place,
                        "this object is turned under an uneven scale, which shears it; it gets "
                        "the nearest rotation and scale, and all positions stay exact",
                        {{object.packed->parent->place(), "its parent is here"}});
  }
  return exact;
}

/// Links the members of a family to their parents, and places them. The root is first, and the rest
/// follow by generations, so each one's parent is at or after the parent of the one before.
void place_family(std::span<Object* const> family, const Level& level, Diagnostics& diagnostics) {
  std::vector<WorldTransform> placed;
  placed.reserve(family.size());
  Object& root = *family.front();
  if (const auto above = level.split_parents.transforms.find(root.packed->parent);
      above != level.split_parents.transforms.end()) {
    placed.push_back(place_under(above->second, root, level, diagnostics));
  } else {
    placed.push_back(
        grounded(WorldTransform(root.transform), root.transform, *root.packed, level, diagnostics));
    root.transform.position = placed.back().position();
  }
  std::size_t parent = 0;
  for (Object* object : family.subspan(1)) {
    while (family[parent]->packed != object->packed->parent) {
      ++parent;
    }
    object->parent = family[parent];
    placed.push_back(place_under(placed[parent], *object, level, diagnostics));
  }
}

}  // namespace

OpenChunk::OpenChunk(const Chunk& kept, const ObjectIndex& world, Diagnostics& diagnostics,
                     Opening how)
    : chunk(kept),
      index(world),
      messages(diagnostics),
      opening(how),
      slice(std::span(kept.objects).first(0)) {
  open_next();
}

bool OpenChunk::open_next() {
  const bool is_whole = opening == Opening::whole || opening == Opening::whole_with_refs;
  const std::size_t slice_size = is_whole ? chunk.objects.size() : 512;
  const std::span<PackedObject* const> rest(slice.data() + slice.size(),
                                            chunk.objects.data() + chunk.objects.size());
  if (rest.empty()) {
    return false;
  }
  arena.clear();
  objects.clear();
  for (std::size_t root = 0; root < std::min(rest.size(), slice_size); root = objects.size()) {
    do {
      PackedObject& packed = *rest[objects.size()];
      unpack_object(packed, *objects.emplace_back(arena.make<Object>(1).data()), arena);
    } while (objects.size() < rest.size() && rest[objects.size()]->family_parent() != nullptr);
    if (objects.size() > root + 1 || rest[root]->parent != nullptr ||
        rest[root]->shared->ground != nullptr) {
      place_family(std::span(objects).subspan(root), *chunk.level, messages);
    }
  }
  slice = rest.first(objects.size());
  ObjectIndex own;
  if (chunk.is_prefab) {
    own.add(chunk.objects, messages);
    own.add(chunk.left_out, messages);
  }
  link_chunk(*this, chunk.is_prefab ? own : index);
  return true;
}

}  // namespace worldbake::baker
