#include "cli/report/report_page.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/text/base64.hpp"

namespace worldbake::cli {
namespace {

struct PageFile {
  std::string_view path;
  std::string_view text;
};

constexpr PageFile page_files[] = {
#include "report_page.inc"
};

std::string_view text_of(std::string_view path) {
  return std::ranges::find(page_files, path, &PageFile::path)->text;
}

/// An import map lets the page's modules import each other by name, so they need no bundler.
std::string import_map() {
  std::string imports;
  for (const PageFile& file : page_files) {
    if (file.path.ends_with(".js")) {
      imports +=
          fmt::format(R"({}"{}": "data:text/javascript;base64,{}")", imports.empty() ? "\n" : ",\n",
                      file.path, baker::encode_base64(file.text));
    }
  }
  return R"(<script type="importmap">{"imports": {)" + imports + "}}</script>";
}

void fill_in(std::string& page, std::string_view mark, std::string_view text) {
  page.replace(page.find(mark), mark.size(), text);
}

}  // namespace

std::string report_page(BakedFolder& folder) {
  std::string page(text_of("index.html"));
  fill_in(page, "<!-- style -->", fmt::format("<style>\n{}</style>", text_of("style.css")));
  fill_in(page, "<!-- modules -->", import_map());
  fill_in(page, "<!-- data -->", world_data(folder));
  return page;
}

}  // namespace worldbake::cli
