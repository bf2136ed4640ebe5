#include "baker/input/yaml/yaml_reader.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace worldbake::baker {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// A node in brackets, with `~` for null and every scalar in single quotes.
std::string show(Node node) {
  if (node.is_null() || node.is_scalar()) {
    return node.is_null() ? "~" : fmt::format("'{}'", node.text());
  }
  std::string children;
  for (const Node item : node.items()) {
    children += " " + show(item);
  }
  for (const Entry entry : node.entries()) {
    children += fmt::format(" {}:{}", entry.key.text(), show(entry.value));
  }
  children.erase(0, 1);
  return node.is_sequence() ? "[" + children + "]" : "{" + children + "}";
}

struct Reading {
  explicit Reading(std::string text) {
    tree.file = {"a.yaml", "", std::move(text)};
    understood = read_yaml(tree, diagnostics);
  }

  Node root(std::size_t document = 0) const { return {tree, tree.documents.at(document)}; }
  Node operator[](std::string_view key) const { return root().find(key).value(); }

  /// Each as `line:column: text`.
  std::vector<std::string> errors() const {
    std::vector<std::string> lines;
    for (const Message& message : diagnostics.report().messages) {
      lines.push_back(fmt::format("{}:{}: {}", message.line, message.column, message.text));
    }
    return lines;
  }

  Tree tree;
  Diagnostics diagnostics;
  bool understood = false;
};

/// The first document of a text that has no mistake.
std::string value_of(const std::string& text) {
  const Reading reading(text);
  EXPECT_THAT(reading.errors(), IsEmpty()) << text;
  return reading.understood ? show(reading.root()) : "not understood";
}

/// The errors of a text that cannot be understood.
std::vector<std::string> refusal_of(const std::string& text) {
  const Reading reading(text);
  EXPECT_FALSE(reading.understood) << text;
  EXPECT_THAT(reading.tree.documents, IsEmpty());
  return reading.errors();
}

using Errors = testing::Matcher<const std::vector<std::string>&>;

Errors one_error(const std::string& place, const std::string& words) {
  return ElementsAre(AllOf(StartsWith(place + ": "), HasSubstr(words)));
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) {
    result += text;
  }
  return result;
}

std::string nested(std::size_t levels, std::string_view inner = "") {
  return repeated("[", levels).append(inner) + repeated("]", levels);
}

TEST(YamlValues, ScalarsKeepTheirTextAndOnlyUnquotedNullIsNull) {
  EXPECT_EQ(value_of("[010, no, 1.10, null, ~, NULL, 'null', \"\", nullable, 1\t, null\t]"),
            "['010' 'no' '1.10' ~ ~ ~ 'null' '' 'nullable' '1' ~]");
}

TEST(YamlValues, ATrailingCommaIsFine) {
  EXPECT_EQ(value_of("{a: [1, 2,], b: 3,}"), "{a:['1' '2'] b:'3'}");
}

TEST(YamlValues, EscapesAreDecodedInDoubleQuotesOnly) {
  EXPECT_EQ(value_of(R"(["\ud83d\uDE42", "\N\_", "\\N", &a !!str "\_", "\xf8\xf9"])"),
            "['🙂' '\u0085\u00A0' '\\N' '\u00A0' 'øù']");
  EXPECT_EQ(value_of("- \\N\\ud83d\n- '\\_'\n- |\n  \"\\N\"\n"),
            "['\\N\\ud83d' '\\_' '\"\\N\"\n']");
}

TEST(YamlValues, AQuestionMarkIsTextUnlessItStartsAKey) {
  EXPECT_EQ(value_of("{doc: Why?, b: so ? so, c: ?x, d: 'eh?'}"),
            "{doc:'Why?' b:'so ? so' c:'?x' d:'eh?'}");
  EXPECT_EQ(value_of("? a\n: 1\n? b\n"), "{a:'1' b:~}");
}

TEST(YamlValues, ABlockScalarAtTheEndOfTheFileIsUnchanged) {
  EXPECT_EQ(value_of("a: |\n  x"), "{a:'x'}");
  EXPECT_EQ(value_of("a: |\n  x\n"), "{a:'x\n'}");
  EXPECT_EQ(value_of("a: |+\n  x\n\n"), "{a:'x\n\n'}");
}

TEST(YamlValues, QuotedTextMayGoOnInIndentedLines) {
  EXPECT_EQ(value_of("- a: \"one\n    two\"\n- 'x\n  y'\n"), "[{a:'one two'} 'x y']");
}

