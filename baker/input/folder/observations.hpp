#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "baker/base/support/digest.hpp"
#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// What a SourceFolder can be asked about a world path. Answers are checked in this order, so a
/// file that may no longer be read is noticed before its contents are asked for.
enum class InputKind : std::uint8_t {
  existence,
  matches,
  listing,
  tiled_projects,
  identity,
  contents,
  program  ///< This one is asked about the name of a cooker.
};

using InputQuery = std::pair<InputKind, std::string>;

/// All that a piece of work has learnt from the source folder. Given the same answers, the work
/// would give the same result.
struct Observations {
  std::map<InputQuery, Digest> answers;
  std::set<std::string> folders;  ///< The folders in which a new file could change an answer.

  /// The world paths of the files that were read, sorted.
  std::vector<std::string> files() const {
    std::vector<std::string> paths;
    for (const auto& [query, answer] : answers) {
      if (query.first == InputKind::contents) {
        paths.push_back(query.second);
      }
    }
    return paths;
  }

  static auto members(auto& self) { return tie_members<2>(self); }
};

/// Gathers observations from any number of threads.
class InputRecorder {
 public:
  /// Each observation is also passed on to `outer`.
  explicit InputRecorder(InputRecorder* outer = nullptr) : outer_(outer) {}

  void note(const InputQuery& query, Digest answer) {
    if (outer_ != nullptr) {
      outer_->note(query, answer);
    }
    const std::scoped_lock lock(mutex_);
    changed_during_bake_ |= seen_.answers.emplace(query, answer).first->second != answer;
  }

  void note_folder(const std::string& world_path) {
    const std::scoped_lock lock(mutex_);
    seen_.folders.insert(world_path);
  }

  /// Call this method and the next only once the work has ended.
  const Observations& seen() const { return seen_; }

  /// Whether one query got two different answers, which means that a file changed during the work.
  bool changed_during_bake() const { return changed_during_bake_; }

 private:
  InputRecorder* outer_;
  std::mutex mutex_;
  Observations seen_;
  bool changed_during_bake_ = false;
};

}  // namespace worldbake::baker
