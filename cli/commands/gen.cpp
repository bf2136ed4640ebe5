#include <memory>

#include "baker/codegen/generate.hpp"
#include "baker/diagnostics/wording.hpp"
#include "baker/system/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"
#include "cli/program/source_flags.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  SourceFlags source;
  std::string output;
  std::string cpp_namespace = "game";
};

Exit run(Arguments& arguments) {
  if (!baker::is_cpp_namespace(arguments.cpp_namespace)) {
    throw BadUsage("--namespace: " + baker::quote(arguments.cpp_namespace) +
                   " cannot be a header's namespace; give one such as game or studio::data");
  }
  const baker::GeneratedFile header =
      baker::generate_cpp(arguments.source.source_options(), arguments.cpp_namespace);
  const Exit exit = arguments.source.finish(header.report);
  if (exit == Exit::done) {
    arguments.output == "-" ? write_output(header.text)
                            : baker::replace_file(arguments.output, header.text);
  }
  return exit;
}

}  // namespace

Command gen_cpp_command() {
  auto arguments = std::make_shared<Arguments>();
  return {"gen cpp",
          "Write the C++ header for a world's schema",
          {"gen cpp world -o world.hpp", "gen cpp world -o world.hpp --namespace studio::data"},
          arguments->source.options({
              {"-o,--output", &arguments->output, "The header, or - for standard output", "FILE"},
              {"--namespace", &arguments->cpp_namespace, "Its namespace (default: game)", "NAME"},
          }),
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli
