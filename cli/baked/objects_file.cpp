#include "cli/baked/objects_file.hpp"

namespace worldbake::cli {

ObjectsFile::ObjectsFile(BakedFolder& folder) {
  const auto expect = [&](bool holds, Code otherwise, const detail::FileName& name) {
    folder.reader().require(Status(holds ? Code::ok : otherwise, name.view()));
  };
  const detail::SchemaView& schema = folder.manifest().schema;
  const auto found = detail::SceneFigures::open(folder.manifest_file().head, schema);
  expect(found.has_value(), Code::damaged, {});
  figures = *found;
  if (figures.record.file != 0) {
    file = folder.reader().head({detail::FileKind::objects, figures.record.file});
    expect(file->head.header().head_checksum == figures.record.head_checksum, Code::wrong_bake,
           file->name);
    const auto opened = detail::SaveRules::open(file->head, schema);
    expect(opened.has_value(), Code::damaged, file->name);
    rules = *opened;
  }
}

}  // namespace worldbake::cli
