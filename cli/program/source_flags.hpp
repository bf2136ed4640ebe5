#pragma once

#include <string>
#include <vector>

#include "baker/bake.hpp"
#include "cli/printing/progress_bar.hpp"
#include "cli/program/command.hpp"

namespace worldbake::cli {

/// The arguments of every command that reads sources, and the printing that they govern.
class SourceFlags {
 public:
  SourceFlags();

  /// Lists `SOURCE`, then the command's own options, then the shared flags.
  std::vector<Option> options(std::vector<Option> own = {});

  /// The options for the baker. Its progress goes to a bar that this object owns. Throws BadUsage.
  baker::SourceOptions source_options();

  /// The base with which an overlay can be tried. There is none if `--base` names a modding file.
  std::optional<std::string> baked_base() const;

  /// Clears the bar and prints the messages.
  Exit finish(const baker::Report& report);

 private:
  std::string source_;
  std::optional<std::string> profile_;
  std::optional<std::string> base_;
  std::vector<std::string> allowed_;
  std::vector<std::string> cookers_;
  int cooker_seconds_ = static_cast<int>(baker::Programs().most_seconds);
  std::string diagnostics_ = "text";
  std::optional<std::string> cache_folder_;
  bool has_no_cache_ = false;
  bool has_no_fast_yaml_ = false;
  int threads_;
  bool warnings_are_errors_ = false;
  ProgressBar bar_;
};

/// A world as a summary names it: `harbor`, or `harbor (handheld)` with a profile.
std::string name_with_profile(const std::string& world, const std::string& profile);

}  // namespace worldbake::cli
