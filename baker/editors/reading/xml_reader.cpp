#include <algorithm>
#include <initializer_list>
#include <string>

#include <pugixml.hpp>
#include <utf8.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/pasted_text.hpp"
#include "baker/editors/reading/documents.hpp"
#include "baker/input/tree/tree_writer.hpp"

namespace worldbake::baker::editors {
namespace {

using Element = pugi::xml_node;
using Names = std::initializer_list<std::string_view>;

bool is_one_of(Element element, Names names) {
  return std::ranges::find(names, element.name()) != names.end();
}

std::string explain(const pugi::xml_parse_result& result, std::string_view text) {
  if (const auto cause = explain_pasted_text(text, static_cast<std::size_t>(result.offset))) {
    return std::string(*cause);
  }
  if (result.status == pugi::status_no_document_element) {
    return text.find_first_not_of(" \t\n") == std::string_view::npos ? "it is empty"
                                                                     : "it has no element";
  }
  if (static_cast<std::size_t>(result.offset) + 2 >= text.size()) {
    return "it ends early";
  }
  std::string reason = result.description();
  reason.front() = lower(reason.front());
  return reason;
}

class Converter {
 public:
  explicit Converter(Tree& tree) : file_(tree.file), buffer_(tree.file.text), writer_(tree) {}

  void convert() {
    // Parsing in place leaves each name and value at its offset in the file.
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        buffer_.data(), buffer_.size(),
        (pugi::parse_default | pugi::parse_ws_pcdata_single) & ~pugi::parse_eol,
        pugi::encoding_utf8);
    if (!result) {
      throw Damage{{&file_, static_cast<std::uint32_t>(result.offset)},
                   "this is not valid XML: " + explain(result, file_.text)};
    }
    const Element root = document.document_element();
    if (const Element second = root.next_sibling()) {
      throw Damage{place_of(second), "this is not valid XML: it has a second root element"};
    }
    document.find_node([&](Element element) {
      check_name(element.name());
      for (const pugi::xml_attribute attribute : element.attributes()) {
        check_name(attribute.name());
      }
      return false;
    });
    write_element(root, root.name());
  }

 private:
  Location place_of(const char* text) const {
    return {&file_, static_cast<std::uint32_t>(text - buffer_.data())};
  }

  Location place_of(Element element) const {
    const auto offset = static_cast<std::uint32_t>(element.offset_debug());
    return {&file_, element.type() == pugi::node_element ? offset - 1 : offset};
  }

  /// pugixml takes a no-break space for a letter, so the element or attribute would go unseen.
  void check_name(std::string_view name) const {
    if (const std::size_t at = name.find("\u00A0"); at != std::string_view::npos) {
      throw Damage{place_of(&name[at]), std::string(explain_pasted_text(name, at).value_or(""))};
    }
  }

  void write_text(Location place, std::string_view text) {
    if (!utf8::is_valid(text.begin(), text.end())) {
      throw Damage{place, "this text has a character reference that names no character"};
    }
    writer_.at(place).scalar(text);
  }

  void write_attribute(pugi::xml_attribute attribute, std::string_view key) {
    if (!attribute.empty()) {
      writer_.at(place_of(attribute.name())).key(key);
      write_text(place_of(attribute.value()), attribute.value());
    }
  }

