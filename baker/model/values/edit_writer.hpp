#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/model/schema/schema.hpp"
#include "baker/model/values/value.hpp"
#include "formats/overlays/edit.hpp"

namespace worldbake::baker {

struct SchemaTables;

/// The keys of a merge, each with the bytes of its edit.
using KeyedEdits = std::vector<std::pair<std::string_view, std::string>>;

/// The bytes of an edit. `body` is as detail::Edit describes it.
std::string edit_of(detail::Edit::Form form, std::string_view body = {});

/// The bytes of a merge, whose entries must be in order.
std::string merge_of(const KeyedEdits& entries, std::string_view fallback = {});

/// Turns what an overlay's change writes into edits, which a game applies to whatever its base has.
/// A value merges or replaces just where it would over a prefab's.
class EditWriter {
 public:
  EditWriter(const SchemaTables& schema, Diagnostics& diagnostics)
      : schema_(schema), diagnostics_(diagnostics) {}

  /// `value` is what `node` gave when it was read over defaults, and has been linked. A value that
  /// `may_be_absent` gets that as its fallback.
  std::string edit_for(Node node, const Type& type, Value value, bool may_be_absent) const;

 private:
  std::string setting(const Type& type, Value value, Location place) const;

  const SchemaTables& schema_;
  Diagnostics& diagnostics_;
};

}  // namespace worldbake::baker
