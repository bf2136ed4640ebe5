#include "baker/model/resources/resource_options.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/cookers.hpp"
#include "baker/input/folder/glob.hpp"
#include "baker/input/json/yaml_as_json.hpp"
#include "baker/model/schema/type_names.hpp"
#include "formats/resources/mesh_records.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {
namespace {

bool has_known_keys(Node body, std::string_view own_key, std::optional<ResourceKind> kind,
                    CookerLookup cookers, const NodeReader& reader) {
  std::vector<std::string_view> keys{"kind", own_key, "resident", "load", "memory"};
  for (const ResourceKind each : kind ? std::vector{*kind} : all_resource_kinds()) {
    for (const CookOption& option : cookers(each).options) {
      if (std::ranges::find(keys, option.key) == keys.end()) {
        keys.push_back(option.key);
      }
    }
  }
  return reader.has_only_keys(body, kind ? cookers(*kind).noun : "a resource", keys);
}

std::optional<std::size_t> read_cook_option(Node value, const CookOption& option,
                                            const NodeReader& reader) {
  if (!option.choices.empty()) {
    return reader.choice(value, option.key, option.choices);
  }
  if (option.form == CookOption::Form::pixels) {
    return reader.count(value, option.key, 1, detail::longest_texture_side);
  }
  if (option.form == CookOption::Form::alpha) {
    const std::optional<double> alpha = reader.real<double>(value, option.key);
    if (alpha && (*alpha < 0 || *alpha > 1)) {
      reader.mismatch(value, option.key, "from 0 to 1");
      return std::nullopt;
    }
    return alpha ? std::optional(static_cast<std::size_t>(std::ceil(*alpha * 255))) : std::nullopt;
  }
  const std::optional<bool> is_on = reader.boolean(value, option.key);
  return is_on ? std::optional<std::size_t>(*is_on ? 1 : 0) : std::nullopt;
}

std::string read_cook_text(Node value, const CookOption& option, const NodeReader& reader) {
  if (value.is_null()) {
    return "";
  }
  return option.form == CookOption::Form::json
             ? yaml_as_json(value)
             : std::string(reader.name(value, option.key).value_or(Mention()).name);
}

/// Reads one share or a list of them, each above 0 and below the one before, or below 1.
std::vector<float> read_shares(Node value, std::string_view key, const NodeReader& reader) {
  std::vector<float> shares;
  for (std::size_t index = 0; index < (value.is_null()       ? 0
                                       : value.is_sequence() ? value.size()
                                                             : 1);
       ++index) {
    const Node item = value.is_sequence() ? value[index] : value;
    const std::optional<float> share = reader.real<float>(item, key);
    if (share && (*share <= 0 || *share >= (shares.empty() ? 1 : shares.back()))) {
      reader.mismatch(item, key, "shares between 0 and 1, each less than the one before");
    } else if (share && shares.size() == detail::most_lods) {
      reader.complain(item, key, "is past the limit of " + counted(detail::most_lods, "level"));
      break;
    } else if (share) {
      shares.push_back(*share);
    }
  }
  return shares;
}

}  // namespace

std::optional<bool> read_memory(Node body, const NodeReader& reader) {
  return read_memory_value(body.find("memory"), reader);
}

std::optional<bool> read_memory_value(const std::optional<Node>& memory, const NodeReader& reader) {
  const auto index = memory ? reader.choice(*memory, "memory", memory_names) : std::nullopt;
  return index ? std::optional(memory_names[*index] == "gpu") : std::nullopt;
}

std::optional<WrittenOptions> WrittenOptions::read(Node body, std::string_view own_key,
                                                   std::string_view owner, CookerLookup cookers,
                                                   Diagnostics& diagnostics) {
  const NodeReader reader(diagnostics);
  const std::optional<Node> kind_node = body.find("kind");
  const auto kind_name = kind_node ? reader.name(*kind_node, "kind") : std::nullopt;
  const auto kind = kind_name ? read_resource_kind(*kind_name, diagnostics) : std::nullopt;
  if ((kind_node && !kind) || !has_known_keys(body, own_key, kind, cookers, reader)) {
    return std::nullopt;
  }
  WrittenOptions options;
  options.kind_ = kind.value_or(ResourceKind::raw);
  for (const CookOption& option : cookers(options.kind_).options) {
    const std::optional<Node> node = body.find(option.key);
    if (node && option.text_in != nullptr) {
      options.cook_texts_.emplace_back(&option, read_cook_text(*node, option, reader));
    } else if (node && option.shares_in != nullptr) {
      options.cook_shares_.emplace_back(&option, read_shares(*node, option.key, reader));
    } else if (const auto value = node ? read_cook_option(*node, option, reader) : std::nullopt) {
      options.cook_.emplace_back(&option, *value);
    }
  }
  options.read_loading(body, cookers(options.kind_), reader);
  return reader.has_keys(body, owner, {"kind", own_key}) ? std::optional(options) : std::nullopt;
}

