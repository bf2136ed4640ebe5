#pragma once

// Hashes baked values so that two have one hash if they have one text (see value_text.hpp), however
// they are stored. A page stores equal values once, so a thousand objects may share one long list.
// The hash of a large value is therefore remembered by its place, and the work is in proportion to
// the size of the pages and not to all that their objects expand to.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "cli/baked/expansion.hpp"
#include "cli/baked/names.hpp"

namespace worldbake::cli {

/// Every page that it is shown must stay in memory, and `names` unchanged, for as long as it lives.
class ValueHashes {
 public:
  explicit ValueHashes(const Names& names) : names_(names) {}

  /// For a value of the object that `expansion` counts.
  std::uint64_t of_value(const Value& value, Expansion& expansion);

  std::uint64_t of_components(const Object& object, Expansion& expansion);
  std::uint64_t of_tags(const Object& object);

 private:
  struct PlaceHash {
    std::size_t operator()(const detail::ValuePlace& place) const;
  };

  template <class Compute>
  std::uint64_t once_for(const detail::ValuePlace& place, Compute compute);

  std::uint64_t of_text(std::string_view text);
  std::uint64_t of_name(std::string_view name);
  std::uint64_t of_parts(const Value& value, Expansion& expansion);

  const Names& names_;
  std::unordered_map<detail::ValuePlace, std::uint64_t, PlaceHash> known_;
  std::uint64_t bytes_hashed_ = 0;
};

}  // namespace worldbake::cli
