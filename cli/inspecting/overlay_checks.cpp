#include "cli/inspecting/overlay_checks.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/baked_folder.hpp"
#include "worldbake/world.hpp"

namespace worldbake::cli {
namespace {

std::string excess_over(std::string_view setting, std::uint64_t budget, std::uint64_t needed) {
  return budget == 0 || needed <= budget
             ? ""
             : fmt::format(
                   "the base and its overlays can need {}, which is {} over the {} of {}; "
                   "an overlay may state a larger one",
                   baker::readable_size(needed), baker::readable_size(needed - budget), setting,
                   baker::readable_size(budget));
}

std::string try_overlay(const std::string& base, const std::map<std::string, std::string>& files) {
  std::vector<MemoryFile> list;
  list.reserve(files.size());
  for (const auto& [name, bytes] : files) {
    list.push_back({name, detail::bytes_of(bytes)});
  }
  MemoryFiles overlay(list);
  SourceFiles of_base(base);
  OverlayStack stack(of_base.files(), {&overlay});
  if (stack.refusal()) {
    return std::string("this overlay does not fit its base: ") + stack.refusal()->reason;
  }
  require_of_file(stack.status().code(), of_base.path_of(stack.status().subject()));
  FileReader reader(of_base, stack);
  return describe_excess(reader);
}

}  // namespace

std::string describe_excess(FileReader& reader) {
  const FileHead file = reader.head({});
  const detail::Manifest manifest = open_manifest(file, reader);
  const std::string excess = excess_over("budget", manifest.world.budget,
                                         reader.buffer_size() + manifest.world.objects_bytes);
  return !excess.empty()
             ? excess
             : excess_over("gpu_budget", manifest.extras.gpu_budget, manifest.extras.gpu_bytes);
}

void try_overlay_on(const std::optional<std::string>& base, baker::BakeOptions& options) {
  if (base) {
    options.try_overlay = [path = *base](const auto& files) { return try_overlay(path, files); };
  }
}

}  // namespace worldbake::cli
