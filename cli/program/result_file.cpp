#include "cli/program/result_file.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "baker/base/system/files.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

std::string start_of_file(const std::string& path) {
  constexpr std::size_t start_bytes = 4096;
  std::string start(start_bytes, '\0');
  std::ifstream stream(path, std::ios::binary);
  stream.read(start.data(), start_bytes);
  start.resize(static_cast<std::size_t>(stream.gcount()));
  return start;
}

}  // namespace

ResultKind kind_marked_by(std::string name, std::string mark) {
  return {std::move(name), [mark = std::move(mark)](std::string_view start) {
            return start.find(mark) != std::string_view::npos;
          }};
}

// Each test follows links, and `equivalent` also knows a file by another hard link.
void ResultFile::check() const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || baker::file_holds(path, bytes)) {
    return;
  }
  const auto is_same = [&](const std::string& file) { return fs::equivalent(file, path, ignored); };
  if (std::ranges::any_of(files_read, is_same)) {
    throw BadInput(path, "this command uses this file, so it will not replace it; name another");
  }
  if (!is_forced && !fs::is_empty(path, ignored) && !kind.matches(start_of_file(path))) {
    throw BadInput(path, fmt::format("this file exists, and is not {}; name another, or replace it "
                                     "with --force",
                                     kind.name));
  }
}

void ResultFile::write() const {
  check();
  baker::replace_file(path, bytes);
}

void ResultFile::write_or_print() const {
  path == "-" ? write_output(bytes) : write();
}

Option force_option(bool& is_forced) {
  return {"--force", &is_forced, "Replace a file of another kind, unless the command reads it"};
}

}  // namespace worldbake::cli
