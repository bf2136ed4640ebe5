#pragma once

// What the C and the C++ headers both say of a schema, besides its structs.

#include <string>
#include <string_view>
#include <vector>

#include "baker/model/schema/schema_tables.hpp"
#include "formats/schema/layout_digest.hpp"

namespace worldbake::baker {

/// A declaration's `doc`, followed by notes on what a reader of the header cannot see from the
/// code.
std::string with_notes(std::string_view doc, const std::string& notes);

std::string note_on_name(std::string_view name, std::string_view identifier);
std::string notes_on(const Field& field);

std::vector<detail::LayoutDigest> digests_of(const SchemaTables& tables);

}  // namespace worldbake::baker
