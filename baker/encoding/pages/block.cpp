#include "baker/encoding/pages/block.hpp"

#include <algorithm>

#include "baker/base/support/limits.hpp"
#include "formats/hashing/hash.hpp"
#include "worldbake/detail/page_records.hpp"

namespace worldbake::baker {

std::uint64_t Encoded::hash() const {
  std::uint64_t result = detail::hash(bytes);
  for (const Link& link : links) {
    result = detail::hash_numbers({result, link.at, link.target->hash});
  }
  return result;
}

std::string_view Block::bare_bytes() const {
  const std::string_view all = detail::text_of(content.bytes);
  return run_type == static_cast<std::uint64_t>(detail::BuiltInRun::text)
             ? all.substr(sizeof(std::uint32_t), detail::load<std::uint32_t>(content.bytes.data()))
             : all;
}

bool BlockTable::HaveSameContent::operator()(const Block* left, const Block* right) const {
  return left->hash == right->hash && left->run_type == right->run_type &&
         std::ranges::equal(left->content.bytes, right->content.bytes) &&
         std::ranges::equal(left->content.links, right->content.links);
}

Block* BlockTable::add(std::uint64_t run_type, std::uint32_t stride, Encoded content) {
  Block wanted{run_type, stride, content, detail::hash_numbers({run_type, content.hash()})};
  if (const auto found = blocks_.find(&wanted); found != blocks_.end()) {
    return *found;
  }
  wanted.content = {arena_.copy_all(content.bytes), arena_.copy_all(content.links)};
  wanted.weight = content.bytes.size();
  for (const Link& link : content.links) {
    wanted.weight = std::min(wanted.weight + link.target->weight, limits::object_bytes);
  }
  Block* block = arena_.copy_all(std::span(&wanted, 1)).data();
  blocks_.insert(block);
  return block;
}

}  // namespace worldbake::baker
