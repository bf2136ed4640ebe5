#pragma once

#include <deque>
#include <map>
#include <span>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/editors/translation/field_writer.hpp"
#include "baker/editors/translation/map_work.hpp"
#include "baker/input/tree/tree.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker::editors {

/// The list of nodes of each prefab's scene, by the file's world path.
using SceneLists = std::map<std::string, const Tree*>;

/// What came of the levels of one file.
struct TranslatedFile {
  InferredTypes classes;
  std::vector<const Tree*> documents;
};

struct Translated {
  SceneLists scenes;
  Digest inferred_types;
  std::vector<TranslatedFile> files;
};

/// Adds to `trees` documents in the world format that say what the levels of each file hold, and
/// that declare the types which they need beyond those in `declared`. The document for a prefab's
/// scene is just a list, as `Sections::scenes` describes. `seen` has the classes of the files that
/// were skipped.
Translated translate(std::span<const std::vector<EditorLevel>> files, const Sections& declared,
                     InferredTypes seen, Up up, const Context& context, const Workers& workers,
                     std::deque<Tree>& trees);

/// Fills `tree` with a document that declares the types whose names start with `wb.`.
void write_built_in_types(Tree& tree, Diagnostics& diagnostics);

/// The ground on which a map of a streamed level is wanted.
Corners region_of(const Placement& placement);

/// Writes the sections that put one map in its level: a chunk, and either more objects or, if
/// `has_region`, the region that loads that chunk. A map that is skipped gets no objects.
void write_map(DocumentWriter& out, const EditorLevel& level, const Placement& placement,
               bool has_region, const Translation& translation);

/// Writes the chunk for the object that stands for a level's whole Tiled or LDtk world.
void write_world_object(DocumentWriter& out, const EditorLevel& level,
                        const Translation& translation);

/// Writes the list of a glTF scene's objects.
void write_scene(DocumentWriter& out, const EditorLevel& level, bool splits_groups,
                 const Translation& translation);

}  // namespace worldbake::baker::editors
