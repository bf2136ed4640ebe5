#include "baker/rebake/explanation.hpp"

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view lost = "its cache entry was missing or damaged";

class Explainer {
 public:
  Explainer(const Ledger& before, const Ledger& after) : before_(before), after_(after) {
    for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
      for (const std::string& path : one->observations.files()) {
        const auto found = other->observations.answers.find({Inquiry::contents, path});
        if (found == other->observations.answers.end() ||
            found->second != one->observations.answers.at(found->first)) {
          changed_.insert(path);
        }
      }
    }
  }

  std::string reason_for(const Chore& chore) const {
    switch (chore.kind) {
      case Chore::Kind::parse:
        return changed_.contains(chore.name) ? "it " + change_of(chore.name)
                                             : why_parsed_again(chore);
      case Chore::Kind::parse_editor_file:
        return changed_.contains(chore.name)
                   ? "it " + change_of(chore.name)
                   : "editor files are read whenever anything has changed";
      case Chore::Kind::cook:
        return changes_among(chore.files).value_or("its options are new, or " + std::string(lost));
      case Chore::Kind::build:
        return why_built(chore.name);
      default:
        return "it was missing or damaged in the output folder";
    }
  }

 private:
  std::string change_of(const std::string& path) const {
    const Question question{Inquiry::contents, path};
    if (!before_.observations.answers.contains(question)) {
      return "is new";
    }
    return after_.observations.answers.contains(question) ? "changed" : "is gone";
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

  std::string why_parsed_again(const Chore& chore) const {
    const bool has_warning = std::ranges::any_of(
        after_.report.messages,
        [&](const Message& message) { return message.world_path == chore.name; });
    return has_warning ? "a file with a warning of its own is not cached" : std::string(lost);
  }

  std::string why_built(const std::string& label) const {
    const auto old = before_.chunks.find(label);
    const auto now = after_.chunks.find(label);
    if (old == before_.chunks.end() || now == after_.chunks.end()) {
      return "it is new";
    }
    if (old->second.key == now->second.key) {
      return std::string(lost);
    }
    std::set<std::string> files = old->second.files;
    files.insert(now->second.files.begin(), now->second.files.end());
    if (const std::optional<std::string> own = changes_among(files)) {
      return *own;
    }
    return "what its objects inherit or refer to is different, since " +
           changes_among(changed_).value_or("a file has moved");
  }

  const Ledger& before_;
  const Ledger& after_;
  std::set<std::string> changed_;
};

}  // namespace

std::vector<std::string> explain(const std::set<Chore>& chores, const Ledger* before,
                                 const Ledger& after, std::string_view otherwise) {
  constexpr std::string_view deeds[] = {"parsed", "parsed", "cooked", "built", "wrote"};
  const Ledger none;
  const Explainer explainer(before != nullptr ? *before : none, after);
  std::vector<std::string> lines;
  lines.reserve(chores.size());
  for (const Chore& chore : chores) {
    lines.push_back(fmt::format("{} {}: {}", deeds[static_cast<std::size_t>(chore.kind)],
                                chore.name,
                                before != nullptr ? explainer.reason_for(chore) : otherwise));
  }
  return lines;
}

}  // namespace worldbake::baker
