#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/benchmarks/support/reading.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::test {

/// Writes and reads the chunks of any world as FlatBuffers, with no generated code.
///
/// A struct is a table, in which zeros are left out, and a list or a map is a vector. Equal tables,
/// vectors and strings are stored once in a chunk. Reading makes the same calls to FlatBuffers'
/// verifier as generated code does, but takes them from a list for each type.
class FlatChunks {
 public:
  explicit FlatChunks(const detail::SchemaView& schema);

  std::string write(const Chunk& chunk) const;

  /// Throws if the buffer does not verify.
  void verify_and_read(detail::Bytes buffer, Reading& reading) const;

 private:
  enum class Form : std::uint8_t { in_place, string, table, vector };

  /// How the values of one type are stored. An optional has the layout of what it holds.
  struct Layout {
    Form form = Form::in_place;
    bool is_boxed = false;  ///< A page has an offset to the value.
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
    const Layout* item = nullptr;
    std::vector<std::pair<const Layout*, std::uint32_t>> fields{};  ///< Each with its offset.
  };

  class Writer;
  class Checker;

  std::vector<Layout> layouts_;
};

}  // namespace worldbake::test
