#include <cstdlib>

#include <gmock/gmock.h>

#include "runtime-loader/memory/stack.hpp"
#include "tests/runtime-loader/loader/baked_copy.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using detail::Stack;

constexpr std::string_view several_levels = R"(
world: levels
types: {Thing: {fields: {name: {type: string, default: ""}}}}
level: resident
objects: [{id: player, type: Thing}]
---
level: cave
objects: [{id: bat, type: Thing, fields: {name: Bat}}]
---
level: town
objects: [{id: inn, type: Thing}, {id: well, type: Thing, fields: {name: The old well}}]
---
level: lift
airlock: true
objects: [{id: button, type: Thing, fields: {name: Up}}]
)";

const void* address_of(const Object& object) {
  return object.place().page;
}

TEST(StackAllocator, ResetsEachEndToItsMarker) {
  alignas(16) std::byte buffer[128];
  Stack stack(buffer);
  EXPECT_EQ(stack.allocate(1), buffer);
  const Stack::Marker low = stack.mark();
  const Stack::Marker high = stack.mark(Stack::End::high);
  EXPECT_EQ(stack.allocate(40), buffer + 16);
  EXPECT_EQ(stack.allocate(64, Stack::End::high), buffer + 64);
  EXPECT_EQ(stack.allocate(1), nullptr);

  stack.reset(low);
  EXPECT_EQ(stack.allocate(~std::uint64_t{0}), nullptr);
  EXPECT_EQ(stack.allocate(16), buffer + 16);
  stack.reset(high);
  EXPECT_EQ(stack.used(), 32U);
  EXPECT_EQ(stack.peak(), 128U);
}

TEST(LevelsInMemory, LieAboveTheResidentOneAndGiveTheirMemoryBack) {
  TestWorld sources(several_levels);
  World& world = sources.load("");
  const std::size_t resident = world.memory().used;
  const Object player = world.find("player");

  ASSERT_TRUE(world.load_level("cave"));
  const std::size_t with_cave = world.memory().used;
  EXPECT_GT(address_of(world.find("bat")), address_of(player));
  ASSERT_TRUE(world.load_level("town"));
  EXPECT_FALSE(world.find("cave:bat"));
  ASSERT_TRUE(world.load_level("cave"));
  EXPECT_EQ(world.memory().used, with_cave);

  EXPECT_STREQ(world.load_level("moon").name(), "unknown_level");
  EXPECT_TRUE(world.find("bat"));

  world.unload_level();
  EXPECT_EQ(world.memory().used, resident);
  EXPECT_EQ(player.id(), id_of("resident:player"));
}

TEST(LevelsInMemory, AnAirLockStaysAtTheOtherEndWhileTheyAreSwapped) {
  TestWorld sources(several_levels);
  World& world = sources.load("cave");
  ASSERT_TRUE(world.load_level("lift"));
  const Object button = world.find("button");
  EXPECT_TRUE(world.find("bat"));

  ASSERT_TRUE(world.load_level("town"));
  EXPECT_GT(address_of(button), address_of(world.find("well")));
  EXPECT_EQ(button["name"].as_string(), "Up");

  world.unload_airlock();
  EXPECT_FALSE(world.find("button"));
  EXPECT_EQ(world.objects().count(), 3U);
}

Status load_everything(Files& files, std::span<std::byte> buffer) {
  Result<World> world = World::open(files, buffer);
  Status status = world.status();
  for (const char* level : {"lift", "cave", "town"}) {
    status = status ? world->load_level(level) : status;
  }
  return status;
}

TEST(Buffers, TheRequiredSizeIsEnoughAtAnyAlignmentAndIsNotOverrun) {
  TestWorld sources(several_levels);
  sources.bake();
  const std::size_t size = *required_bytes(sources.files());
  for (std::size_t start = 1; start <= 16; ++start) {
    std::vector<std::byte> memory(start + size + 1, std::byte{0xAA});
    EXPECT_TRUE(load_everything(sources.files(), std::span(memory).subspan(start, size)));
    EXPECT_TRUE(memory[start - 1] == std::byte{0xAA} && memory.back() == std::byte{0xAA});
  }
}

TEST(Buffers, AnySmallerOneIsOutOfMemory) {
  TestWorld sources(several_levels);
  sources.bake();
  std::vector<std::byte> memory(*required_bytes(sources.files()));
  // The required size has a little to spare, for aligning the buffer.
  for (std::size_t size = memory.size() - 64; size > 0; size -= std::min(size, 16 + size / 2000)) {
    ASSERT_STREQ(load_everything(sources.files(), std::span(memory).first(size)).name(),
                 "out_of_memory")
        << size;
  }
  EXPECT_STREQ(load_everything(sources.files(), {}).name(), "out_of_memory");
}

TEST(Heap, TheCounterSeesMallocAndNew) {
  const AllocationCounter allocations;
  void* volatile block = std::malloc(1);
  const int* volatile number = new int;
  EXPECT_EQ(allocations.count(), 2U);
  std::free(block);
  delete number;
}

TEST(Heap, IsNotUsedToOpenLoadReadOrFail) {
  TestWorld sources(several_levels);
  sources.bake();
  const std::string folder = sources.baked().string();
  std::vector<std::byte> memory(*required_bytes(sources.files()));

  const AllocationCounter allocations;
  FolderFiles files(folder);
  FolderFiles nowhere("no such folder");
  Result<World> world = World::open(files, std::span(memory).first(*required_bytes(files)));
  const bool is_loaded = world && world->load_level("lift") && world->load_level("town");
  const auto name = world->find("well")["name"].as_string();
  const Code failure = required_bytes(nowhere).status().code();
  EXPECT_EQ(allocations.count(), 0U);

  EXPECT_TRUE(is_loaded);
  EXPECT_EQ(name, "The old well");
  EXPECT_EQ(failure, Code::file_missing);
}

TEST(FilesInMemory, AreFoundInAnyOrderAndNeverReadPastTheirEnd) {
  const MemoryFile list[] = {{"c", detail::bytes_of("789")},
                             {"b", detail::bytes_of("456")},
                             {"a", detail::bytes_of("123")}};
  MemoryFiles files(list);
  std::byte target[2];
  for (const MemoryFile& file : list) {
    EXPECT_EQ(files.read(file.name, 1, target), Code::ok);
    EXPECT_EQ(detail::text_of(target), detail::text_of(file.bytes.subspan(1)));
  }
  EXPECT_EQ(files.read("a", 2, target), Code::file_too_short);
  EXPECT_EQ(files.read("a", ~std::uint64_t{0}, target), Code::file_too_short);
  EXPECT_EQ(files.read("d", 0, target), Code::file_missing);
}

TEST(FilesInAFolder, TellMissingFromShortFromUnreadable) {
  const ScratchFolder folder;
  folder.write("file", "123");
  folder.write("folder/file", "");
  FolderFiles files(folder.path().string());
  std::byte target[2];
  EXPECT_EQ(files.read("file", 1, target), Code::ok);
  EXPECT_EQ(detail::text_of(target), "23");
  EXPECT_EQ(files.read("file", 2, target), Code::file_too_short);
  EXPECT_EQ(files.read("other", 0, target), Code::file_missing);
  EXPECT_EQ(files.read("folder", 0, target), Code::read_failed);
  EXPECT_EQ(FolderFiles(std::string(5000, 'x')).read("file", 0, target), Code::read_failed);
}

}  // namespace
}  // namespace worldbake::test
