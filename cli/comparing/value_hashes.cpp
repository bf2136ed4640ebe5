#include "cli/comparing/value_hashes.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "cli/baked/leaf_values.hpp"
#include "cli/comparing/value_text.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::cli {
namespace {

/// A value that takes less hashing than this is not worth the memory to remember.
constexpr std::uint64_t least_bytes_to_remember = 256;

/// Keeps `[]` apart from `{}`, and both from any text.
enum class Brackets : std::uint8_t { square, curly };

std::uint64_t hash_of_parts(Brackets brackets, const std::vector<std::uint64_t>& parts) {
  return detail::hash_numbers(
      {static_cast<std::uint64_t>(brackets), detail::hash(std::as_bytes(std::span(parts)))});
}

/// The order of fields in memory is no part of a value.
std::uint64_t hash_of_entries(std::vector<std::uint64_t> entries) {
  std::ranges::sort(entries);
  return hash_of_parts(Brackets::curly, entries);
}

}  // namespace

std::size_t ValueHashes::PlaceHash::operator()(const detail::ValuePlace& place) const {
  return std::hash<const void*>()(place.data);
}

template <class Compute>
std::uint64_t ValueHashes::once_for(const detail::ValuePlace& place, Compute compute) {
  if (const auto found = known_.find(place); found != known_.end()) {
    bytes_hashed_ += sizeof(found->second);
    return found->second;
  }
  const std::uint64_t start = bytes_hashed_;
  const std::uint64_t hash = compute();
  if (bytes_hashed_ - start >= least_bytes_to_remember) {
    known_.emplace(place, hash);
  }
  bytes_hashed_ += sizeof(hash);
  return hash;
}

std::uint64_t ValueHashes::of_value(const Value& value, Expansion& expansion) {
  expansion.count();
  return once_for(value.place(), [&] {
    const std::string text = scalar_text(value, names_);
    return text.empty() ? of_parts(value, expansion) : of_text(text);
  });
}

std::uint64_t ValueHashes::of_components(const Object& object, Expansion& expansion) {
  const std::span<const detail::ComponentRecord> records = object.component_records();
  return once_for({.data = records.data(), .count = records.size()}, [&] {
    std::vector<std::uint64_t> entries;
    for (std::size_t index = 0; index < records.size(); ++index) {
      const Value component = object.component_at(index);
      entries.push_back(
          detail::hash_numbers({of_name(component.type_name()), of_value(component, expansion)}));
    }
    return hash_of_entries(std::move(entries));
  });
}

std::uint64_t ValueHashes::of_tags(const Object& object) {
  const std::span<const Id> tags = object.tags();
  return once_for({.data = tags.data(), .count = tags.size()},
                  [&] { return of_text(detail::text_of(std::as_bytes(tags))); });
}

std::uint64_t ValueHashes::of_text(std::string_view text) {
  bytes_hashed_ += text.size();
  return detail::hash(text);
}

/// A map's key is a string of the page, which many maps may share.
std::uint64_t ValueHashes::of_name(std::string_view name) {
  return once_for({.data = name.data(), .count = name.size()}, [&] { return of_text(name); });
}

std::uint64_t ValueHashes::of_parts(const Value& value, Expansion& expansion) {
  std::vector<std::uint64_t> parts;
  if (value.kind() == Kind::flags) {
    std::vector<std::string_view> names = names_of_set_flags(value);
    std::ranges::sort(names);
    for (const std::string_view name : names) {
      parts.push_back(of_name(name));
    }
    return hash_of_parts(Brackets::square, parts);
  }
  for (const float number : coordinates_of(value)) {
    parts.push_back(of_text(fmt::format("{}", number)));
  }
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    const std::uint64_t member = of_value(value.at(index), expansion);
    parts.push_back(has_keys(value) ? detail::hash_numbers({of_name(value.name_at(index)), member})
                                    : member);
  }
  return has_keys(value) ? hash_of_entries(std::move(parts))
                         : hash_of_parts(Brackets::square, parts);
}

}  // namespace worldbake::cli
