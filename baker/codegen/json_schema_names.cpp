#include <cmath>
#include <set>

#include <fmt/format.h>

#include "baker/base/support/ascii.hpp"
#include "baker/codegen/json_schema_parts.hpp"

namespace worldbake::baker {
namespace {

void add_spellings(std::string_view name, std::vector<Json>& spellings) {
  spellings.emplace_back(name);
  const auto whole = parse_integer(name);
  const auto real = parse_real<double>(name);
  if (const std::optional<bool> truth = parse_bool(name)) {
    spellings.emplace_back(*truth);
  } else if (whole.fault == NumberFault::none) {
    spellings.push_back(json_of(whole.value));
  } else if (real.fault == NumberFault::none && std::isfinite(real.value)) {
    spellings.emplace_back(real.value);
  }
}

}  // namespace

std::string definition_of(const Type& type) {
  std::string key = "world.";
  for (const char letter : type.name) {
    const bool is_plain = is_digit(letter) || (lower(letter) >= 'a' && lower(letter) <= 'z');
    key += is_plain ? std::string(1, letter)
                    : fmt::format("_{:02x}", static_cast<unsigned char>(letter));
  }
  return key;
}

Json reference_to(std::string_view definition) {
  return {{"$ref", fmt::format("#/definitions/{}", definition)}};
}

Json json_of(Integer number) {
  return Json::parse(fmt::format("{}{}", number.is_negative ? "-" : "", number.magnitude));
}

Json based_on(std::string_view definition) {
  return {{"allOf", Json::array({reference_to(definition)})}};
}

Choice Choice::declared(std::string_view name, Node body) {
  const std::optional<Node> doc = body.find("doc");
  Choice choice{name, doc ? doc->text() : ""};
  if (const std::optional<Node> was = body.find("was")) {
    choice.earlier_names.assign(was->is_scalar() ? 1 : 0, was->text());
    for (const Node item : was->items()) {
      choice.earlier_names.push_back(item.text());
    }
  }
  return choice;
}

std::vector<Json> Choice::spellings() const {
  std::vector<Json> all;
  add_spellings(name, all);
  for (const std::string_view earlier : earlier_names) {
    add_spellings(earlier, all);
  }
  return all;
}

Json one_of(const std::vector<Choice>& choices) {
  if (choices.empty()) {
    return false;
  }
  Json offered;
  std::set<Json> others;
  for (const Choice& choice : choices) {
    const std::vector<Json> spellings = choice.spellings();
    offered["enum"].push_back(spellings.front());
    offered["enumDescriptions"].push_back(choice.doc);
    others.insert(spellings.begin() + 1, spellings.end());
  }
  if (others.empty()) {
    return offered;
  }
  // A list that is negated twice is still checked, but editors find nothing in it to suggest.
  Json unoffered;
  unoffered["not"]["not"]["enum"] = others;
  return {{"anyOf", Json::array({offered, unoffered})}};
}

}  // namespace worldbake::baker
