#include "formats/hashing/hash.hpp"
#include "formats/saves/save_file.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/playing.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"
#include "worldbake/saves.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): AddressSanitizer's name.
extern "C" const char* __asan_default_options() {
  return "allocator_may_return_null=1:max_allocation_size_mb=1100";
}

namespace worldbake::test {
namespace {

const ScratchFolder& folder() {
  static const ScratchFolder folder;
  return folder;
}

// A command takes far longer than a game does, so most inputs get none.
void try_commands(std::string_view input, const FileContents& bake, const std::string& name) {
  const auto commands =
      reading_commands((folder().path() / "baked").string(), name, WORLDBAKE_FROZEN "/baked");
  const std::uint64_t lot = detail::hash(input) % (4 * commands.size());
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (index == lot || is_thorough()) {
      for (const auto& [each, bytes] : bake) {
        folder().write("baked/" + each, bytes);
      }
      expect_no_system_failure(commands[index]);
    }
  }
}

}  // namespace

bool fuzz_baked_file(std::string_view input) {
  FileContents bake = frozen_bake();
  const std::string name = forge(input, bake);
  if (name.empty()) {
    return false;
  }
  const Played played = play(bake, frozen_save());
  try_commands(input, bake, name);
  return played.has_loaded && played.has_restored;
}

bool fuzz_tables(std::string_view input) {
  static const FileContents whole = with_whole_heads(present_bake());
  FileContents bake = whole;
  edit_tables(input, bake);
  const Played played = play(bake, "");
  try_commands(input, bake, "manifest.wbm");
  return played.has_loaded;
}

bool fuzz_fragments(std::string_view input) {
  FileContents bake = present_bake();
  edit_fragments(input, bake);
  const Played played = play(bake, "");
  try_commands(input, bake, "manifest.wbm");
  return played.has_loaded;
}

bool fuzz_links(std::string_view input) {
  return play(present_bake(), "", input).has_loaded;
}

bool fuzz_save(std::string_view input) {
  std::string save(input);
  if (save.size() >= sizeof(detail::SaveHeader)) {
    detail::SaveFile::seal(std::as_writable_bytes(std::span(save)));
  }
  if (detail::hash(input) % 8 == 0 || is_thorough()) {
    folder().write("slot.sav", save);
    expect_no_system_failure(
        {"inspect", (folder().path() / "slot.sav").string(), "--world", WORLDBAKE_FROZEN "/baked"});
  }
  return game_bytes_of(detail::bytes_of(save)) && play(present_bake(), save).has_restored &&
         play(frozen_bake(), save).has_restored;
}

}  // namespace worldbake::test
