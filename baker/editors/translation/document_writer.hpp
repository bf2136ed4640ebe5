#pragma once

#include <optional>
#include <string_view>
#include <type_traits>

#include <fmt/format.h>

#include "baker/editors/content/content.hpp"
#include "baker/input/tree/tree_writer.hpp"

namespace worldbake::baker::editors {

/// Writes C++ values as the world format spells them.
class DocumentWriter : public TreeWriter {
 public:
  using TreeWriter::TreeWriter;

  template <class T>
  void value(const T& written) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      scalar(written);
    } else if constexpr (std::is_same_v<T, bool>) {
      scalar(written ? "true" : "false");
    } else if constexpr (std::is_integral_v<T>) {
      scalar(fmt::format_int(written).c_str());
    } else if constexpr (std::is_floating_point_v<T>) {
      scalar(fmt::format("{}", written));
    } else {
      sequence([&] {
        for (const auto& item : written) {
          value(item);
        }
      });
    }
  }

  void value(Color color) {
    scalar(fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a));
  }

  void value(const Shape& shape) {
    mapping([&] {
      entry("kind", shape.kind);
      entry("offset", shape.offset);
      entry("size", shape.size);
      entry("points", shape.points);
      entry("gid", shape.gid);
      entry("text", shape.text);
    });
  }

  /// Writes a `map<string>` of those that are set.
  void value(const Properties& properties) {
    mapping([&] {
      for (const Property& property : properties) {
        if (property.is_set) {
          entry(property.name, as_text(property));
        }
      }
    });
  }

  /// Writes nothing if there is no image.
  void entry(std::string_view name, const ImageFile& image) {
    if (!image.path.empty()) {
      at(image.place).key(name).scalar('/' + image.path);
    }
  }

  template <class T>
  void entry(std::string_view name, const T& written) {
    key(name);
    value(written);
  }

  template <class T>
  void entry(std::string_view name, const std::optional<T>& written) {
    if (written) {
      entry(name, *written);
    }
  }
};

}  // namespace worldbake::baker::editors
