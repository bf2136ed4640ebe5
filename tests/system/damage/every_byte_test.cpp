// Cuts and flips in the files of a small bake and of a save. `verify` is tried on each; the other
// commands take turns, unless WORLDBAKE_THOROUGH is set.
#include <functional>

#include <gmock/gmock.h>

#include "cli/inspecting/verification.hpp"
#include "cli/program/command.hpp"
#include "formats/file/container.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::AnyOf;
using testing::HasSubstr;

constexpr std::string_view source = R"(world: small
types: {Orc: {fields: {hp: {type: u8, default: 9, saved: true}}}}
resources: {motto: {kind: raw, file: motto.txt, resident: true}}
level: yard
chunks: {crypt: {objects: [{id: orc, type: Orc}]}}
regions: {stairs: {sphere: {center: [0, 0, 0], radius: 5}, load: [crypt]}}
)";

void for_each_damage(const std::string& bytes, const std::function<void(const std::string&)>& act) {
  for (std::size_t at = 0; at < bytes.size() && !testing::Test::HasFailure(); ++at) {
    SCOPED_TRACE(at);
    act(bytes.substr(0, at));
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at * 5 % 8)));
    act(flipped);
  }
}

class EachFile : public testing::TestWithParam<std::string> {
 protected:
  static FileContents bake(const TestWorld& world, const std::string& motto) {
    world.folder().write("motto.txt", motto);
    world.bake();
    fs::copy(world.baked(), world.folder().path() / "whole");
    FileContents files = contents_of(world.baked());
    std::erase_if(files, [](const auto& file) { return !file.first.ends_with(GetParam()); });
    return files;
  }

  std::string faulty_file() const {
    try {
      const cli::Verification result = cli::verify_folder(baked);
      return result.faults.size() == 1 ? result.faults.begin()->first : "not just one";
    } catch (const cli::BadInput& fault) {
      return fault.path();
    }
  }

  void try_commands(const std::string& name) {
    constexpr std::size_t rest = 7;  // Turns in which none runs, for each in which one does.
    const auto commands = reading_commands(baked, name, (world.folder().path() / "whole").string());
    ++turn;
    for (std::size_t index = 0; index < commands.size(); ++index) {
      if (is_thorough() || turn % (rest * commands.size()) == rest * index) {
        const Outcome outcome = capture_command(commands[index]);
        EXPECT_THAT(outcome.exit_code, AnyOf(1, index == 0 ? 1 : 0)) << outcome.errors;
        EXPECT_TRUE(index != 0 || outcome.errors.find(name) != std::string::npos) << outcome.errors;
      }
    }
  }

  void expect_refusal(const std::string& name, const std::string& bytes, const char* code) const {
    world.folder().write("baked/" + name, bytes);
    const Outcome outcome = capture_command({"verify", baked});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr(name), HasSubstr(code)));
    world.folder().write("baked/" + name, files.at(name));
  }

  TestWorld world{source};
  std::string baked = world.baked().string();
  FileContents files = bake(world, std::string(60, 'm'));
  std::size_t turn = 0;
};

TEST_P(EachFile, IsNamedAfterAnyCutOrFlip) {
  ASSERT_FALSE(files.empty());
  for (const auto& file : files) {
    for_each_damage(file.second, [&](const std::string& damaged) {
      world.folder().write("baked/" + file.first, damaged);
      EXPECT_EQ(faulty_file(), baked + '/' + file.first);
      try_commands(file.first);
    });
    world.folder().write("baked/" + file.first, file.second);
  }
  RecordProperty("cases", static_cast<int>(turn));
}

TEST_P(EachFile, FromANewerFormatIsRefusedByName) {
  for (auto [name, bytes] : files) {
    bytes[offsetof(detail::FileHeader, version)] = detail::format_version + 1;
    expect_refusal(name, bytes, "newer_format");
  }
}

using EachNamedFile = EachFile;

TEST_P(EachNamedFile, FromAnotherBakeIsRefusedByName) {
  const TestWorld other(replaced(replaced(source, "id: orc", "id: elf"), "9", "8"));
  const FileContents others = bake(other, "Another.");
  for (const auto& [name, bytes] : files) {
    expect_refusal(name, others.begin()->second, "wrong_bake");
  }
}

std::string name_of(const testing::TestParamInfo<std::string>& each) {
  return each.param;
}

INSTANTIATE_TEST_SUITE_P(, EachFile, testing::Values("wbm", "wbl", "wbc", "wbr", "wbo"), name_of);
INSTANTIATE_TEST_SUITE_P(, EachNamedFile, testing::Values("wbl", "wbc", "wbr", "wbo"), name_of);

TEST(ASave, IsRefusedByNameAfterAnyCutOrFlip) {
  const ScratchFolder folder;
  const std::string path = (folder.path() / "slot.sav").string();
  std::size_t turn = 0;
  for_each_damage(read_file(WORLDBAKE_FROZEN "/slot.sav"), [&](const std::string& damaged) {
    folder.write("slot.sav", damaged);
    std::byte buffer[4096];
    const Status status = read_save_file(path, buffer).status();
    EXPECT_FALSE(status);
    EXPECT_STREQ(status.subject(), "slot.sav");
    if (is_thorough() || ++turn % 7 == 0) {
      const Outcome outcome = capture_command({"inspect", path});
      EXPECT_EQ(outcome.exit_code, 1);
      EXPECT_THAT(outcome.errors, HasSubstr("slot.sav: error"));
    }
  });
}

TEST(ASave, FromANewerFormatIsRefusedByName) {
  const ScratchFolder folder;
  std::string save = read_file(WORLDBAKE_FROZEN "/slot.sav");
  save[4] = 99;
  folder.write("slot.sav", save);
  EXPECT_THAT(capture_command({"inspect", (folder.path() / "slot.sav").string()}).errors,
              AllOf(HasSubstr("slot.sav: error"), HasSubstr("newer_format")));
}

}  // namespace
}  // namespace worldbake::test
