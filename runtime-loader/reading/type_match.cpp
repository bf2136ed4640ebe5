// Every world matches types as it opens, so this stands apart from the reads by name, which a game
// need not link.

#include "worldbake/detail/type_match.hpp"

#include "formats/hashing/hash.hpp"
#include "runtime-loader/level/mismatch.hpp"

namespace worldbake::detail {
namespace {

TypeMatch family_at(const SchemaView& schema, std::uint32_t index) {
  const TypeRecord& type = schema.types[index];
  return {index, type.kind == Kind::object ? type.family_size : 1, Code::ok};
}

TypeMatch family_of(const SchemaView* schema, std::uint64_t name_hash) {
  const std::uint32_t index = schema != nullptr ? schema->find(name_hash) : no_index;
  return index != no_index ? family_at(*schema, index) : TypeMatch();
}

/// A file chooses its hashes, but a digest comes from the very tables that pages are checked with.
bool has_expected_digest(const SchemaView& schema, std::uint32_t type,
                         const Expectation& expected) {
  return (type < schema.digests.size() && schema.digests[type] == expected.digest) ||
         expected.digest == LayoutDigest();
}

}  // namespace

TypeMatch match_named(const SchemaView* schema, std::string_view type) {
  return family_of(schema, hash(type));
}

TypeMatch match_type(const SchemaView* schema, const Expectation& expected) {
  const TypeMatch family = family_of(schema, expected.name_hash);
  bool is_known = family.count != 0;
  if (schema == nullptr ||
      (is_known && schema->types[family.first].layout_hash == expected.layout_hash &&
       has_expected_digest(*schema, family.first, expected))) {
    return family;
  }
  for (const EarlierType& earlier : schema->earlier_types) {
    if (earlier.name_hash == expected.name_hash && earlier.layout_hash == expected.layout_hash &&
        has_expected_digest(*schema, earlier.type, expected)) {
      return family_at(*schema, earlier.type);
    }
    is_known = is_known || earlier.name_hash == expected.name_hash;
  }
  if (is_known && schema->mismatch != nullptr) {
    schema->mismatch->expected.store(&expected, std::memory_order_relaxed);
  }
  return {0, 0, is_known ? Code::layout_mismatch : Code::ok};
}

}  // namespace worldbake::detail
