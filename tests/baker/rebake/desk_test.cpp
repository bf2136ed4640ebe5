// Rebakes that something else starts: a build tool, or --watch.
#include <thread>

#include <gmock/gmock.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Depfiles : public testing::TestWithParam<const char*>, protected Checkout {
 protected:
  /// Whether the tool thought that there was anything to do.
  bool builds() {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // For the file system's clock.
    const Outcome outcome = run_program(path(), {GetParam()});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return outcome.output.find("Baked hamlet") != std::string::npos;
  }

  void expect_one_bake() {
    EXPECT_TRUE(builds());
    EXPECT_FALSE(builds());
  }

  Depfiles() {
    const std::string command =
        "'" + worldbake_program() + "' bake world -o baked --depfile bake.d\n";
    write("Makefile", "baked/manifest.wbm:\n\t" + command + "-include bake.d\n");
    write("build.ninja", "builddir = logs\nrule bake\n  depfile = bake.d\n  command = " + command +
                             "build baked/manifest.wbm: bake\n");
    write_hamlet();
  }
};

TEST_P(Depfiles, MakeTheToolBakeJustWhenASourceChanges) {
  const std::string odd = "world/areas/a b#$é(1).yaml";
  write(odd, "");
  EXPECT_TRUE(builds());
  EXPECT_FALSE(builds());
  for (const std::string file : {odd.c_str(), "world/note.txt", "world/areas/new.yaml"}) {
    write(file, "# Nothing that changes the output.");
    EXPECT_TRUE(builds()) << file;
    EXPECT_FALSE(builds()) << file;
  }
  fs::remove(path() / odd);
  EXPECT_TRUE(builds());
  EXPECT_FALSE(builds());

  write("world/areas/x;touch injected\nevil: y=1.yaml", "");
  EXPECT_TRUE(builds());
  EXPECT_TRUE(builds()) << "it cannot be named, so it cannot be known to be unchanged";
  EXPECT_FALSE(fs::exists(path() / "injected"));
}

TEST_P(Depfiles, HaveNoColonSinceCMakeWouldLoseItsEscape) {
  write("world/areas/act 1: caves.yaml", "");
  EXPECT_TRUE(builds());
  EXPECT_THAT(read("bake.d"), testing::Not(HasSubstr("caves")));
  EXPECT_TRUE(builds());
}

TEST_P(Depfiles, MakeTheToolBakeWhenAFileThatWasLookedForArrives) {
  write("world/world.yaml", "{world: hamlet, include: maps/m.tmx}");
  write("world/maps/m.tmx", R"(<map orientation="orthogonal" tilewidth="1" tileheight="1">
    <properties><property name="text" type="file" value="../areas/new/a.txt"/></properties></map>)");
  expect_one_bake();
  for (const char* file : {"world/areas/new/b.txt", "world/areas/new/a.txt", "a.tiled-project"}) {
    SCOPED_TRACE(file);
    write(file, "{}");
    expect_one_bake();
  }
}

TEST_P(Depfiles, MakeTheToolBakeWhenALinkTurnsToAnOlderFile) {
  write("world/older.txt", "older");
  fs::rename(path() / "world/note.txt", path() / "world/newer.txt");
  fs::create_symlink("newer.txt", path() / "world/note.txt");
  expect_one_bake();
  fs::remove(path() / "world/note.txt");
  fs::create_symlink("older.txt", path() / "world/note.txt");
  expect_one_bake();
}

TEST_P(Depfiles, MakeTheToolBakeWhenAPatternMatchesANewFileAboveTheRoot) {
  write("world/world.yaml", "{world: hamlet, include: '../*.yaml'}");
  write("a.yaml", "");
  expect_one_bake();
  write("b.yaml", "");
  expect_one_bake();
}

INSTANTIATE_TEST_SUITE_P(Tools, Depfiles, testing::Values("make", "ninja"));

TEST(Watching, RebakesOnSaveAndKeepsTheLastGoodBake) {
  Checkout checkout;
  checkout.write_hamlet();
  checkout.write("script.sh", R"sh(set -e
"$1" bake world -o baked --watch > log 2>&1 &
trap "kill $!" EXIT
await() {
  for _ in $(seq 3000); do [ "$(grep -c "$1" log)" -ge "$2" ] && return; sleep 0.01; done
  exit 1
}
save() { printf '%s' "$2" > saved && mv saved "world/$1"; }
await Baked 1
save note.txt two
await Baked 2
save areas/c.yaml 'objects: [{type: Sign, fields: {text: /later.txt}}]'
await 'last good bake' 1
"$1" extract baked note.txt -o -
save later.txt three
await Baked 3
"$1" extract baked later.txt -o -
)sh");
  const Outcome outcome = run_program(checkout.path(), {"bash", "script.sh", worldbake_program()});
  EXPECT_EQ(outcome.output, "twothree") << outcome.errors << checkout.read("log");
  EXPECT_THAT(checkout.read("log"), HasSubstr("c.yaml:1:39: error: "));
}

TEST(Watching, RecoversOnceTheSourceFolderIsBack) {
  for (const char* start :
       {R"(exec "$1" bake world -o baked)", R"(cd world; exec "$1" bake . -o "$PWD/../baked")"}) {
    const Checkout checkout;
    checkout.write("world/world.yaml", "world: hamlet");
    checkout.write("next/world.yaml", "{world: hamlet, types: {T: {}}, objects: [{type: T}]}");
    checkout.write("script.sh",
                   "set -e\n(" + std::string(start) + R"sh( --watch --no-cache) > log 2>&1 &
trap "kill $!" EXIT
await() {
  for _ in $(seq 3000); do grep -q "$1" log && return; sleep 0.01; done
  exit 1
}
await '0 objects'
rm -r world
await 'last good bake'
mv next world
await '1 object'
)sh");
    EXPECT_EQ(run_program(checkout.path(), {"bash", "script.sh", worldbake_program()}).exit_code, 0)
        << checkout.read("log");
  }
}

TEST(Flags, ReadANumberWithLeadingZerosAsDecimal) {
  const Checkout checkout;
  checkout.write_hamlet();
  const auto exit_of = [&](const std::string& flag) {
    return run_worldbake(checkout.path(), {"bake", "world", "-o", "baked", flag}).exit_code;
  };
  for (const char* flag :
       {"--compression=09", "--compression=-008", "--compression=00", "--jobs=08",
        "--remote-timeout=09.5", "--cache-size=09MiB", "--shard=08/09"}) {
    EXPECT_EQ(exit_of(flag), 0) << flag;
  }
  EXPECT_EQ(exit_of("--compression=023"), 2);
}

TEST(Flags, ThatMakeNoSenseAreRefusedWithoutRepeatingAnAddress) {
  const Checkout checkout;
  for (const std::vector<std::string>& flags :
       std::vector<std::vector<std::string>>{{"--shard", "0/2"},
                                             {"--shard", "3/2"},
                                             {"--shard", "2"},
                                             {"--shard", "1/2", "--no-cache"},
                                             {"--shard", "1/2", "--watch"},
                                             {"--cache-size", "lots"},
                                             {"--remote-timeout", "0"},
                                             {"--remote-cache", "ftp://me:password@127.0.0.1"}}) {
    std::vector<std::string> arguments{"bake", "world", "-o", "baked"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Outcome outcome = run_worldbake(checkout.path(), arguments);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.errors,
                testing::AllOf(HasSubstr(flags[0]), testing::Not(HasSubstr("password"))));
  }
}

}  // namespace
}  // namespace worldbake::test
