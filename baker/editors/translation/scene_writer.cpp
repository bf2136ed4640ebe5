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

/// Empty text stands for no resource.
void write_resources(DocumentWriter& out, std::string_view key,
                     std::span<const std::string> paths) {
  out.key(key).sequence([&] {
    for (const std::string& path : paths) {
      path.empty() ? out.null() : out.value('/' + path);
    }
  });
}

void write_mesh(DocumentWriter& out, const NodeMesh& mesh) {
  out.at(mesh.place).key("wb.Mesh").mapping([&] {
    out.entry("mesh", '/' + mesh.resource);
    out.entry("materials", mesh.material_names);
  });
  out.key("wb.Surface").mapping([&] {
    write_resources(out, "materials", mesh.materials);
    out.entry("weights", mesh.weights);
    out.key("extras").mapping([&] {
      for (const Property& extra : mesh.extras) {
        out.entry(extra.name, as_text(extra));
      }
    });
  });
}

void write_light(DocumentWriter& out, const NodeLight& light) {
  out.at(light.place).key("wb.Light").mapping([&] {
    out.entry("kind", light.kind);
    out.entry("color", light.color);
    out.entry("intensity", light.intensity);
    out.entry("range", light.range);
    out.entry("inner_cone_angle", light.inner_cone_angle);
    out.entry("outer_cone_angle", light.outer_cone_angle);
  });
}

void write_camera(DocumentWriter& out, const NodeCamera& camera) {
  out.at(camera.place).key("wb.Camera").mapping([&] {
    out.entry("kind", camera.kind);
    out.entry("y_fov", camera.y_fov);
    out.entry("aspect_ratio", camera.aspect_ratio);
    out.entry("half_size", camera.half_size);
    out.entry("z_near", camera.z_near);
    out.entry("z_far", camera.z_far);
  });
}

void write_matrix(DocumentWriter& out, std::string_view key, const Matrix& matrix) {
  // Adding zero turns minus zero into zero.
  const auto column = [](const Vector& each) {
    return Vector{each[0] + 0, each[1] + 0, each[2] + 0};
  };
  out.key(key).mapping([&] {
    out.entry("x", column(matrix.axes[0]));
    out.entry("y", column(matrix.axes[1]));
    out.entry("z", column(matrix.axes[2]));
    out.entry("origin", column(matrix.origin));
  });
}

void write_rig(DocumentWriter& out, const NodeRig& rig) {
  out.key("wb.Rig").mapping([&] {
    out.entry("skeleton", '/' + rig.skeleton);
    out.entry("node", rig.node);
    out.entry("skinned", rig.is_skinned);
    write_resources(out, "clips", rig.clips);
    write_matrix(out, "from_scene", rig.from_scene);
    write_matrix(out, "instance", rig.instance);
  });
}

void write_components(DocumentWriter& out, const SceneObject& object) {
  if (!object.name.empty() || !object.is_visible) {
    out.key("wb.Node").mapping([&] {
      out.entry("name", object.name);
      out.entry("visible", object.is_visible);
    });
  }
  if (object.rig) {
    write_rig(out, *object.rig);
  }
  if (object.mesh) {
    write_mesh(out, *object.mesh);
  }
  if (object.light) {
    write_light(out, *object.light);
  }
  if (object.camera) {
    write_camera(out, *object.camera);
  }
}

}  // namespace

void write_scene(DocumentWriter& out, const EditorLevel& level, bool splits_groups,
                 const Translation& translation) {
  FieldWriter fields(out, translation, level.name, "");
  out.sequence([&] {
    for (const SceneObject& object : level.scene) {
      out.at(object.place).mapping([&] {
        fields.write(object);
        if (object.parent) {
          level.is_prefab_scene ? out.entry("parent", *object.parent)
                                : out.entry("parent", level.scene[*object.parent].id);
        }
        if (splits_groups && object.only_groups) {
          out.entry("split", true);
        }
        if (object.radius > 0 && !translation.classes.gives_radius(object.class_name)) {
          out.entry("radius", object.radius);
        }
        write_transform(out, object, translation.up);
        out.key("components").mapping([&] { write_components(out, object); });
      });
    }
  });
}

}  // namespace worldbake::baker::editors
