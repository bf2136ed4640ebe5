#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "cli/baked/buffer.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::cli {

/// Sixteen hexadecimal digits.
std::string hexadecimal(Id id);

/// What hashes stand for, as far as some files say.
class Names {
 public:
  /// `outer` is asked for what these names lack, and must outlive them.
  explicit Names(const Names* outer = nullptr) : outer_(outer) {}

  /// Takes a list of names that each end in a NUL.
  void add_list(Buffer list);

  /// The name must outlive this object.
  void add(Id id, std::string_view name) { by_hash_[id.value] = name; }

  std::optional<std::string_view> find(Id id) const;

  /// The name, or else the hash in hexadecimal.
  std::string text_of(Id id) const;

  /// As `text_of`, without the `level:` of an object's name or the `:` of a prefab's.
  std::string bare_text_of(Id id) const;

 private:
  const Names* outer_;
  std::vector<Buffer> lists_;
  tsl::robin_map<std::uint64_t, std::string_view> by_hash_;
};

}  // namespace worldbake::cli
