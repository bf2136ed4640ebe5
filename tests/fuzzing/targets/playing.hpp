#pragma once

#include <string_view>

#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// The files of the frozen bake, and its save.
const FileContents& frozen_bake();
std::string_view frozen_save();

struct Played {
  bool has_loaded = false;  ///< All of every level.
  bool has_restored = false;
};

/// Does all that a game can with these files: loads each chunk, reads each value and resource,
/// restores the save, changes the objects, and saves again. `fuzz_links` describes `link_edits`.
Played play(const FileContents& files, std::string_view save, std::string_view link_edits = {});

}  // namespace worldbake::test
