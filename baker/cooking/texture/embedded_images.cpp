#include "baker/cooking/texture/embedded_images.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/text/base64.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/input/json/json_reader.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {

std::optional<std::string> decode_embedded_image(std::string_view text) {
  return decode_base64(text.starts_with("data:") ? text.substr(text.find(',') + 1) : text);
}

std::string part_for_embedded_image(std::string_view bytes) {
  return fmt::format("image:{:016x}", detail::hash(bytes));
}

std::map<std::string, std::string> find_embedded_images(std::string file) {
  std::map<std::string, std::string> images;
  const auto add = [&](std::string_view text) {
    if (const std::optional<std::string> bytes = decode_embedded_image(text)) {
      images.emplace(part_for_embedded_image(*bytes), *bytes);
    }
  };
  Tree tree;
  Diagnostics unheard;
  pugi::xml_document document;
  decode_text(std::move(file), tree.file, unheard);
  if (document.load_string(tree.file.text.c_str())) {
    document.find_node([&](pugi::xml_node node) {
      if (std::string_view(node.name()) == "image") {
        add(node.attribute("source").as_string(node.child_value("data")));
      }
      return false;
    });
  } else if (attempt(unheard, [&] { read_json(tree); })) {
    for (std::size_t index = 0; index < tree.records.size(); ++index) {
      if (const std::string_view text = Node(tree, index).text(); text.starts_with("data:")) {
        add(text);
      }
    }
  } else {
    throw Uncookable(
        "only a glTF or Tiled file holds images, so leave out the '#' and what follows");
  }
  return images;
}

}  // namespace worldbake::baker
