#include <memory>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/source_flags.hpp"

namespace worldbake::cli {
namespace {

Exit run_check(SourceFlags& source) {
  const baker::BakeResult result = baker::bake(source.source_options(), {});
  const Exit exit = source.finish(result.report);
  if (exit == Exit::done) {
    write_line(fmt::format("Checked {}: {}, {}, {}", result.world,
                           baker::counted(result.totals.objects, "object"),
                           baker::counted(result.totals.chunks, "chunk"),
                           baker::counted(result.totals.resources, "resource")));
  }
  return exit;
}

}  // namespace

Command check_command() {
  auto source = std::make_shared<SourceFlags>();
  return {"check",
          "Make every check of a bake, and write nothing",
          {"check world", "check world --werror --diagnostics json"},
          source->options(),
          [source] { return run_check(*source); }};
}

}  // namespace worldbake::cli
