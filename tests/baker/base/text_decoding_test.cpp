#include "baker/base/text/text_decoding.hpp"

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace worldbake::baker {
namespace {

using namespace std::string_view_literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

/// The text, or else the error as `line:column: text | excerpt`.
std::string decode(std::string_view bytes) {
  SourceFile file;
  Diagnostics diagnostics;
  if (decode_text(std::string(bytes), file, diagnostics)) {
    EXPECT_FALSE(diagnostics.failed());
    return file.text;
  }
  const Message error = diagnostics.report().messages.at(0);
  return fmt::format("{}:{}: {} | {}", error.line, error.column, error.text, error.excerpt);
}

TEST(TextDecoding, EveryLineEndBecomesALineFeed) {
  EXPECT_EQ(decode("a\r\nb\rc\n\r\r\n\td"), "a\nb\nc\n\n\n\td");
  EXPECT_EQ(decode(""), "");
}

TEST(TextDecoding, ByteOrderMarksAreRemoved) {
  EXPECT_EQ(decode("\uFEFF\uFEFFZoë"), "Zoë");
}

TEST(TextDecoding, Utf16IsReadInEitherByteOrder) {
  EXPECT_EQ(decode("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x42\xDE"sv), "x\n🙂");
  EXPECT_EQ(decode("\xFE\xFF\0x\xD8\x3D\xDE\x42"sv), "x🙂");
}

TEST(TextDecoding, ALegacyCodePageIsLocatedWithAPrintableExcerpt) {
  EXPECT_THAT(decode("a\r\nCaf\xE9 no\xEFr"), AllOf(StartsWith("2:4: byte 0xE9 is not valid UTF-8"),
                                                    EndsWith("Caf\uFFFD no\uFFFDr")));
}

TEST(TextDecoding, OtherEncodingsAreNamed) {
  EXPECT_THAT(decode("x\0y\0"sv), HasSubstr("UTF-16 without a byte-order mark"));
  EXPECT_THAT(decode("\0x\0y"sv), HasSubstr("UTF-16 without a byte-order mark"));
  EXPECT_THAT(decode("\xFF\xFE\0\0x\0\0\0"sv), HasSubstr("UTF-32"));
  EXPECT_THAT(decode("\0\0\0x"sv), HasSubstr("UTF-32"));
}

TEST(TextDecoding, BrokenCharactersAreNamed) {
  EXPECT_THAT(decode("\xFF\xFEx\0\x3D\xD8y\0"sv), StartsWith("1:2: a lone surrogate"));
  EXPECT_THAT(decode("x\xED\xA0\xBD"), StartsWith("1:2: a lone surrogate"));
  EXPECT_THAT(decode("\xFF\xFEx\0y"sv), HasSubstr("middle of a character"));
}

TEST(TextDecoding, ControlCharactersAreNamed) {
  EXPECT_THAT(decode("key: \0"sv), StartsWith("1:6: a NUL byte"));
  EXPECT_THAT(decode("x\n\x1B"), StartsWith("2:1: stray control character U+001B"));
}

}  // namespace
}  // namespace worldbake::baker
