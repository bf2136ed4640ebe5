// Wavefront's materials predate the metallic-roughness model, so they are turned into it much as
// Blender does. A statement that has no place in that model goes into the material's extras.

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/common/obj_lines.hpp"
#include "baker/cooking/material/material.hpp"
#include "baker/input/json/compact_json.hpp"

namespace worldbake::baker {
namespace {

/// The slot for each statement that names an image. Of two for one slot, the first counts.
constexpr std::pair<std::string_view, std::string_view> slots_by_keyword[] = {
    {"map_kd", "baseColorTexture"},    {"map_ke", "emissiveTexture"},
    {"norm", "normalTexture"},         {"map_bump", "normalTexture"},
    {"bump", "bumpTexture"},           {"map_d", "alphaTexture"},
    {"map_ka", "ambientColorTexture"}, {"map_ks", "specularColorTexture"},
    {"map_ns", "shininessTexture"},    {"map_pm", "metallicTexture"},
    {"map_pr", "roughnessTexture"},    {"disp", "displacementTexture"}};

constexpr std::string_view readable_images[] = {".png", ".jpg",  ".jpeg", ".tga",
                                                ".bmp", ".webp", ".dds",  ".ktx2"};

std::optional<double> finite_number_in(std::string_view word) {
  const auto [number, fault] = parse_real<float>(word);
  return fault == NumberFault::none && std::isfinite(number) ? std::optional<double>(number)
                                                             : std::nullopt;
}

/// The options and the file of a statement such as `map_Kd -s 2 2 1 my bricks.png`.
struct MapStatement {
  std::map<std::string_view, std::vector<std::string_view>> options;
  std::string file;

  explicit MapStatement(std::span<const std::string> words) {
    // An option has one argument, and then any further ones that are numbers.
    while (words.size() > 2 && words[0].starts_with('-')) {
      std::vector<std::string_view>& arguments = options[words[0]] = {words[1]};
      for (words = words.subspan(2); words.size() > 1 && finite_number_in(words[0]);) {
        arguments.emplace_back(words[0]);
        words = words.subspan(1);
      }
    }
    file = fmt::format("{}", fmt::join(words, " "));
  }

  double number(std::string_view option, std::size_t place, double fallback) const {
    const auto found = options.find(option);
    return found != options.end() && place < found->second.size()
               ? finite_number_in(found->second[place]).value_or(fallback)
               : fallback;
  }

  detail::SlotRecord as_slot() const {
    detail::SlotRecord slot;
    const double height = number("-s", 1, 1);
    // The mesh's v has been turned to run from the top, so the transform is turned too.
    slot.transform = {{to_f32(number("-s", 0, 1)), 0},
                      {0, to_f32(height)},
                      {to_f32(number("-o", 0, 0)), to_f32(1 - height - number("-o", 1, 0))}};
    slot.scale = to_f32(number("-bm", 0, 1));
    if (const auto clamp = options.find("-clamp");
        clamp != options.end() && clamp->second[0] == "on") {
      slot.sampler.wrap_u = slot.sampler.wrap_v = Sampler::Wrap::clamp;
    }
    return slot;
  }
};

class MtlReader {
 public:
  using Statements = std::map<std::string, std::vector<std::string>>;

  MtlReader(Statements statements, const std::string& path, const SourceFolder& folder,
            CookWarnings& warnings)
      : unread_(std::move(statements)),
        file_{"", std::string(folder_of(path)), ""},
        folder_(folder),
        warnings_(warnings) {}

  MaterialSource read(std::string_view name) {
    MaterialSource material{valid_utf8(name)};
    read_factors(material.factors);
    for (const auto& [keyword, slot] : slots_by_keyword) {
      const bool is_filled = std::ranges::count(material.slots, slot, &MaterialSlot::name) != 0;
      if (auto statement =
              is_filled ? Statements::node_type() : unread_.extract(std::string(keyword))) {
        add_map(slot, MapStatement(std::span(statement.mapped()).subspan(1)), material);
      }
    }
    material.extras = unread_as_json();
    return material;
  }

 private:
  /// A colour may be written as one number.
  std::optional<Vec3> take_numbers(const std::string& keyword) {
    const auto statement = unread_.extract(keyword);
    if (!statement) {
      return std::nullopt;
    }
    const std::vector<std::string>& words = statement.mapped();
    Vector numbers{};
    for (std::size_t part = 0; part < 3; ++part) {
      const std::string& word = words[std::min(part + 1, words.size() - 1)];
      if (!finite_number_in(word)) {
        warn(warnings_, Warning::bad_value,
             fmt::format("{} is left out, since {} is not a number{}", words[0],
                         quote(valid_utf8(word)),
                         word.find(',') != std::string::npos ? " (the decimal mark is '.')" : ""));
        return std::nullopt;
      }
      numbers[part] = *finite_number_in(word);
    }
    return to_vec3(numbers);
  }

  float take_number(const std::string& keyword, float fallback) {
    return take_numbers(keyword).value_or(Vec3{fallback}).x;
  }

  void read_factors(detail::MaterialHeader& factors) {
    const Vec3 diffuse = take_numbers("kd").value_or(Vec3{1, 1, 1});
    const float opacity = std::clamp(take_number("d", 1 - take_number("tr", 0)), 0.0F, 1.0F);
    const float shininess = std::clamp(take_number("ns", 0), 0.0F, 1000.0F);
    factors.base_color = {diffuse.x, diffuse.y, diffuse.z, opacity};
    factors.emissive = take_numbers("ke").value_or(Vec3());
    factors.metallic = take_number("pm", 0);
    factors.roughness = take_number("pr", 1 - std::sqrt(shininess / 1000));
    factors.is_unlit = take_number("illum", 2) == 0 ? 1 : 0;
    factors.alpha_mode =
        opacity < 1 || unread_.contains("map_d") ? AlphaMode::blend : AlphaMode::opaque;
  }

