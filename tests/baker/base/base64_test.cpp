#include "baker/base/text/base64.hpp"

#include <gtest/gtest.h>

namespace worldbake::baker {
namespace {

TEST(Base64, IsWrittenWithPaddingAndReadWithOrWithoutIt) {
  EXPECT_EQ(encode_base64(""), "");
  EXPECT_EQ(encode_base64("\xFF\xFE map"), "//4gbWFw");
  EXPECT_EQ(encode_base64("tile"), "dGlsZQ==");
  for (const char* text : {"dGlsZQ==", "dGlsZQ", " dG\r\nls\tZQ= =\n"}) {
    EXPECT_EQ(decode_base64(text), "tile") << text;
  }
  EXPECT_EQ(decode_base64("dGlsZXM"), "tiles");
  EXPECT_EQ(decode_base64(" \n"), "");
}

TEST(Base64, AnyOtherCharacterIsRefused) {
  for (const char* text : {"dG*s", "dG==ZQ==", "dGls----", "dGl\xC3\xA9"}) {
    EXPECT_EQ(decode_base64(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace worldbake::baker
