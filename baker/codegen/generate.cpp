#include "baker/codegen/generate.hpp"

#include "baker/codegen/cpp_header.hpp"
#include "baker/codegen/cpp_text.hpp"

namespace worldbake::baker {

bool is_cpp_namespace(std::string_view name) {
  while (true) {
    const std::string_view part = name.substr(0, name.find("::"));
    if (part.empty() || part != cpp_identifier(part) || part == "std" || part == "worldbake") {
      return false;
    }
    if (part == name) {
      return true;
    }
    name.remove_prefix(part.size() + 2);
  }
}

GeneratedFile generate_cpp(const SourceOptions& source, std::string_view cpp_namespace) {
  Diagnostics diagnostics(source.warnings_are_errors);
  Model model;
  const Root root(source.source);
  Cache cache(source.cache, root.usual_cache(), false);
  FileDigests digests;
  Workshop workshop(source.workers, cache, digests);
  if (read_sources(root, {{}, true}, model.sources, workshop, diagnostics)) {
    read_declarations(model, workshop, diagnostics);
  }
  if (diagnostics.failed()) {
    return {diagnostics.report(), {}};
  }
  const CppNames names(model.schema, cpp_namespace, diagnostics);
  return {diagnostics.report(), diagnostics.failed() ? "" : write_cpp_header(model, names)};
}

}  // namespace worldbake::baker
