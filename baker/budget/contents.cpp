#include "baker/budget/contents.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/budget/demand.hpp"

namespace worldbake::baker {

const char* name_of(Content::Kind kind) {
  constexpr const char* names[] = {"chunk", "prefab", "resource"};
  return names[static_cast<std::size_t>(kind)];
}

std::vector<Content> contents_at(const detail::Directory& directory, detail::GroundAxes ground,
                                 const std::optional<detail::Point>& place) {
  LoadSet fixed;
  for (std::uint32_t index = 0; index < directory.chunks.size(); ++index) {
    if (directory.chunks[index].loads_with_level != 0) {
      fixed.chunks.push_back(index);
    }
  }
  for (std::uint32_t index = 0; index < directory.resources.size(); ++index) {
    if (directory.resources[index].is_streamed == 0 && takes_room(directory.resources[index])) {
      fixed.resources.push_back(index);
    }
  }
  std::vector<Content> contents;
  const auto add = [&](const LoadSet& set, bool is_streamed) {
    for (const std::uint32_t index : set.chunks) {
      const std::uint64_t bytes = directory.memory_bytes(directory.chunks[index]);
      contents.push_back({Content::Kind::chunk, index, bytes, is_streamed});
    }
    for (const std::uint32_t index : set.resources) {
      const detail::ResourceRecord& resource = directory.resources[index];
      contents.push_back({Content::Kind::resource, index, resource.blob.memory_size, is_streamed,
                          resource.home == detail::ResourceHome::gpu});
    }
  };
  Demand demand(directory, ground);
  add(fixed, false);
  add(demand.everywhere(), true);
  add(place ? demand.at(*place) : LoadSet(), true);
  for (std::uint32_t index = 0; index < directory.prefabs.size(); ++index) {
    if (const detail::ChunkRecord& prefab = directory.prefabs[index];
        prefab.loads_with_level != 0) {
      contents.push_back({Content::Kind::prefab, index, directory.memory_bytes(prefab)});
    }
  }
  std::ranges::stable_sort(contents, std::greater(), &Content::bytes);
  return contents;
}

std::string describe(const detail::Point& place) {
  return fmt::format("[{}, {}, {}]", place[0], place[1], place[2]);
}

}  // namespace worldbake::baker
