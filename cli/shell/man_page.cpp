#include <fmt/ranges.h>

#include "cli/shell/command_words.hpp"
#include "cli/shell/shell_files.hpp"

namespace worldbake::cli {
namespace {

constexpr std::string_view opening = R"(.TH WORLDBAKE 1 "" "worldbake )" WORLDBAKE_VERSION R"("
.nh
.ad l
.SH NAME
worldbake \- bake game worlds into chunks that stream into one buffer
.SH SYNOPSIS
\fBworldbake\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.br
\fBworldbake\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBworldbake \-\-version\fR
.SH DESCRIPTION
worldbake compiles worlds written in YAML, or drawn in Tiled, LDtk or a glTF editor, into compressed
chunk and resource files, and describes the folders that it has baked.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
0
Done. There may be warnings.
.TP
1
The input is wrong or damaged, or a gate failed.
.TP
2
The command line is wrong.
.TP
3
The system failed: it cannot write, the disk is full, or memory ran out.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If this is set and not empty, messages have no colour.
.TP
.B TMPDIR
Where a large bake keeps what does not fit in memory.
.TP
.B WORLDBAKE_CACHE_TOKEN
The bearer token for the remote cache.
.SH SEE ALSO
The manual, which is installed in \fIshare/doc/worldbake\fR.
)";

/// Escapes text so that roff prints it unchanged, wherever on a line it stands.
std::string escaped(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        roff += "\\e";
        break;
      case '-':
        roff += "\\-";
        break;
      case '\'':
        roff += "\\(aq";
        break;
      default:
        roff += letter;
    }
  }
  return roff;
}

std::string usage_of(const Option& option, const std::vector<std::string>& flags) {
  const std::string value = value_name_of(option);
  return fmt::format(R"(\fB{}\fR{}\fI{}\fR)", escaped(fmt::format("{}", fmt::join(flags, ", "))),
                     flags.empty() || value.empty() ? "" : " ", escaped(value));
}

std::string synopsis_of(const Command& command) {
  std::string required;
  bool has_others = false;
  for (const Option& option : command.options) {
    const auto* text = std::get_if<std::string*>(&option.target);
    std::vector<std::string> flags = flags_of(option);
    flags.resize(flags.empty() ? 0 : 1);
    const bool is_required = text != nullptr && (*text)->empty();
    required += is_required || flags.empty() ? ' ' + usage_of(option, flags) : "";
    has_others = has_others || !(is_required || flags.empty());
  }
  return fmt::format(R"(\fBworldbake {}\fR{}{})", escaped(command.name), required,
                     has_others ? R"( [\fIOPTIONS\fR])" : "");
}

std::string section_of(const Command& command) {
  std::string roff = fmt::format(".SS {}\n{}\n.PP\n{}.\n", escaped(command.name),
                                 synopsis_of(command), escaped(command.summary));
  for (const Option& option : command.options) {
    roff += fmt::format(".TP\n{}\n{}.\n", usage_of(option, flags_of(option)), escaped(option.help));
    if (!option.choices.empty()) {
      roff += escaped(fmt::format("One of: {}.\n", fmt::join(option.choices, ", ")));
    }
  }
  roff += ".PP\nFor example:\n.RS\n.EX\n";
  for (const std::string& example : command.examples) {
    roff += escaped("worldbake " + example + '\n');
  }
  return roff + ".EE\n.RE\n";
}

}  // namespace

std::string man_page(std::span<const Command> commands) {
  std::string roff(opening);
  for (const Command& command : commands) {
    roff += section_of(command);
  }
  return roff.append(closing);
}

}  // namespace worldbake::cli
