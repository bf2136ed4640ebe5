#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// A 128-bit XXH3 hash, which is wide enough to stand for content in a cache that a whole studio
/// shares.
struct Digest {
  std::array<std::uint64_t, 2> halves{};

  /// 32 hexadecimal digits.
  std::string text() const;

  auto operator<=>(const Digest&) const = default;  // NOLINT(*-use-nullptr)
};

Digest digest_of(std::string_view bytes);

/// Computes a Digest of bytes that arrive in pieces.
class Digester {
 public:
  Digester();

  void add(std::string_view bytes);
  Digest result() const;

 private:
  alignas(64) std::byte state_[576];
};

}  // namespace worldbake::baker
