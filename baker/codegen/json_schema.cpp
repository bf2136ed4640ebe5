#include "baker/codegen/json_schema.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "baker/codegen/json_schema_fields.hpp"
#include "baker/codegen/json_schema_names.hpp"
#include "baker/codegen/json_text.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

constexpr std::pair<std::string_view, std::string_view> embedded[] = {
#include "json_schema.inc"
};

constexpr std::string_view built_in_types[] = {"bool",
                                               "i8",
                                               "i16",
                                               "i32",
                                               "i64",
                                               "u8",
                                               "u16",
                                               "u32",
                                               "u64",
                                               "f32",
                                               "f64",
                                               "vec2",
                                               "vec3",
                                               "vec4",
                                               "quat",
                                               "color",
                                               "string",
                                               "ref",
                                               "prefab",
                                               "list<string>",
                                               "map<string>",
                                               "optional<ref>",
                                               "resource<raw>",
                                               "resource<texture>",
                                               "resource<mesh>",
                                               "resource<sound>"};

std::string any_spelling(const std::vector<Choice>& choices) {
  std::set<std::string> all;
  for (const Choice& choice : choices) {
    const std::vector<std::string> spellings = choice.spellings();
    all.insert(spellings.begin(), spellings.end());
  }
  return JsonObject().add("enum", json_list({all.begin(), all.end()})).text();
}

/// Matches an object whose `key` is one of the choices, or a list that holds one.
std::string has_key(std::string_view key, const std::vector<Choice>& choices) {
  return fmt::format(R"({{"required": ["{0}"], "properties": {{"{0}": {{"anyOf": )"
                     R"([{1}, {{"type": "array", "contains": {1}}}]}}}}}})",
                     key, any_spelling(choices));
}

std::string any_text_such_as(const std::vector<std::string>& examples) {
  return JsonObject()
      .add("allOf", json_list({reference_to("text")}))
      .add("examples", json_list(examples))
      .text();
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
    definitions_.add("prefab_name", one_of(prefabs_where([](const Type*) { return true; })));
    return json_merged(embedded[0].second, "definitions", definitions_.text());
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
    std::vector<std::string> names;
    std::ranges::transform(built_in_types, std::back_inserter(names), json_string);
    for (const Type* type : declared_) {
      std::vector<Choice> constants;
      for (const Constant& constant : type->constants) {
        Choice& choice = constants.emplace_back(Choice{constant.name.name});
        std::ranges::transform(constant.earlier_names, std::back_inserter(choice.earlier_names),
                               &Mention::name);
      }
      const bool is_record = type->kind == Kind::object || type->kind == Kind::structure;
      definitions_.add(definition_of(*type),
                       is_record ? schema_of_fields(*type) : one_of(constants));
      names.push_back(
          json_string(type->kind == Kind::object ? "ref<" + type->name + '>' : type->name));
    }
    definitions_.add("field_type", any_text_such_as(names));
  }

  void add_link_types() {
    std::map<std::string, std::string> sorted;
    for (const Type& type : model_.schema.types) {
      if (type.kind == Kind::prefab) {
        sorted[definition_of(type)] = one_of(prefabs_where([&](const Type* own) {
          return own != nullptr && (type.element == nullptr || own->is_a(*type.element));
        }));
      } else if (type.kind == Kind::resource) {
        sorted[definition_of(type)] = any_text_such_as(resources_of(type.resource_kind));
      }
    }
    for (const auto& [key, schema] : sorted) {
      definitions_.add(key, schema);
    }
  }

  std::vector<std::string> resources_of(ResourceKind kind) const {
    std::vector<std::string> names;
    for (const auto& [name, declaration] : model_.sections.resources) {
      const std::optional<Node> written = declaration.body.find("kind");
      if (written && written->text() == detail::name_of(kind)) {
        names.push_back(json_string(name));
      }
    }
    return names;
  }

  void add_components() {
    JsonObject structs;
    for (const Type* type : declared_) {
      if (type->kind == Kind::structure) {
        const std::string fields = reference_to(definition_of(*type));
        structs.add(type->name, fields);
        for (const std::string_view earlier : choice_of(*type).earlier_names) {
          structs.add(earlier, JsonObject()
                                   .add("allOf", json_list({fields}))
                                   .add("deprecationMessage",
                                        json_string("This is now called " + type->name + '.'))
                                   .text());
        }
      }
    }
    definitions_.add("components", JsonObject()
                                       .add("type", R"(["object", "null"])")
                                       .add("properties", structs.text())
                                       .add("additionalProperties", "false")
                                       .text());
  }

  /// Matches an object of just this type: by its `type`, or else by its most derived prefab.
  std::string is_of(const Type& type) const {
    std::string by_type = has_key("type", {choice_of(type)});
    const std::vector<Choice> own = prefabs_where([&](const Type* each) { return each == &type; });
    if (own.empty()) {
      return by_type;
    }
    const std::vector<Choice> derived = prefabs_where(
        [&](const Type* each) { return each != nullptr && each != &type && each->is_a(type); });
    std::vector<std::string> otherwise{R"({"required": ["type"]})"};
    if (!derived.empty()) {
      otherwise.push_back(has_key("prefab", derived));
    }
    return fmt::format(R"({{"anyOf": [{}, {{"allOf": [{}], "not": {{"anyOf": {}}}}}]}})", by_type,
                       has_key("prefab", own), json_list(otherwise));
  }

  void add_object_types() {
    std::vector<Choice> names;
    std::vector<std::string> rules{"{}"};
    JsonObject defaults;
    for (const Type* type : declared_) {
      if (type->kind == Kind::object) {
        const auto holds_fields = [&](const char* key) {
          return fmt::format(R"({{"properties": {{"{}": {}}}}})", key,
                             reference_to(definition_of(*type)));
        };
        names.push_back(choice_of(*type));
        rules.push_back(
            JsonObject().add("if", is_of(*type)).add("then", holds_fields("fields")).text());
        defaults.add(type->name, holds_fields("defaults"));
      }
    }
    definitions_.add("type_name", one_of(names));
    definitions_.add("fields_by_type", JsonObject().add("allOf", json_list(rules)).text());
    definitions_.add("defaults_by_type", JsonObject().add("properties", defaults.text()).text());
  }

  const Model& model_;
  std::vector<const Type*> declared_;  ///< By name.
  std::map<std::string_view, const Type*> prefabs_;
  JsonObject definitions_;
};

}  // namespace

std::string write_json_schema(const Model& model) {
  return SchemaWriter(model).write();
}

}  // namespace worldbake::baker
