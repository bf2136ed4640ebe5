#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/rebake/bake_record.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view lost = "its cache entry was missing or damaged";

class Explainer {
 public:
  Explainer(const BakeRecord& before, const BakeRecord& after) : before_(before), after_(after) {
    for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
      for (const std::string& path : one->observations.files()) {
        const auto found = other->observations.answers.find({InputKind::contents, path});
        if (found == other->observations.answers.end() ||
            found->second != one->observations.answers.at(found->first)) {
          changed_.insert(path);
        }
      }
    }
  }

  std::string reason_for(const WorkDone& work) const {
    switch (work.kind) {
      case WorkDone::Kind::parse:
        return changed_.contains(work.name) ? "it " + change_of(work.name) : why_parsed_again(work);
      case WorkDone::Kind::parse_editor_file:
        return changed_.contains(work.name) ? "it " + change_of(work.name)
                                            : "only a map, a scene or an LDtk project can be "
                                              "skipped, and only while its objects need no work";
      case WorkDone::Kind::parse_table:
        return changed_.contains(work.name) ? "it " + change_of(work.name)
                                            : "a table is read whenever its objects are built";
      case WorkDone::Kind::cook:
        return changes_among(work.files)
            .value_or("its options or its cooker are new, or " + std::string(lost));
      case WorkDone::Kind::derive:
        return changed_.empty()
                   ? std::string(lost)
                   : "what it is made from is different, since " + *changes_among(changed_);
      case WorkDone::Kind::build:
        return why_built(work.name);
      default:
        return "it was missing or damaged in the output folder";
    }
  }

 private:
  std::string change_of(const std::string& path) const {
    const InputQuery query{InputKind::contents, path};
    if (!before_.observations.answers.contains(query)) {
      return "is new";
    }
    return after_.observations.answers.contains(query) ? "changed" : "is gone";
  }

  template <class Paths>
  std::optional<std::string> changes_among(const Paths& paths) const {
    std::vector<std::string> changes;
    for (const std::string& path : paths) {
      if (changed_.contains(path)) {
        changes.push_back(path + ' ' + change_of(path));
      }
    }
    const std::vector<std::string_view> views(changes.begin(), changes.end());
    return changes.empty() ? std::nullopt : std::optional(listed(views));
  }

  std::string why_parsed_again(const WorkDone& work) const {
    const bool has_warning = std::ranges::any_of(
        after_.report.messages,
        [&](const Message& message) { return message.world_path == work.name; });
    return has_warning ? "a file with a warning of its own is not cached" : std::string(lost);
  }

  std::string why_built(const std::string& label) const {
    const auto old = before_.chunks.find(label);
    const auto now = after_.chunks.find(label);
    if (before_.outcome == Digest()) {
      return "no cache has it, and the list of the last bake's chunks was lost";
    }
    if (old == before_.chunks.end() || now == after_.chunks.end()) {
      return "it is new";
    }
    if (old->second.keys.file == now->second.keys.file) {
      return std::string(lost);
    }
    std::set<std::string> files = old->second.files;
    files.insert(now->second.files.begin(), now->second.files.end());
    for (const std::string& path : now->second.files) {
      for (const auto& [part, digest] : after_.files.at(path).parts) {
        files.insert(part);
      }
    }
    if (const std::optional<std::string> own = changes_among(files)) {
      return *own;
    }
    return "what its objects inherit or refer to is different, since " +
           changes_among(changed_).value_or("a file has moved");
  }

  const BakeRecord& before_;
  const BakeRecord& after_;
  std::set<std::string> changed_;
};

}  // namespace

std::vector<std::string> explain(const std::set<WorkDone>& work_done, const BakeRecord* before,
                                 const BakeRecord& after, std::string_view otherwise) {
  constexpr std::string_view deeds[] = {"parsed", "parsed", "parsed", "cooked",
                                        "cooked", "built",  "wrote"};
  const BakeRecord none;
  const Explainer explainer(before != nullptr ? *before : none, after);
  std::vector<std::string> lines;
  lines.reserve(work_done.size());
  for (const WorkDone& work : work_done) {
    lines.push_back(fmt::format("{} {}: {}", deeds[static_cast<std::size_t>(work.kind)], work.name,
                                before != nullptr ? explainer.reason_for(work) : otherwise));
  }
  return lines;
}

}  // namespace worldbake::baker
