#include "formats/hashing/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "formats/hashing/hash_avx2.hpp"
#include "formats/processor.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake {
namespace detail {

std::uint64_t hash(Bytes bytes) {
  [[maybe_unused]] constexpr std::size_t longest_without_vectors = 240;
#ifdef WORLDBAKE_AVX2
  if (bytes.size() > longest_without_vectors && has_avx2()) {
    return hash_with_avx2(bytes.data(), bytes.size());
  }
#endif
  return bytes.empty() ? XXH3_64bits("", 0) : XXH3_64bits(bytes.data(), bytes.size());
}

Hasher::Hasher() {
  static_assert(sizeof(XXH3_state_t) <= sizeof(state_) && alignof(XXH3_state_t) <= 64);
  XXH3_64bits_reset(reinterpret_cast<XXH3_state_t*>(state_));
}

void Hasher::add(Bytes bytes) {
  if (!bytes.empty()) {
    XXH3_64bits_update(reinterpret_cast<XXH3_state_t*>(state_), bytes.data(), bytes.size());
  }
}

std::uint64_t Hasher::result() const {
  return XXH3_64bits_digest(reinterpret_cast<const XXH3_state_t*>(state_));
}

}  // namespace detail

Id id_of(std::string_view name) {
  return {detail::hash(name)};
}

Id id_of(std::string_view level, std::string_view object) {
  detail::Hasher hasher;
  hasher.add(detail::bytes_of(level));
  hasher.add(detail::bytes_of(":"));
  hasher.add(detail::bytes_of(object));
  return {hasher.result()};
}

}  // namespace worldbake
