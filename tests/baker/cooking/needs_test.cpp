// Resources that need other resources. These tests give `raw` a cooker for which each line of a
// file is the path of another raw resource, so that needs can form chains and cycles.
#include <sstream>

#include <gmock/gmock.h>

#include "baker/cooking/cookers.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

std::vector<baker::Needs> paths_on_lines(const baker::NeedsQuery& query) {
  baker::Needs needs;
  std::istringstream lines(query.read_file());
  for (std::string line; std::getline(lines, line);) {
    needs.push_back({ResourceKind::raw, line});
  }
  return {query.requests.size(), needs};
}

const baker::Cooker& cooker_with_needs(ResourceKind kind) {
  static const baker::Cooker lists{.noun = "a list",
                                   .options = {},
                                   .cook = baker::raw_cooker.cook,
                                   .list_needs = paths_on_lines};
  return kind == ResourceKind::raw ? lists : baker::cooker_for(kind);
}

class NeededResources : public testing::Test {
 protected:
  NeededResources() {
    write("sign.yaml", "objects: [{type: Sign, fields: {text: a.txt}}]");
    write("a.txt", "b.txt");
    write("b.txt", "a.txt\nc.txt");
    write("c.txt", "");
    write("d.txt", "");
  }

  void write(std::string_view path, std::string_view text) const {
    world_.folder().write(path, text);
  }

  baker::BakeResult bake() const {
    baker::SourceOptions source;
    source.source = world_.folder().path().string();
    source.cache.is_on = true;
    return baker::bake(source, {.output = world_.baked().string()}, cooker_with_needs);
  }

  /// The letters of the files that are in memory while a source is at `x`.
  std::string loaded_at(double x) {
    std::vector<std::byte> buffer(*required_bytes(world_.files()));
    Result<World> world = World::open(world_.files(), buffer);
    require(world->load_level("main"));
    world->set_source(0, {x, 0, 0});
    require(world->settle());
    std::string letters;
    for (const std::string letter : {"a", "b", "c", "d"}) {
      const ResourceRef<ResourceKind::raw> resource{id_of(letter + ".txt")};
      letters += world->resource(resource) ? letter : "";
    }
    return letters;
  }

 private:
  TestWorld world_{R"(world: w
include: sign.yaml
layers: {main: {cell_size: 10}}
types: {Sign: {fields: {text: resource<raw>}}})"};
};

TEST_F(NeededResources, ComeAndGoWithTheChunkThatUsesTheFirst) {
  EXPECT_EQ(bake().totals.resources, 3U);
  EXPECT_EQ(loaded_at(0), "abc");
  EXPECT_EQ(loaded_at(500), "");
}

TEST_F(NeededResources, FollowAnEditThoughTheirChunkIsCarriedOver) {
  ASSERT_FALSE(bake().report.failed);
  write("b.txt", "d.txt");
  EXPECT_EQ(bake().totals.objects_made, 0U);
  EXPECT_EQ(loaded_at(0), "abd");
}

TEST_F(NeededResources, ThatAreMissingAreAnError) {
  write("b.txt", "gone.txt");
  const baker::Report report = bake().report;
  ASSERT_TRUE(report.failed);
  EXPECT_THAT(report.messages.front().text, testing::HasSubstr("gone.txt"));
}

}  // namespace
}  // namespace worldbake::test
