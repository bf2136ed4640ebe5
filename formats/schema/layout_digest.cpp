#include "formats/schema/layout_digest.hpp"

#include <cassert>
#include <cstdint>
#include <memory>

#include "formats/schema/kinds.hpp"
#include "formats/schema/layout_hash.hpp"
#include "formats/schema/sha256.hpp"

namespace worldbake::detail {
namespace {

struct DigestSlot {
  std::uint32_t reached_from = no_index;  ///< The last type whose description has this one in it.
  std::uint32_t number = 0;               ///< This type's number in that description.
  std::uint32_t next = no_index;          ///< The type with the next number.
};

static_assert(sizeof(DigestSlot) <= LayoutHasher::scratch_per_type);

/// Describes a type and all that it reaches, once each. The types are numbered in the order in
/// which they are first mentioned, and are described in that order. A description can be read back
/// in only one way, so two layouts never have the same one.
class LayoutDescription {
 public:
  LayoutDescription(const SchemaView& schema, DigestSlot* slots, std::uint32_t root)
      : schema_(schema), slots_(slots), root_(root), last_(root) {}

  LayoutDigest digest() {
    slots_[root_] = {root_, 0, no_index};
    for (std::uint32_t type = root_; type != no_index; type = slots_[type].next) {
      describe(schema_.types[type]);
    }
    const std::array<std::uint32_t, 8> words = words_.finish();
    return {(std::uint64_t{words[0]} << 32U) | words[1],
            (std::uint64_t{words[2]} << 32U) | words[3]};
  }

 private:
  std::uint32_t number_of(std::uint32_t type) {
    if (slots_[type].reached_from != root_) {
      slots_[type] = {root_, slots_[last_].number + 1, no_index};
      slots_[last_].next = type;
      last_ = type;
    }
    return slots_[type].number;
  }

  void describe(const TypeRecord& type) {
    words_.add(static_cast<std::uint32_t>(type.kind) | (std::uint32_t{type.alignment} << 8U) |
               (static_cast<std::uint32_t>(type.resource_kind) << 16U));
    words_.add(type.size);
    // What a link leads to is matched when the link is resolved.
    const bool holds_element = type.element != no_index && category_of(type.kind) != Category::link;
    words_.add(holds_element ? number_of(type.element) : no_index);
    words_.add(type.members.count);
    if (category_of(type.kind) == Category::record) {
      for (const FieldRecord& field : type.members.of(schema_.fields)) {
        words_.add(field.offset);
        words_.add(number_of(field.type));
      }
    } else if (type.kind == Kind::enumeration) {
      describe_values(type.members.of(schema_.constants));
    }
  }

  /// An enum can be long, so only the values that do not count on from the last are given.
  void describe_values(std::span<const ConstantRecord> constants) {
    std::uint32_t usual = 0;
    for (std::uint32_t index = 0; index < constants.size(); ++index) {
      const auto value = static_cast<std::uint32_t>(constants[index].value);
      if (value != usual) {
        words_.add(index);
        words_.add(value);
      }
      usual = value + 1;
    }
    words_.add(no_index);
  }

  const SchemaView& schema_;
  DigestSlot* slots_;
  std::uint32_t root_;
  std::uint32_t last_;
  Sha256 words_;
};

}  // namespace

void digest_layouts(const SchemaView& schema, std::span<std::byte> scratch,
                    std::span<LayoutDigest> digests) {
  assert(digests.size() == schema.types.size());
  assert(scratch.size() >= digests.size() * sizeof(DigestSlot));
  auto* slots = reinterpret_cast<DigestSlot*>(scratch.data());
  std::uninitialized_value_construct_n(slots, digests.size());
  for (std::uint32_t type = 0; type < digests.size(); ++type) {
    const bool is_record = category_of(schema.types[type].kind) == Category::record;
    digests[type] = is_record ? LayoutDescription(schema, slots, type).digest() : LayoutDigest();
  }
}

}  // namespace worldbake::detail
