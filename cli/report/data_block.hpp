#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// The text of the one value that `write` gives to a JsonWriter.
template <class Write>
std::string json_text(Write write) {
  std::string text;
  JsonWriter json([&](std::string_view part) { text += part; });
  write(json);
  json.finish();
  return text;
}

/// The element that holds some JSON for the page. It goes in deflated and in base64, which keeps
/// the page small and means that no text from a world is ever seen by the HTML parser.
std::string block_element(std::string_view id, std::string_view json);

/// A long JSON array in several blocks, so that the page unpacks only the one that it needs.
class BlockSeries {
 public:
  static constexpr std::uint64_t block_items = 500;

  /// The blocks' ids are `name`, a dash and a number.
  explicit BlockSeries(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }

  void add(std::string_view json);

  /// Ends the last block, and returns the HTML elements of all the blocks.
  const std::string& elements();

 private:
  void end_block();

  std::string name_;
  std::uint64_t size_ = 0;
  std::string block_;
  std::string elements_;
};

}  // namespace worldbake::cli
