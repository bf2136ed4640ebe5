#include "tests/support/parser_comparison.hpp"

#include <utility>

#include "baker/base/text/text_decoding.hpp"
#include "baker/input/tree/tape.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::test {
namespace {

void describe(const baker::Tree& tree, std::string& text);

void describe(baker::Node node, std::string& text) {
  text += "~'[{"[static_cast<int>(node.kind())];
  text += std::to_string(node.location().offset) + (node.replaces() ? "!" : " ");
  text += std::to_string(node.text().size()).append(":").append(node.text()) + '\n';
  for (const baker::PackedItems& packed : node.packed_items()) {
    describe(baker::unpack_items(packed.tape, *node.location().file), text);
  }
  for (const baker::Node item : node.items()) {
    describe(item, text);
  }
  for (const baker::Entry entry : node.entries()) {
    describe(entry.key, text);
    describe(entry.value, text);
  }
  text += node.is_sequence() || node.is_mapping() ? "end\n" : "";
}

void describe(const baker::Tree& tree, std::string& text) {
  for (const std::uint32_t document : tree.documents) {
    describe(baker::Node(tree, document), text);
  }
}

}  // namespace

Parses parse_both_ways(std::string bytes) {
  baker::Tree scanned;
  baker::Tree parsed;
  baker::Diagnostics diagnostics;
  Parses parses;
  parses.is_scanned =
      baker::decode_text(std::move(bytes), scanned.file, diagnostics) && baker::scan_yaml(scanned);
  if (parses.is_scanned) {
    parsed.file = scanned.file;
    baker::read_yaml(parsed, diagnostics);
    describe(scanned, parses.by_scanner);
    describe(parsed, parses.by_yaml_cpp);
    for (const baker::Message& message : diagnostics.report().messages) {
      parses.by_yaml_cpp += message.text + '\n';
    }
  }
  return parses;
}

}  // namespace worldbake::test
