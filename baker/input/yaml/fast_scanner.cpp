// A quick parser for the plain YAML that nearly all large worlds are written in. yaml-cpp is
// several times as slow, and stays the parser of record.
//
// For any text that it accepts, the scanner must give the same nodes at the same places as
// yaml-cpp. It never reports a mistake. At any doubt it throws, and the whole file is left to
// yaml-cpp. So to support more of YAML here, accept only what you are sure of, and run the fuzz
// target `scanner`, which compares the two parsers.
//
// The scanner knows where a document has lists of objects, because it packs those instead of making
// nodes of them. See PackedItems.

#include <algorithm>
#include <utility>
#include <vector>

#include "baker/base/support/limits.hpp"
#include "baker/input/tree/section_keys.hpp"
#include "baker/input/tree/tape.hpp"
#include "baker/input/yaml/plain_tokens.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::baker {
namespace {

using yaml::be_sure;
using yaml::PlainTokens;
using yaml::Scalar;

/// What a node is to its document, as far as is needed to recognise a list of objects.
enum class Place : std::uint8_t { document, chunks, chunk, objects, other };

Place place_of_value(Place mapping, std::string_view key) {
  if (mapping == Place::other || mapping == Place::objects) {
    return Place::other;
  }
  if (mapping == Place::chunks) {
    return Place::chunk;
  }
  if (mapping == Place::chunk) {
    return key == "objects" ? Place::objects : Place::other;
  }
  const SectionKey* section = find_section_key(key);
  if (section == nullptr || section->object_lists == ObjectLists::none) {
    return Place::other;
  }
  return section->object_lists == ObjectLists::itself ? Place::objects : Place::chunks;
}

class Scanner {
 public:
  explicit Scanner(const std::string& text) : tokens_(text) {}

  void scan(Tree& tree) {
    for (bool is_first = true; tokens_.peek() != '\0'; is_first = false) {
      if (tokens_.column() == PlainTokens::outside) {
        tokens_.skip(3);
        tokens_.end_line();
        be_sure(tokens_.column() != PlainTokens::outside);
      } else {
        be_sure(is_first);
      }
      block_node(Place::document, PlainTokens::one_line);
    }
    unroll_tape(outline_.take(), tree);
    tree.packed_items = std::move(packed_items_);
  }

 private:
  // Each of the block functions starts at a node, and ends at the first token of a later line.

  /// `outer` is the column of the collection that the node is in.
  void block_node(Place place, std::ptrdiff_t outer) {
    const std::ptrdiff_t column = tokens_.column();
    if (tokens_.is_at_indicator('-')) {
      block_sequence(place);
    } else if (is_at_bracket()) {
      flow_collection(place);
      tokens_.end_line();
    } else if (const Scalar first = tokens_.read_scalar(false, outer);
               tokens_.is_at_indicator(':')) {
      block_mapping(first, column, place);
    } else {
      be_sure(place != Place::document);
      end_block_scalar(first, outer);
    }
  }

  void end_block_scalar(const Scalar& value, std::ptrdiff_t outer) {
    tokens_.end_line();
    add_value(tokens_.column() > outer ? tokens_.read_wrapped(value.offset, outer) : value);
  }

  void block_sequence(Place place) {
    const std::ptrdiff_t column = tokens_.column();
    sequence(place, [&] {
      tokens_.skip(1);
      if (tokens_.is_at_line_end()) {
        tokens_.end_line();
        be_sure(tokens_.column() > column);
      }
      block_node(Place::other, column);
      be_sure(tokens_.column() <= column);
      return tokens_.column() == column && tokens_.is_at_indicator('-');
    });
  }

  void block_mapping(Scalar key, std::ptrdiff_t column, Place place) {
    const std::size_t first_key = begin(key.offset, NodeKind::mapping);
    while (true) {
      block_value(column, add_key(key, place));
      if (tokens_.column() != column) {
        break;
      }
      key = tokens_.read_scalar(false);
      be_sure(tokens_.is_at_indicator(':'));
    }
    be_sure(tokens_.column() < column);
    end(first_key);
  }

  /// Reads the value of a key, starting at the colon.
  void block_value(std::ptrdiff_t column, Place place) {
    const std::uint32_t after_colon = tokens_.offset() + 1;
    tokens_.skip(1);
    if (is_at_bracket()) {
      flow_collection(place);
      tokens_.end_line();
      return;
    }
    if (!tokens_.is_at_line_end()) {
      end_block_scalar(tokens_.read_scalar(false, column), column);
      return;
    }
    tokens_.end_line();
    if (tokens_.column() > column || (tokens_.column() == column && tokens_.is_at_indicator('-'))) {
      block_node(place, column);
    } else {
      tape_->begin(after_colon, NodeKind::null);
    }
  }