TEST(YamlValues, BlankLinesAtTheEndOfQuotedTextAreKept) {
  EXPECT_EQ(value_of("- 'x\n\n\n  '\n- \"\n\n  \"\n"), "['x\n\n' '\n']");
  EXPECT_EQ(value_of("- \"\\tx\n\n\n  \""), "['\tx\n\n']");
  EXPECT_EQ(value_of("- \"x\\n\\x0A\n\n\n  \""), "['x\n\n\n\n']");
  EXPECT_EQ(value_of("- \"x\\\\n\n\n\n  \""), "['x\\n\n\n']");
  EXPECT_EQ(value_of("- \"x\\ \n\n\n  \\n\\\n  \""), "['x \n\n\n']");
  EXPECT_EQ(value_of("- 'x\\n\n\n\n  '"), "['x\\n\n\n']");
}

TEST(YamlValues, ANoBreakSpaceInsideTextIsKept) {
  EXPECT_EQ(value_of("a: Note:\u00A0x\nb: |\n  \u00A0y\nc: '\u00A0'"),
            "{a:'Note:\u00A0x' b:'\u00A0y\n' c:'\u00A0'}");
  EXPECT_EQ(value_of("a: Il dit\n  \"oui\"\u00A0!\nb: x\n  [\nc: |\n  \u00A0y"),
            "{a:'Il dit \"oui\"\u00A0!' b:'x [' c:'\u00A0y'}");
}

TEST(YamlValues, TagsMarkReplacementAndDecideWhatIsNull) {
  const Reading reading("a: !replace {x: 1}\nb: !!str null\nc: !!null\nd: !!int 3\ne: !replace\n");
  EXPECT_EQ(show(reading.root()), "{a:{x:'1'} b:'null' c:~ d:'3' e:~}");
  EXPECT_TRUE(reading["a"].replaces());
  EXPECT_FALSE(reading["b"].replaces());
  EXPECT_THAT(reading.errors(), IsEmpty());
}

TEST(YamlDocuments, EachStartsAfterAMarker) {
  const Reading reading("%YAML 1.2\n---\na: 1\n...\n---\n[2]\n--- {b: 3}\n");
  ASSERT_EQ(reading.tree.documents.size(), 3U);
  EXPECT_EQ(show(reading.root(1)), "['2']");
  EXPECT_EQ(show(reading.root(2)), "{b:'3'}");
}

TEST(YamlDocuments, AFileOfCommentsHasNone) {
  const Reading reading("# Nothing yet.\n");
  EXPECT_TRUE(reading.understood);
  EXPECT_THAT(reading.tree.documents, IsEmpty());
}

TEST(YamlDocuments, AHiddenOneIsRefused) {
  EXPECT_THAT(refusal_of(","), one_error("1:1", "','"));
  EXPECT_THAT(refusal_of("{a: 1},"), one_error("1:7", "remove it"));
  EXPECT_THAT(refusal_of("{a: 1} junk"), one_error("1:8", "'junk'"));
  EXPECT_THAT(refusal_of("  a: 1\nb: 2\n"), one_error("2:1", "indentation"));
}

TEST(YamlOffsets, AreRightAfterEscapesAndBracketedRoots) {
  const std::string text = "# c\n{\"a\": \"\\ud83d\\ude42?\", \"b\": 7}\n---\n[8]\n";
  const Reading reading(text);
  EXPECT_EQ(reading.root().location().offset, text.find('{'));
  EXPECT_EQ(reading["b"].location().offset, text.find('7'));
  EXPECT_EQ(reading.root(1)[0].location().offset, text.rfind('8'));
}

TEST(YamlOffsets, AnEmptyValueIsJustAfterItsColon) {
  const std::string text = "tint: #ff0000\n\n# a: b\n'x: #' :\nnullable: {c: , d: ~}\nlast:";
  const Reading reading(text);
  EXPECT_EQ(reading["tint"].location().offset, 5U);
  EXPECT_EQ(reading["x: #"].location().offset, text.find("\nnullable"));
  EXPECT_EQ(reading["nullable"].find("c")->location().offset, text.find(" , d"));
  EXPECT_EQ(reading["nullable"].find("d")->location().offset, text.find('~'));
  EXPECT_EQ(reading["last"].location().offset, text.size());
}

TEST(YamlOffsets, AnEmptyItemIsJustAfterItsDash) {
  const std::string text = "a:\n  - #fff -\n  # - no\n  - null\n  -\nb: 1\n";
  const Reading reading(text);
  EXPECT_EQ(reading["a"][0].location().offset, text.find(" #fff"));
  EXPECT_EQ(reading["a"][1].location().offset, text.find("null"));
  EXPECT_EQ(reading["a"][2].location().offset, text.find("\nb"));
}

TEST(YamlAliases, ShareTheChildrenOfWhatTheyName) {
  const Reading reading("a: &list [1, 2, 3]\nb: *list\n");
  EXPECT_EQ(show(reading["b"]), "['1' '2' '3']");
  EXPECT_EQ(reading.tree.records.size(), 8U);
}

