#include "tests/baker/rebake/checkout.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const std::vector<baker::Message>& messages) {
  std::string text;
  for (const baker::Message& message : messages) {
    text += fmt::format("{}:{}:{}: {}\n{}\n{}", message.file, message.line, message.column,
                        message.text, message.excerpt, text_of(message.notes));
  }
  return text;
}

}  // namespace

Checkout::Checkout() {
  source.source = (path() / "world").string();
  source.cache.is_on = true;
  options.output = (path() / "baked").string();
  options.explains = true;
}

void Checkout::write_hamlet() const {
  write("world/world.yaml", R"(world: hamlet
include: ["areas/*.yaml"]
layers: {main: {cell_size: 10}}
types:
  Orc: {fields: {hp: {type: int, default: 20, was: life}, foe: optional<ref>}}
  Sign: {fields: {text: resource<raw>}}
)");
  write("world/areas/a.yaml", "objects: [{id: a, type: Orc, position: [5, 0, 5]}]");
  write("world/areas/b.yaml",
        "objects: [{id: b, type: Sign, position: [15, 0, 5], fields: {text: /note.txt}}]");
  write("world/note.txt", "one");
}

baker::BakeResult Checkout::bake() {
  const auto before = contents_of(*options.output);
  baker::BakeResult result = baker::bake(source, options);
  cache_warnings.clear();
  std::erase_if(result.report.messages, [&](const baker::Message& message) {
    return message.text.find(" cache") != std::string::npos &&
           !cache_warnings.emplace_back(message.text).empty();
  });

  baker::SourceOptions uncached = source;
  uncached.cache = {};
  baker::BakeOptions elsewhere = options;
  elsewhere.output = (path() / "clean").string();
  const baker::BakeResult clean = baker::bake(uncached, elsewhere);
  EXPECT_EQ(text_of(result.report.messages), text_of(clean.report.messages));
  EXPECT_EQ(result.report.failed, clean.report.failed);
  EXPECT_TRUE(contents_of(*options.output) ==
              (clean.report.failed ? before : contents_of(*elsewhere.output)));
  EXPECT_EQ(result.totals.stored_bytes, clean.totals.stored_bytes);
  EXPECT_EQ(result.totals.objects, clean.totals.objects);
  return result;
}

std::vector<int> Checkout::work_of_a_bake() {
  const baker::Totals totals = bake().totals;
  return {static_cast<int>(totals.sources_parsed), static_cast<int>(totals.chunks_built),
          static_cast<int>(totals.resources_cooked)};
}

std::vector<fs::path> Checkout::cache_entries() const {
  std::vector<fs::path> entries;
  std::error_code ignored;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(path() / "world/.worldbake", ignored)) {
    if (entry.path().filename().string().size() == 32) {
      entries.push_back(entry.path());
    }
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace worldbake::test
