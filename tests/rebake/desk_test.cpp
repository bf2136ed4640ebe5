// Rebakes that something else starts: a build tool, or --watch.
#include <thread>

#include <gmock/gmock.h>

#include "tests/rebake/checkout.hpp"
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
};

TEST_P(Depfiles, MakeTheToolBakeJustWhenASourceChanges) {
  const std::string command =
      "'" + worldbake_program() + "' bake world -o baked --depfile bake.d\n";
  write("Makefile", "baked/manifest.wbm:\n\t" + command + "-include bake.d\n");
  write("build.ninja", "rule bake\n  depfile = bake.d\n  command = " + command +
                           "build baked/manifest.wbm: bake\n");
  write_hamlet();
  const std::string odd = "world/areas/a b#$é:(1).yaml";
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
