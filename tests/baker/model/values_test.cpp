#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"

namespace worldbake::test {
namespace {

/// A world whose one object, `a`, has the field `v`.
std::string world_with(const std::string& field, const std::string& value) {
  return "enums: {Key: {brass: 1, iron: -5}}\n"
         "flags: {Harm: [fire, ice, acid]}\n"
         "structs: {Stats: {fields: {hp: int, mp: {type: int, default: 2}}}}\n"
         "types: {T: {fields: {v: " +
         field + "}}}\nobjects:\n- id: a\n  type: T\n  fields:\n    v: " + value + "\n";
}

void expect_value(const std::string& field, const std::string& value, const std::string& json) {
  SCOPED_TRACE(value);
  expect_dump(world_with(field, value), R"({"a": {"fields": {"v": )" + json + "}}}");
}

void expect_refusal(const std::string& field, const std::string& value, const std::string& text) {
  SCOPED_TRACE(value);
  expect_messages(world_with(field, value), {text});
}

TEST(Values, IntegersHaveManySpellings) {
  expect_value("list<int>", R"([12, +12, -0, 010, 1_000, 0x1F, -0x10, 0o17, 0b11, 3.0, 1e3, "12"])",
               "[12, 12, 0, 10, 1000, 31, -16, 15, 3, 3, 1000, 12]");
  expect_value("list<i64>", "[9007199254740993.0, 1250e-1]", "[9007199254740993, 125]");
  for (const char* wrong : {"»1.5", "»1O", "»_1", "»0x", "»1e", "»--1", "»''", "»true", "».inf"}) {
    expect_refusal("int", wrong, "T.v has to be a whole number");
  }
  expect_refusal("int", "»1,000", "with no comma");
  expect_refusal("u64", "»1e400", "too large");
}

TEST(Values, EachIntegerTypeTakesJustItsRange) {
  const std::vector<std::array<std::string, 5>> ranges{
      {"i8", "-129", "-128", "127", "128"},
      {"u8", "-1", "0", "255", "256"},
      {"i16", "-32769", "-32768", "32767", "32768"},
      {"u16", "-1", "0", "65535", "65536"},
      {"i32", "-2147483649", "-2147483648", "2147483647", "2147483648"},
      {"u32", "-1", "0", "4294967295", "4294967296"},
      {"i64", "-9223372036854775809", "-9223372036854775808", "9223372036854775807",
       "9223372036854775808"},
      {"u64", "-1", "0", "18446744073709551615", "18446744073709551616"}};
  for (const auto& [type, below, least, most, above] : ranges) {
    const std::string ends = fmt::format("[{}, {}]", least, most);
    expect_value("list<" + type + ">", ends, ends);
    expect_refusal(type, "»" + below, below);
    expect_refusal(type, "»" + above, above);
  }
}

TEST(Values, FloatsAreDecimalAndFinite) {
  expect_value("list<float>", "[.5, 5., -1.5E2, 1_0.5, 1e-40, 1e-60, .inf, -.inf, 3.4028235e38]",
               R"([0.5, 5, -150, 10.5, 1e-40, 0, "inf", "-inf", 3.4028235e38])");
  expect_value("list<f64>", "[1e300, 5e-324, 1e-999]", "[1e300, 5e-324, 0]");
  for (const char* wrong : {"».nan", "»nan", "»inf", "»0x10", "»1.5f", "»."}) {
    expect_refusal("f32", wrong, "has to be a number");
  }
  expect_refusal("f32", "»1e39", "too large");
  expect_refusal("f64", "»-1e309", "too large");
}

TEST(Values, AnF32IsRoundedOnce) {
  // As an f64 this is exactly halfway between two f32s, and would then be rounded down.
  expect_value("f32", "16777217.000000001", "16777218");
}

TEST(Values, BooleansAreWordsInAnyCase) {
  expect_value("list<bool>", "[true, False, YES, no, oN, 'off']",
               "[true, false, true, false, true, false]");
  expect_refusal("bool", "»1", "has to be true or false");
}

TEST(Values, StringsStayAsTyped) {
  expect_value("list<string>", R"([no, 010, 1.10, "null", '~', '', "a\0b", Zoë 城, ' x '])",
               R"(["no", "010", "1.10", "null", "~", "", "a\u0000b", "Zoë 城", " x "])");
  expect_refusal("string", "»null", "if you mean the text, put it in quotes");
  expect_refusal("string", "»[a]", "has to be text");
}

TEST(Values, VectorsAreListsOrMappings) {
  expect_value("list<vec2>", "[[1, 2], {y: 4, x: 3}]", "[[1, 2], [3, 4]]");
  expect_value("vec4", "{x: 1, y: 2, z: 3, w: 4}", "[1, 2, 3, 4]");
  expect_value("list<quat>", "[180, [0, 0, 3, 4], [180, 0, 0]]",
               "[[0, 1, 0, 0], [0, 0, 0.6, 0.8], [1, 0, 0, 0]]");
  expect_refusal("vec3", "»[1, 2]", "has to be [x, y, z], but is a list of 2 items");
  expect_refusal("vec3", "»{x: 1, y: 2}", "needs the key z");
  expect_refusal("vec2", "{x: 1, »z: 2}", "unknown key 'z'");
  expect_refusal("quat", "»[0, 0, 0, 0]", "length zero");
}

TEST(Values, ColoursNeedQuotes) {
  expect_value("list<color>", R"(["#F80", "#102030", "#10203040"])",
               R"(["#ff8800ff", "#102030ff", "#10203040"])");
  expect_value("optional<color>", "# none yet", "null");
  expect_refusal("color", "»red", "has to be a colour");
  expect_refusal("color", "»'#12345'", "has to be a colour");
  for (const char* type : {"color", "optional<color>"}) {
    for (const char* colour : {"#ff0000", "#ff000"}) {
      expect_messages(fmt::format("types: {{T: {{fields: {{v: {}}}}}}}\n"
                                  "objects:\n- type: T\n  fields:\n    v:» {}\n",
                                  type, colour),
                      {"for a comment, so put it in quotes"});
    }
  }
}

TEST(Values, EnumsAndFlagsAreNames) {
  expect_value("Key", "iron", R"("iron")");
  expect_value("list<Harm>", "[[acid, fire], ice, []]", R"([["fire", "acid"], ["ice"], []])");
  expect_refusal("Key", "»irn", "did you mean 'iron'?");
  expect_refusal("Key", "»1", "not a value of Key: iron and brass");
  expect_refusal("Harm", "[fire, »Ice]", "did you mean 'ice'?");
}

TEST(Values, NullClearsOnlyWhatCanBeEmpty) {
  for (const char* null : {"null", "Null", "NULL", "~", ""}) {
    expect_value("{type: optional<int>, default: 1}", null, "null");
  }
  expect_value("{type: list<int>, default: [1]}", "~", "[]");
  expect_value("{type: map<int>, default: {a: 1}}", "~", "{}");
  expect_value("{type: map<int>, default: {a: 1, b: 2}}", "{a: ~}", R"({"b": 2})");
  expect_value("{type: map<optional<int>>, default: {a: 1}}", "{a: ~}", R"({"a": null})");
  expect_value("list<optional<string>>", "[~, '', a]", R"([null, "", "a"])");
  for (const char* type : {"{type: int, default: 1}", "Stats", "Harm", "Key", "ref", "vec2"}) {
    expect_refusal(type, "»~", "but is null");
  }
  expect_refusal("list<int>", "[1, »~]", "but is null");
}

TEST(Values, SomeTypesNeedNoValue) {
  expect_dump(R"(
flags: {Harm: [fire]}
structs: {Stats: {fields: {mp: {type: int, default: 2}}}}
types: {T: {fields: {f: Harm, s: Stats, l: list<int>, m: map<int>, o: optional<Stats>}}}
objects: [{id: a, type: T}])",
              R"({"a": {"fields": {"f": [], "s": {"mp": 2}, "l": [], "m": {}, "o": null}}})");
}

TEST(Values, AMissingOneIsNamedByItsPath) {
  expect_messages("types: {T: {fields: {a: int, b: string}}}\nobjects: [»{type: T}]",
                  {"T.a and T.b need values"});
  expect_refusal("list<Stats>", "[{hp: 1}, »{}]", "Stats.hp needs a value");
  expect_messages(R"(
structs: {Stats: {fields: {hp: int}}}
types: {T: {fields: {all: map<Stats>}}}
objects: [»{type: T, fields: {all: {orc: {}}}}])",
                  {"T.all['orc'].hp needs a value"});
}

TEST(Values, BoundsAreInclusiveAndReachInside) {
  expect_value("{type: list<f32>, min: -0.1, max: 0.1}", "[-0.1, 0.1]", "[-0.1, 0.1]");
  expect_refusal("{type: int, max: 4}", "»7", "T.v is 7, above its maximum of 4");
  expect_refusal("{type: optional<u64>, min: 9007199254740993}", "»9007199254740992", "below");
  expect_refusal("{type: vec2, min: 0}", "[0, »-1]", "T.v holds -1, below its minimum of 0");
  expect_refusal("{type: map<list<f64>>, max: 1}", "{a: [1, ».inf]}", "above its maximum");
}

TEST(Values, MaxLengthBoundsTheOutermostInBytesOrItems) {
  expect_value("{type: list<string>, max_length: 1}", "[long]", R"(["long"])");
  expect_refusal("{type: optional<string>, max_length: 3}", "»ÄÄ", "has 4 bytes, above");
  expect_refusal("{type: list<int>, max_length: 1}", "»[1, 2]", "has 2 items, above");
  expect_refusal("{type: map<int>, max_length: 1, default: {a: 1}}", "»{b: 2}", "has 2 items");
}

TEST(Typos, InNumbersAndTagsAreNotPassedOver) {
  expect_messages("types: {T: {radius: »1_e_3, tags: [»'-']}}", {"1_e_3", "name of the tag"});
}

}  // namespace
}  // namespace worldbake::test
