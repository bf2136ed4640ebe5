#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Numbers the objects that it hears of, as an ECS would.
class Mirror final : public Observer {
 public:
  void on_objects(const ObjectEvent& event) override {
    constexpr const char* names[] = {"added", "destroyed", "unloaded", "put_to_sleep", "replaced"};
    ++batch_count;
    for (const Entity object : event.objects) {
      if (event.kind == ObjectEvent::Kind::added) {
        object.set_user_word(++last_number_);
      }
      events_.push_back(
          fmt::format("{} {}", names[static_cast<int>(event.kind)], object.user_word()));
    }
  }

  std::vector<std::string> take() { return std::exchange(events_, {}); }

  int batch_count = 0;

 private:
  std::uint64_t last_number_ = 0;
  std::vector<std::string> events_;
};

class ObjectEvents : public testing::Test {
 protected:
  std::vector<std::string> heard() {
    require(scene->update(0));
    return mirror.take();
  }

  Mirror mirror;
  TestScene scene{
      arena_with(std::string(small_cells) + "objects: [{id: o, type: Orc, position: [50, 0, 50]}]"),
      {},
      {.observer = &mirror}};
};

TEST_F(ObjectEvents, SayWhyEachObjectGoes) {
  scene.go_to(west);
  EXPECT_THAT(heard(), ElementsAre("added 1"));
  ASSERT_TRUE(scene->find("o").sleep());
  EXPECT_THAT(heard(), ElementsAre("put_to_sleep 1"));
  ASSERT_TRUE(scene->find("o").wake());
  EXPECT_THAT(heard(), ElementsAre("added 2"));
  scene.restore(scene.save());
  EXPECT_THAT(heard(), ElementsAre("replaced 2", "added 3"));
  scene.go_to(east);
  EXPECT_THAT(heard(), ElementsAre("unloaded 3"));

  const Entity arrow = *scene->spawn("arrow", {east});
  EXPECT_THAT(heard(), ElementsAre("added 4"));
  ASSERT_TRUE(arrow.destroy());
  EXPECT_THAT(heard(), ElementsAre("destroyed 4"));
}

TEST_F(ObjectEvents, AreNotSentForATravellerWhoseChunkGoes) {
  scene.go_to(west);
  mirror.take();
  ASSERT_TRUE(scene->find("o").move_to(east));
  scene.go_to(east);
  EXPECT_THAT(heard(), IsEmpty());
  EXPECT_EQ(scene->find("o").user_word(), 1U);
}

TEST_F(ObjectEvents, ComeInBatches) {
  for (int count = 0; count < 640; ++count) {
    ASSERT_TRUE(scene->spawn("arrow"));
  }
  EXPECT_EQ(heard().size(), 640U);
  EXPECT_EQ(mirror.batch_count, 10);
}

}  // namespace
}  // namespace worldbake::test
