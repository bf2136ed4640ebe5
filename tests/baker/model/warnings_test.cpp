#include <gmock/gmock.h>

#include "baker/base/diagnostics/warning.hpp"
#include "tests/baker/world_checks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

TEST(Warnings, ThatATeamAcceptsDoNotFailWerror) {
  const ScratchFolder folder;
  folder.write("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
    <imagelayer><image source="gone.png"/></imagelayer></map>)");
  const auto bake = [&](const std::string& codes) {
    folder.write("world.yaml",
                 "{world: w, include: a.tmx, settings: {accept_warnings: [" + codes + "]}}");
    return run_worldbake(folder.path(), {"bake", ".", "-o", "baked", "--werror"});
  };
  for (int round = 0; round < 2; ++round) {  // The second finds the cache.
    const Outcome refused = bake("shear");
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_THAT(refused.errors, HasSubstr("[missing-image]"));
    const Outcome accepted = bake("missing-image");
    EXPECT_EQ(accepted.exit_code, 0);
    EXPECT_EQ(accepted.errors, "");
  }
}

TEST(Warnings, AnUnknownCodeIsAnError) {
  expect_messages("settings: {accept_warnings: [»missing-imag]}", {"did you mean 'missing-image'"});
}

TEST(Warnings, OptionsForEditorsFilesHaveNoEffectOnYaml) {
  expect_messages("include: [»{file: more.yaml, level: cave}]", {"warning: these options"},
                  {{"more.yaml", "objects: []"}});
  expect_messages("include: [{file: more.yaml}]", {}, {{"more.yaml", "objects: []"}});
}

TEST(Warnings, EachIsInTheManual) {
  const std::string manual = read_file(WORLDBAKE_SAMPLES "/../docs/warnings.md");
  for (const std::string_view code : baker::warning_codes) {
    EXPECT_THAT(manual, HasSubstr("| `" + std::string(code) + "` |"));
  }
}

}  // namespace
}  // namespace worldbake::test
