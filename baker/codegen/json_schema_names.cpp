#include "baker/codegen/json_schema_names.hpp"

#include <cmath>
#include <set>

#include <fmt/core.h>

#include "baker/base/support/ascii.hpp"
#include "baker/codegen/json_text.hpp"

namespace worldbake::baker {
namespace {

void add_spellings(std::string_view name, std::vector<std::string>& spellings) {
  spellings.push_back(json_string(name));
  const auto whole = parse_integer(name);
  const auto real = parse_real<double>(name);
  if (const std::optional<bool> truth = parse_bool(name)) {
    spellings.emplace_back(*truth ? "true" : "false");
  } else if (whole.fault == NumberFault::none) {
    spellings.push_back(
        fmt::format("{}{}", whole.value.is_negative ? "-" : "", whole.value.magnitude));
  } else if (real.fault == NumberFault::none && std::isfinite(real.value)) {
    spellings.push_back(fmt::format("{}", real.value));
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

std::string reference_to(std::string_view definition) {
  return fmt::format(R"({{"$ref": "#/definitions/{}"}})", definition);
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

std::vector<std::string> Choice::spellings() const {
  std::vector<std::string> all;
  add_spellings(name, all);
  for (const std::string_view earlier : earlier_names) {
    add_spellings(earlier, all);
  }
  return all;
}

std::string one_of(const std::vector<Choice>& choices) {
  if (choices.empty()) {
    return "false";
  }
  std::vector<std::string> names;
  std::vector<std::string> docs;
  std::set<std::string> others;
  for (const Choice& choice : choices) {
    const std::vector<std::string> spellings = choice.spellings();
    names.push_back(spellings.front());
    docs.push_back(json_string(choice.doc));
    others.insert(spellings.begin() + 1, spellings.end());
  }
  std::string offered =
      JsonObject().add("enum", json_list(names)).add("enumDescriptions", json_list(docs)).text();
  if (others.empty()) {
    return offered;
  }
  // Twice negated, a list is still checked, but editors find nothing in it to suggest.
  return fmt::format(R"({{"anyOf": [{}, {{"not": {{"not": {{"enum": {}}}}}}}]}})", offered,
                     json_list({others.begin(), others.end()}));
}

}  // namespace worldbake::baker
