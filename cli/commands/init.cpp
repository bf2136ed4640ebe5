#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "baker/base/system/files.hpp"
#include "baker/codegen/generate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;

struct TemplateFile {
  std::string_view path;
  std::string_view text;

  /// The project works without such a file, so the user's own file of that name is kept and is no
  /// obstacle.
  bool is_optional() const { return path.starts_with('.'); }
};

constexpr TemplateFile template_files[] = {
#include "project_template.inc"
};

/// A broken link counts as taken, because writing would follow it or replace it.
bool is_taken(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

void check_way_is_clear(const fs::path& project, const TemplateFile& file) {
  const fs::path path = project / file.path;
  if (is_taken(path) && !file.is_optional() && !baker::file_holds(path, file.text)) {
    throw BadInput(path.string(), "this file exists, and init replaces none; nothing was written");
  }
  for (fs::path folder = path.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (is_taken(folder) && !fs::is_directory(folder)) {
      throw BadInput(folder.string(), "this is not a folder; nothing was written");
    }
  }
}

/// Mistakes are not reported here. If the folder already held sources that have some, the first
/// build will say so.
void write_json_schema(const fs::path& project) {
  baker::SourceOptions options;
  options.source = (project / "world").string();
  const baker::GeneratedFile schema = baker::generate_json_schema(options);
  if (const fs::path path = project / "world.schema.json";
      !is_taken(path) && !schema.report.failed) {
    baker::replace_file(path, schema.text);
  }
}

Exit run_init(const std::string& project) {
  for (const TemplateFile& file : template_files) {
    check_way_is_clear(project, file);
  }
  for (const TemplateFile& file : template_files) {
    if (const fs::path path = fs::path(project) / file.path; !is_taken(path)) {
      baker::replace_file(path, file.text);
    }
  }
  write_json_schema(project);
  write_line(fmt::format("Made a project in {}. To build and run it, from there:", project));
  write_line("  cmake -B build && cmake --build build && cd build && ./game");
  return Exit::done;
}

}  // namespace

Command init_command() {
  auto project = std::make_shared<std::string>();
  return {"init",
          "Start a CMake project, with a small world and a program that loads it",
          {"init my_game"},
          {{"DIR", project.get(), "A folder, new or not. No file in it is ever replaced"}},
          [project] { return run_init(*project); }};
}

}  // namespace worldbake::cli
