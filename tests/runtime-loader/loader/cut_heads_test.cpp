#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "baker/encoding/head_cutter.hpp"
#include "formats/file/fragments.hpp"
#include "runtime-loader/decoding/whole_head.hpp"
#include "tests/runtime-loader/loader/baked_copy.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using detail::Tag;

/// A world whose manifest, level and objects file are all too large to be stored whole.
std::string large_world(int cells) {
  std::string text = "world: w\nlayers: {main: {cell_size: 10}}\ntypes:\n";
  for (int number = 0; number < 80; ++number) {
    text += fmt::format("  K{0}: {{fields: {{n: {{type: i32, default: {0}}}}}}}\n", number);
  }
  text +=
      "prefabs: {coin: {type: K7, spawnable: true}, gem: {type: K9, spawnable: "
      "on_demand}}\nobjects:\n";
  for (int cell = 0; cell < cells; ++cell) {
    text += fmt::format("  - {{id: o{}, type: K{}, position: [{}, 0, {}]}}\n", cell, cell % 80,
                        cell / 40 * 10 + 1, cell % 40 * 10 + 1);
  }
  return text;
}

std::string join(const baker::OutputFile& root) {
  std::vector<MemoryFile> list{{root.name.view(), detail::bytes_of(root.bytes)}};
  for (const baker::OutputFile& part : root.parts) {
    list.push_back({part.name.view(), detail::bytes_of(part.bytes)});
  }
  MemoryFiles files(list);
  const detail::BakedFile file(files, root.name);
  const Result<detail::FileHeader> header = detail::read_whole_header(file);
  require(header.status());
  std::string whole(header->head_size, 'x');
  std::vector<std::byte> working(detail::head_working_bytes);
  require(detail::read_whole_head(file, std::as_writable_bytes(std::span(whole)),
                                  header->head_checksum, working)
              .status());
  return whole;
}

TEST(CutHeads, ComeBackByteForByteWhateverTheirSectionsHold) {
  std::mt19937 random(3);
  baker::Compressor compressor(1, 65536);
  for (int round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    constexpr detail::FileKind kinds[] = {detail::FileKind::level, detail::FileKind::manifest,
                                          detail::FileKind::objects};
    baker::FileWriter writer(kinds[round % 3]);
    std::vector<std::vector<std::uint32_t>> sections;
    for (const Tag tag :
         {Tag::chunks, Tag::pages, Tag::links, Tag::places, Tag::resources, Tag::text, Tag::levels,
          Tag::homes, Tag::named_ids, Tag{detail::four_letters("ODD!")}}) {
      // 504 words are a whole number of any of those records.
      auto& words =
          sections.emplace_back(504 * (random() % (round == 0 ? 30 : 4)) + (round > 20 ? 1 : 0));
      for (std::uint32_t& word : words) {
        const auto any = static_cast<std::uint32_t>(random());
        const std::uint32_t choices[] = {0, 1, ~0U, ~1U, any % 900, any};
        word = round % 4 == 3 ? 7 : choices[random() % std::size(choices)];
      }
      writer.add_section(tag, words);
    }
    const baker::OutputFile whole = writer.finish();
    const baker::OutputFile root = baker::cut_head(whole, compressor);
    EXPECT_LE(root.bytes.size(), detail::most_uncut_bytes);
    EXPECT_FALSE(root.parts.empty());
    EXPECT_TRUE(join(root) == whole.bytes);
  }
}

TEST(CutHeads, LoadWithNoHeapInTheBufferThatTheBakeAsksFor) {
  TestWorld sources(large_world(300) + "---\nlevel: small\nobjects: [{type: K1}]\n");
  const baker::BakeResult baked = sources.try_bake();
  const AllocationCounter sizing;
  const Result<std::size_t> size = required_bytes(sources.files());
  EXPECT_EQ(sizing.count(), 0U);
  ASSERT_EQ(*size, baked.totals.peak_bytes);
  std::vector<std::byte> buffer(*size);
  const AllocationCounter loading;
  Result<World> world = World::open(sources.files(), buffer);
  ASSERT_TRUE(world && world->load_level("main"));
  ASSERT_TRUE(world->set_source(0, {71, 0, 191}) == Code::ok && world->settle());
  EXPECT_EQ(loading.count(), 0U);
  EXPECT_EQ(world->find("o299").type_name(), "K59");
}

TEST(CutHeads, LeadToEveryObjectAndPrefabThatIsNotLoaded) {
  TestScene scene(large_world(1600) + "---\nlevel: empty\nobjects: [{type: K1}]\n");
  for (int cell = 0; cell < 1600; cell += 7) {
    const Entity far = scene->borrow(fmt::format("o{}", cell));
    ASSERT_TRUE(far) << cell;
    EXPECT_EQ(far.position().z, cell % 40 * 10 + 1);
    scene.go_to({-500, 0, 0});
  }
  const Result<Entity> coin = scene->spawn("coin");
  ASSERT_TRUE(coin);
  const Id id = coin->id();
  ASSERT_TRUE(scene.world().load_level("empty"));
  EXPECT_EQ(scene->borrow(id).spawner().type_name(), "K7");
}

TEST(CutHeads, AreTakenUpByAReload) {
  TestScene scene(large_world(200));
  EXPECT_FALSE(scene.world().look_for_new_bake());
  scene.sources().folder().write("world.yaml",
                                 replaced(large_world(200), "[1, 0, 1]", "[2, 0, 1]"));
  scene.sources().bake();
  EXPECT_TRUE(scene.world().look_for_new_bake());
  std::vector<std::byte> scratch(1 << 17);
  ASSERT_TRUE(scene->reload(scratch));
  EXPECT_FALSE(scene.world().look_for_new_bake());
  EXPECT_EQ(scene->borrow("o0").position().x, 2);
}

TEST(CutHeads, NameAFragmentThatIsMissingOrDamaged) {
  const TestWorld sources(large_world(60));
  BakedCopy copy(sources);
  std::size_t count = 0;
  for (const auto& [name, bytes] : FileContents(copy.files)) {
    if (!name.ends_with(".wbf")) {
      continue;
    }
    ++count;
    copy.files.at(name).back() ^= 1;
    EXPECT_STREQ(copy.try_load().name(), "damaged");
    EXPECT_EQ(copy.try_load().subject(), name);
    copy.files.erase(name);
    EXPECT_STREQ(copy.try_load().name(), "file_missing");
    copy.files[name] = bytes;
    sources.folder().write("baked/" + name, bytes + '\0');
    EXPECT_THAT(capture_command({"verify", sources.baked().string()}).errors,
                testing::HasSubstr(name + ": error"));
    sources.folder().write("baked/" + name, bytes);
  }
  EXPECT_GE(count, 2U);
}

TEST(CutHeads, AnyByteOfAHandMadeRootIsRefusedOrSafe) {
  BakedCopy copy{TestWorld(large_world(60))};
  const std::string root = copy.files.at("manifest.wbm");
  std::size_t refusals = 0;
  for (std::size_t at = sizeof(detail::FileHeader); at < root.size(); ++at) {
    copy.files.at("manifest.wbm") = root;
    copy.files.at("manifest.wbm")[at] = static_cast<char>(root[at] ^ (1 << (at * 5 % 8)));
    copy.reseal("manifest.wbm");
    refusals += copy.try_load() ? 0U : 1U;
  }
  EXPECT_GT(refusals, 400U);
}

}  // namespace
}  // namespace worldbake::test
