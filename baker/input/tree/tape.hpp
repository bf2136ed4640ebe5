#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "baker/base/support/byte_buffer.hpp"
#include "baker/base/support/short_text.hpp"
#include "baker/input/tree/tree.hpp"

// A *tape* holds nodes in the order in which they are written, in a few bytes each. A node is a
// number that says what it is, its distance in the source from the node before, and any text.
namespace worldbake::baker {

/// The low two bits of a node's number. The other bits hold the figure that is named beside each
/// code.
enum class TapeCode : std::uint8_t {
  no_text,    ///< Its NodeKind. That of a scalar stands for the end of a collection.
  text,       ///< The size of the text.
  new_key,    ///< Likewise.
  known_key,  ///< The figure says which of the new keys this one repeats.
};

/// This figure of `no_text` is no node. It says that the next one is tagged `!replace`.
inline constexpr std::uint64_t replacing_figure = 4;

class TapeWriter {
 public:
  /// Adds a null, or the start of a collection.
  void begin(std::uint32_t offset, NodeKind kind) {
    add(TapeCode::no_text, static_cast<std::size_t>(kind), offset);
  }

  void end() { bytes_.number(4 * static_cast<std::size_t>(NodeKind::scalar)); }

  void tag_as_replacing() { bytes_.number(4 * replacing_figure); }

  void scalar(std::uint32_t offset, std::string_view text) {
    add(TapeCode::text, text.size(), offset);
    bytes_.bytes(text);
  }

  /// Adds a key, and gives its TextHash.
  std::uint64_t key(std::uint32_t offset, std::string_view text) {
    const TextEnds ends(text);
    const std::uint64_t hash = TextHash()(text, ends);
    Key& key = recent_keys_[hash % recent_keys_.size()];
    if (key.size == text.size() && key.ends == ends &&
        (text.size() <= TextEnds::most || bytes_.view().substr(key.first, key.size) == text)) {
      add(TapeCode::known_key, key.number, offset);
    } else {
      add(TapeCode::new_key, text.size(), offset);
      key = {ends, text.size(), static_cast<std::uint32_t>(bytes_.size()), key_count_++};
      bytes_.bytes(text);
    }
    return hash;
  }

  /// Gives the tape so far, and starts another.
  std::string take();

 private:
  struct Key {
    TextEnds ends{""};
    std::size_t size = SIZE_MAX;
    std::uint32_t first = 0;
    std::uint32_t number = 0;
  };

  void add(TapeCode code, std::size_t figure, std::uint32_t offset) {
    bytes_.numbers(4 * figure + static_cast<std::size_t>(code),
                   offset - std::exchange(offset_, offset));
  }

  ByteBuffer bytes_;
  std::uint32_t offset_ = 0;
  std::uint32_t key_count_ = 0;
  std::array<Key, 256> recent_keys_{};
};

/// Fills an empty tree from a tape, with a document for each outermost node. Even a damaged tape
/// gives a tree that is safe to read.
void unroll_tape(std::string bytes, Tree& tree);

/// Makes a tree whose documents are some packed items of `file`.
Tree unpack_items(std::string tape, const SourceFile& file);

}  // namespace worldbake::baker
