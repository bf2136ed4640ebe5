#include "baker/input/json/compact_json.hpp"

#include <nlohmann/json.hpp>

#include "baker/base/text/text_decoding.hpp"
#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker {

void CompactJson::add(Node node) {
  if (node.is_null()) {
    return add_bare("null");
  }
  if (node.is_scalar()) {
    return is_json_string(node) ? add_string(node.text()) : add_bare(node.text());
  }
  begin(node.is_mapping());
  for (const Node item : node.items()) {
    add(item);
  }
  for (const auto [key, value] : node.entries()) {
    add_string(key.text());
    add(value);
  }
  end(node.is_mapping());
}

// This text is baked. RapidJSON would spell an escape as \u001B, where bakes have \u001b.
void CompactJson::add_string(std::string_view text) {
  const std::string quoted = nlohmann::json(valid_utf8(text)).dump();
  writer_.RawValue(quoted.data(), quoted.size(), rapidjson::kStringType);
}

}  // namespace worldbake::baker
