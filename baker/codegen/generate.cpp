#include "baker/codegen/generate.hpp"

#include "baker/codegen/cpp_text.hpp"
#include "baker/codegen/writers.hpp"
#include "baker/rebake/inputs.hpp"

namespace worldbake::baker {
namespace {

/// Calls `write(model, diagnostics)` if the declarations have no errors.
template <class Write>
GeneratedFile generate(const SourceOptions& source, Write write) {
  Diagnostics diagnostics(source.warnings_are_errors);
  Model model;
  const Root root(source.source, source.allowed);
  Cache cache(source.cache, root.usual_cache(), false);
  FileDigests digests;
  BakeContext context(source, cache, digests);
  if (read_sources(root, {{}, true}, model.sources, context, diagnostics)) {
    read_declarations(model, context, diagnostics);
  }
  std::string text = diagnostics.failed() ? "" : write(model, diagnostics);
  return {diagnostics.report(), std::move(text),
          Inputs(root, model.sources.recorder.seen(), {}).files()};
}

}  // namespace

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
  return generate(source, [&](const Model& model, Diagnostics& diagnostics) {
    const CppNames names(model.schema, cpp_namespace, diagnostics);
    return diagnostics.failed() ? "" : write_cpp_header(model, names);
  });
}

bool is_c_prefix(std::string_view prefix) {
  return prefix == cpp_identifier(prefix) && prefix != "wb" && prefix != "WB";
}

GeneratedFile generate_c(const SourceOptions& source, std::string_view prefix) {
  return generate(source, [&](const Model& model, Diagnostics& diagnostics) {
    const CppNames cpp_names(model.schema, prefix, diagnostics);
    if (diagnostics.failed()) {
      return std::string();
    }
    const CNames names(cpp_names, model.sections.world.name, diagnostics);
    return diagnostics.failed() ? "" : write_c_header(model, names);
  });
}

GeneratedFile generate_json_schema(const SourceOptions& source) {
  return generate(source, [](const Model& model, Diagnostics& /*diagnostics*/) {
    return write_json_schema(model);
  });
}

}  // namespace worldbake::baker
