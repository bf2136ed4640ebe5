#include "baker/editors/translation/map_work.hpp"

#include <algorithm>
#include <vector>

namespace worldbake::baker::editors {
namespace {

template <class From, class Convert>
auto with_places(const WarningAt<From>& warning, const Convert& convert) {
  WarningAt<decltype(convert(warning.place))> converted{warning.kind, convert(warning.place),
                                                        warning.text};
  for (const auto& [place, text] : warning.notes) {
    converted.notes.emplace_back(convert(place), text);
  }
  return converted;
}

}  // namespace

MapWork::MapWork(const Placement& placement, Context& whole)
    : path(placement.path),
      diagnostics(Diagnostics::PartOf{whole.diagnostics()}),
      context(whole, diagnostics),
      whole_(whole),
      skipped_(whole.summary_of(placement.path)) {
  map.id = placement.name;
}

void MapWork::recall(InferredTypes& recalled) {
  std::vector<const SourceFile*> files;
  files.reserve(skipped_->files.size());
  for (const std::string& file : skipped_->files) {
    files.push_back(&context.file_at(file));
  }
  const auto locate = [&](StoredPlace place) {
    return Location{files[place.file < files.size() ? place.file : 0], place.offset};
  };
  merge_into(recalled, skipped_->classes, locate);
  regions = skipped_->regions;
  for (const WarningAt<StoredPlace>& warning : skipped_->warnings) {
    std::vector<Note> notes;
    notes.reserve(warning.notes.size());
    for (const auto& [place, text] : warning.notes) {
      notes.push_back({locate(place), text});
    }
    diagnostics.warning(warning.kind, locate(warning.place), warning.text, std::move(notes));
  }
  for (const WarningAt<StoredPlace>& warning : skipped_->warnings_once) {
    context.warn_once(warning.kind, locate(warning.place), warning.text);
  }
}

void MapWork::pass_messages_on() {
  diagnostics.pass_to(whole_.diagnostics());
  for (WarningAt<Location>& warning : context.warnings_once()) {
    whole_.warn_once(warning.kind, warning.place, std::move(warning.text));
  }
}

std::optional<MapSummary> MapWork::summarise(
    const std::map<const SourceFile*, std::string_view>& paths) const {
  const std::optional<std::vector<WarningAt<Location>>> warnings = diagnostics.all_warnings();
  if (!warnings) {
    return std::nullopt;
  }
  MapSummary summary{{path}, map.place.offset, {}, {}, {}, regions};
  const auto store = [&](Location place) {
    std::vector<std::string>& files = summary.files;
    const std::string_view file = paths.at(place.file);
    const auto index = static_cast<std::size_t>(std::ranges::find(files, file) - files.begin());
    if (index == files.size()) {
      files.emplace_back(file);
    }
    return StoredPlace{static_cast<std::uint32_t>(index), place.offset};
  };
  summary.classes = stored_form_of(classes, store);
  for (const WarningAt<Location>& warning : *warnings) {
    summary.warnings.push_back(with_places(warning, store));
  }
  for (const WarningAt<Location>& warning : context.warnings_once()) {
    summary.warnings_once.push_back(with_places(warning, store));
  }
  return summary;
}

bool is_sound(const MapSummary& summary, std::string_view world_path) {
  const auto can_be_shown = [](const auto& each) {
    return each.second.caret <= each.second.excerpt.size();
  };
  return !summary.files.empty() && summary.files.front() == world_path &&
         std::ranges::all_of(summary.shown, can_be_shown) && has_known_kinds(summary.classes);
}

}  // namespace worldbake::baker::editors
