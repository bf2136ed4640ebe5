#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// Grows to hold what a `detail::ByteReader` reads. A std::string takes several times as long to
/// append a few bytes.
class ByteBuffer {
 public:
  std::string_view view() const { return {memory_.data(), size_}; }
  std::size_t size() const { return size_; }
  void shrink_to(std::size_t size) { size_ = size; }

  void bytes(std::string_view more) {
    more.copy(room_for(more.size()), more.size());
    size_ += more.size();
  }

  template <class T>
  void plain(const T& value) {
    std::memcpy(room_for(sizeof(T[1])), &value, sizeof(T[1]));
    size_ += sizeof(T[1]);
  }

  void number(std::uint64_t value) {
    char* const first = room_for(10);
    const std::size_t before = size_;
    std::size_t count = 0;
    for (; value >= 0x80; value >>= 7U) {
      first[count++] = static_cast<char>(value | 0x80U);
    }
    first[count] = static_cast<char>(value);
    size_ = before + count + 1;
  }

  /// Its size, and then its bytes.
  void text(std::string_view more) {
    number(more.size());
    bytes(more);
  }

 private:
  char* room_for(std::size_t more) {
    if (more > memory_.size() - size_) [[unlikely]] {
      memory_.resize(2 * size_ + more + 256);
    }
    return memory_.data() + size_;
  }

  std::string memory_;
  std::size_t size_ = 0;
};

}  // namespace worldbake::baker
