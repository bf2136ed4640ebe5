#include <algorithm>
#include <memory>
#include <tuple>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/overlay_checks.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/bake_json.hpp"
#include "cli/program/remote_flags.hpp"
#include "cli/program/source_flags.hpp"

namespace worldbake::cli {
namespace {

struct CheckArguments {
  SourceFlags source;
  RemoteFlags remote;
  bool checks_all_profiles = false;
  bool json = false;
};

baker::BakeResult check_world(const SourceFlags& flags, const baker::SourceOptions& source) {
  baker::BakeOptions options;
  try_overlay_on(flags.baked_base(), options);
  return baker::bake(source, options);
}

void print_checked(const baker::BakeResult& result, const std::string& profile) {
  write_line(fmt::format("Checked {}: {}, {}, {}", name_with_profile(result.world, profile),
                         baker::counted(result.totals.objects, "object"),
                         baker::counted(result.totals.chunks, "chunk"),
                         baker::counted(result.totals.resources, "resource")));
}

/// Marks a profile's messages as its own, and drops those that the world gives with no profile.
void keep_own_messages(baker::Report& report, const std::string& profile,
                       const baker::Report& plain) {
  const auto gist_of = [](const baker::Message& message) {
    return std::tie(message.file, message.line, message.column, message.text);
  };
  std::erase_if(report.messages, [&](const baker::Message& message) {
    return std::ranges::any_of(plain.messages, [&](const baker::Message& shown) {
      return gist_of(shown) == gist_of(message);
    });
  });
  for (baker::Message& message : report.messages) {
    message.profile = profile;
  }
  report.more_errors = report.more_errors && !plain.more_errors;
  report.more_warnings = report.more_warnings && !plain.more_warnings;
}

/// Each profile is checked even after a failure, since a world that is over its own budget may
/// still fit a profile's.
Exit check_each_profile(SourceFlags& flags, baker::SourceOptions source,
                        const baker::BakeResult& plain) {
  Exit exit = Exit::done;
  for (const std::string& profile : plain.profiles) {
    source.profile = profile;
    baker::BakeResult result = check_world(flags, source);
    keep_own_messages(result.report, profile, plain.report);
    if (flags.finish(result.report) == Exit::done) {
      print_checked(result, profile);
    } else {
      write_line(fmt::format("Found errors in {}", name_with_profile(result.world, profile)));
      exit = Exit::bad_input;
    }
  }
  return exit;
}

Exit run_check(CheckArguments& arguments) {
  baker::SourceOptions source = arguments.source.source_options();
  source.cache.remote = arguments.remote.remote_options();
  if (arguments.checks_all_profiles && arguments.json) {
    throw BadUsage("--json prints one world's totals, so it does not go with --all-profiles");
  }
  if (arguments.checks_all_profiles && !source.profile.empty()) {
    throw BadUsage("--all-profiles does not go with --profile");
  }
  const baker::BakeResult result = check_world(arguments.source, source);
  const Exit exit = arguments.source.finish(result.report);
  if (exit == Exit::done) {
    arguments.json ? print_bake_json(result, source.profile, false)
                   : print_checked(result, source.profile);
  }
  return arguments.checks_all_profiles
             ? std::max(exit, check_each_profile(arguments.source, source, result))
             : exit;
}

}  // namespace

Command check_command() {
  auto arguments = std::make_shared<CheckArguments>();
  std::vector<Option> options{{"--all-profiles", &arguments->checks_all_profiles,
                               "Check the world as it is, and then with each profile"},
                              {"--json", &arguments->json, "Print the totals as JSON"}};
  std::ranges::move(arguments->remote.options(), std::back_inserter(options));
  return {"check",
          "Make every check of a bake, and write nothing",
          {"check world", "check world --all-profiles", "check world --werror --diagnostics json"},
          arguments->source.options(std::move(options)),
          [arguments] { return run_check(*arguments); }};
}

}  // namespace worldbake::cli
