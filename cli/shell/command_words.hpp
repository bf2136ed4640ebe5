#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/program/command.hpp"

// The table of commands, as completion scripts and the man page see it.
namespace worldbake::cli {

/// A flag's spellings, such as `-o` and `--output`. An argument has none.
std::vector<std::string> flags_of(const Option& option);

/// The word that stands for an option's value, such as `FILE`. It is empty for a switch.
std::string value_name_of(const Option& option);

enum class Completion { nothing, choices, files, folders };

/// The value's name decides how it is completed. `DIR`, `BAKED`, `OLD` and `NEW` are folders, and
/// `FILE`, `PATH` and `SOURCE` are files.
Completion completion_of(const Option& option);

struct NextWord {
  std::string word;
  std::string summary;
};

/// The words that can follow the program's name, whose key is "", and those that can follow each
/// group's name.
std::map<std::string, std::vector<NextWord>> next_words(std::span<const Command> commands);

/// One word that any POSIX shell reads as this text.
std::string shell_quoted(std::string_view text);

}  // namespace worldbake::cli
