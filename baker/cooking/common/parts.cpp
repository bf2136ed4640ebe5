#include "baker/cooking/common/parts.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/uncookable.hpp"

namespace worldbake::baker {

const PartKind* part_kind_of(ResourceKind kind) {
  const auto* found = std::ranges::find(part_kinds, kind, &PartKind::kind);
  return found != std::end(part_kinds) ? found : nullptr;
}

const PartKind* part_kind_in(std::string_view part) {
  const std::size_t colon = part.find(':');
  const auto* found = std::ranges::find(part_kinds, part.substr(0, colon), &PartKind::word);
  return colon != std::string_view::npos && found != std::end(part_kinds) ? found : nullptr;
}

std::optional<std::size_t> as_index(std::string_view text) {
  std::size_t index = 0;
  std::from_chars(text.data(), text.data() + text.size(), index);
  return std::to_string(index) == text ? std::optional(index) : std::nullopt;
}

std::size_t find_part(std::string_view part, ResourceKind kind,
                      std::span<const std::string_view> names) {
  const PartKind& row = *part_kind_of(kind);
  if (names.empty()) {
    throw Uncookable(fmt::format("the file has no {}", row.plural));
  }
  if (part.empty() && names.size() > 1) {
    throw Uncookable(fmt::format("the file has {} {}, so name one, as in '#{}:0'", names.size(),
                                 row.plural, row.word));
  }
  const std::string_view name = part.empty() ? "0" : part.substr(part.find(':') + 1);
  const std::optional<std::size_t> index = as_index(name);
  if (index && *index < names.size()) {
    return *index;
  }
  const auto first = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (first == names.size()) {
    throw Uncookable(index
                         ? fmt::format("the file's {} are #0 to #{}", row.plural, names.size() - 1)
                         : fmt::format("the file has no {} named {}{}", row.word, quote(name),
                                       did_you_mean(name, names)));
  }
  if (const auto count = std::ranges::count(names, name); count > 1) {
    throw Uncookable(
        fmt::format("{} of the file's {} are named {}, so give an index, as in '#{}:{}'", count,
                    row.plural, quote(name), row.word, first));
  }
  return first;
}

std::string suffix_for(const CookOptions& options) {
  constexpr std::string_view roles[] = {"", "#opaque", "#color", "#cutout", "#data", "#normal"};
  const TextureOptions& texture = options.texture;
  return fmt::format(
      "{}{}{}{}", options.part.empty() ? "" : "#", options.part,
      roles[static_cast<std::size_t>(texture.role)],
      texture.role == TextureRole::cutout ? std::to_string(texture.alpha_cutoff) : "");
}

NeededResource part_of(std::string file, ResourceKind kind, std::string_view name) {
  NeededResource needed{kind, std::move(file)};
  needed.options.part = fmt::format("{}:{}", part_kind_of(kind)->word, name);
  return needed;
}

}  // namespace worldbake::baker