  bool is_at_bracket() const { return tokens_.peek() == '[' || tokens_.peek() == '{'; }

  void flow_node(Place place) {
    is_at_bracket() ? flow_collection(place) : add_value(tokens_.read_scalar(true));
  }

  void flow_collection(Place place) {
    if (tokens_.peek() == '[') {
      sequence(place, [&] {
        const bool has_item = steps_to_item(']');
        if (has_item) {
          flow_node(Place::other);
        }
        return has_item && has_comma(']');
      });
    } else {
      const std::size_t first_key = begin(tokens_.offset(), NodeKind::mapping);
      for (bool has_more = true; has_more && steps_to_item('}'); has_more = has_comma('}')) {
        flow_entry(place);
      }
      end(first_key);
    }
    tokens_.skip(1);
  }

  void flow_entry(Place mapping) {
    const Scalar key = tokens_.read_scalar(true);
    be_sure(tokens_.peek() == ':');
    const Place place = add_key(key, mapping);
    tokens_.skip(1);
    tokens_.skip_in_flow();
    flow_node(place);
  }

  /// Passes an opening bracket or a comma, and returns false if the closing bracket follows.
  bool steps_to_item(char closing) {
    tokens_.skip(1);
    tokens_.skip_in_flow();
    return tokens_.peek() != closing;
  }

  bool has_comma(char closing) {
    tokens_.skip_in_flow();
    be_sure(tokens_.peek() == ',' || tokens_.peek() == closing);
    return tokens_.peek() == ',';
  }

  /// `read_item` returns whether another item may follow.
  template <class ReadItem>
  void sequence(Place place, ReadItem read_item) {
    constexpr std::size_t items_packed_together = 256;
    const std::uint32_t offset = tokens_.offset();
    const std::size_t first_key = begin(offset, NodeKind::sequence);
    const bool is_packed = place == Place::objects;
    tape_ = is_packed ? &items_tape_ : tape_;
    for (std::size_t count = 1;; ++count) {
      const bool has_more = read_item();
      if (is_packed && (!has_more || count % items_packed_together == 0)) {
        packed_items_.push_back({offset, items_tape_.take()});
      }
      if (!has_more) {
        break;
      }
    }
    tape_ = is_packed ? &outline_ : tape_;
    end(first_key);
  }

  void add_value(const Scalar& value) {
    value.is_null ? tape_->begin(value.offset, NodeKind::null)
                  : tape_->scalar(value.offset, value.text);
  }

  /// Adds a key whose colon is the current token, and returns the place of its value.
  Place add_key(const Scalar& key, Place mapping) {
    constexpr std::uint32_t longest = 1000;  // YAML allows 1,024 characters.
    be_sure(!key.is_null && key.offset >= tokens_.line_offset() &&
            tokens_.offset() - key.offset < longest);
    tape_->key(key.offset, key.text, key_hashes_.emplace_back(TextHash()(key.text)));
    return place_of_value(mapping, key.text);
  }

  /// Begins a collection, and returns the index in `key_hashes_` at which its keys will start.
  std::size_t begin(std::uint32_t offset, NodeKind kind) {
    be_sure(++depth_ < limits::nesting);
    tape_->begin(offset, kind);
    return key_hashes_.size();
  }

  void end(std::size_t first_key) {
    be_sure(are_distinct(std::span(key_hashes_).subspan(first_key)));
    key_hashes_.resize(first_key);
    tape_->end();
    --depth_;
  }

  static bool are_distinct(std::span<std::uint64_t> hashes) {
    std::uint64_t seen = 0;
    std::uint64_t seen_twice = 0;
    for (const std::uint64_t hash : hashes) {
      seen_twice |= seen & (std::uint64_t{1} << (hash >> 58U));
      seen |= std::uint64_t{1} << (hash >> 58U);
    }
    if (seen_twice == 0) {
      return true;
    }
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) == hashes.end();
  }

  PlainTokens tokens_;
  TapeWriter outline_;
  TapeWriter items_tape_;
  TapeWriter* tape_ = &outline_;
  std::vector<PackedItems> packed_items_;
  /// The hashes of the keys of the mappings that are open.
  std::vector<std::uint64_t> key_hashes_;
  std::size_t depth_ = 0;
};

}  // namespace

bool scan_yaml(Tree& tree) {
  try {
    Scanner(tree.file.text).scan(tree);
    return true;
  } catch (const yaml::Doubt&) {
    return false;
  }
}

}  // namespace worldbake::baker
