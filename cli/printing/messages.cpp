#include "cli/printing/messages.hpp"

#include <cstdlib>
#include <filesystem>
#include <string>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/system/this_process.hpp"
#include "cli/printing/json_writer.hpp"
#include "cli/printing/streams.hpp"
#include "cli/printing/workflow_commands.hpp"

namespace worldbake::cli {
namespace {

using baker::Message;
using baker::Severity;

struct Look {
  std::string_view name;
  std::string_view colour;
};

Look look_of(Severity severity) {
  constexpr Look looks[] = {{"error", "1;31"}, {"warning", "1;35"}, {"note", "1;36"}};
  return looks[static_cast<std::size_t>(severity)];
}

bool uses_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return (refusal == nullptr || *refusal == '\0') && baker::system::is_standard_error_a_terminal();
}

std::string paint(std::string_view text, std::string_view colour) {
  static const bool is_coloured = uses_colour();
  return is_coloured ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

std::string headline(std::string_view place, Severity severity, std::string_view text) {
  const Look look = look_of(severity);
  // With a folder in front, the place is still a path that an editor can open.
  const std::string path = (starts_like_a_command(place) ? "./" : "") + printable(place);
  return without_commands(fmt::format("{} {} {}\n", paint(path + ':', "1"),
                                      paint(fmt::format("{}:", look.name), look.colour),
                                      printable(text)));
}

std::string place_of(const Message& message) {
  return fmt::format("{}:{}:{}", message.file, message.line, message.column);
}

std::string text_with_code(const Message& message) {
  const std::string text =
      message.profile.empty()
          ? message.text
          : fmt::format("in the profile {}: {}", baker::quote(message.profile), message.text);
  return message.code.empty() ? text : fmt::format("{} [{}]", text, message.code);
}

std::string excerpt_of(const Message& message) {
  if (message.excerpt.empty()) {
    return {};
  }
  const std::string number = fmt::format("{:5}", message.line);
  return without_commands(fmt::format("{} | {}\n", number, printable(message.excerpt))) +
         fmt::format("{:{}} | {:{}}{}\n", "", number.size(), "", message.caret,
                     paint("^", look_of(message.severity).colour));
}

void write_message(JsonWriter& json, const Message& message) {
  json.begin_object();
  json.key("severity").text(look_of(message.severity).name);
  json.key("file").text(message.file);
  json.key("line").number(std::uint64_t{message.line});
  json.key("column").number(std::uint64_t{message.column});
  json.key("message").text(message.text);
  if (!message.code.empty()) {
    json.key("code").text(message.code);
  }
  if (!message.profile.empty()) {
    json.key("profile").text(message.profile);
  }
  json.key("notes").begin_array();
  for (const Message& note : message.notes) {
    write_message(json, note);
  }
  json.end_array().end_object();
}

/// Percent-encodes the characters that would end this part of a workflow command.
std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : without_commands(printable(text))) {
    const bool is_plain = special.find(letter) == std::string_view::npos;
    escaped += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
  }
  return escaped;
}

/// GitHub wants a path from the repository's root. Its runner makes one from an absolute path, but
/// takes a relative one as it is, whatever the working folder was.
std::string annotation_path(const std::string& file) {
  const std::filesystem::path absolute = std::filesystem::absolute(file);
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute, failure);
  return (failure ? absolute : real).string();
}

/// Says which messages the report leaves out, or returns null if it leaves out none.
const char* what_is_left_out(const baker::Report& report) {
  if (report.more_errors) {
    return "there are more errors than are shown";
  }
  return report.more_warnings ? "there are more warnings than are shown" : nullptr;
}

}  // namespace

void print_as_text(const baker::Report& report) {
  std::string text;
  for (const Message& message : report.messages) {
    text += headline(place_of(message), message.severity, text_with_code(message)) +
            excerpt_of(message);
    for (const Message& note : message.notes) {
      text += headline(place_of(note), note.severity, note.text);
    }
  }
  if (const char* more = what_is_left_out(report)) {
    text += headline("worldbake", Severity::note, more);
  }
  write_errors(text);
}

void print_as_json(const baker::Report& report) {
  for (const Message& message : report.messages) {
    JsonWriter json(write_errors);
    write_message(json, message);
    json.finish();
  }
}

void print_as_annotations(const baker::Report& report) {
  for (const Message& message : report.messages) {
    std::string text = escape(text_with_code(message), "%");
    for (const Message& note : message.notes) {
      text += "%0A" + escape(fmt::format("{}: note: {}", place_of(note), note.text), "%");
    }
    write_errors(fmt::format("::{} file={},line={},col={}::{}\n", look_of(message.severity).name,
                             escape(annotation_path(message.file), "%:,"), message.line,
                             message.column, text));
  }
  if (const char* more = what_is_left_out(report)) {
    write_errors(fmt::format("::notice::{}\n", more));
  }
}

void print_error(std::string_view place, std::string_view text) {
  write_errors(headline(place, Severity::error, text));
}

}  // namespace worldbake::cli
