#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "baker/input/json/compact_json.hpp"
#include "baker/input/tree/tree.hpp"

// Pieces of JSON, as text.
namespace worldbake::baker {

std::string json_list(const std::vector<std::string>& items);

/// A scalar is a string unless JSON would spell a number or a bool the same way.
std::string json_of(Node node);

class JsonObject {
 public:
  JsonObject& add(std::string_view key, std::string_view json);
  std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

/// `document`, indented, with the members of the object `more` added to its member `key`.
std::string json_merged(std::string_view document, const char* key, std::string_view more);

}  // namespace worldbake::baker
