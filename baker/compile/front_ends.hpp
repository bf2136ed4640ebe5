#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "baker/context/bake_context.hpp"
#include "baker/editors/editor_files.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// A reader for one format of source file. It sets `parse`, or `read_levels`, or else neither for a
/// file that is only ever read along with another, such as a tileset.
struct FrontEnd {
  std::string_view name;
  std::vector<std::string_view> extensions;

  /// Turns `tree.file.text` into documents of the world format. It reports any mistake, and gives
  /// false if the file cannot be understood as a whole. It must read no other file, since its tree
  /// is cached by this file's bytes alone. Such files also get the partial rebake.
  bool (*parse)(Tree& tree, const BakeContext& context, Diagnostics& diagnostics) = nullptr;

  /// Reads the levels of an editor's file, which may draw on any number of other files.
  editors::ReadLevels read_levels = nullptr;

  /// The up axis of a world that is just this editor file. None if it cannot be a whole world.
  std::optional<Up> up_as_root{};

  /// No other editor file places or refers to what is in this one's levels. An edit to the file
  /// then rebuilds only those, and a bake in which it has not changed need not read it.
  bool owns_its_levels = false;
};

/// The front end for an extension such as `.tmx`. For any that is not known, it is YAML's.
const FrontEnd& front_end_for(std::string_view extension);

}  // namespace worldbake::baker