TEST(YamlAliases, CannotNameThemselvesOrAnotherDocument) {
  EXPECT_THAT(refusal_of("a: &a [*a]"), one_error("1:8", "alias"));
  EXPECT_THAT(refusal_of("a: &a 1\n---\nb: *a"), one_error("3:4", "'*a'"));
}

TEST(YamlMerges, OwnKeysWinAndThenEarlierMappings) {
  const Reading reading(
      "a: &a {x: 1, y: 1}\nb: &b {<<: *a, y: 2}\nc: {e: {}, <<: [*b, {x: 3, z: 3}]}\nd: *b\n");
  EXPECT_EQ(show(reading["a"]), "{x:'1' y:'1'}");
  EXPECT_EQ(show(reading["c"]), "{e:{} y:'2' x:'1' z:'3'}");
  EXPECT_EQ(show(reading["d"]), "{y:'2' x:'1'}");
}

TEST(YamlMerges, OnlyAnUnquotedKeyMerges) {
  EXPECT_EQ(value_of("{\"<<\": 1, <<: {a: <<}}"), "{<<:'1' a:'<<'}");
}

TEST(YamlMerges, NeedMappingsAndOneKey) {
  EXPECT_THAT(Reading("<<: [{}, 5]").errors(), one_error("1:10", "list of mappings"));
  EXPECT_THAT(Reading("<<: {}\n<<: {}").errors(), one_error("2:1", "duplicate key '<<'"));
}

TEST(YamlMerges, ALongChainIsNotNesting) {
  std::string text = "k0: &k0 {x: 1}\n";
  for (int link = 1; link <= 100; ++link) {
    text += fmt::format("k{0}: &k{0} {{<<: [*k{1}]}}\n", link, link - 1);
  }
  EXPECT_EQ(show(Reading(text)["k100"]), "{x:'1'}");
}

TEST(YamlKeys, ADuplicateIsLeftOutWithANoteAtTheFirst) {
  const Reading reading("hp: 1\nmp: 2\n'hp': 3\n");
  EXPECT_EQ(show(reading.root()), "{hp:'1' mp:'2'}");
  ASSERT_THAT(reading.errors(), one_error("3:1", "duplicate key 'hp'"));
  EXPECT_EQ(reading.diagnostics.report().messages[0].notes.at(0).line, 1U);
}

TEST(YamlKeys, ADuplicateIsFoundInALargeMapping) {
  std::string text;
  for (int key = 0; key < 5000; ++key) {
    text += fmt::format("k{}: 1\n", key);
  }
  EXPECT_THAT(Reading(text + "k7: 2\n").errors(), one_error("5001:1", "'k7'"));
}

TEST(YamlKeys, MustBeText) {
  EXPECT_THAT(Reading("a:\nnull: 1").errors(), one_error("2:1", "quotes"));
  EXPECT_THAT(Reading("{~: 1}").errors(), one_error("1:2", "null"));
  EXPECT_THAT(Reading("a: 1\n[b]: 2").errors(), one_error("2:1", "not a list"));
}

TEST(YamlMistakes, AnUnknownTagIsNamed) {
  EXPECT_THAT(Reading("- !orc {}").errors(), one_error("1:3", "'!orc'"));
  EXPECT_THAT(Reading("- !replce {}").errors(), one_error("1:3", "did you mean '!replace'"));
  EXPECT_THAT(Reading("- !!python/tuple []").errors(), one_error("1:3", "'!!python/tuple'"));
}

TEST(YamlMistakes, AnEntryWithNoColonIsQuoted) {
  EXPECT_THAT(refusal_of("{x:1, y:2}"), ElementsAre(HasSubstr("'x:1'"), HasSubstr("'y:2'")));
  EXPECT_THAT(refusal_of("{x:1\n}"), one_error("1:2", "space after the ':'"));
  EXPECT_THAT(refusal_of("{x: 1,5}"), one_error("1:7", "decimals"));
  EXPECT_THAT(refusal_of("a: 1\nhp:5\n"), one_error("2:1", "'hp:5'"));
  EXPECT_THAT(refusal_of("a: 1\nhp:5\nb: 2\n"), one_error("2:1", "'hp:5'"));
  EXPECT_THAT(refusal_of("{\"x\"\n: 1}"), one_error("1:2", "one line"));
}

TEST(YamlMistakes, AnExtraCommaIsNotANull) {
  EXPECT_THAT(refusal_of("[1,,2]"), one_error("1:4", "',,'"));
  EXPECT_THAT(refusal_of("{a: 1,, b: 2}"), one_error("1:7", "extra comma"));
  EXPECT_THAT(refusal_of("a: \"x\",\nb: 1"), one_error("1:7", "remove it"));
}

