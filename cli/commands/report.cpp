#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"
#include "cli/report/report_page.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  std::string baked;
  std::string output;
};

Exit run(const Arguments& arguments) {
  BakedFolder folder(arguments.baked);
  write_file_or_output(arguments.output, report_page(folder));
  return Exit::done;
}

}  // namespace

Command report_command() {
  auto arguments = std::make_shared<Arguments>();
  return {"report",
          "Write one web page with a map of each level, its memory and its sizes",
          {"report baked -o report.html"},
          {
              {"BAKED", &arguments->baked, "A baked folder"},
              {"-o,--output", &arguments->output, "The page, or - for standard output", "FILE"},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli
