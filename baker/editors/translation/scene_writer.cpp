#include "baker/editors/translation/translate.hpp"

namespace worldbake::baker::editors {
namespace {

/// What is left at its default is not written, so that a prefab can supply it.
void write_transform(DocumentWriter& out, const SceneObject& object, Up up) {
  auto [position, rotation, scale] = object.transform;
  if (up == Up::z && !object.parent && !object.is_scene) {
    position = {position[0], -position[2], position[1]};
    rotation = Rotation::about(0, 90) * rotation;
  }
  out.entry("position", position);
  if (const std::array parts{rotation.x, rotation.y, rotation.z, rotation.w};
      parts != std::array{0.0, 0.0, 0.0, 1.0}) {
    out.entry("rotation", parts);
  }
  if (scale != Transform().scale) {
    out.entry("scale", scale);
  }
}

void write_mesh(DocumentWriter& out, const SceneObject& object) {
  out.at(object.mesh_place).key("components").mapping([&] {
    out.key("wb.Mesh").mapping([&] {
      out.entry("mesh", '/' + object.mesh);
      out.entry("materials", object.materials);
    });
  });
}

}  // namespace

void write_scene(DocumentWriter& out, const EditorLevel& level, const Translation& translation) {
  FieldWriter fields(out, translation, level.name, "");
  out.key("objects").sequence([&] {
    for (const SceneObject& object : level.scene) {
      out.at(object.place).mapping([&] {
        fields.write(object);
        if (object.parent) {
          out.entry("parent", level.scene[*object.parent].id);
        }
        write_transform(out, object, translation.up);
        if (!object.mesh.empty()) {
          write_mesh(out, object);
        }
      });
    }
  });
}

}  // namespace worldbake::baker::editors
