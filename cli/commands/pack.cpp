#include <memory>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/packing/pack_contents.hpp"
#include "cli/printing/streams.hpp"
#include "cli/printing/summary.hpp"
#include "cli/program/result_file.hpp"

namespace worldbake::cli {
namespace {

struct PackArguments {
  BakedSource baked;
  std::string output;
  std::vector<std::string> since;
  bool is_forced = false;
  bool json = false;
};

/// A patch is no substitute for the pack that it needs, so each replaces only its own kind.
ResultKind kind_of_pack(bool is_patch) {
  return {is_patch ? "a patch" : "a whole pack", [is_patch](std::string_view start) {
            if (start.size() < sizeof(detail::PackHeader)) {
              return false;
            }
            const auto header = detail::load<detail::PackHeader>(detail::bytes_of(start).data());
            return header.magic == detail::pack_magic && (header.base != 0) == is_patch;
          }};
}

void write_and_report(const PackContents& contents, std::vector<std::string> inputs,
                      const PackArguments& arguments) {
  const bool is_patch = contents.base != 0;
  if (arguments.output == "-") {
    write_pack(contents, arguments.output);
    return;
  }
  ResultFile{arguments.output, {}, kind_of_pack(is_patch), std::move(inputs), arguments.is_forced}
      .check();
  const std::uint64_t size = write_pack(contents, arguments.output);
  if (!arguments.json) {
    write_line(fmt::format("Wrote {}: {}, {}", is_patch ? "a patch" : "a pack",
                           baker::counted(contents.files.size(), "file"),
                           baker::readable_size(size)));
    return;
  }
  Summary summary;
  summary.add({"kind"}, std::string(is_patch ? "patch" : "pack"));
  summary.add({"files"}, std::uint64_t{contents.files.size()});
  summary.add({"stored_bytes"}, Size{size});
  summary.print_json();
}

void fold_patches(const PackArguments& arguments) {
  std::vector<std::string> paths = arguments.baked.patches;
  paths.insert(paths.begin(), arguments.baked.path);
  std::deque<PackReader> patches;
  for (const std::string& path : paths) {
    patches.emplace_back(path);
  }
  write_and_report(contents_of_patches(patches), paths, arguments);
}

void pack_bake(const PackArguments& arguments) {
  BakedSource source = arguments.baked;
  std::optional<BakedFolder> earlier;
  std::vector<std::string> inputs;
  if (!arguments.since.empty()) {
    BakedSource since(arguments.since.front());
    since.patches.assign(arguments.since.begin() + 1, arguments.since.end());
    give_patches_to_their_base(since, source);
    inputs = earlier.emplace(since).source().inputs();
  }
  BakedFolder folder(source);
  const std::vector<std::string> more = folder.source().inputs();
  inputs.insert(inputs.end(), more.begin(), more.end());
  write_and_report(contents_of_bake(folder, earlier ? &*earlier : nullptr), inputs, arguments);
}

Exit run_pack(const PackArguments& arguments) {
  if (arguments.json && arguments.output == "-") {
    throw BadUsage("give --json or -o -, not both");
  }
  const BakedSource& baked = arguments.baked;
  const bool has_only_patches = arguments.since.empty() && !baked.patches.empty() &&
                                is_pack_file(baked.path) && PackReader(baked.path).base() != 0;
  has_only_patches ? fold_patches(arguments) : pack_bake(arguments);
  return Exit::done;
}

}  // namespace

Command pack_command() {
  auto arguments = std::make_shared<PackArguments>();
  return {"pack",
          "Write a bake as one file, or only what is new in it as a patch",
          {"pack baked -o game.wbp", "pack baked --since game.wbp -o patch.wbp",
           "pack game.wbp --patch patch.wbp -o folded.wbp"},
          {{"BAKED", &arguments->baked.path, "A baked folder or a pack"},
           {"-o,--output", &arguments->output, "The pack, or - for standard output", "FILE"},
           {"--since", &arguments->since,
            "Write a patch for this bake; repeat it to name the patches that it has", "OLD"},
           {"--json", &arguments->json, "Print JSON"},
           force_option(arguments->is_forced),
           patch_flag(arguments->baked)},
          [arguments] { return run_pack(*arguments); }};
}

}  // namespace worldbake::cli
