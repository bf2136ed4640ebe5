#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "baker/base/support/digest.hpp"
#include "cli/baked/baked_folder.hpp"
#include "cli/baked/expansion.hpp"
#include "cli/baked/links.hpp"
#include "cli/report/data_block.hpp"

namespace worldbake::cli {

/// The values of one level's objects, as `RawObject` and `Part` in page/shapes.d.ts have them.
///
/// Any number of objects may share one long list, so nothing here goes through what they share more
/// than once. Each list, map, struct and long text is written as a numbered part when it is first
/// met, after the parts that it holds, and from then on is only a number.
class ValueData {
 public:
  /// The ids of the blocks start with `name`.
  ValueData(BakedFolder& folder, const BakedLevel& level, const std::string& name);

  void add(const BakedChunk& chunk);

  /// Writes the keys `blocks`, `part_blocks` and `part_count`.
  void write_block_names(JsonWriter& json) const;

  /// Writes the key `uses`: the first link in each chunk to each thing that it makes load.
  void write_uses(JsonWriter& json) const;

  /// Ends the blocks, and gives their elements.
  std::string elements() { return objects_.elements() + parts_.elements(); }

 private:
  /// How a value was reached.
  struct Route {
    /// The type or struct of the innermost field that holds the value.
    std::string_view field_type;
    std::string_view field;
    bool is_hard = false;
  };

  /// A member whose parts have been written.
  struct Member {
    std::string_view name;
    Value value;
    std::optional<std::uint64_t> part;
  };

  struct Use {
    std::uint64_t object = 0;
    std::string field;
    std::string_view kind;
    std::string target;
  };

  /// A part's contents, type and size, and whether a hard field led to it. The type is null for an
  /// object's list of tags or components.
  using PartKey = std::tuple<const void*, const detail::TypeRecord*, std::size_t, bool>;

  void add_object(const Object& object);
  std::optional<std::uint64_t> add_tags(const Object& object);
  std::optional<std::uint64_t> add_components(const Object& object);
  std::vector<Member> add_members(const Value& owner, const Route& route);
  std::optional<std::uint64_t> add_value(const Value& value, const Route& route);
  void add_use(const Value& link, const Route& route);

  /// The number of a part. `write` gives it to a JsonWriter, and is called only for a new key.
  template <class Write>
  std::uint64_t part_once(const PartKey& key, Write write);

  std::string target_of(const Value& link) const;
  void write_members(JsonWriter& json, const std::vector<Member>& members, bool has_names) const;
  void write_member(JsonWriter& json, const Member& member) const;

  const BakedLevel& level_;
  HardFields hard_fields_;
  BlockSeries objects_;
  BlockSeries parts_;
  /// Parts are recognised by their digests, because each page has its own copy of a part.
  std::map<baker::Digest, std::uint64_t> written_parts_;
  std::vector<Use> uses_;

  // The members below are about the chunk and the object that are being added.
  const Names* names_ = nullptr;
  std::map<PartKey, std::uint64_t> part_numbers_;
  std::set<std::pair<std::string_view, Id>> used_;
  std::optional<Expansion> expansion_;
};

}  // namespace worldbake::cli
