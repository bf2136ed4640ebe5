#pragma once

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::editors::tiled {

/// Parses `tree.file.text`, a map, tileset or template in XML, into the document that Tiled's JSON
/// has for the same thing, so that one reader serves both. Throws a Damage.
///
/// Three things differ from the JSON. CSV tile data stays one text. A class value keeps its typed
/// `properties`. An image that the file holds is the key `embeddedimage`.
void read_xml(Tree& tree);

}  // namespace worldbake::baker::editors::tiled