  void write_attributes(Element element) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      write_attribute(attribute, attribute.name());
    }
  }

  void write_content(Element element, std::string_view key) {
    std::string text;
    for (const Element child : element.children()) {
      text += child.value();
    }
    const Element first = element.text().data();
    writer_.at(place_of(element)).key(key);
    write_text(place_of(first.empty() ? element : first), text);
  }

  void write_element(Element element, std::string_view type = {}) {
    writer_.at(place_of(element)).mapping([&] {
      write_attributes(element);
      if (!type.empty()) {
        writer_.at(place_of(element)).key("type").scalar(type);
      }
      write_lists(element);
      for (const Element child : element.children()) {
        write_part(child, is_one_of(element, {"template", "tile"}));
      }
      if (is_one_of(element.parent(), {"objecttype"}) && !element.attribute("default").empty()) {
        write_attribute(element.attribute("default"), "value");
      } else if (is_one_of(element, {"property", "item"}) && element.attribute("value").empty() &&
                 element.child("item").empty()) {
        write_content(element, "value");
      } else if (is_one_of(element, {"text"})) {
        write_content(element, "text");
      }
    });
  }

  /// Writes a list of the children that have one of `names`, if there are any.
  void write_list(Element parent, std::string_view key, Names names) {
    Element child = parent.find_child([&](Element each) { return is_one_of(each, names); });
    if (child.empty()) {
      return;
    }
    writer_.at(place_of(child)).key(key).sequence([&] {
      for (; !child.empty(); child = child.next_sibling()) {
        const std::string_view name = child.name();
        if (is_one_of(child, names)) {
          write_element(child, key != "layers" ? "" : name == "layer" ? "tilelayer" : name);
        }
      }
    });
  }

  void write_lists(Element element) {
    if (is_one_of(element, {"map", "group"})) {
      write_list(element, "tilesets", {"tileset"});
      write_list(element, "layers", {"layer", "objectgroup", "imagelayer", "group"});
    } else if (is_one_of(element, {"tileset"})) {
      write_list(element, "tiles", {"tile"});
    } else if (is_one_of(element, {"objectgroup"})) {
      write_list(element, "objects", {"object"});
    } else if (is_one_of(element, {"property", "item"})) {
      write_list(element, "value", {"item"});
    } else if (is_one_of(element, {"objecttypes"})) {
      write_list(element, "types", {"objecttype"});
    } else if (is_one_of(element, {"objecttype"})) {
      write_list(element, "properties", {"property"});
    }
    write_properties(element);
  }

  void write_properties(Element owner) {
    if (const Element first = owner.child("properties")) {
      writer_.at(place_of(first)).key("properties").sequence([&] {
        for (const Element list : owner.children("properties")) {
          for (const Element property : list.children("property")) {
            write_element(property);
          }
        }
      });
    }
  }

  /// `is_only` says that the parent holds just one part of this kind, where other parents hold a
  /// list of them.
  void write_part(Element part, bool is_only) {
    const std::string_view name = part.name();
    if (is_one_of(part, {"tileoffset", "text"}) ||
        (is_only && is_one_of(part, {"tileset", "object", "objectgroup"}))) {
      writer_.at(place_of(part)).key(name);
      write_element(part);
    } else if (is_one_of(part, {"ellipse", "point", "capsule"})) {
      writer_.at(place_of(part)).key(name).scalar("true");
    } else if (is_one_of(part, {"polygon", "polyline"})) {
      writer_.at(place_of(part)).key(name).sequence([&] { write_points(part); });
    } else if (name == "animation") {
      write_list(part, name, {"frame"});
    } else if (name == "image") {
      write_image(part);
    } else if (name == "data") {
      write_data(part);
    }
  }

  void write_points(Element shape) {
    std::string_view rest = trim(shape.attribute("points").value());
    while (!rest.empty()) {
      const std::string_view point = rest.substr(0, rest.find(' '));
      const std::size_t comma = point.find(',');
      writer_.at(place_of(point.data())).mapping([&] {
        writer_.key("x").scalar(point.substr(0, comma));
        if (comma != std::string_view::npos) {
          writer_.key("y").scalar(point.substr(comma + 1));
        }
      });
      rest = trim(rest.substr(point.size()));
    }
  }

  void write_image(Element image) {
    write_attribute(image.attribute("source"), "image");
    write_attribute(image.attribute("width"), "imagewidth");
    write_attribute(image.attribute("height"), "imageheight");
    write_attribute(image.attribute("trans"), "transparentcolor");
    if (!image.child("data").empty() && image.attribute("source").empty()) {
      writer_.at(place_of(image)).key("image");
      write_text(place_of(image), std::string("data:;base64,") + image.child_value("data"));
    }
  }

  void write_data(Element data) {
    write_attributes(data);
    if (data.child("chunk").empty()) {
      write_cells(data);
      return;
    }
    writer_.at(place_of(data)).key("chunks").sequence([&] {
      for (const Element chunk : data.children("chunk")) {
        writer_.at(place_of(chunk)).mapping([&] {
          write_attributes(chunk);
          write_cells(chunk);
        });
      }
    });
  }

  void write_cells(Element holder) {
    if (holder.child("tile").empty()) {
      write_content(holder, "data");
      return;
    }
    writer_.at(place_of(holder)).key("data").sequence([&] {
      for (const Element tile : holder.children("tile")) {
        write_text(place_of(tile), tile.attribute("gid").as_string("0"));
      }
    });
  }

  const SourceFile& file_;
  std::string buffer_;
  TreeWriter writer_;
};

}  // namespace

void read_xml(Tree& tree) {
  Converter(tree).convert();
}

}  // namespace worldbake::baker::editors
