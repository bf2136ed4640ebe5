#pragma once

#include <string>
#include <string_view>

#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// JSON for the page. It goes in deflated and in base64, which keeps the page small and means that
/// no text from a world is ever seen by the HTML parser.
class DataBlock {
 public:
  JsonWriter& json() { return json_; }

  /// Ends the JSON, and gives the element that holds it.
  std::string element(std::string_view id);

 private:
  std::string text_;
  JsonWriter json_{[this](std::string_view part) { text_ += part; }};
};

}  // namespace worldbake::cli
