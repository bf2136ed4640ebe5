#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/program/result_file.hpp"
#include "cli/report/report_page.hpp"

namespace worldbake::cli {
namespace {

struct ReportArguments {
  BakedSource baked;
  std::string output;
  bool is_forced = false;
};

Exit run_report(const ReportArguments& arguments) {
  BakedFolder folder(arguments.baked);
  folder.require_whole_world();
  const std::string page = report_page(folder);
  const ResultFile file{arguments.output, page,
                        kind_marked_by("a report", "<title>worldbake report"),
                        folder.source().inputs(), arguments.is_forced};
  file.write_or_print();
  return Exit::done;
}

}  // namespace

Command report_command() {
  auto arguments = std::make_shared<ReportArguments>();
  return {"report",
          "Write one web page with a map of each level, its memory and its sizes",
          {"report baked -o report.html"},
          with_baked_source(
              arguments->baked,
              {
                  {"-o,--output", &arguments->output, "The page, or - for standard output", "FILE"},
                  force_option(arguments->is_forced),
              }),
          [arguments] { return run_report(*arguments); }};
}

}  // namespace worldbake::cli
