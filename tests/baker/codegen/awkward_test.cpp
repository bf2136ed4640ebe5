#include <cerrno>
#include <cmath>
#include <cstring>

#include <gmock/gmock.h>

// As a game's platform might define them.
#define DEBUG 1
#define ERROR 0
#define None 0L  // NOLINT(readability-identifier-naming)
#define near

#include "awkward.hpp"
#include "tests/baker/codegen/worlds.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

static_assert(DEBUG == 1, "the header puts back the macros that it sets aside");
static_assert(static_cast<int>(awkward::Mode::default_) == 0);
static_assert(static_cast<int>(awkward::Mode::_2d) == 1);
static_assert(static_cast<int>(awkward::Mode::NULL_) == 2);
static_assert(awkward::Health().after == 4, "a doc does not swallow the line below it");
static_assert(awkward::Derived().Derived_ == 70 && awkward::Derived().Health.Health_ == 30);

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

TEST(AwkwardNames, AreReadUnderTheirNewNames) {
  TestWorld sources(source_of("awkward"));
  const World& world = sources.load();
  const auto names = world.find("names").as<awkward::Names>();
  ASSERT_TRUE(names);
  EXPECT_THAT((std::array{names->class_, names->errno_, names->linux_, names->near_, names->max_hp,
                          names->gr_u00F6_u00DFe, names->Derived_, names->Health.Health_}),
              testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 3));
  EXPECT_EQ(names->Mode, awkward::Mode::_2d);
  EXPECT_TRUE(names->union_.has(awkward::union_::delete_));
  EXPECT_EQ(names->std.worldbake.view(), "text");
  EXPECT_EQ(world.find("derived").as<awkward::Derived>()->Derived_, 70);
}

TEST(AwkwardNumbers, HaveTheSameBitsInTheHeaderAndTheChunk) {
  TestWorld sources(source_of("awkward"));
  const World& world = sources.load();
  const auto numbers = world.find("numbers").as<awkward::Numbers>();
  ASSERT_TRUE(numbers);
  EXPECT_EQ(bytes_of(*numbers), bytes_of(awkward::Numbers()));
  EXPECT_EQ(bytes_of(*world.find("other_numbers").as<awkward::OtherNumbers>()),
            bytes_of(awkward::OtherNumbers()));

  EXPECT_EQ(numbers->tiny, 1e-18F);
  EXPECT_TRUE(std::signbit(numbers->negative_zero));
  EXPECT_FALSE(std::signbit(awkward::OtherNumbers().negative_zero));
  EXPECT_TRUE(std::isinf(numbers->endless));
  EXPECT_GT(numbers->rounded_once, 1.0F);
}

}  // namespace
}  // namespace worldbake::test
