#include "baker/input/json/json_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/pasted_text.hpp"
#include "baker/input/json/rapidjson.hpp"
#include "baker/input/tree/tree_writer.hpp"

namespace worldbake::baker {
namespace {

/// RapidJSON reads from a copy of a plain StringStream, whose position then lags behind. It makes
/// no copy of a derived type.
struct Stream : rapidjson::StringStream {
  using rapidjson::StringStream::StringStream;
};

// NOLINTBEGIN(readability-identifier-naming): RapidJSON sets these names.
class Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
 public:
  Handler(Tree& tree, const Stream& stream) : file_(tree.file), stream_(stream), writer_(tree) {}

  bool Null() {
    next().null();
    return true;
  }

  bool Bool(bool value) {
    next().scalar(value ? "true" : "false");
    return true;
  }

  /// RapidJSON calls this for keys and numbers too.
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (!utf8::is_valid(text, text + size)) {
      throw Damage{{&file_, static_cast<std::uint32_t>(start())},
                   "this text has an escape for a lone surrogate, which is half of a character"};
    }
    next().scalar({text, size});
    return true;
  }

  bool StartObject() { return begin(NodeKind::mapping); }
  bool StartArray() { return begin(NodeKind::sequence); }
  bool EndObject(rapidjson::SizeType /*size*/) { return end(); }
  bool EndArray(rapidjson::SizeType /*size*/) { return end(); }

 private:
  std::size_t start() const { return file_.text.find_first_not_of(" \t\n,:", last_end_); }

  /// Returns the writer, with its place set to the token that was just read.
  TreeWriter& next() {
    writer_.at(start());
    last_end_ = stream_.Tell();
    return writer_;
  }

  bool begin(NodeKind kind) {
    next().begin(kind);
    return true;
  }

  bool end() {
    next().end();
    return true;
  }

  const SourceFile& file_;
  const Stream& stream_;
  TreeWriter writer_;
  std::size_t last_end_ = 0;
};
// NOLINTEND(readability-identifier-naming)

std::string explain(const rapidjson::ParseResult& result, std::string_view text) {
  const std::string_view rest = text.substr(std::min(result.Offset(), text.size()));
  if (result.Code() == rapidjson::kParseErrorDocumentEmpty) {
    return "it is empty";
  }
  if (rest.empty()) {
    return "it ends early";
  }
  if (const std::optional<std::string_view> cause = explain_pasted_text(text, result.Offset())) {
    return std::string(*cause);
  }
  if (rest.starts_with("//") || rest.starts_with("/*")) {
    return "JSON has no comments";
  }
  const std::string_view before = text.substr(0, result.Offset());
  if (before.substr(0, before.find_last_not_of(" \t\n") + 1).ends_with(',') &&
      (rest.starts_with(']') || rest.starts_with('}'))) {
    return "no comma may follow the last item";
  }
  if (result.Code() == rapidjson::kParseErrorObjectMissName && before.ends_with(',') &&
      is_digit(rest[0])) {
    return "the decimal mark is '.', not ','";
  }
  if (result.Code() == rapidjson::kParseErrorValueInvalid) {
    const std::size_t start = before.find_last_of(" \t\n,:[") + 1;
    const std::size_t end = text.find_first_of(" \t\n,]}", start + 1);
    return quote(text.substr(start, end - start)) + " is not a JSON value";
  }
  std::string reason = rapidjson::GetParseError_En(result.Code());
  reason.front() = lower(reason.front());
  reason.pop_back();
  return reason;
}

char first_character(Node node) {
  return node.location().file->text[node.location().offset];
}

}  // namespace

void read_json(Tree& tree) {
  Stream stream(tree.file.text.c_str());
  Handler handler(tree, stream);
  const rapidjson::ParseResult result =
      rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, handler);
  if (result.IsError()) {
    throw Damage{{&tree.file, static_cast<std::uint32_t>(result.Offset())},
                 "this is not valid JSON: " + explain(result, tree.file.text)};
  }
}

bool is_json_string(Node node) {
  return first_character(node) == '"';
}

bool is_json_bool(Node node) {
  return first_character(node) == 't' || first_character(node) == 'f';
}

}  // namespace worldbake::baker
