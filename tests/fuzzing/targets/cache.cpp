#include "baker/cache/cache.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <zstd.h>

#include "baker/bake.hpp"
#include "baker/input/tree/tree.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/scratch_folder.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

/// An edit is four bytes: a place, what to do there, and a value.
void edit(std::string& bytes, std::string_view edits) {
  for (; edits.size() >= 4 && !bytes.empty(); edits.remove_prefix(4)) {
    const std::size_t at =
        detail::load<std::uint16_t>(detail::bytes_of(edits).data()) % bytes.size();
    const unsigned how = static_cast<unsigned char>(edits[2]) % 16;
    if (how == 15) {
      bytes.erase(at, 1);
    } else if (how == 14) {
      bytes.insert(at, 1, edits[3]);
    } else {
      bytes[at] = how < 7 ? edits[3] : static_cast<char>(bytes[at] + edits[3] % 4);
    }
  }
}

/// A tree's entry has a compressed part, which is edited from within.
bool edit_in_tree(std::string& entry, std::string_view edits) {
  auto tree = baker::unpack<std::tuple<bool, std::string, std::vector<baker::PackedItems>>>(entry);
  if (tree) {
    auto& frame = std::get<std::string>(*tree);
    std::string nodes(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
    ZSTD_decompress(nodes.data(), nodes.size(), frame.data(), frame.size());
    edit(nodes, edits);
    frame = zstd_frame(nodes);
    entry = baker::pack(*tree);
  }
  return tree.has_value();
}

/// The frozen sources with a few more files, and the entries that a bake of them leaves.
class Desk {
 public:
  Desk() {
    fs::copy(WORLDBAKE_FROZEN "/world", folder_.path() / "world");
    std::string root = folder_.read("world/world.yaml");
    folder_.write("world/world.yaml",
                  root.replace(root.find("levels.yaml"), 11, "[levels.yaml, more.yaml, '*.tmx']"));
    folder_.write("world/tiles.tsx", R"(<tileset name="tiles" tilewidth="8" tileheight="8">
<tile id="0"><image source="lost.png"/></tile></tileset>)");
    write_map("still", 0);
    source_.source = (folder_.path() / "world").string();
    source_.cache.is_on = true;
    source_.cache.folder = (folder_.path() / "cache").string();
    promise(bake(0), "the frozen sources bake");
    baked_ = contents_of(folder_.path() / "baked");
    for (const fs::directory_entry& each :
         fs::recursive_directory_iterator(*source_.cache.folder)) {
      if (const std::string name = each.path().filename().string(); name.size() == 32) {
        const baker::Digest key{{std::stoull(name.substr(0, 16), nullptr, 16),
                                 std::stoull(name.substr(16), nullptr, 16)}};
        entries_.emplace_back(cache().get(key).value(), key);
      }
    }
    // Keys differ from one build to the next, and what they lead to hardly does.
    std::ranges::sort(entries_, {},
                      [](const auto& each) { return std::pair(each.first.size(), each.first); });
  }

  /// The first byte chooses an entry, and the second what else has happened since the last bake.
  bool try_edits(std::string_view input) const {
    const std::size_t chosen = static_cast<unsigned char>(input[0]) % entries_.size();
    const unsigned since = static_cast<unsigned char>(input[1]);
    fs::remove_all(*source_.cache.folder);
    baker::Cache forged = cache();
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      auto [entry, key] = entries_[index];
      if (index == chosen && ((since & 4U) == 0 || !edit_in_tree(entry, input.substr(2)))) {
        edit(entry, input.substr(2));
      }
      // The bake record is the largest. With it, few of the others would be asked for.
      if (index + 1 < entries_.size() || index == chosen || (since & 8U) != 0) {
        forged.put(key, entry);
      }
    }
    for (const auto& [name, bytes] : baked_) {
      folder_.write("baked/" + name, bytes);
    }
    return bake(since % 4);
  }

 private:
  baker::Cache cache() const { return {source_.cache, {}, true}; }

  /// The map has a class to infer, a warning of its own, and one in its tileset.
  void write_map(const std::string& name, unsigned x) const {
    constexpr std::string_view map =
        R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="tiles.tsx"/>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup name="things"><object id="1" x="{}" y="0"/><object id="1" type="Mole" x="0" y="0">
<properties><property name="hp" type="int" value="5"/></properties></object></objectgroup></map>)";
    folder_.write("world/" + name + ".tmx", fmt::format(map, x));
  }

  bool bake(unsigned edition) const {
    write_map("edited", edition);
    constexpr const char* editions[] = {"[300, 0, 0]", "[301, 0, 0]", "[5, 0, 5]", "[900, 0, 0]"};
    folder_.write("world/more.yaml",
                  std::string("{level: yard, objects: [{id: extra, type: Orc, position: ") +
                      editions[edition] + ", fields: {friend: scout}}]}");
    return !baker::bake(source_, {.output = (folder_.path() / "baked").string(), .explains = true})
                .report.failed;
  }

  ScratchFolder folder_;
  baker::SourceOptions source_;
  FileContents baked_;
  std::vector<std::pair<std::string, baker::Digest>> entries_;
};

}  // namespace

bool fuzz_cache(std::string_view input) {
  static const Desk desk;
  return input.size() >= 2 && desk.try_edits(input);
}

}  // namespace worldbake::test
