#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "formats/file/byte_stream.hpp"

namespace worldbake::baker {

/// A growing buffer for the bytes that a `detail::ByteReader` reads back. A std::string takes
/// several times as long to append a few bytes.
class ByteBuffer {
 public:
  std::string_view view() const { return {memory_.data(), size_}; }
  std::size_t size() const { return size_; }
  void shrink_to(std::size_t size) { size_ = size; }

  [[gnu::always_inline]] void bytes(std::string_view more) {
    std::copy_n(more.data(), more.size(), extend(more.size()));
  }

  template <class T>
  [[gnu::always_inline]] void plain(const T& value) {
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    std::memcpy(extend(sizeof(T[1])), &value, sizeof(T[1]));
  }

  [[gnu::always_inline]] void number(std::uint64_t value) {
    detail::write_varint(value, [this](std::uint8_t byte) { plain(byte); });
  }

  /// Appends the size of the text, and then its bytes.
  void text(std::string_view more) {
    number(more.size());
    bytes(more);
  }

 private:
  [[gnu::always_inline]] char* extend(std::size_t more) {
    if (size_ + more > memory_.size()) [[unlikely]] {
      grow(more);
    }
    return memory_.data() + std::exchange(size_, size_ + more);
  }

  [[gnu::noinline]] void grow(std::size_t more) { memory_.resize(2 * size_ + more + 256); }

  std::string memory_;
  std::size_t size_ = 0;
};

}  // namespace worldbake::baker
