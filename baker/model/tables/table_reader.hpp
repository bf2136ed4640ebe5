#pragma once

// Turns a spreadsheet into a list of objects, just as if they had been written in YAML. Each node
// has the place of its cell, so every later check points there. The schema is needed first, since
// it says which row is the header, and whether `2,5` is a number or text.

#include "baker/input/folder/source_folder.hpp"
#include "baker/model/prefabs/prefab_table.hpp"
#include "baker/model/tables/columns.hpp"

namespace worldbake::baker {

struct TableContext {
  const Schema& schema;
  const PrefabTable& prefabs;
  const ColumnFinder& columns;
  Diagnostics& diagnostics;
};

/// Reads the file at a world path into `file`, and gives its digest. Throws a Damage, at `place` if
/// it is no table.
Digest read_text_of_table(const std::string& path, Location place, const SourceFolder& folder,
                          SourceFile& file, Diagnostics& diagnostics);

/// Adds a document to `tree` that lists an object for each row of the file's text. `entry` is the
/// item of `tables` that names the file. Throws a Damage if the rows cannot be read.
void read_table(Node entry, const TableContext& context, Tree& tree);

}  // namespace worldbake::baker
