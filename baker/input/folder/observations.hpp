#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "baker/base/support/digest.hpp"

namespace worldbake::baker {

/// What a SourceFolder can be asked about a world path. Answers are checked in this order, so a
/// file that may no longer be read is noticed before its contents are asked for.
enum class Inquiry : std::uint8_t {
  existence,
  matches,
  listing,
  tiled_projects,
  identity,
  contents
};

using Question = std::pair<Inquiry, std::string>;

/// All that some work learnt from the source folder. Given the same answers, it would do the same.
struct Observations {
  std::map<Question, Digest> answers;
  std::set<std::string> folders;  ///< Those in which a new file could change an answer.

  /// The world paths of the files that were read, sorted.
  std::vector<std::string> files() const {
    std::vector<std::string> paths;
    for (const auto& [question, answer] : answers) {
      if (question.first == Inquiry::contents) {
        paths.push_back(question.second);
      }
    }
    return paths;
  }

  static auto members(auto& self) { return std::tie(self.answers, self.folders); }
};

/// Gathers observations from any number of threads.
class Witness {
 public:
  /// `outer` is told everything too.
  explicit Witness(Witness* outer = nullptr) : outer_(outer) {}

  void note(const Question& question, Digest answer) {
    if (outer_ != nullptr) {
      outer_->note(question, answer);
    }
    const std::scoped_lock lock(mutex_);
    is_torn_ |= seen_.answers.emplace(question, answer).first->second != answer;
  }

  void note_folder(const std::string& world_path) {
    const std::scoped_lock lock(mutex_);
    seen_.folders.insert(world_path);
  }

  /// These two are for when the work has ended.
  const Observations& seen() const { return seen_; }

  /// A question had two answers: a file changed while the work was going on.
  bool is_torn() const { return is_torn_; }

 private:
  Witness* outer_;
  std::mutex mutex_;
  Observations seen_;
  bool is_torn_ = false;
};

}  // namespace worldbake::baker
