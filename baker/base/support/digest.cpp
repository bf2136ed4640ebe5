#include "baker/base/support/digest.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

namespace worldbake::baker {

std::string Digest::text() const {
  return fmt::format("{:016x}{:016x}", halves[0], halves[1]);
}

Digest digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.empty() ? "" : bytes.data(), bytes.size());
  return {{hash.high64, hash.low64}};
}

Digester::Digester() {
  static_assert(sizeof(XXH3_state_t) <= sizeof(state_) && alignof(XXH3_state_t) <= 64);
  XXH3_128bits_reset(reinterpret_cast<XXH3_state_t*>(state_));
}

void Digester::add(std::string_view bytes) {
  if (!bytes.empty()) {
    XXH3_128bits_update(reinterpret_cast<XXH3_state_t*>(state_), bytes.data(), bytes.size());
  }
}

Digest Digester::result() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(reinterpret_cast<const XXH3_state_t*>(state_));
  return {{hash.high64, hash.low64}};
}

}  // namespace worldbake::baker