  // Exporters write the path that an image had on the artist's machine, and ship it beside the
  // library.
  std::optional<NeededResource> find_map(const std::string& written) {
    constexpr FileUse use = FileUse::image_or_sound;
    const Location place{&file_, 0};
    if (std::ranges::count(readable_images, extension_of(written)) == 0) {
      warn(warnings_, Warning::missing_image,
           "a texture is left out, since we do not read the format of " +
               quote(valid_utf8(written)));
      return std::nullopt;
    }
    const std::string beside = written.substr(written.find_last_of("/\\") + 1);
    const bool has_moved =
        !folder_.has_file(written, place, use) && folder_.has_file(beside, place, use);
    return find_image(has_moved ? beside : written, place, folder_, warnings_);
  }

  // An image takes the place of its colour, which exporters leave at black or grey.
  void add_map(std::string_view slot, const MapStatement& statement, MaterialSource& material) {
    const std::optional<NeededResource> image = find_map(statement.file);
    const bool repeats_base_color = image && slot == "alphaTexture" && !material.slots.empty() &&
                                    material.slots.front().texture.file == image->file;
    if (!image || repeats_base_color) {
      return;
    }
    material.add_slot(slot, *image).record = statement.as_slot();
    if (slot == "baseColorTexture") {
      material.factors.base_color = {1, 1, 1, material.factors.base_color.w};
    } else if (slot == "emissiveTexture") {
      material.factors.emissive = {1, 1, 1};
    }
  }

  std::string unread_as_json() const {
    CompactJson json;
    json.begin(true);
    for (const auto& [keyword, words] : unread_) {
      json.add_string(words[0]);
      json.add_string(fmt::format("{}", fmt::join(std::span(words).subspan(1), " ")));
    }
    json.end(true);
    return unread_.empty() ? "" : json.text();
  }

  Statements unread_;
  SourceFile file_;  ///< Paths lead from this file's folder.
  const SourceFolder& folder_;
  CookWarnings& warnings_;
};

}  // namespace

MaterialLibrary::MaterialLibrary(std::string path, std::string bytes) : path_(std::move(path)) {
  ObjLines lines(std::move(bytes), ObjLines::Kind::material_library);
  while (lines.next()) {
    std::string keyword(lines.words().front());
    std::ranges::transform(keyword, keyword.begin(), lower);
    if (keyword == "newmtl") {
      by_name_[lines.name()] = materials_.size();
      materials_.push_back({lines.name(), {}});
    } else if (!materials_.empty() && lines.words().size() > 1) {
      materials_.back().statements[keyword].assign(lines.words().begin(), lines.words().end());
    }
  }
}

std::vector<std::string_view> MaterialLibrary::names() const {
  std::vector<std::string_view> all;
  for (const Written& material : materials_) {
    // A later material takes the name from an earlier one.
    const bool has_it = &materials_[by_name_.find(material.name)->second] == &material;
    all.push_back(has_it ? material.name : std::string_view());
  }
  return all;
}

std::optional<NeededResource> MaterialLibrary::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) {
    return std::nullopt;
  }
  const bool is_usable = !name.empty() && !as_index(name) && valid_utf8(name) == name &&
                         std::ranges::none_of(name, is_ascii_control);
  return part_of(path_, ResourceKind::material,
                 is_usable ? std::string(name) : std::to_string(found->second));
}

MaterialSource MaterialLibrary::read(std::size_t index, const SourceFolder& folder,
                                     CookWarnings& warnings) const {
  const Written& material = materials_[index];
  return MtlReader(material.statements, path_, folder, warnings).read(material.name);
}

std::vector<MaterialLibrary> read_libraries(std::span<const std::string> statements,
                                            const std::string& path, const SourceFolder& folder,
                                            CookWarnings& warnings) {
  const SourceFile file{"", std::string(folder_of(path)), ""};
  const Location place{&file, 0};
  std::vector<MaterialLibrary> libraries;
  const auto add = [&](std::string_view written) {
    Diagnostics own;
    if (folder.has_refused_file(written, place, FileUse::mesh)) {
      throw Uncookable(*folder.refusal_of(to_world_path(file.folder, written), FileUse::mesh));
    }
    if (extension_of(written) != ".mtl" || !folder.has_file(written, place, FileUse::mesh)) {
      warn(warnings, Warning::missing_file,
           "its materials have only their names, since there is no library " +
               quote(valid_utf8(written)) + " in just those letters");
      return;
    }
    const std::string found = *folder.find_file(written, place, "file", own, FileUse::mesh);
    std::optional<std::string> bytes = folder.read(found, place, own);
    try {
      libraries.emplace_back(
          found, bytes ? std::move(*bytes) : throw Uncookable(own.report().messages.front().text));
    } catch (const Uncookable& failure) {
      throw Uncookable(fmt::format("its library {} is faulty: {}", quote(found), failure.what()));
    }
  };
  // One statement may list several libraries, and a name may have spaces.
  for (std::string_view rest : statements) {
    for (std::size_t end = rest.find(".mtl "); end != std::string_view::npos;
         end = rest.find(".mtl ")) {
      add(rest.substr(0, end + 4));
      rest.remove_prefix(end + 5);
    }
    add(rest);
  }
  return libraries;
}

}  // namespace worldbake::baker