void WrittenOptions::read_loading(Node body, const Cooker& cooker, const NodeReader& reader) {
  if (const std::optional<Node> resident = body.find("resident")) {
    is_resident_ = reader.boolean(*resident, "resident");
  }
  is_for_gpu_ = read_memory(body, reader);
  const std::optional<Node> load = body.find("load");
  if (const auto index = load ? reader.choice(*load, "load", load_names) : std::nullopt) {
    load_ = static_cast<Load>(*index);
  }
  if (load_ == Load::on_demand && is_resident_ == true) {
    reader.complain(*load, "load", "cannot be on_demand for a resident resource");
  } else if (load_ == Load::in_pieces && is_for_gpu_ == true) {
    reader.complain(*load, "load", "cannot be in_pieces for a resource with 'memory: gpu'");
  } else if (load_ == Load::in_pieces && !cooker.can_be_read_in_pieces) {
    reader.complain(*load, "load",
                    fmt::format("cannot be in_pieces for {}; 'memory: gpu' keeps it out of the "
                                "buffer",
                                cooker.noun));
  }
}

// Of two options that cannot both hold, the one that is applied later wins.
void WrittenOptions::apply_to(ResourceOptions& options) const {
  for (const auto& [option, value] : cook_) {
    option->set(options.cook, value);
  }
  for (const auto& [option, text] : cook_texts_) {
    option->text_in(options.cook) = text;
  }
  for (const auto& [option, shares] : cook_shares_) {
    option->shares_in(options.cook) = shares;
  }
  if ((is_resident_ == true && options.load == Load::on_demand) ||
      (is_for_gpu_ == true && options.load == Load::in_pieces)) {
    options.load = Load::automatic;
  }
  options.load = load_.value_or(options.load);
  options.is_resident =
      is_resident_.value_or(options.is_resident) && options.load != Load::on_demand;
  options.is_for_gpu = is_for_gpu_.value_or(options.is_for_gpu) && options.load != Load::in_pieces;
}

ResourceRules::ResourceRules(std::span<const Node> rules, CookerLookup cookers,
                             Diagnostics& diagnostics) {
  const NodeReader reader(diagnostics);
  for (const Node body : rules) {
    const auto options = WrittenOptions::read(body, "files", "a rule", cookers, diagnostics);
    for (const Mention& files :
         options ? reader.names(*body.find("files"), "files") : std::vector<Mention>()) {
      if (rules_.size() == limits::resource_rules) {
        diagnostics.error(files.place, "resource_rules has more patterns than the limit of " +
                                           counted(limits::resource_rules, ""));
        return;
      }
      rules_.push_back({files, to_world_path(files.place.file->folder, files.name), *options});
    }
  }
}

bool ResourceRules::Rule::matches(const SourceName& source) const {
  return path_matches(pattern, source.file) ||
         (!source.suffix.empty() && pattern.find('#') != std::string::npos &&
          path_matches(pattern, source.text()));
}

void ResourceRules::apply_to(ResourceOptions& options, ResourceKind kind,
                             const SourceName& source) const {
  for (const Rule& rule : rules_) {
    if (rule.options.kind() == kind && rule.matches(source)) {
      rule.options.apply_to(options);
    }
  }
}

void ResourceRules::warn_of_idle_patterns(std::span<const SourceName> sources,
                                          Diagnostics& diagnostics) const {
  for (const Rule& rule : rules_) {
    const auto matches = [&](const SourceName& source) { return rule.matches(source); };
    const bool is_for_any_file = rule.pattern == "**" || rule.pattern.starts_with("**/*#");
    if (!is_for_any_file && std::ranges::none_of(sources, matches)) {
      diagnostics.warning(Warning::idle_pattern, rule.written.place,
                          fmt::format("the pattern {} matches the file of no resource; '*' is part "
                                      "of one name, and '**' is any number of folders",
                                      quote(rule.written.name)));
    }
  }
}

}  // namespace worldbake::baker
