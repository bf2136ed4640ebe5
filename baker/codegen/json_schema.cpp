#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/codegen/json_schema_parts.hpp"
#include "baker/codegen/writers.hpp"
#include "baker/cooking/cookers.hpp"
#include "formats/resources/mesh_records.hpp"
#include "formats/resources/texture_records.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

constexpr std::pair<std::string_view, std::string_view> embedded[] = {
#include "json_schema.inc"
};

/// The built-in field types that an editor offers, with an example of each that takes an argument.
Json built_in_type_examples() {
  Json names;
  for (const detail::KindRow& row : detail::kind_rows) {
    if (row.kind == Kind::resource) {
      for (const std::string_view kind : detail::resource_kind_names) {
        names.push_back(fmt::format("resource<{}>", kind));
      }
    } else if (row.storage == ValueStorage::sequence || row.storage == ValueStorage::optional) {
      names.push_back(
          fmt::format("{}<{}>", row.name, row.kind == Kind::optional ? "ref" : "string"));
    } else if (!row.name.empty()) {
      names.push_back(row.name);
    }
  }
  return names;
}

/// A regular expression that matches any of these words, in any letter case.
std::string pattern_for(std::span<const std::string_view> words) {
  std::string pattern;
  for (const std::string_view word : words) {
    pattern += pattern.empty() ? "^(" : "|";
    for (const char letter : word) {
      const auto capital = static_cast<char>(letter - 'a' + 'A');
      pattern += is_lower(letter) ? std::string{'[', capital, letter, ']'} : std::string{letter};
    }
  }
  return pattern + ")$";
}

/// A schema that suggests these words, and takes them in any letter case.
Json any_case_of(const std::vector<std::string_view>& words) {
  const Json offered{{"enum", words}};
  const Json any_case{{"type", "string"}, {"pattern", pattern_for(words)}};
  return {{"anyOf", Json::array({offered, any_case})}};
}

Json schema_of(CookOption::Form form) {
  if (form == CookOption::Form::flag) {
    return based_on("bool");
  }
  if (form == CookOption::Form::name) {
    return {{"not", {{"type", Json::array({"object", "array"})}}}};
  }
  if (form == CookOption::Form::json) {
    return Json::object();
  }
  if (form == CookOption::Form::shares) {
    Json share = based_on("number");
    share["exclusiveMinimum"] = 0;
    share["exclusiveMaximum"] = 1;
    const Json list{{"type", Json::array({"array", "null"})},
                    {"items", share},
                    {"maxItems", detail::most_lods}};
    return {{"anyOf", Json::array({share, list})}};
  }
  const bool is_alpha = form == CookOption::Form::alpha;
  Json schema = based_on(is_alpha ? "number" : "integer");
  schema["minimum"] = is_alpha ? 0 : 1;
  schema["maximum"] = is_alpha ? 1 : detail::longest_texture_side;
  return schema;
}

/// Adds the kinds of resource, and their options, to the keys of a resource's declaration or a
/// rule.
void add_cook_options(Json& keys) {
  std::map<std::string, std::vector<std::string_view>> choices;
  std::map<std::string, std::string> descriptions;
  std::map<std::string, CookOption::Form> forms;
  for (const ResourceKind kind : all_resource_kinds()) {
    const Cooker& cooker = cooker_for(kind);
    keys["kind"]["enum"].push_back(detail::name_of(kind));
    for (const CookOption& option : cooker.options) {
      const std::string key(option.key);
      std::string& text = descriptions[key];
      text += text.empty() ? "" : " ";
      text += option.choices.empty()
                  ? std::string(option.description)
                  : fmt::format("For {}: {}.", cooker.noun, listed(option.choices, "or"));
      forms[key] = option.form;
      choices[key].insert(choices[key].end(), option.choices.begin(), option.choices.end());
    }
  }
  for (const auto& [key, words] : choices) {
    keys[key] = words.empty() ? schema_of(forms[key]) : any_case_of(words);
    keys[key]["description"] = descriptions[key];
  }
  keys["load"] = any_case_of({std::begin(load_names), std::end(load_names)});
  keys["load"]["description"] =
      "With on_demand, it loads only while the game holds a ticket. With in_pieces, the game reads "
      "ranges of it from disk.";
  keys["memory"] = any_case_of({std::begin(memory_names), std::end(memory_names)});
  keys["memory"]["description"] =
      "With gpu, its bytes are handed to the game, and take no room in the buffer.";
}

/// Matches an object whose `key` is one of the choices, or is a list that holds one.
Json has_key(const std::string& key, const std::vector<Choice>& choices) {
  std::set<Json> spellings;
  for (const Choice& choice : choices) {
    const std::vector<Json> own = choice.spellings();
    spellings.insert(own.begin(), own.end());
  }
  const Json one{{"enum", spellings}};
  const Json list{{"type", "array"}, {"contains", one}};
  Json schema{{"required", Json::array({key})}};
  schema["properties"][key]["anyOf"] = Json::array({one, list});
  return schema;
}

Json any_text_such_as(const Json& examples) {
  Json schema = based_on("text");
  schema["examples"] = examples;
  return schema;
}

