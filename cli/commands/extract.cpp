#include <memory>

#include "cli/baked/resource_list.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

struct Arguments {
  std::string baked;
  std::string name;
  std::string output;
  std::optional<std::string> kind;
};

Exit run(const Arguments& arguments) {
  BakedFolder folder(arguments.baked);
  const ListedResource resource = find_resource(folder, arguments.name, arguments.kind);
  const Buffer bytes = folder.load(*resource.record);
  write_file_or_output(arguments.output, bytes.text());
  return Exit::done;
}

}  // namespace

Command extract_command() {
  auto arguments = std::make_shared<Arguments>();
  return {"extract",
          "Write one resource's cooked bytes to a file",
          {"extract baked font -o font.ttf", "extract baked art/map.png --kind raw -o -"},
          {
              {"BAKED", &arguments->baked, "A baked folder"},
              {"NAME", &arguments->name, "A resource's name, as dump gives it"},
              {"-o,--output", &arguments->output, "The file, or - for standard output", "FILE"},
              {"--kind",
               &arguments->kind,
               "Which, if the name is baked as several kinds",
               "KIND",
               {std::begin(detail::resource_kind_names), std::end(detail::resource_kind_names)}},
          },
          [arguments] { return run(*arguments); }};
}

}  // namespace worldbake::cli
