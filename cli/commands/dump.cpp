#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/inspecting/world_dump.hpp"

namespace worldbake::cli {
namespace {

struct DumpArguments {
  BakedSource baked;
  DumpFilter filter;
};

}  // namespace

Command dump_command() {
  auto arguments = std::make_shared<DumpArguments>();
  DumpFilter& filter = arguments->filter;
  return {"dump",
          "Print a baked world's objects, chunks and resources as JSON",
          {"dump baked", "dump baked --level island --type Orc", "dump baked --id island:gate"},
          with_baked_source(
              arguments->baked,
              {
                  {"--level", &filter.level, "Only this level", "NAME"},
                  {"--chunk", &filter.chunk, "Only chunks of this name, with every height and copy",
                   "NAME"},
                  {"--id", &filter.id, "Only this object, as id or level:id", "ID"},
                  {"--type", &filter.type, "Only this type and those derived from it", "NAME"},
              }),
          [arguments] {
            BakedFolder folder(arguments->baked);
            dump_world(folder, arguments->filter);
            return Exit::done;
          }};
}

}  // namespace worldbake::cli
