#include "cli/baked/names.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace worldbake::cli {

std::string hexadecimal(Id id) {
  return fmt::format("{:016x}", id.value);
}

void Names::add_list(Buffer list) {
  std::string_view rest = lists_.emplace_back(std::move(list)).text();
  while (!rest.empty()) {
    const std::string_view name = rest.substr(0, rest.find('\0'));
    add(id_of(name), name);
    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
  }
}

std::optional<std::string_view> Names::find(Id id) const {
  if (const auto found = by_hash_.find(id.value); found != by_hash_.end()) {
    return found->second;
  }
  return outer_ != nullptr ? outer_->find(id) : std::nullopt;
}

std::string Names::text_of(Id id) const {
  const std::optional<std::string_view> name = find(id);
  return name ? std::string(*name) : hexadecimal(id);
}

std::string Names::bare_text_of(Id id) const {
  const std::string text = text_of(id);
  return text.substr(text.find(':') + 1);
}

}  // namespace worldbake::cli
