#pragma once

// An overlay is baked as a world of its own, into which its base's modding file brings the base's
// declarations, and a placeholder for each of its named objects. So every check is the one that a
// world gets, and the later stages see only what the overlay adds.

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "baker/modding/modding_data.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "baker/model/sections/sections.hpp"
#include "formats/overlays/overlay_records.hpp"

namespace worldbake::baker {

struct Model;
class BakeContext;

/// One entry of `changes`, or a descendant of an object that one removes.
struct Change {
  Node body;
  const PackedObject* object = nullptr;  ///< The base's placeholder.
  bool is_removal = false;
  std::string edits{};
  /// The object's fields and components that it sets, whose old refs may be gone with that.
  std::set<std::string_view> keys{};
};

struct Import {
  detail::ImportRecord::Kind kind = detail::ImportRecord::Kind::object;
  std::uint64_t id = 0;
  std::uint64_t detail = 0;
  std::string name{};

  auto operator<=>(const Import&) const = default;  // NOLINT(*-use-nullptr)
};

/// A hard ref that no chunk of the overlay can have as a dependency.
struct LooseHardRef {
  std::uint64_t target = 0;
  std::uint64_t holder = 0;     ///< The id of one of the base's objects, or else zero.
  const Chunk* unit = nullptr;  ///< With no holder, this is the overlay's chunk or prefab.
};

/// What a bake against a base has, that another has not.
struct Overlay {
  ModdingData base;
  SourceFile file;         ///< The modding file, for messages.
  std::deque<Tree> trees;  ///< One for each of the base's declarations.

  /// These stand for the base's chunks, and for the levels that the overlay does not mention.
  std::deque<Level> other_levels;
  std::deque<Chunk> chunks;
  Arena arena;
  std::map<std::uint64_t, PackedObject*> objects;  ///< The placeholders, by id.
  std::map<std::uint64_t, Change> changes;         ///< Likewise.

  std::set<Import> imports;
  std::vector<LooseHardRef> hard_refs;
  std::set<const Type*> stored_types;  ///< Those that its objects and components have.

  Location place() const { return {&file, 0}; }

  /// Notes the base's object that a ref names, if it names one.
  void add_import(const RefUse& ref);
};

// The functions below do nothing unless `model.overlay` is set. They are in the order of a bake.

/// Sets `model.overlay` if the options name a base, and adds the base's declarations to the
/// sections. Without a base, it reports any `changes`.
void add_base_declarations(Model& model, const BakeContext& context, Diagnostics& diagnostics);

/// Gives the levels the base's declared chunks, and indexes the base's objects, less those that the
/// overlay removes.
void add_base_objects(Model& model, Diagnostics& diagnostics);

/// Makes the overlay's chunks load as the base's of the same names do, and drops the empty ones.
void match_base_chunks(Model& model, Diagnostics& diagnostics);

/// Writes each change's edits, and checks that no ref is left to what is removed. What the changes
/// name goes into a chunk of each level, which `link_levels` takes out again.
void link_changes(Model& model, Diagnostics& diagnostics);

/// The name of that chunk. No other has a colon.
inline constexpr std::string_view changes_chunk_name = ":changes";

/// Lists all that the overlay relies on its base for, once its levels have been linked.
void list_imports(Model& model, Diagnostics& diagnostics);

}  // namespace worldbake::baker
