#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/message.hpp"
#include "baker/context/options.hpp"

namespace worldbake::baker {

struct GeneratedFile {
  Report report;
  std::string text;                  ///< Empty if the report has failed.
  std::vector<std::string> sources;  ///< The files that were read or looked for.
};

/// Whether a generated header can use this namespace, such as `game` or `studio::data`.
bool is_cpp_namespace(std::string_view name);

/// Generates the C++ header for a world's schema. The world's objects are not checked.
GeneratedFile generate_cpp(const SourceOptions& source, std::string_view cpp_namespace);

/// Whether the names in a C header can start with this, such as `game`.
bool is_c_prefix(std::string_view prefix);

/// Generates the C header for a world's schema. The world's objects are not checked.
GeneratedFile generate_c(const SourceOptions& source, std::string_view prefix);

/// Generates the JSON Schema for a world's files. The world's objects are not checked.
GeneratedFile generate_json_schema(const SourceOptions& source);

}  // namespace worldbake::baker
