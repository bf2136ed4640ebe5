#include "baker/base/text/base64.hpp"

#include <openssl/evp.h>

namespace worldbake::baker {
namespace {

unsigned char* unsigned_data(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace

// OpenSSL wants whole groups of four digits with no white space, and takes any `=` for a zero.
std::optional<std::string> decode_base64(std::string_view text) {
  std::string digits(text.substr(0, text.find_last_not_of("= \t\n\r") + 1));
  std::erase_if(digits, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  const int decoded =
      EVP_DecodeBlock(unsigned_data(bytes), unsigned_data(digits), static_cast<int>(digits.size()));
  if (decoded != std::ssize(bytes) || digits.find('=') != std::string::npos) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string encode_base64(std::string_view bytes) {
  // OpenSSL also writes a final zero, for which a string always has room.
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(unsigned_data(text), reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

}  // namespace worldbake::baker
