#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/bake.hpp"
#include "tests/support/scratch_folder.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::test {

/// A world in a scratch folder: its sources, what they bake into, and the game's view of that.
class TestWorld {
 public:
  /// `root` is the text of `world.yaml`. Add other sources with `folder().write`.
  explicit TestWorld(std::string_view root);

  const ScratchFolder& folder() const { return folder_; }
  std::filesystem::path baked() const { return folder_.path() / "baked"; }
  Files& files() { return files_; }

  /// Bakes into `baked()`, whatever `options.output` says.
  baker::BakeResult try_bake(baker::BakeOptions options = {}, unsigned threads = 1) const;

  /// As `try_bake`, but a mistake in the sources is thrown, which fails the test.
  void bake(const baker::BakeOptions& options = {}) const;

  /// Bakes, and gives each message as `file:line:column: severity: text`, notes left out.
  std::vector<std::string> messages() const;

  /// Bakes, opens the result in a buffer of exactly the required size, and loads `level` unless
  /// that is empty. Any failure is thrown. The world lives until the next call.
  World& load(std::string_view level = "main", const OpenOptions& options = {});

 private:
  ScratchFolder folder_;
  FolderFiles files_;
  std::vector<std::byte> buffer_;
  std::optional<World> world_;
};

/// Throws a failure as an error that names it.
void require(const Status& status);

}  // namespace worldbake::test
