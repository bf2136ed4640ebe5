#include "baker/base/support/arena.hpp"

namespace worldbake::baker {

bool Arena::owns(const void* address) const {
  return std::ranges::any_of(
      blocks_, [&](const Block& block) { return lies_in(address, block.bytes.get(), block.size); });
}

void Arena::clear() {
  if (!blocks_.empty()) {
    blocks_.erase(blocks_.begin(), blocks_.end() - 1);
    free_ = {blocks_.back().bytes.get(), blocks_.back().size};
  }
}

void Arena::add_block(std::size_t least) {
  constexpr std::size_t first_size = 4096;
  const std::size_t usual = blocks_.empty() ? first_size : 2 * blocks_.back().size;
  const std::size_t size = std::max(least, std::min(usual, largest_block_));
  blocks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size});
  free_ = {blocks_.back().bytes.get(), size};
}

}  // namespace worldbake::baker
