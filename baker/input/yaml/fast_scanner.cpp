// A quick parser for the YAML that nearly all large worlds are written in. yaml-cpp is
// several times as slow, and stays the parser of record.
//
// For any text that it accepts, the scanner must give the same nodes at the same places as
// yaml-cpp. It never reports a mistake. At any doubt it throws, and the whole file is left to
// yaml-cpp. So to support more of YAML here, accept only what you are sure of, and run the fuzz
// target `scanner`, which compares the two parsers.
//
// The scanner knows where a document has lists of objects, because it packs those instead of making
// nodes of them. See PackedItems.

#include "baker/input/tree/section_keys.hpp"
#include "baker/input/yaml/plain_tokens.hpp"
#include "baker/input/yaml/scanned_nodes.hpp"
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
  explicit Scanner(const std::string& text) : tokens_(text), nodes_(text) {}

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
      nodes_.end_document();
    }
    nodes_.fill(tree);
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
    } else if (is_at_rare_indicator()) {
      rare_block_node(place, outer, false);
    } else if (tokens_.peek() == '<') {
      block_mapping(nullptr, place, column);
    } else if (const Scalar first = tokens_.read_scalar(false, outer);
               tokens_.is_at_indicator(':')) {
      block_mapping(&first, place, column);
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

  /// Without its first key, it starts at that key.
  void block_mapping(const Scalar* first, Place place, std::ptrdiff_t column) {
    const std::size_t first_key =
        nodes_.begin(first != nullptr ? first->offset : tokens_.offset(), NodeKind::mapping);
    if (first != nullptr) {
      block_value(column, add_key(*first, place));
    }
    while (tokens_.column() == column) {
      if (reads_merge()) {
        tokens_.end_line();
        continue;
      }
      const Scalar key = tokens_.read_scalar(false);
      be_sure(tokens_.is_at_indicator(':'));
      block_value(column, add_key(key, place));
    }
    be_sure(tokens_.column() < column);
    nodes_.end(first_key);
  }

  /// Reads the value of a key, starting at the colon.
  void block_value(std::ptrdiff_t column, Place place) {
    const std::uint32_t after_colon = tokens_.offset() + 1;
    tokens_.skip(1);
    if (!tokens_.is_at_line_end()) {
      value_on_this_line(place, column, true);
    } else if (!reads_value_below(place, column, true)) {
      nodes_.null(after_colon);
    }
  }

  /// Such a value cannot be a block collection.
  void value_on_this_line(Place place, std::ptrdiff_t outer, bool follows_key) {
    if (is_at_bracket()) {
      flow_collection(place);
      tokens_.end_line();
    } else if (is_at_rare_indicator()) {
      rare_block_node(place, outer, follows_key);
    } else {
      end_block_scalar(tokens_.read_scalar(false, outer), outer);
    }
  }

  /// Goes to the next line, and returns whether a value was there. A key's list need not be
  /// indented.
  bool reads_value_below(Place place, std::ptrdiff_t outer, bool follows_key) {
    tokens_.end_line();
    const bool has_value = tokens_.column() > outer || (follows_key && tokens_.column() == outer &&
                                                        tokens_.is_at_indicator('-'));
    if (has_value) {
      block_node(place, outer);
    }
    return has_value;
  }

  /// An alias, a block scalar, or any node that has properties.
  [[gnu::noinline]] void rare_block_node(Place place, std::ptrdiff_t outer, bool follows_key) {
    be_sure(place != Place::document);
    if (tokens_.peek() == '*') {
      add_alias();
      tokens_.end_line();
    } else if (tokens_.peek() == '|' || tokens_.peek() == '>') {
      add_value(tokens_.read_block_scalar(outer));
    } else {
      const std::size_t anchor = nodes_.begin_properties(tokens_.read_properties());
      if (tokens_.is_at_line_end()) {
        be_sure(reads_value_below(place, outer, follows_key));
      } else if (follows_key || is_at_bracket()) {
        value_on_this_line(place, outer, follows_key);
      } else {
        // Here yaml-cpp wants any more lines of a scalar to be right of its properties.
        add_value(tokens_.read_scalar(false));
        tokens_.end_line();
        be_sure(tokens_.column() <= outer);
      }
      nodes_.end_properties(anchor);
    }
  }

  [[gnu::noinline]] void rare_flow_node(Place place) {
    if (tokens_.peek() == '*') {
      add_alias();
      return;
    }
    be_sure(tokens_.peek() == '&' || tokens_.peek() == '!');
    const std::size_t anchor = nodes_.begin_properties(tokens_.read_properties());
    flow_node(place);
    nodes_.end_properties(anchor);
  }

  void add_alias() {
    const std::uint32_t offset = tokens_.offset();
    nodes_.alias(offset, tokens_.read_name());
  }

  /// Reads `<<: *a` or `<<: [*a, *b]`, and returns whether the next entry was one of those.
  bool reads_merge() {
    if (!tokens_.skips_merge_key()) {
      return false;
    }
    be_sure(!nodes_.has_merges());
    const bool is_list = tokens_.peek() == '[';
    do {
      tokens_.skip(is_list ? 1 : 0);
      be_sure(tokens_.peek() == '*');
      nodes_.merge(tokens_.read_name());
    } while (is_list && has_comma(']'));
    tokens_.skip(is_list ? 1 : 0);
    return true;
  }

  bool is_at_rare_indicator() const {
    const char next = tokens_.peek();
    return next == '&' || next == '*' || next == '!' || next == '|' || next == '>';
  }

  bool is_at_bracket() const { return tokens_.peek() == '[' || tokens_.peek() == '{'; }

  void flow_node(Place place) {
    if (is_at_bracket()) {
      flow_collection(place);
    } else {
      is_at_rare_indicator() ? rare_flow_node(place) : add_value(tokens_.read_scalar(true));
    }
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
      const std::size_t first_key = nodes_.begin(tokens_.offset(), NodeKind::mapping);
      for (bool has_more = true; has_more && steps_to_item('}'); has_more = has_comma('}')) {
        if (!reads_merge()) {
          flow_entry(place);
        }
      }
      nodes_.end(first_key);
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
    if (place != Place::objects) {
      const std::size_t first_key = nodes_.begin(tokens_.offset(), NodeKind::sequence);
      while (read_item()) {
      }
      nodes_.end(first_key);
      return;
    }
    nodes_.begin_packed(tokens_.offset());
    for (std::size_t count = 1; read_item(); ++count) {
      if (count % items_packed_together == 0) {
        nodes_.pack();
      }
    }
    nodes_.pack();
    nodes_.end_packed();
  }

  void add_value(const Scalar& value) {
    value.is_null ? nodes_.null(value.offset) : nodes_.scalar(value.offset, value.text);
  }

  /// Adds a key whose colon is the current token, and returns the place of its value.
  Place add_key(const Scalar& key, Place mapping) {
    constexpr std::uint32_t longest = 1000;  // YAML allows 1,024 characters.
    be_sure(!key.is_null && key.offset >= tokens_.line_offset() &&
            tokens_.offset() - key.offset < longest);
    nodes_.key(key.offset, key.text);
    return place_of_value(mapping, key.text);
  }

  PlainTokens tokens_;
  yaml::ScannedNodes nodes_;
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