TEST(YamlMistakes, AColourInBracketsNeedsQuotes) {
  EXPECT_THAT(refusal_of("- {tint: #ff0000}\n- {}\n"), one_error("1:10", "\"#ff0000\""));
}

TEST(YamlMistakes, AnUnclosedQuoteIsBlamedWhereItOpens) {
  for (const char* rest : {"", "\n", "\nb: c\n", "\nb: \"c\"\n", "\nb: c\"\n", "\n---\nb: c\n"}) {
    EXPECT_THAT(refusal_of(std::string("a: \"hello") + rest), one_error("1:4", "quote")) << rest;
  }
}

TEST(YamlMistakes, AnUnclosedBracketIsBlamedWhereItOpens) {
  EXPECT_THAT(refusal_of("a: [1, 2\nb: 3\n"), one_error("1:4", "missing ']'"));
  EXPECT_THAT(refusal_of("a: {b: 1 c: 2}"), one_error("1:11", "expected a ','"));
}

TEST(YamlMistakes, WrongIndentationCharactersAreNamed) {
  EXPECT_THAT(refusal_of("a:\n\tb: 1\n"), one_error("2:1", "tab"));
  EXPECT_THAT(refusal_of("a:\n  \t- b\n"), one_error("2:3", "tab"));
  EXPECT_THAT(refusal_of("a:\n\u00A0\u00A0b: 1\n"), one_error("2:1", "no-break space"));
  EXPECT_THAT(refusal_of("- a:\u00A01\n"), one_error("1:5", "no-break space"));
}

TEST(YamlMistakes, BottomlessBracketsAfterAnAliasAreNotTakenForText) {
  EXPECT_THAT(refusal_of("a: &x 1\nb: *x\n  " + repeated("[", 2000)), one_error("3:67", "nesting"));
}

TEST(YamlMistakes, BottomlessBracketsUnderAnOddKeyAreNotTakenForText) {
  for (const std::string key : {"[]", "{k: v}", "", "&x "}) {
    for (const char* value : {": y\n  ", ": |\n  "}) {
      EXPECT_THAT(refusal_of("a:\n  " + key + value + repeated("[", 2000)),
                  one_error("3:67", "nesting"))
          << key << value;
    }
  }
}

TEST(YamlMistakes, WhatOtherToolsLeaveIsNamed) {
  EXPECT_THAT(refusal_of("a: [\n<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n]\n"),
              one_error("2:1", "conflict"));
  EXPECT_THAT(refusal_of("```yaml\na: 1\n```\n"), one_error("1:1", "code fence"));
  EXPECT_THAT(refusal_of("a: 1\n%b: 2\n"), one_error("2:1", "directive"));
}

TEST(YamlMistakes, BadEscapesAreExplained) {
  EXPECT_THAT(refusal_of(R"(a: "C:\data")"), one_error("1:9", "single quotes"));
  EXPECT_THAT(refusal_of(R"(a: "\ud83d!")"), one_error("1:4", "surrogate"));
}

TEST(YamlLimits, NestingStopsAt64) {
  EXPECT_TRUE(Reading(nested(64)).understood);
  EXPECT_THAT(refusal_of(nested(65)), one_error("1:65", "64"));
  EXPECT_THAT(refusal_of(nested(5000)), one_error("1:65", "64"));
}

TEST(YamlLimits, NestingCountsWhatAliasesBringIn) {
  const std::string anchor = "a: &a " + nested(40) + "\nb: ";
  EXPECT_TRUE(Reading(anchor + nested(23, "*a")).understood);
  EXPECT_THAT(refusal_of(anchor + nested(24, "*a")), one_error("2:28", "64"));
}

TEST(YamlLimits, AliasesThatMultiplyAreRefused) {
  std::string text = "k0: &k0 [1]\n";
  for (int step = 1; step < 40; ++step) {
    text += fmt::format("k{0}: &k{0} [{1}]\n", step, repeated(fmt::format("*k{},", step - 1), 10));
  }
  EXPECT_THAT(refusal_of(text), ElementsAre(AllOf(HasSubstr("alias"), HasSubstr("1,000,000"))));
}

TEST(YamlLimits, ALargeDocumentMayExpandAHundredfold) {
  const std::string text =
      "a: &a [" + repeated("1,", 1100) + "]\nb: [" + repeated("*a,", 1000) + "]\n";
  EXPECT_FALSE(Reading(text).understood);
  EXPECT_TRUE(Reading(text + "c: [" + repeated("1,", 10'000) + "]\n").understood);
}

}  // namespace
}  // namespace worldbake::baker
