#include "runtime-loader/reading/family_links.hpp"
#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

/// Three generations of scenery, whose links a test changes as a hand-made page could have them.
class ForgedLinks : public testing::Test {
 protected:
  Entity tagged(std::string_view tag) { return scene->all().tagged(tag).first(); }

  std::span<detail::FamilyLink> links_from(std::string_view tag) {
    const std::span links = detail::links_of(tagged(tag).spawner().place());
    return {const_cast<detail::FamilyLink*>(links.data()), links.size()};
  }

  /// Counts an object and its descendants, and gives up at 100.
  static int walk(const Entity& entity, int count = 0) {
    ++count;
    entity.for_each_child(
        [&](const Entity& child) { count = count < 100 ? walk(child, count) : count; });
    return count;
  }

  TestScene scene{R"(world: w
types: {T: {}}
objects:
- type: T
  tags: [top]
  children: [{type: T, tags: [middle], children: [{type: T, tags: [low]}, {type: T}, {type: T}]}]
)"};
};

TEST_F(ForgedLinks, ToParentsInACircleEndAClimb) {
  ASSERT_TRUE(tagged("low").parent().parent());
  links_from("middle").front().other = links_from("low").front().own;
  EXPECT_EQ(why(tagged("low").parent()), "damaged");
  EXPECT_EQ(walk(tagged("low")), 1);
  EXPECT_EQ(walk(tagged("middle")), 1);
}

TEST_F(ForgedLinks, ToAnAncestorGiveNoChild) {
  ASSERT_EQ(walk(tagged("top")), 5);
  links_from("middle").back().other = links_from("top").front().own;
  EXPECT_EQ(walk(tagged("top")), 4);
}

}  // namespace
}  // namespace worldbake::test
