#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/inspecting/resource_list.hpp"
#include "cli/program/result_file.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

struct ExtractArguments {
  BakedSource baked;
  std::string name;
  std::string output;
  std::optional<std::string> kind;
  bool is_forced = false;
};

/// A cooked resource starts with the tag of its kind. Nothing tells a raw one from any other file.
ResultKind kind_of_extract(ResourceKind kind, std::string_view bytes) {
  if (kind == ResourceKind::raw) {
    return {"this resource", [](std::string_view /*start*/) { return false; }};
  }
  constexpr std::size_t tag_size = 4;
  return {
      "a cooked " + std::string(detail::name_of(kind)),
      [tag = bytes.substr(0, tag_size)](std::string_view start) { return start.starts_with(tag); }};
}

Exit run_extract(const ExtractArguments& arguments) {
  BakedFolder folder(arguments.baked);
  const ListedResource resource = find_resource(folder, arguments.name, arguments.kind);
  const Buffer bytes = folder.load(*resource.record);
  const ResultFile file{arguments.output, bytes.text(),
                        kind_of_extract(resource.record->kind, bytes.text()),
                        folder.source().inputs(), arguments.is_forced};
  file.write_or_print();
  return Exit::done;
}

}  // namespace

Command extract_command() {
  auto arguments = std::make_shared<ExtractArguments>();
  return {
      "extract",
      "Write one resource's cooked bytes to a file",
      {"extract baked font -o font.ttf", "extract baked art/map.png --kind raw -o -"},
      with_baked_source(
          arguments->baked,
          {
              {"NAME", &arguments->name, "A resource's name, as dump gives it"},
              {"-o,--output", &arguments->output, "The file, or - for standard output", "FILE"},
              {"--kind",
               &arguments->kind,
               "Which, if the name is baked as several kinds",
               "KIND",
               {std::begin(detail::resource_kind_names), std::end(detail::resource_kind_names)}},
              force_option(arguments->is_forced),
          }),
      [arguments] { return run_extract(*arguments); }};
}

}  // namespace worldbake::cli
