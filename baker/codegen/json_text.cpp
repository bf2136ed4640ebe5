#include "baker/codegen/json_text.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/text/scalars.hpp"
#include "baker/input/json/rapidjson.hpp"

namespace worldbake::baker {
namespace {

/// RapidJSON's exact reading goes wrong for zeros with an exponent, and at the ends of the range.
bool is_json_number(std::string_view text) {
  rapidjson::Document parsed;
  const auto [number, fault] = parse_real<double>(text);
  const bool is_plain_zero = text.find_first_not_of("-0.") == std::string_view::npos;
  return fault == NumberFault::none && (is_plain_zero || std::isnormal(number)) &&
         text.find_first_not_of("0123456789+-.eE") == std::string_view::npos &&
         !parsed.Parse(text.data(), text.size()).HasParseError();
}

}  // namespace

std::string json_list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string json_of(Node node) {
  if (node.is_mapping()) {
    JsonObject object;
    for (const auto [key, value] : node.entries()) {
      object.add(key.text(), json_of(value));
    }
    return object.text();
  }
  if (node.is_sequence()) {
    std::vector<std::string> items;
    for (const Node item : node.items()) {
      items.push_back(json_of(item));
    }
    return json_list(items);
  }
  const std::string_view text = node.is_null() ? "null" : node.text();
  const bool is_bare = node.is_null() || text == "true" || text == "false" || is_json_number(text);
  return is_bare ? std::string(text) : json_string(text);
}

JsonObject& JsonObject::add(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "" : ", ").append(json_string(key)).append(": ").append(json);
  return *this;
}

std::string json_merged(std::string_view document, const char* key, std::string_view more) {
  rapidjson::Document whole;
  rapidjson::Document added;
  whole.Parse(document.data(), document.size());
  added.Parse<rapidjson::kParseFullPrecisionFlag>(more.data(), more.size());
  assert(whole.IsObject() && added.IsObject());
  rapidjson::Value& target = whole.FindMember(key)->value;
  std::for_each(added.MemberBegin(), added.MemberEnd(), [&](auto& member) {
    target.AddMember(member.name, member.value, whole.GetAllocator());
  });
  rapidjson::StringBuffer buffer;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(buffer);
  writer.SetIndent(' ', 2);
  whole.Accept(writer);
  return std::string(buffer.GetString(), buffer.GetSize()) + '\n';
}

}  // namespace worldbake::baker
