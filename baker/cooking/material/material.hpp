#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/cooking/common/cooker.hpp"
#include "baker/input/gltf/textures.hpp"
#include "formats/resources/material_records.hpp"

namespace worldbake::baker {

struct MaterialSlot {
  std::string name;
  NeededResource texture;
  detail::SlotRecord record{};  ///< Its name, and its texture if it has none, are set on writing.
};

/// A material as a reader gives it.
struct MaterialSource {
  std::string name;
  detail::MaterialHeader factors{};  ///< Its counts and ranges are set when it is written.
  std::vector<MaterialSlot> slots{};
  std::string extras{};
  std::string extensions{};

  /// Adds a slot for an image, and works out from its name how the image is to be cooked. The
  /// factors must have been set.
  MaterialSlot& add_slot(std::string_view slot_name, NeededResource image);
};

/// A material for what the baker makes itself: white, rough and not metal.
inline MaterialSource matte_material() {
  MaterialSource material{""};
  material.factors.metallic = 0;
  return material;
}

/// The cooked bytes. Throws Uncookable.
std::string write_material(const MaterialSource& material);

/// The image file that a material names at `place`. If it is missing, this warns and gives nothing.
/// Throws Uncookable if the file may not be read.
std::optional<NeededResource> find_image(std::string_view written, Location place,
                                         const SourceFolder& folder, CookWarnings& warnings);

/// Throws a Damage or Uncookable.
MaterialSource read_gltf_material(const gltf::File& file, std::size_t number,
                                  const gltf::UvRestoration& restoration, CookWarnings& warnings);

/// The materials of a Wavefront `.mtl` file. The methods throw Uncookable.
class MaterialLibrary {
 public:
  /// `path` is the world path of the file that has these bytes.
  MaterialLibrary(std::string path, std::string bytes);

  std::vector<std::string_view> names() const;

  /// The resource for the material of that name, if there is one.
  std::optional<NeededResource> find(std::string_view name) const;

  MaterialSource read(std::size_t index, const SourceFolder& folder, CookWarnings& warnings) const;

 private:
  using Statement = std::vector<std::string>;

  struct Written {
    std::string name;
    std::map<std::string, Statement> statements;  ///< The key is the keyword, in lower case.
  };

  std::string path_;
  std::vector<Written> materials_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
};

/// Reads the libraries that the `mtllib` statements of the OBJ file at `path` name. A library that
/// is missing gets a warning. Throws Uncookable.
std::vector<MaterialLibrary> read_libraries(std::span<const std::string> statements,
                                            const std::string& path, const SourceFolder& folder,
                                            CookWarnings& warnings);

}  // namespace worldbake::baker
