#include <algorithm>

#include "baker/base/support/text_section.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/common/gltf_parts.hpp"
#include "baker/cooking/material/material.hpp"

namespace worldbake::baker {
namespace {

Needs textures_needed_by(const MaterialSource& material) {
  Needs needs;
  std::ranges::transform(material.slots, std::back_inserter(needs), &MaterialSlot::texture);
  return needs;
}

/// Reads any of the materials of one glTF file.
class GltfMaterials {
 public:
  MaterialSource read(const gltf::File& file, const CookOptions& options, CookWarnings& warnings) {
    if (!restoration_) {
      restoration_.emplace(file);
    }
    return read_gltf_material(file, find_gltf_part(file, ResourceKind::material, options),
                              *restoration_, warnings);
  }

 private:
  std::optional<gltf::UvRestoration> restoration_;
};

/// Reads any of the materials of one `.mtl` file.
class MtlMaterials {
 public:
  MtlMaterials(const std::string& path, std::string bytes, const SourceFolder& folder)
      : path_(path), bytes_(std::move(bytes)), folder_(folder) {}

  MaterialSource read(const CookOptions& options, CookWarnings& warnings) {
    if (extension_of(path_) != ".mtl") {
      refuse_format(bytes_, "a .gltf, .glb or .mtl file");
    }
    if (!library_) {
      names_ = library_.emplace(path_, bytes_).names();
    }
    return library_->read(find_part(options.part, ResourceKind::material, names_), folder_,
                          warnings);
  }

 private:
  const std::string& path_;
  std::string bytes_;
  const SourceFolder& folder_;
  std::optional<MaterialLibrary> library_;
  std::vector<std::string_view> names_;
};

void cook_materials(const CookJob& job) {
  if (gltf::is_gltf_path(job.file)) {
    GltfMaterials materials;
    cook_gltf_parts(job, [&](const auto& file, const CookOptions& options, CookWarnings& warnings) {
      return write_material(materials.read(file, options, warnings));
    });
  } else if (std::optional<std::string> bytes = job.read_file()) {
    MtlMaterials materials(job.file, std::move(*bytes), job.folder);
    job.cook_each([&](const CookOptions& options, CookWarnings& warnings) {
      return write_material(materials.read(options, warnings));
    });
  }
}

std::vector<Needs> list_textures(const NeedsQuery& query) {
  CookWarnings unheard;
  if (gltf::is_gltf_path(query.file)) {
    GltfMaterials materials;
    return list_gltf_needs(query, [&](const gltf::File& file, const CookOptions& options) {
      return textures_needed_by(materials.read(file, options, unheard));
    });
  }
  MtlMaterials materials(query.file, query.read_file(), query.folder);
  return query.answer_each([&](const CookOptions& options) {
    return textures_needed_by(materials.read(options, unheard));
  });
}

}  // namespace

std::string write_material(const MaterialSource& material) {
  TextSection text;
  std::vector<detail::SlotRecord> slots;
  for (const MaterialSlot& slot : material.slots) {
    detail::SlotRecord& record = slots.emplace_back(slot.record);
    record.texture = record.texture ? record.texture : slot.texture.id();
    record.name = text.add(slot.name);
  }
  detail::MaterialHeader header = material.factors;
  header.name = text.add(material.name);
  header.extras = text.add(material.extras);
  header.extensions = text.add(material.extensions);
  header.slot_count = static_cast<std::uint32_t>(slots.size());
  header.text_size = static_cast<std::uint32_t>(text.text().size());
  return join_cooked(header, text.text(), slots);
}

const Cooker material_cooker{.noun = "a material",
                             .options = {},
                             .cook = cook_materials,
                             .list_needs = list_textures,
                             .facts_of = all_as_facts,
                             .file_use = FileUse::mesh};

}  // namespace worldbake::baker
