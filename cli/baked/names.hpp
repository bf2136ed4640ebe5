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

/// An id as sixteen hexadecimal digits.
std::string hexadecimal(Id id);

/// The names that hashes stand for, as far as the files that have been read list them.
class Names {
 public:
  /// A name that is not found here is looked up in `outer`, which must outlive this object.
  explicit Names(const Names* outer = nullptr) : outer_(outer) {}

  /// Takes a list of names that each end in a NUL.
  void add_list(Buffer list);

  /// The name must outlive this object.
  void add(Id id, std::string_view name) { by_hash_[id.value] = name; }

  std::optional<std::string_view> find(Id id) const;

  /// The name, or else the hash in hexadecimal.
  std::string text_of(Id id) const;

  /// Like `text_of`, without the `level:` of an object's name or the `:` of a prefab's.
  std::string bare_text_of(Id id) const;

 private:
  const Names* outer_;
  std::vector<Buffer> lists_;
  tsl::robin_map<std::uint64_t, std::string_view> by_hash_;
};

}  // namespace worldbake::cli
