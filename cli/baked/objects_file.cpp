#include "cli/baked/objects_file.hpp"

#include "runtime-loader/objects/travel/travel_room.hpp"

namespace worldbake::cli {

ObjectsFile::ObjectsFile(BakedFolder& folder) {
  const FileReader& reader = folder.reader();
  const detail::SchemaView& schema = folder.manifest().schema;
  const auto found = detail::SceneFigures::open(folder.manifest_file().head, schema);
  reader.expect(found.has_value(), {});
  figures = *found;
  if (figures.record.file != 0) {
    file = folder.reader().head({detail::FileKind::objects, figures.record.file});
    reader.expect(file->head.header().head_checksum == figures.record.head_checksum, file->name,
                  Code::wrong_bake);
    const auto opened =
        detail::SaveRules::open(file->head, schema, folder.manifest().levels.size(), figures);
    reader.expect(opened && detail::TravelRoom::is_valid(figures.extras, opened->travel_level),
                  file->name);
    rules = *opened;
  }
}

}  // namespace worldbake::cli
