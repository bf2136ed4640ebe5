#include <fmt/format.h>

#include "cli/baked/pack_reader.hpp"
#include "cli/inspecting/summaries.hpp"

namespace worldbake::cli {
namespace {

std::string text_of_bake(std::uint64_t bake) {
  return fmt::format("{:016x}", bake);
}

}  // namespace

Summary summarise_patch(const PackReader& patch) {
  Summary summary;
  summary.add({"kind", "Kind of file"}, std::string("patch"));
  summary.add({"base", "For the bake"}, text_of_bake(patch.base()));
  summary.add({"bake", "Gives the bake"}, text_of_bake(patch.bake()));
  summary.add({"stored_bytes", "On disk"}, Size{patch.size()});
  Table& files = summary.add(
      {{"files", "Files"}, {{"name", "file"}, {"offset", "offset"}, {"stored_bytes", "size"}}});
  for (const detail::PackEntry& entry : patch.entries()) {
    files.rows.push_back(
        {std::string(patch.name_of(entry).view()), entry.offset, Size{entry.size}});
  }
  files.sort_by_size("stored_bytes");
  return summary;
}

void add_packs(Summary& summary, const SourceFiles& source) {
  const std::vector<std::string> paths = source.packs();
  if (paths.empty()) {
    return;
  }
  Table& table = summary.add({{"packs", "Packs"},
                              {{"path", "pack"},
                               {"bake", "gives the bake"},
                               {"files", "files"},
                               {"stored_bytes", "size"}}});
  for (const std::string& path : paths) {
    const PackReader pack(path);
    table.rows.push_back(
        {path, text_of_bake(pack.bake()), std::uint64_t{pack.entries().size()}, Size{pack.size()}});
  }
}

}  // namespace worldbake::cli
