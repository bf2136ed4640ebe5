#include "baker/model/resources/option_reader.hpp"

#include <algorithm>
#include <array>

#include "baker/base/support/ascii.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {
namespace {

bool has_known_keys(Node body, std::optional<ResourceKind> kind, const NodeReader& reader) {
  if (!kind) {
    return reader.has_only_keys(
        body, "a resource",
        {"kind", "file", "resident", "format", "mipmaps", "srgb", "premultiply", "optimize"});
  }
  switch (*kind) {
    case ResourceKind::texture:
      return reader.has_only_keys(
          body, "a texture",
          {"kind", "file", "resident", "format", "mipmaps", "srgb", "premultiply"});
    case ResourceKind::mesh:
      return reader.has_only_keys(body, "a mesh", {"kind", "file", "resident", "optimize"});
    case ResourceKind::sound:
      return reader.has_only_keys(body, "a sound", {"kind", "file", "resident", "format"});
    case ResourceKind::raw:
      break;
  }
  return reader.has_only_keys(body, "a raw resource", {"kind", "file", "resident"});
}

/// The place of the `format` among `names`. The first is the default.
std::size_t read_format(Node body, std::span<const std::string_view> names,
                        std::string_view expected, const NodeReader& reader) {
  const std::optional<Node> format = body.find("format");
  for (std::size_t index = 0; format && index < names.size(); ++index) {
    if (equal_ignoring_case(format->text(), names[index])) {
      return index;
    }
  }
  if (format) {
    reader.mismatch(*format, "format", expected);
  }
  return 0;
}

}  // namespace

std::optional<CookOptions> read_cook_options(Node body, std::optional<ResourceKind> kind,
                                             const NodeReader& reader) {
  if (!has_known_keys(body, kind, reader)) {
    return std::nullopt;
  }
  const auto read_switch = [&](const char* key, bool& option) {
    if (const std::optional<Node> value = body.find(key)) {
      option = reader.boolean(*value, key).value_or(option);
    }
  };
  CookOptions options;
  read_switch("mipmaps", options.texture.has_mipmaps);
  read_switch("srgb", options.texture.is_srgb);
  read_switch("premultiply", options.texture.premultiplies);
  read_switch("optimize", options.mesh.optimizes);
  if (kind == ResourceKind::texture) {
    options.texture.format = static_cast<TextureFormat>(
        read_format(body, detail::texture_format_names, "rgba8, bc1 or bc3", reader));
  } else if (kind == ResourceKind::sound) {
    constexpr std::array<std::string_view, 2> names{"pcm16", "encoded"};
    options.sound.stays_encoded = read_format(body, names, "pcm16 or encoded", reader) == 1;
  }
  return options;
}

}  // namespace worldbake::baker
