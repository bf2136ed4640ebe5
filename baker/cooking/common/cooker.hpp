#pragma once

// A cooker turns a source file into the bytes that a game uses. docs/extending.md shows how to add
// one.
//
// Cooked bytes are cached by the resource's kind, path and options, and by the contents of the
// files that cooking read. So a cooker must depend on nothing else, and must read every file
// through the job's folder, which records the reads. Jobs run on several threads at once.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/support/frame_plan.hpp"
#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/common/cook_warning.hpp"
#include "baker/cooking/common/parts.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/input/folder/source_folder.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

/// One key of a resource's declaration, such as `mipmaps`.
struct CookOption {
  /// What an option takes if it has no choices.
  enum class Form {
    flag,    ///< True or false, whose value is 1 or 0.
    pixels,  ///< The length of a texture's side.
    alpha,   ///< A number from 0 to 1, whose value is the least byte that reaches it.
    name,    ///< Text, or null for none. This and the next are stored through `text_in`.
    json,    ///< Anything, which is stored as JSON.
    shares,  ///< Falling numbers between 0 and 1, which are stored through `shares_in`.
  };

  std::string_view key;
  std::span<const std::string_view> choices{};
  std::string_view description;  ///< For an option with no choices. Editors show it as a tooltip.

  /// Stores the written value, which for a choice is its index.
  void (*set)(CookOptions& options, std::size_t value) = nullptr;

  Form form = Form::flag;
  std::string& (*text_in)(CookOptions& options) = nullptr;
  std::vector<float>& (*shares_in)(CookOptions& options) = nullptr;
};

/// One resource that is to be cooked.
struct CookRequest {
  std::string name;  ///< Its file as messages show it, such as `town.glb#3`.
  CookOptions options;
  Location place;  ///< Where its errors and warnings are reported.
};

/// Resources of one kind that come from one file, so that the file is read once for them all.
struct CookJob {
  ResourceKind kind;
  std::string file;  ///< A world path.
  Location place;    ///< Where to report that the file cannot be read.
  std::vector<CookRequest> requests;

  const SourceFolder& folder;
  MemoryLease& memory;
  Diagnostics& diagnostics;

  /// Takes the result for one of `requests`. The bytes last only as long as the call.
  std::function<void(std::size_t index, std::string_view bytes, const CookWarnings&)> finish;

  /// Tells the *gist* of a request, which is a digest of all in the file that its result depends
  /// on. If this returns true, the cache has had that result, and there is no need to cook it. It
  /// is empty if there is no cache.
  std::function<bool(std::size_t index, Digest gist)> recall;

  /// The bytes of `file`. If it cannot be read, this reports why and gives nothing.
  std::optional<std::string> read_file() const { return folder.read(file, place, diagnostics); }

  /// Calls `cook_one(options, warnings)` for each request. That gives the cooked bytes as a string
  /// or a view, or else throws Uncookable, which is reported.
  ///
  /// If a file is edited a part at a time, `gist_of` spares the cooking of the other parts.
  template <class CookOne>
  void cook_each(
      const CookOne& cook_one,
      const std::function<std::optional<Digest>(const CookOptions&)>& gist_of = {}) const {
    for (std::size_t index = 0; index < requests.size(); ++index) {
      const std::optional<Digest> gist =
          gist_of && recall ? gist_of(requests[index].options) : std::nullopt;
      if (gist && recall(index, *gist)) {
        continue;
      }
      try {
        CookWarnings warnings;
        const auto bytes = cook_one(requests[index].options, warnings);
        finish(index, bytes, warnings);
      } catch (const Uncookable& failure) {
        report(requests[index], failure);
      }
    }
  }

  void report(const CookRequest& request, const Uncookable& failure) const;
};

using Needs = std::vector<NeededResource>;

/// Asks what some resources of one kind, from one file, need. The answer is a list for each
/// request. It is empty for a request that cannot be cooked, since cooking will report why.
struct NeedsQuery {
  std::string file;  ///< A world path.
  Location place;
  std::vector<CookOptions> requests;
  const SourceFolder& folder;

  /// The bytes of `file`, or none if it cannot be read.
  std::string read_file() const;

  /// Calls `list_one(options)` for each request. That may throw Uncookable.
  std::vector<Needs> answer_each(const std::function<Needs(const CookOptions&)>& list_one) const;
};

/// All that the baker knows about one kind of resource.
struct Cooker {
  std::string_view noun;  ///< With its article, such as "a texture".
  std::span<const CookOption> options;
  void (*cook)(const CookJob& job) = nullptr;

  /// Lists the resources that must be loaded whenever one of this kind is. It is null for a kind
  /// that needs none. Its answers are cached as cooked bytes are, so the same rules hold for it.
  std::vector<Needs> (*list_needs)(const NeedsQuery& query) = nullptr;

  /// Gives the *facts* of some cooked bytes, which are what a game's view needs while the bytes are
  /// on the GPU or on disk. It is null for a kind that has no view.
  std::string (*facts_of)(std::string_view cooked) = nullptr;

  /// Plans the piece of some cooked bytes that starts at `start`, and should end by `limit`. Each
  /// piece is compressed alone, and is what the GPU gets at once. It is null for a kind whose
  /// pieces may end anywhere.
  FramePlan (*plan_piece)(std::string_view cooked, std::size_t start, std::size_t limit) = nullptr;

  /// Pieces are cut where the GPU needs them to be, which does nothing for their size.
  bool plans_only_for_gpu = false;

  FileUse file_use = FileUse::other;
  bool can_be_read_in_pieces = false;
};

// Each of these is defined beside the code that cooks its kind.
extern const Cooker raw_cooker;
extern const Cooker texture_cooker;
extern const Cooker mesh_cooker;
extern const Cooker sound_cooker;
extern const Cooker material_cooker;
extern const Cooker skeleton_cooker;
extern const Cooker animation_cooker;

}  // namespace worldbake::baker
