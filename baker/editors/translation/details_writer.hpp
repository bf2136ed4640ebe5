#pragma once

#include "baker/editors/reading/context.hpp"
#include "baker/editors/translation/document_writer.hpp"

namespace worldbake::baker::editors {

/// Writes the components that hold the details of a map and its parts. Each method writes entries
/// into an open mapping of components.
class DetailsWriter {
 public:
  DetailsWriter(DocumentWriter& out, const Context& context) : out_(out), context_(context) {}

  /// `corner` is where the editor's world has the map's picture.
  void write(const Map& map, Pair corner);
  void write(const MapLayer& layer);
  void write(const Tileset& tileset);
  void write(const Tile& tile);
  void write(const MapObject& object, std::size_t order);

 private:
  void write_files(const Thing& thing);
  void write_shape(const MapObject& shape);
  void write_style(std::string_view key, const TextStyle& style);

  DocumentWriter& out_;
  const Context& context_;
};

}  // namespace worldbake::baker::editors
