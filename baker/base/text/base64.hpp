#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// The bytes that `text` stands for, or nothing if it is not base64. White space is skipped, and
/// padding is optional.
std::optional<std::string> decode_base64(std::string_view text);

/// The result is padded, and is on one line.
std::string encode_base64(std::string_view bytes);

}  // namespace worldbake::baker
