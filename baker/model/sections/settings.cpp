#include "baker/model/sections/settings.hpp"

#include <algorithm>
#include <bit>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

void read_up(Node node, Settings& settings, const NodeReader& reader) {
  if (equal_ignoring_case(node.text(), "z")) {
    settings.up = Up::z;
  } else if (!equal_ignoring_case(node.text(), "y")) {
    reader.mismatch(node, "up", "y or z");
  }
}

void read_page_size(Node node, Settings& settings, const NodeReader& reader) {
  const std::optional<std::uint64_t> size = reader.size(node, "page_size");
  if (size && std::has_single_bit(*size) && *size >= limits::smallest_page &&
      *size <= limits::largest_page) {
    settings.page_size = static_cast<std::uint32_t>(*size);
  } else if (size) {
    reader.mismatch(node, "page_size", "a power of two from 4KiB to 16MiB");
  }
}

/// Changes the settings that `body` names.
void apply_settings(Node body, Settings& settings, const NodeReader& reader) {
  reader.has_only_keys(body, "settings",
                       {"up", "page_size", "share_values", "budget", "gpu_budget", "on_demand_size",
                        "upload_size", "sources", "max_spawned", "state_size", "max_moved",
                        "max_travellers", "traveller_size", "accept_warnings"});
  for (const auto [key_node, value] : body.entries()) {
    const std::string_view key = key_node.text();
    if (key == "up") {
      read_up(value, settings, reader);
    } else if (key == "page_size") {
      read_page_size(value, settings, reader);
    } else if (key == "share_values") {
      settings.share_values = reader.boolean(value, key);
    } else if (key == "budget") {
      settings.budget = {reader.size(value, key), value.location()};
    } else if (key == "gpu_budget") {
      settings.gpu_budget = {reader.size(value, key), value.location()};
    } else if (key == "on_demand_size") {
      settings.on_demand_size = {reader.size(value, key), value.location()};
    } else if (key == "upload_size") {
      settings.upload_size = reader.size(value, key).value_or(0);
      if (settings.upload_size > limits::upload_bytes) {
        reader.mismatch(value, key, "at most 1GiB");
      }
    } else if (key == "sources") {
      settings.sources =
          static_cast<std::uint32_t>(reader.count(value, key, 1, limits::sources).value_or(1));
    } else if (key == "max_spawned") {
      settings.max_spawned =
          static_cast<std::uint32_t>(reader.count(value, key, 0, limits::spawned).value_or(0));
    } else if (key == "max_moved") {
      settings.max_moved = reader.count(value, key, 0, limits::spawned);
    } else if (key == "max_travellers") {
      settings.max_travellers = reader.count(value, key, 0, limits::spawned);
    } else if (key == "traveller_size") {
      settings.traveller_size = reader.size(value, key);
    } else if (key == "state_size") {
      settings.state_size = reader.size(value, key);
      if (settings.state_size > detail::plan::largest_state) {
        reader.mismatch(value, key, "less than 4GiB");
      }
    }
  }
}

/// Why a profile may not have this setting. It is empty if the profile may.
std::string_view why_setting_is_shared(std::string_view key, const Settings& world) {
  if (key == "up") {
    return "cannot be set by a profile, since profiles share their saves and the places in them";
  }
  if (key == "state_size") {
    return "cannot be set by a profile, since each has to have room for the others' saves";
  }
  if (key == "max_spawned" && !world.state_size) {
    return "can be set by a profile only if the world sets state_size, since it would otherwise "
           "change the room for a save";
  }
  return key == "accept_warnings" ? "cannot be set by a profile; the world's holds for all" : "";
}

void check_settings_of_profile(Node body, const Settings& world, const NodeReader& reader) {
  Settings changed = world;
  apply_settings(body, changed, reader);
  for (const Entry entry : body.entries()) {
    if (const std::string_view why = why_setting_is_shared(entry.key.text(), world); !why.empty()) {
      reader.complain(entry.key, entry.key.text(), why);
    }
  }
}

/// An overlay starts from its base's settings. A budget that it states is for the two together.
Settings settings_of_base(const Sections& sections, const NodeReader& reader) {
  Settings base;
  for (const Node body : sections.base_settings) {
    apply_settings(body, base, reader);
  }
  base.budget = base.gpu_budget = {};
  base.state_size.reset();
  return base;
}

void check_settings_of_overlay(Node body, const Settings& own, const Settings& base,
                               const NodeReader& reader) {
  const std::pair<const char*, bool> keys[] = {
      {"up", own.up != base.up},
      {"sources", own.sources != base.sources},
      {"state_size", own.state_size.has_value()},
      {"share_values", own.share_values != base.share_values}};
  for (const auto& [key, differs] : keys) {
    if (const std::optional<Node> value = body.find(key); value && differs) {
      reader.complain(*value, key, "is for the base to set, and an overlay cannot change it");
    }
  }
}

}  // namespace

void accept_warnings(const Tree& root, Diagnostics& diagnostics) {
  for (const std::uint32_t document : root.documents) {
    const std::optional<Node> settings = Node(root, document).find("settings");
    const std::optional<Node> list = settings ? settings->find("accept_warnings") : std::nullopt;
    for (const Mention& code :
         list ? NodeReader(diagnostics).names(*list, "accept_warnings") : std::vector<Mention>()) {
      const auto* found = std::ranges::find(warning_codes, code.name);
      if (found != std::end(warning_codes)) {
        diagnostics.accept(static_cast<Warning>(found - std::begin(warning_codes)));
      } else {
        diagnostics.error(code.place, "no warning has the code " + quote(code.name) +
                                          did_you_mean(code.name, warning_codes));
      }
    }
  }
}

Settings read_settings(const Sections& sections, Diagnostics& diagnostics) {
  const NodeReader reader(diagnostics);
  const Settings base = settings_of_base(sections, reader);
  Settings settings = base;
  if (sections.settings) {
    apply_settings(*sections.settings, settings, reader);
    if (sections.base_place.file != nullptr) {
      check_settings_of_overlay(*sections.settings, settings, base, reader);
    }
  }
  for (const auto& [name, profile] : sections.profiles.declared) {
    if (profile.settings) {
      check_settings_of_profile(*profile.settings, settings, reader);
    }
  }
  for (const Profile* profile : sections.profiles.applied) {
    if (profile->settings) {
      apply_settings(*profile->settings, settings, reader);
    }
  }
  return settings;
}

}  // namespace worldbake::baker
