#pragma once

#include <string_view>

#include "tests/support/test_world.hpp"

namespace worldbake::test {

/// The files of the frozen bake, and its save.
const FileContents& frozen_bake();
std::string_view frozen_save();

/// A world with every kind of loading, baked in the present format, and the files that a game
/// reads.
const TestWorld& present_world();
const FileContents& present_bake();

struct Played {
  bool has_loaded = false;  ///< All of every level.
  bool has_restored = false;
};

/// Does all that a game can with these files: loads each chunk, reads each value and resource,
/// restores the save, changes the objects, and saves again. `fuzz_links` describes `link_edits`.
Played play(const FileContents& files, std::string_view save, std::string_view link_edits = {});

/// Likewise for a base with overlays, which may be refused.
Played play_merged(const FileContents& base, const std::vector<const FileContents*>& overlays);

/// Runs a command. A file may claim more memory than there is; nothing else is the system's fault.
void expect_no_system_failure(const std::vector<std::string>& command);

}  // namespace worldbake::test
