#include "baker/codegen/schema_notes.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "formats/schema/layout_hash.hpp"

namespace worldbake::baker {

std::string with_notes(std::string_view doc, const std::string& notes) {
  const std::string_view text = doc.substr(0, doc.find_last_not_of(" \n") + 1);
  return fmt::format("{}{}{}", text, text.empty() ? "" : "\n", notes);
}

std::string note_on_name(std::string_view name, std::string_view identifier) {
  return name != identifier ? fmt::format("Called `{}` in the schema. ", name) : "";
}

std::string notes_on(const Field& field) {
  std::string notes;
  if (field.min && field.max) {
    notes = fmt::format("From {} to {}. ", field.min->text, field.max->text);
  } else if (field.min || field.max) {
    notes = field.min ? fmt::format("At least {}. ", field.min->text)
                      : fmt::format("At most {}. ", field.max->text);
  }
  if (field.max_length) {
    const bool is_text = field.type->required().kind == Kind::string;
    notes += fmt::format("Up to {}. ", counted(*field.max_length, is_text ? "byte" : "item"));
  }
  notes += field.is_hard ? "Loaded with its owner. " : "";
  notes += field.is_on_demand ? "Loaded on demand, with a ticket. " : "";
  return notes + (field.is_saved ? "Saved." : "");
}

std::vector<detail::LayoutDigest> digests_of(const SchemaTables& tables) {
  std::vector<detail::LayoutDigest> digests(tables.types.size());
  std::vector<std::byte> scratch(digests.size() * detail::LayoutHasher::scratch_per_type);
  detail::digest_layouts(
      {tables.types, tables.keys, tables.fields, tables.constants, tables.text.text()}, scratch,
      digests);
  return digests;
}

}  // namespace worldbake::baker
