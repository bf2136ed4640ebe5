#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "baker/cooking/common/uncookable.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

/// Reads a binary file from front to back. A read past the end throws Uncookable.
class ByteReader {
 public:
  /// `noun` says what the file is, as in "BMP image". Both must outlive the reader.
  ByteReader(std::string_view bytes, std::string_view noun) : rest_(bytes), noun_(noun) {}

  std::string_view rest() const { return rest_; }

  std::string_view take_bytes(std::uint64_t size) {
    if (size > rest_.size()) {
      refuse("it ends early");
    }
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  /// A reader of just the next `size` bytes, which this one passes over.
  ByteReader take_part(std::uint64_t size) { return {take_bytes(size), noun_}; }

  /// Reads a little-endian number, or a struct of them.
  template <class T>
  T take() {
    return detail::load<T>(detail::bytes_of(take_bytes(sizeof(T))).data());
  }

  /// Reads a little-endian number of up to eight bytes.
  std::uint64_t take_number(std::size_t size) {
    std::uint64_t number = 0;
    take_bytes(size).copy(reinterpret_cast<char*>(&number), sizeof(number));
    return number;
  }

  [[noreturn]] void refuse(std::string_view why) const {
    throw Uncookable(fmt::format("it is a damaged {}: {}", noun_, why));
  }

 private:
  std::string_view rest_;
  std::string_view noun_;
};

}  // namespace worldbake::baker
