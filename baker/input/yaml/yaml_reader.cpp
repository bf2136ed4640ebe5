#include "baker/input/yaml/yaml_reader.hpp"

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
// Without this, clang-tidy takes the `class Node;` in parser.h to mean our Node.
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include "baker/input/yaml/event_checker.hpp"
#include "baker/input/yaml/masked_text.hpp"
#include "baker/input/yaml/mistake.hpp"
#include "baker/input/yaml/skim.hpp"
#include "baker/input/yaml/syntax_errors.hpp"

namespace worldbake::baker {
namespace {

using yaml::EventChecker;
using yaml::MaskedText;
using yaml::Mistake;

std::size_t source_offset(const MaskedText& masked, const YAML::Mark& mark) {
  return masked.source_offset(static_cast<std::size_t>(std::max(mark.pos, 0)));
}

/// Passes yaml-cpp's events on in the project's own types.
class YamlEvents final : public YAML::EventHandler {
 public:
  YamlEvents(const MaskedText& masked, EventChecker& checker)
      : masked_(masked), checker_(checker) {}

  void OnDocumentStart(const YAML::Mark& mark) override { checker_.begin_document(offset(mark)); }
  void OnDocumentEnd() override { checker_.end_document(); }
  void OnSequenceEnd() override { checker_.end_collection(); }
  void OnMapEnd() override { checker_.end_collection(); }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    checker_.null({offset(mark), anchor});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    checker_.alias(offset(mark), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    checker_.scalar({offset(mark), anchor}, tag, value);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    checker_.begin_collection({offset(mark), anchor}, tag, NodeKind::sequence,
                              style == YAML::EmitterStyle::Flow);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    checker_.begin_collection({offset(mark), anchor}, tag, NodeKind::mapping,
                              style == YAML::EmitterStyle::Flow);
  }

 private:
  std::size_t offset(const YAML::Mark& mark) const { return source_offset(masked_, mark); }

  const MaskedText& masked_;
  EventChecker& checker_;
};

/// Feeds every event to `checker`. Returns the mistake that stopped it, if one did.
std::optional<Mistake> parse(std::string_view text, MaskedText& masked, EventChecker& checker) {
  std::istringstream stream(masked.take_text());
  YamlEvents handler(masked, checker);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(handler)) {
    }
  } catch (const Mistake& mistake) {
    return mistake;
  } catch (const YAML::Exception& exception) {
    return yaml::explain_complaint(text, source_offset(masked, exception.mark), exception.msg);
  }
  return std::nullopt;
}

/// Fills `tree`, and returns the mistakes that make it unusable.
std::vector<Mistake> build(Tree& tree, Diagnostics& diagnostics) {
  if (const std::size_t at = yaml::find_bottomless_nesting(tree.file.text); at != yaml::none) {
    return {yaml::explain_deep_nesting(at)};
  }
  if (const std::optional<Mistake> foreign = yaml::find_foreign_text(tree.file.text)) {
    return {*foreign};
  }
  MaskedText masked(tree.file.text);
  EventChecker checker(tree, masked, diagnostics);
  const std::optional<Mistake> last = parse(tree.file.text, masked, checker);
  std::vector<Mistake> mistakes = checker.misreadings();
  if (last) {
    // Whatever was misread after an open quote or bracket is only a consequence of it.
    std::erase_if(mistakes, [&](const Mistake& other) { return other.offset > last->offset; });
    if (mistakes.empty() || mistakes.back().offset != last->offset) {
      mistakes.push_back(*last);
    }
  }
  return mistakes;
}

}  // namespace

bool read_yaml(Tree& tree, Diagnostics& diagnostics) {
  const std::vector<Mistake> mistakes = build(tree, diagnostics);
  for (const Mistake& mistake : mistakes) {
    diagnostics.error(yaml::location_in(tree.file, mistake.offset), mistake.text);
  }
  if (!mistakes.empty()) {
    tree.documents.clear();
  }
  return mistakes.empty();
}

void read_built_in_yaml(std::string_view text, Tree& tree, Diagnostics& diagnostics) {
  tree.file.name = "<built in>";
  tree.file.text = text;
  if (!scan_yaml(tree)) {
    read_yaml(tree, diagnostics);
  }
}

}  // namespace worldbake::baker
