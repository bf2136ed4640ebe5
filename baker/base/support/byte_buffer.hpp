#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "formats/file/byte_stream.hpp"

namespace worldbake::baker {

/// A growing buffer for the bytes that a `detail::ByteReader` reads back. A std::string takes
/// several times as long to append a few bytes.
class ByteBuffer {
 public:
  std::string_view view() const { return {memory_.get(), size()}; }
  std::size_t size() const { return static_cast<std::size_t>(next_ - memory_.get()); }
  void shrink_to(std::size_t size) { next_ = memory_.get() + size; }

  void bytes(std::string_view more) {
    char* place = room_for(more.size());
    next_ = place + more.size();
    std::copy_n(more.data(), more.size(), place);
  }

  template <class T>
  void plain(const T& value) {
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    bytes({reinterpret_cast<const char*>(&value), sizeof(T[1])});
  }

  /// Appends each as a varint.
  void numbers(std::unsigned_integral auto... values) {
    constexpr std::size_t longest = 10;
    char* place = room_for(longest * sizeof...(values));
    (detail::write_varint(values, [&](std::uint8_t byte) { *place++ = static_cast<char>(byte); }),
     ...);
    next_ = place;
  }

  void number(std::uint64_t value) { numbers(value); }

  /// Appends the size of the text, and then its bytes.
  void text(std::string_view more) {
    number(more.size());
    bytes(more);
  }

 private:
  char* room_for(std::size_t more) {
    if (more > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
      grow(more);
    }
    return next_;
  }

  [[gnu::noinline]] void grow(std::size_t more) {
    const std::size_t capacity = 2 * size() + more + 256;
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    next_ = std::copy(memory_.get(), next_, larger.get());
    end_ = larger.get() + capacity;
    memory_ = std::move(larger);
  }

  std::unique_ptr<char[]> memory_;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace worldbake::baker
