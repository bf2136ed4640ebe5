#include "baker/levels/open_chunk.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "baker/levels/linker.hpp"
#include "baker/objects/object_packing.hpp"
#include "baker/support/limits.hpp"

namespace worldbake::baker {
namespace {

bool is_within_limit(const Vector& vector) {
  return std::ranges::all_of(vector,
                             [](double each) { return std::abs(each) <= limits::coordinate; });
}

void place_under_parent(Object& object, Diagnostics& diagnostics) {
  object.transform = object.parent->transform * object.transform;
  if (!is_within_limit(object.transform.position) || !is_within_limit(object.transform.scale)) {
    diagnostics.error(object.place,
                      fmt::format("with its parents' transforms, this object's position or scale "
                                  "is past the limit of {:g}",
                                  limits::coordinate));
    object.transform = {};
  }
}

}  // namespace

OpenChunk::OpenChunk(const Chunk& kept, const ObjectIndex& world, Diagnostics& diagnostics)
    : chunk(kept) {
  objects.reserve(chunk.objects.size());
  // A family is in the order of its generations, so each parent is at or after the one before.
  std::size_t parent = 0;
  for (KeptObject* each : chunk.objects) {
    Object& object = *objects.emplace_back(arena.make<Object>(1).data());
    unpack_object(*each, object, arena);
    if (each->parent != nullptr) {
      while (chunk.objects[parent] != each->parent) {
        ++parent;
      }
      object.parent = objects[parent];
      place_under_parent(object, diagnostics);
    }
  }
  ObjectIndex own;
  if (chunk.is_prefab) {
    own.add(chunk.objects, diagnostics);
  }
  link_chunk(*this, world, chunk.is_prefab ? own : world, diagnostics);
}

}  // namespace worldbake::baker
