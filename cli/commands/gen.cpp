#include <memory>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/codegen/generate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/program/result_file.hpp"
#include "cli/program/source_flags.hpp"

namespace worldbake::cli {
namespace {

struct GenArguments {
  SourceFlags source;
  std::string output;
  std::string scope = "game";  ///< A C++ header's namespace, or a C header's prefix.
  bool is_forced = false;
};

Exit finish(GenArguments& arguments, const baker::GeneratedFile& file, const ResultKind& kind) {
  const Exit exit = arguments.source.finish(file.report);
  if (exit == Exit::done) {
    ResultFile{arguments.output, file.text, kind, file.sources, arguments.is_forced}
        .write_or_print();
  }
  return exit;
}

Exit run_gen_cpp(GenArguments& arguments) {
  if (!baker::is_cpp_namespace(arguments.scope)) {
    throw BadUsage("--namespace: " + baker::quote(arguments.scope) +
                   " cannot be a header's namespace; give one such as game or studio::data");
  }
  return finish(arguments, baker::generate_cpp(arguments.source.source_options(), arguments.scope),
                kind_marked_by("a generated header", "// Written by `worldbake gen cpp`"));
}

Exit run_gen_c(GenArguments& arguments) {
  if (!baker::is_c_prefix(arguments.scope)) {
    throw BadUsage("--prefix: " + baker::quote(arguments.scope) +
                   " cannot start a header's names; give one such as game");
  }
  return finish(arguments, baker::generate_c(arguments.source.source_options(), arguments.scope),
                kind_marked_by("a generated C header", "// Written by `worldbake gen c`"));
}

}  // namespace

Command gen_c_command() {
  auto arguments = std::make_shared<GenArguments>();
  return {"gen c",
          "Write the C header for a world's schema, which also serves C++17",
          {"gen c world -o world.h", "gen c world -o world.h --prefix studio"},
          arguments->source.options({
              {"-o,--output", &arguments->output, "The header, or - for standard output", "FILE"},
              {"--prefix", &arguments->scope, "What its names start with (default: game)", "NAME"},
              force_option(arguments->is_forced),
          }),
          [arguments] { return run_gen_c(*arguments); }};
}

Command gen_cpp_command() {
  auto arguments = std::make_shared<GenArguments>();
  return {"gen cpp",
          "Write the C++ header for a world's schema",
          {"gen cpp world -o world.hpp", "gen cpp world -o world.hpp --namespace studio::data"},
          arguments->source.options({
              {"-o,--output", &arguments->output, "The header, or - for standard output", "FILE"},
              {"--namespace", &arguments->scope, "Its namespace (default: game)", "NAME"},
              force_option(arguments->is_forced),
          }),
          [arguments] { return run_gen_cpp(*arguments); }};
}

Command gen_json_schema_command() {
  auto arguments = std::make_shared<GenArguments>();
  return {
      "gen json-schema",
      "Write a JSON Schema for a world's files, for completion and checks in editors",
      {"gen json-schema world -o world.schema.json"},
      arguments->source.options({
          {"-o,--output", &arguments->output, "The schema, or - for standard output", "FILE"},
          force_option(arguments->is_forced),
      }),
      [arguments] {
        return finish(
            *arguments, baker::generate_json_schema(arguments->source.source_options()),
            kind_marked_by("a generated JSON Schema", "\"Written by `worldbake gen json-schema`"));
      }};
}

}  // namespace worldbake::cli
