#include <fmt/ranges.h>

#include "baker/base/support/limits.hpp"
#include "baker/modding/modding_data.hpp"
#include "cli/baked/overlay_changes.hpp"
#include "cli/inspecting/summaries.hpp"

namespace worldbake::cli {

void add_overlay_facts(Summary& summary, BakedFolder& folder) {
  if (const OverlayStack* stack = folder.source().overlays()) {
    summary.add({"merge_bytes", "To merge overlays"}, Size{stack->peak_bytes()});
    summary.add({"merged_bytes", "Of that, kept"}, Size{stack->kept_bytes()});
  } else if (folder.is_overlay()) {
    summary.add({"base", "An overlay for"},
                std::string(folder.manifest_file().head.text(detail::Tag::base)));
    Table& changes = summary.add({{"changes", "Changes"}, {{"id", "object"}, {"what", "what"}}});
    for (const ListedChange& change : list_changes(folder)) {
      for (const KeyPath& path : change.paths) {
        changes.rows.push_back(
            {change.name, path.empty() ? "removed" : fmt::to_string(fmt::join(path, "."))});
      }
    }
  }
}

Summary summarise_modding_file(const std::filesystem::path& path) {
  const std::uint64_t size = std::filesystem::file_size(path);
  const Buffer bytes(std::min<std::uint64_t>(size, baker::limits::file_bytes));
  FileReader reader(path);
  reader.require(Status(reader.read("", 0, bytes.bytes())));
  std::string fault;
  const std::optional<baker::ModdingData> data = baker::decode_modding_file(bytes.text(), fault);
  if (!data) {
    throw BadInput(path.string(), fault);
  }
  Summary summary;
  summary.add({"kind", "Kind of file"}, std::string("modding"));
  summary.add({"world", "World"}, data->world);
  summary.add({"stored_bytes", "On disk"}, Size{size});
  summary.add({"resources", "Resources"}, std::uint64_t{data->resources.size()});
  Table& levels =
      summary.add({{"levels", "Levels"}, {{"name", "level"}, {"objects", "named objects"}}});
  for (const baker::BaseLevel& level : data->levels) {
    levels.rows.push_back({level.name, std::uint64_t{level.objects.size()}});
  }
  Table& declared =
      summary.add({{"declarations", "Declarations"}, {{"name", "name"}, {"section", "section"}}});
  for (const baker::BaseDeclaration& each : data->declarations) {
    if (!each.name.empty()) {
      declared.rows.push_back({each.name, each.section});
    }
  }
  return summary;
}

}  // namespace worldbake::cli
