#pragma once

// Tiled's files can hold their images as base64 text. Such an image is a part of its file, and is
// named by a hash of its bytes, so that its name does not depend on what else is in the file.

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// The bytes of an image that is written as base64, with or without the start of a `data:` URI.
std::optional<std::string> decode_embedded_image(std::string_view text);

/// What follows the `#` in the name of an embedded image that has these bytes.
std::string part_for_embedded_image(std::string_view bytes);

/// The bytes of each image in an XML or JSON file, by its part. Throws Uncookable.
std::map<std::string, std::string> find_embedded_images(std::string file);

}  // namespace worldbake::baker
