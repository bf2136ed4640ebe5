#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cli/printing/streams.hpp"

namespace worldbake::cli {

/// Writes one JSON value as it is made, so that a large one need not be held in memory.
class JsonWriter {
 public:
  enum class Layout { one_line, lines };

  using Sink = std::function<void(std::string_view)>;

  explicit JsonWriter(Sink sink = write_output);
  ~JsonWriter();

  JsonWriter& begin_object(Layout layout = Layout::one_line);
  JsonWriter& end_object();
  JsonWriter& begin_array(Layout layout = Layout::one_line);
  JsonWriter& end_array();
  JsonWriter& key(std::string_view name);

  JsonWriter& null();
  JsonWriter& boolean(bool value);
  JsonWriter& text(std::string_view value);
  JsonWriter& texts(std::span<const std::string> values);
  JsonWriter& number(std::int64_t value);
  JsonWriter& number(std::uint64_t value);

  /// Writes the shortest text that reads back as the same value. An infinity is `"inf"` or
  /// `"-inf"`.
  JsonWriter& number(float value);
  JsonWriter& number(double value);

  /// Ends the line and writes out the rest. Without this, a short value is never written.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace worldbake::cli
