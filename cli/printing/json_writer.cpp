#include "cli/printing/json_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "baker/base/text/text_decoding.hpp"
#include "baker/input/json/rapidjson.hpp"

namespace worldbake::cli {

constexpr std::size_t most_held_bytes = std::size_t{1} << 20U;

/// RapidJSON's compact output, with a line break where one is asked for.
class JsonStream {
 public:
  using Ch = char;

  explicit JsonStream(JsonWriter::Sink sink) : sink_(std::move(sink)) {}

  void break_before_next(std::size_t depth) {
    gap_.assign(1, '\n');
    gap_.append(2 * depth, ' ');
  }

  void Put(char letter) {  // NOLINT(readability-identifier-naming): RapidJSON's name.
    if (!gap_.empty() && letter != ',') {
      text_ += gap_;
      gap_.clear();
    }
    // RapidJSON leaves U+007F to U+009F as they are, and a terminal would act on them.
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_control = byte >= 0x80 && byte < 0xA0 && text_.ends_with('\xC2');
    // A CI runner would act on `##[`. Only a string can hold that, so an escape keeps the value.
    const bool opens_command = letter == '[' && text_.ends_with("##");
    if (is_control || opens_command || byte == 0x7F) {
      text_.resize(text_.size() - (is_control ? 1 : 0));
      text_ += fmt::format("\\u{:04X}", byte);
    } else {
      text_ += letter;
    }
    // The text is not written out after a character that the tests above look back at.
    if (text_.size() >= most_held_bytes && letter != '\xC2' && letter != '#') {
      write_out();
    }
  }

  void Flush() {}  // NOLINT(readability-identifier-naming)

  void write_out() {
    sink_(text_);
    text_.clear();
  }

 private:
  JsonWriter::Sink sink_;
  std::string text_;
  std::string gap_;
};

struct JsonWriter::State {
  struct Container {
    Layout layout;
    bool is_empty = true;
  };

  explicit State(Sink sink) : stream(std::move(sink)), writer(stream) {}

  rapidjson::Writer<JsonStream>& next_item() {
    if (!open.empty() && !std::exchange(follows_key, false)) {
      open.back().is_empty = false;
      if (open.back().layout == Layout::lines) {
        stream.break_before_next(open.size());
      }
    }
    return writer;
  }

  rapidjson::Writer<JsonStream>& close() {
    if (open.back().layout == Layout::lines && !open.back().is_empty) {
      stream.break_before_next(open.size() - 1);
    }
    open.pop_back();
    return writer;
  }

  void write_text(std::string_view text) {
    const bool is_ascii = std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
    const std::string valid = is_ascii ? std::string(text) : baker::valid_utf8(text);
    next_item().String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  }

  template <class Float>
  void write_float(Float value) {
    char buffer[32];
    std::string_view digits(buffer, std::to_chars(buffer, std::end(buffer), value).ptr);
    if (!std::isfinite(value)) {
      write_text(digits);
      return;
    }
    // Many readers would take "-0" for an integer, and lose the sign.
    digits = digits == "-0" ? "-0.0" : digits;
    next_item().RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
  }

  JsonStream stream;
  rapidjson::Writer<JsonStream> writer;
  std::vector<Container> open;
  bool follows_key = false;
};

JsonWriter::JsonWriter(Sink sink) : state_(std::make_unique<State>(std::move(sink))) {}

JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::begin_object(Layout layout) {
  state_->next_item().StartObject();
  state_->open.push_back({layout});
  return *this;
}

JsonWriter& JsonWriter::end_object() {
  state_->close().EndObject();
  return *this;
}

JsonWriter& JsonWriter::begin_array(Layout layout) {
  state_->next_item().StartArray();
  state_->open.push_back({layout});
  return *this;
}

JsonWriter& JsonWriter::end_array() {
  state_->close().EndArray();
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  state_->write_text(name);
  state_->follows_key = true;
  return *this;
}

JsonWriter& JsonWriter::null() {
  state_->next_item().Null();
  return *this;
}

JsonWriter& JsonWriter::boolean(bool value) {
  state_->next_item().Bool(value);
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  state_->write_text(value);
  return *this;
}

JsonWriter& JsonWriter::texts(std::span<const std::string> values) {
  begin_array();
  for (const std::string& value : values) {
    text(value);
  }
  return end_array();
}

JsonWriter& JsonWriter::number(std::int64_t value) {
  state_->next_item().Int64(value);
  return *this;
}

JsonWriter& JsonWriter::number(std::uint64_t value) {
  state_->next_item().Uint64(value);
  return *this;
}

JsonWriter& JsonWriter::number(float value) {
  state_->write_float(value);
  return *this;
}

JsonWriter& JsonWriter::number(double value) {
  state_->write_float(value);
  return *this;
}

void JsonWriter::finish() {
  state_->stream.Put('\n');
  state_->stream.write_out();
}

}  // namespace worldbake::cli