Choice choice_of(const Type& type) {
  return Choice::declared(type.name, *type.body);
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const Model& model) : model_(model) {
    for (const auto& [name, declaration] : model.sections.schema) {
      declared_.push_back(*model.schema.declared.find(name));
    }
    for (const Prefab* prefab : model.prefabs->in_order()) {
      prefabs_.emplace(prefab->name.name, prefab->type);
    }
  }

  std::string write() {
    add_declared_types();
    add_link_types();
    add_components();
    add_object_types();
    definitions_["prefab_name"] = one_of(prefabs_where([](const Type*) { return true; }));
    definitions_["profile_name"] = any_text_such_as(profile_names());
    add_cook_options(definitions_["resource"]["properties"]);
    add_cook_options(definitions_["resource_rule"]["properties"]);
    definitions_["warning_code"]["enum"] =
        std::vector(std::begin(warning_codes), std::end(warning_codes));
    definitions_["load"] = any_case_of({"automatic", "on_demand"});
    definitions_["memory"] = definitions_["resource"]["properties"]["memory"];
    definitions_["on_demand"] = any_case_of({"on_demand"});
    return document_.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  }

 private:
  template <class Test>
  std::vector<Choice> prefabs_where(Test has_type) const {
    std::vector<Choice> choices;
    for (const auto& [name, type] : prefabs_) {
      if (has_type(type)) {
        choices.push_back(Choice::declared(name, model_.sections.prefabs.at(name).body));
      }
    }
    return choices;
  }

  void add_declared_types() {
    Json names = built_in_type_examples();
    for (const Type* type : declared_) {
      std::vector<Choice> constants;
      for (const Constant& constant : type->constants) {
        Choice& choice = constants.emplace_back(Choice{constant.name.name});
        std::ranges::transform(constant.earlier_names, std::back_inserter(choice.earlier_names),
                               &Mention::name);
      }
      definitions_[definition_of(*type)] =
          type->category() == Category::record ? schema_of_fields(*type) : one_of(constants);
      names.push_back(type->kind == Kind::object ? "ref<" + type->name + '>' : type->name);
    }
    definitions_["field_type"] = any_text_such_as(names);
  }

  void add_link_types() {
    for (const Type& type : model_.schema.types) {
      if (type.kind == Kind::prefab) {
        definitions_[definition_of(type)] = one_of(prefabs_where([&](const Type* own) {
          return own != nullptr && (type.element == nullptr || own->is_a(*type.element));
        }));
      } else if (type.kind == Kind::resource) {
        definitions_[definition_of(type)] = any_text_such_as(resources_of(type.resource_kind));
      }
    }
  }

  Json resources_of(ResourceKind kind) const {
    Json names = Json::array();
    for (const auto& [name, declaration] : model_.sections.resources) {
      const std::optional<Node> written = declaration.body.find("kind");
      if (written && written->text() == detail::name_of(kind)) {
        names.push_back(name);
      }
    }
    return names;
  }

  Json profile_names() const {
    Json names = Json::array();
    for (const auto& [name, profile] : model_.sections.profiles.declared) {
      names.push_back(name);
    }
    return names;
  }

  void add_components() {
    Json structs = Json::object();
    for (const Type* type : declared_) {
      if (type->kind == Kind::structure) {
        structs[type->name] = reference_to(definition_of(*type));
        for (const std::string_view earlier : choice_of(*type).earlier_names) {
          Json& renamed = structs[std::string(earlier)] = based_on(definition_of(*type));
          renamed["deprecationMessage"] = "This is now called " + type->name + '.';
        }
      }
    }
    definitions_["components"] = {{"type", Json::array({"object", "null"})},
                                  {"properties", structs},
                                  {"additionalProperties", false}};
  }

  /// Matches an object of exactly this type. The type is given by the object's `type`, or else by
  /// its most derived prefab.
  Json is_of(const Type& type) const {
    Json by_type = has_key("type", {choice_of(type)});
    const std::vector<Choice> own = prefabs_where([&](const Type* each) { return each == &type; });
    if (own.empty()) {
      return by_type;
    }
    const std::vector<Choice> derived = prefabs_where(
        [&](const Type* each) { return each != nullptr && each != &type && each->is_a(type); });
    Json by_prefab{{"allOf", Json::array({has_key("prefab", own)})}};
    Json& exceptions = by_prefab["not"]["anyOf"];
    exceptions.push_back(Json::object({{"required", Json::array({"type"})}}));
    if (!derived.empty()) {
      exceptions.push_back(has_key("prefab", derived));
    }
    return {{"anyOf", Json::array({by_type, by_prefab})}};
  }

  void add_object_types() {
    std::vector<Choice> names;
    Json rules = Json::array({Json::object()});  // A JSON Schema's `allOf` may not be empty.
    Json defaults = Json::object();
    for (const Type* type : declared_) {
      if (type->kind == Kind::object) {
        const Json fields = reference_to(definition_of(*type));
        names.push_back(choice_of(*type));
        Json rule{{"if", is_of(*type)}};
        rule["then"]["properties"]["fields"] = fields;
        rules.push_back(std::move(rule));
        defaults[type->name]["properties"]["defaults"] = fields;
      }
    }
    definitions_["type_name"] = one_of(names);
    definitions_["fields_by_type"]["allOf"] = std::move(rules);
    definitions_["defaults_by_type"]["properties"] = std::move(defaults);
  }

  const Model& model_;
  std::vector<const Type*> declared_;  ///< These are sorted by name.
  std::map<std::string_view, const Type*> prefabs_;
  Json document_ = Json::parse(embedded[0].second);
  Json& definitions_ = document_["definitions"];
};

}  // namespace

std::string write_json_schema(const Model& model) {
  return SchemaWriter(model).write();
}

}  // namespace worldbake::baker
