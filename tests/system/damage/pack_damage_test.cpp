// Cuts and flips in a small pack and in a patch on it.
#include <gmock/gmock.h>

#include "cli/inspecting/verification.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

class DamagedPack : public testing::TestWithParam<std::string> {
 protected:
  DamagedPack() {
    source.patches = {path_of("patch.wbp")};
    world.bake();
    capture_command({"pack", world.baked().string(), "-o", source.path});
    world.folder().write("world.yaml", "{world: w, types: {T: {}}, objects: [{id: b, type: T}]}");
    world.bake();
    capture_command(
        {"pack", world.baked().string(), "--since", source.path, "-o", source.patches.front()});
    whole = world.folder().read(GetParam());
  }

  std::string path_of(const std::string& name) const {
    return (world.folder().path() / name).string();
  }

  std::string blamed_after_writing(const std::string& bytes) const {
    world.folder().write(GetParam(), bytes);
    try {
      const cli::Verification result = cli::verify_folder(source);
      return result.faults.empty() ? "" : result.faults.begin()->first;
    } catch (const cli::BadInput& fault) {
      return fault.path();
    }
  }

  TestWorld world{"{world: w, types: {T: {}}, objects: [{id: a, type: T}]}"};
  cli::BakedSource source{path_of("game.wbp")};
  std::string whole;
};

TEST_P(DamagedPack, IsNamedAfterAnyCutOrFlipOrWithMoreAtItsEnd) {
  const auto is_named = testing::StartsWith(path_of(GetParam()));
  ASSERT_EQ(blamed_after_writing(whole), "");
  EXPECT_THAT(blamed_after_writing(whole + '\0'), is_named);
  for (std::size_t at = 0; at < whole.size() && !HasFailure(); ++at) {
    SCOPED_TRACE(at);
    EXPECT_THAT(blamed_after_writing(whole.substr(0, at)), is_named);
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at * 5 % 8)));
    EXPECT_THAT(blamed_after_writing(flipped), is_named);
  }
}

TEST_P(DamagedPack, FromANewerFormatSaysSo) {
  ++whole[4];
  world.folder().write(GetParam(), whole);
  EXPECT_THAT(capture_command({"dump", source.path, "--patch", source.patches.front()}).errors,
              testing::ContainsRegex(GetParam() + ": error.*newer_format"));
}

INSTANTIATE_TEST_SUITE_P(, DamagedPack, testing::Values("game.wbp", "patch.wbp"),
                         [](const auto& each) {
                           return each.param.substr(0, each.param.find('.'));
                         });

}  // namespace
}  // namespace worldbake::test
