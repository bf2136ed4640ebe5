#pragma once

#include <string>
#include <string_view>

#include "baker/input/json/rapidjson.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// Writes one JSON value with no white space. Numbers keep the text that they were written with.
class CompactJson {
 public:
  CompactJson() : writer_(buffer_) {}

  /// Adds a node of a tree that `read_json` made.
  void add(Node node);

  /// Adds a string, or the next key of an object.
  void add_string(std::string_view text);

  /// Adds a number, `true`, `false` or `null`, just as it is spelt.
  void add_bare(std::string_view text) {
    writer_.RawValue(text.data(), text.size(), rapidjson::kNumberType);
  }

  void begin(bool is_object) { is_object ? writer_.StartObject() : writer_.StartArray(); }
  void end(bool is_object) { is_object ? writer_.EndObject() : writer_.EndArray(); }

  std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

 private:
  rapidjson::StringBuffer buffer_;
  rapidjson::Writer<rapidjson::StringBuffer> writer_;
};

}  // namespace worldbake::baker
