#include "baker/model/sections/profiles.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {
namespace {

LevelSelector read_selector(Node key) {
  const std::string_view text = key.text();
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    return {std::nullopt, text, key.location()};
  }
  return {text.substr(0, colon), text.substr(colon + 1), key.location()};
}

/// The entries of a profile's `layers` or `scatter`. The more that a key narrows things down, the
/// later it comes, so the order in which they are written does not matter.
std::vector<std::pair<LevelSelector, Node>> read_selected(Node profile, std::string_view key,
                                                          const NodeReader& reader) {
  std::vector<std::pair<LevelSelector, Node>> entries;
  if (const std::optional<Node> section = profile.find(key);
      section && reader.is_mapping(*section, key)) {
    for (const Entry entry : section->entries()) {
      entries.emplace_back(read_selector(entry.key), entry.value);
    }
  }
  std::ranges::stable_sort(entries, {}, [](const auto& entry) {
    return std::pair(entry.first.name != LevelSelector::any_name, entry.first.level.has_value());
  });
  return entries;
}

double read_scatter_share(Node body, const NodeReader& reader) {
  constexpr std::string_view owner = "a profile's scatter";
  if (!reader.has_only_keys(body, owner, {"keep"}) || !reader.has_keys(body, owner, {"keep"})) {
    return 1;
  }
  const Node keep = *body.find("keep");
  const double share = reader.real<double>(keep, "keep").value_or(1);
  if (share < 0 || share > 1) {
    reader.mismatch(keep, "keep", "from 0 to 1");
    return 1;
  }
  return share;
}

Profile read_profile(const Mention& name, Node body, const NodeReader& reader) {
  Profile profile{name};
  reader.has_only_keys(
      body, "a profile",
      {"extends", "settings", "resource_rules", "layers", "scatter", "without_tags"});
  profile.settings = body.find("settings");
  if (const std::optional<Node> rules = body.find("resource_rules");
      rules && reader.is_sequence(*rules, "resource_rules")) {
    for (const Node rule : rules->items()) {
      profile.resource_rules.push_back(rule);
    }
  }
  for (const auto& [layer, keys] : read_selected(body, "layers", reader)) {
    profile.layers.push_back({layer, keys});
  }
  for (const auto& [entry, keys] : read_selected(body, "scatter", reader)) {
    profile.scatter.push_back({entry, read_scatter_share(keys, reader)});
  }
  if (const std::optional<Node> tags = body.find("without_tags")) {
    profile.without_tags = reader.names(*tags, "without_tags");
  }
  return profile;
}

const Profile* find_profile(const Mention& name, const Profiles& profiles,
                            Diagnostics& diagnostics) {
  if (const auto found = profiles.declared.find(name.name); found != profiles.declared.end()) {
    return &found->second;
  }
  if (diagnostics.should_report_unknown(name.name, name.place)) {
    std::vector<std::string_view> names;
    names.reserve(profiles.declared.size());
    for (const auto& [known, profile] : profiles.declared) {
      names.push_back(known);
    }
    std::string hint = did_you_mean(name.name, names);
    if (hint.empty()) {
      hint = "; it has " + (names.empty() ? "none" : listed(names));
    }
    diagnostics.error(name.place, "the world has no profile " + quote(name.name) + hint);
  }
  return nullptr;
}

/// Gives a profile its base, unless that would close a cycle.
void extend_profile(Profile& profile, const Mention& base_name, const Profiles& profiles,
                    Diagnostics& diagnostics) {
  const Profile* base = find_profile(base_name, profiles, diagnostics);
  std::vector<std::string_view> line{profile.name.name};
  for (const Profile* each = base; each != nullptr; each = each->base) {
    if (each == &profile) {
      diagnostics.error(base_name.place,
                        "profiles may not extend each other in a cycle: " +
                            describe_cycle(line.size(), [&](std::size_t at) { return line[at]; }));
      return;
    }
    line.push_back(each->name.name);
  }
  profile.base = base;
}

/// A profile's bases and then the profile, or nothing for null.
std::vector<const Profile*> line_of_profile(const Profile* profile) {
  std::vector<const Profile*> line;
  for (; profile != nullptr; profile = profile->base) {
    line.push_back(profile);
  }
  std::ranges::reverse(line);
  return line;
}

/// The tags that the last profile of a line leaves out, each with the place that says so.
std::map<std::string_view, Location> tags_left_out_by(std::span<const Profile* const> line) {
  std::map<std::string_view, Location> tags;
  for (const Profile* profile : line) {
    for (const Mention& tag : profile->without_tags) {
      if (tag.name.starts_with('-')) {
        tags.erase(tag.name.substr(1));
      }
    }
    for (const Mention& tag : profile->without_tags) {
      if (!tag.name.starts_with('-')) {
        tags.emplace(tag.name, tag.place);
      }
    }
  }
  return tags;
}

void check_tags_taken_back(const Profile& profile, Diagnostics& diagnostics) {
  for (const Mention& tag : profile.without_tags) {
    if (!tag.name.starts_with('-') || diagnostics.failed()) {
      continue;
    }
    const std::string_view name = tag.name.substr(1);
    if (const auto inherited = tags_left_out_by(line_of_profile(profile.base));
        !inherited.contains(name)) {
      diagnostics.error(
          tag.place,
          fmt::format("the profile {} extends none that leaves out the tag {}{}",
                      quote(profile.name.name), quote(name), did_you_mean(name, inherited)));
    }
  }
}

}  // namespace

const Omission* Profiles::omission_for(std::span<const std::string_view> tags) const {
  const auto found = std::ranges::find_if(omissions, [&](const Omission& omission) {
    return std::ranges::binary_search(tags, omission.tag.name);
  });
  return found != omissions.end() ? &*found : nullptr;
}

double Profiles::share_of_scatter(std::string_view level, std::string_view name) const {
  double kept = 1;
  for (const Profile* profile : applied) {
    for (const auto& [entry, share] : profile->scatter) {
      if (entry.covers(level) && (entry.name == name || entry.name == LevelSelector::any_name)) {
        kept = share;
      }
    }
  }
  return kept;
}

Profiles read_profiles(const Sections& sections, std::string_view chosen, Location root,
                       Diagnostics& diagnostics) {
  const NodeReader reader(diagnostics);
  Profiles profiles;
  for (const auto& [name, declaration] : sections.written_profiles) {
    profiles.declared.emplace(name,
                              read_profile({name, declaration.place}, declaration.body, reader));
  }
  for (auto& [name, profile] : profiles.declared) {
    const std::optional<Node> extends = sections.written_profiles.at(name).body.find("extends");
    if (const auto base = extends ? reader.name(*extends, "extends") : std::nullopt) {
      extend_profile(profile, *base, profiles, diagnostics);
    }
  }
  for (const auto& [name, profile] : profiles.declared) {
    check_tags_taken_back(profile, diagnostics);
    profiles.names_tags |= !profile.without_tags.empty();
  }
  if (!chosen.empty()) {
    profiles.applied = line_of_profile(find_profile({chosen, root}, profiles, diagnostics));
  }
  for (const auto& [tag, place] : tags_left_out_by(profiles.applied)) {
    profiles.omissions.push_back({profiles.applied.back()->name.name, {tag, place}});
  }
  return profiles;
}

}  // namespace worldbake::baker
