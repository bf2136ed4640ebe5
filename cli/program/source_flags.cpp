#include "cli/program/source_flags.hpp"

#include <algorithm>
#include <filesystem>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/system/programs.hpp"
#include "baker/base/system/this_process.hpp"
#include "cli/printing/messages.hpp"
#include "formats/file/file_name.hpp"

namespace worldbake::cli {
namespace {

constexpr int most_threads = 1024;

baker::Programs find_cookers(std::span<const std::string> written, int seconds) {
  baker::Programs programs{{}, static_cast<std::uint32_t>(seconds)};
  for (const std::string& each : written) {
    const std::size_t sign = each.find('=');
    if (sign == 0 || sign == std::string::npos) {
      throw BadUsage("--cooker: write NAME=PROGRAM, and not " + baker::quote(each));
    }
    const auto path = baker::system::find_program(each.substr(sign + 1));
    if (!path) {
      throw BadUsage("--cooker: there is no program " + baker::quote(each.substr(sign + 1)) +
                     " that may be run; one with no '/' is looked for on the PATH");
    }
    programs.paths[each.substr(0, sign)] = path->generic_string();
  }
  return programs;
}

bool is_modding_file(const std::filesystem::path& path) {
  return path.extension() == ".wbx";
}

/// It is in a baked folder, and so beside a manifest. A pack has it beside itself too.
std::string modding_file_of(const std::filesystem::path& base) {
  std::error_code ignored;
  if (!std::filesystem::exists(base, ignored)) {
    throw BadInput(base.string(), "there is no such folder or pack");
  }
  const std::filesystem::path folder =
      std::filesystem::is_directory(base, ignored) ? base : base.parent_path();
  const std::filesystem::path file =
      is_modding_file(base) ? base : folder / detail::FileName(detail::FileKind::modding, 0).view();
  if (!std::filesystem::exists(file, ignored)) {
    throw BadInput(file.string(), "the file is missing; bake the base with --moddable");
  }
  return file.string();
}

}  // namespace

SourceFlags::SourceFlags()
    : threads_(std::min(static_cast<int>(baker::system::processor_count()), most_threads)) {}

std::vector<Option> SourceFlags::options(std::vector<Option> own) {
  own.insert(own.begin(),
             {"SOURCE", &source_,
              "A root file, a folder that holds world.yaml, or a Tiled, LDtk or glTF file"});
  own.push_back({"--profile", &profile_, "Apply one of the world's profiles", "NAME"});
  own.push_back({"--base", &base_,
                 "Make the world an overlay for this bake, which must be moddable", "BAKED"});
  own.push_back({"--allow", &allowed_,
                 "Also read from this folder, outside the project or hidden; may be repeated",
                 "DIR"});
  own.push_back({"--cooker", &cookers_,
                 "Run this program for resources with 'cooker: NAME'; may be repeated",
                 "NAME=PROGRAM"});
  own.push_back({"--cooker-timeout",
                 &cooker_seconds_,
                 "How long one run of a cooker may take (default: 600)",
                 "SECONDS",
                 {},
                 {{1, 1'000'000}}});
  own.push_back({"-j,--jobs",
                 &threads_,
                 "Threads to use (default: one for each processor)",
                 "N",
                 {},
                 {{1, most_threads}}});
  own.push_back({"--cache-dir", &cache_folder_,
                 "The cache (default: .worldbake beside the root file)", "DIR"});
  own.push_back({"--no-cache", &has_no_cache_, "Neither read nor write that cache"});
  own.push_back({"--no-fast-yaml", &has_no_fast_yaml_, "Read every YAML file with yaml-cpp"});
  own.push_back({"--werror", &warnings_are_errors_, "Make warnings errors"});
  own.push_back({"--diagnostics",
                 &diagnostics_,
                 "The form of messages (default: text)",
                 "FORM",
                 {"text", "json", "github"}});
  return own;
}

baker::SourceOptions SourceFlags::source_options() {
  baker::SourceOptions options;
  options.source = source_;
  options.profile = profile_.value_or("");
  for (const std::string& path : allowed_) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
      throw BadUsage("--allow: there is no folder " + baker::quote(path));
    }
  }
  options.allowed = allowed_;
  if (base_) {
    options.base = options.allowed.emplace_back(modding_file_of(*base_));
  }
  options.programs = find_cookers(cookers_, cooker_seconds_);
  options.warnings_are_errors = warnings_are_errors_;
  options.scans_yaml = !has_no_fast_yaml_;
  options.cache.is_on = !has_no_cache_;
  if (cache_folder_ && !cache_folder_->empty()) {
    options.cache.folder = cache_folder_;
  }
  options.workers.threads = static_cast<unsigned>(threads_);
  if (diagnostics_ == "text" && baker::system::is_standard_error_a_terminal()) {
    options.workers.progress = [this](std::string_view stage, std::size_t done, std::size_t total) {
      bar_.show(stage, done, total);
    };
  }
  return options;
}

std::optional<std::string> SourceFlags::baked_base() const {
  return base_ && !is_modding_file(*base_) ? base_ : std::nullopt;
}

Exit SourceFlags::finish(const baker::Report& report) {
  bar_.clear();
  if (diagnostics_ == "json") {
    print_as_json(report);
  } else if (diagnostics_ == "github") {
    print_as_annotations(report);
  } else {
    print_as_text(report);
  }
  return report.failed ? Exit::bad_input : Exit::done;
}

std::string name_with_profile(const std::string& world, const std::string& profile) {
  return profile.empty() ? world : world + " (" + profile + ')';
}

}  // namespace worldbake::cli
