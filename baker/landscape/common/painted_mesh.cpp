#include "baker/landscape/common/painted_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "baker/cooking/common/srgb.hpp"
#include "formats/resources/material_records.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

constexpr std::uint32_t swatch_size = 256;

/// Every triangle gets a speck, and this many more are shared out by area.
constexpr double shared_specks = 4096;

template <class T>
T item_at(std::string_view bytes, std::uint64_t start, std::size_t index = 0) {
  return detail::load<T>(detail::bytes_of(bytes).data() + start + index * sizeof(T));
}

/// Reads a mesh that has just been cooked.
class CookedMesh {
 public:
  explicit CookedMesh(std::string_view bytes)
      : bytes_(bytes), plan_{item_at<detail::MeshHeader>(bytes, 0)} {
    plan_.details = all<detail::MeshDetails>(MeshArray::details, 1).front();
  }

  const detail::MeshHeader& header() const { return plan_.header; }

  /// An array that the mesh lacks has `count` of `usual`.
  template <class T>
  std::vector<T> all(MeshArray array, std::size_t count, T usual = {}) const {
    std::vector<T> items(count, usual);
    const std::uint64_t start = plan_.offset_of(array);
    for (std::size_t index = 0; index < plan_.size_of(array) / sizeof(T); ++index) {
      items[index] = item_at<T>(bytes_, start, index);
    }
    return items;
  }

  MeshPart shape() const {
    const std::size_t count = header().vertex_count;
    const auto uvs = all<Vec2>(MeshArray::uvs, count);
    const auto second_uvs = all<Vec2>(MeshArray::second_uvs, count);
    const auto colors = all<Color>(MeshArray::colors, count, Vertex().color);
    MeshPart part;
    for (const Vec3 position : all<Vec3>(MeshArray::positions, count)) {
      const std::size_t index = part.vertices.size();
      part.vertices.push_back({position, {}, {}, uvs[index], second_uvs[index], colors[index]});
    }
    if (header().index_format == IndexFormat::u32) {
      part.indices = all<std::uint32_t>(MeshArray::indices, header().index_count);
    } else {
      const auto narrow = all<std::uint16_t>(MeshArray::indices, header().index_count);
      part.indices.assign(narrow.begin(), narrow.end());
    }
    return part;
  }

 private:
  std::string_view bytes_;
  detail::MeshPlan plan_;
};

using Triangle = std::array<Vertex, 3>;

Triangle triangle_at(const MeshPart& part, std::size_t first) {
  return {part.vertices[part.indices[first]], part.vertices[part.indices[first + 1]],
          part.vertices[part.indices[first + 2]]};
}

Vector facing_of(const Triangle& corners) {
  return area_vector(corners[0].position, corners[1].position, corners[2].position);
}

double area_of(const Triangle& corners) {
  const Vector facing = facing_of(corners);
  return std::sqrt(dot(facing, facing));
}

/// The weights of a triangle's corners for one of an evenly spread sequence of points, which starts
/// at its middle.
Vector nth_point(std::size_t number) {
  const auto step = [&](double by) { return std::fmod(1.0 / 3 + by * double(number), 1.0); };
  const double first = step(0.7548776662466927);
  const double second = step(0.5698402909980532);
  return first + second <= 1 ? Vector{first, second, 1 - first - second}
                             : Vector{1 - first, 1 - second, first + second - 1};
}

std::uint32_t texel_along(double place, std::uint32_t size, Sampler::Wrap wrap) {
  const double folded = std::abs(place - 2 * std::floor(place / 2 + 0.5));
  const double inside = wrap == Sampler::Wrap::repeat   ? place - std::floor(place)
                        : wrap == Sampler::Wrap::mirror ? folded
                                                        : place;
  return static_cast<std::uint32_t>(std::clamp(inside * size, 0.0, size - 1.0));
}

}  // namespace

/// What gives the triangles of one material their colour.
struct MeshPainter::Paint {
  detail::MaterialHeader factors;
  detail::SlotRecord slot;
  std::string_view texture;

  Color texel_at(double u, double v) const {
    if (texture.empty()) {
      return Vertex().color;
    }
    const auto header = item_at<detail::TextureHeader>(texture, 0);
    const auto& [along_u, along_v, offset] = slot.transform;
    const std::size_t x =
        texel_along(u * along_u.x + v * along_v.x + offset.x, header.width, slot.sampler.wrap_u);
    const std::size_t y =
        texel_along(u * along_u.y + v * along_v.y + offset.y, header.height, slot.sampler.wrap_v);
    return item_at<Color>(texture, sizeof(header), y * header.width + x);
  }

  Speck speck_at(const Triangle& corners, const Vector& weights) const {
    const auto mix = [&](auto value_of) {
      return dot(weights, {double(value_of(corners[0])), double(value_of(corners[1])),
                           double(value_of(corners[2]))});
    };
    const auto uv = slot.uv_set == 0 ? &Vertex::uv : &Vertex::second_uv;
    const Color texel = texel_at(mix([&](const Vertex& each) { return (each.*uv).x; }),
                                 mix([&](const Vertex& each) { return (each.*uv).y; }));
    const auto channel = [&](std::uint8_t Color::*which, float factor) {
      const double light = which == &Color::a ? texel.a / 255.0 : linear_of_byte[texel.*which];
      return static_cast<float>(light * factor / 255 *
                                mix([&](const Vertex& each) { return each.color.*which; }));
    };
    const auto along = [&](float Vec3::*axis) {
      return mix([&](const Vertex& each) { return each.position.*axis; });
    };
    const auto [red, green, blue, alpha] = factors.base_color;
    return {narrowed({along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)}),
            direction_of(facing_of(corners)),
            {channel(&Color::r, red), channel(&Color::g, green), channel(&Color::b, blue),
             factors.alpha_mode == AlphaMode::opaque ? 1 : channel(&Color::a, alpha)}};
  }
};

std::string MeshPainter::cook(const NeededResource& resource, Location place,
                              const SourceFolder& folder) const {
  std::string cooked;
  Diagnostics unheard;
  MemoryLease memory;
  const auto keep = [&](std::size_t /*index*/, std::string_view bytes,
                        const CookWarnings& /*all*/) { cooked = bytes; };
  cookers_(resource.kind)
      .cook({resource.kind,
             resource.file,
             place,
             {{resource.file, resource.options, place}},
             folder,
             memory,
             unheard,
             keep,
             nullptr});
  return cooked;
}

Needs MeshPainter::needs_of(const NeededResource& resource, Location place,
                            const SourceFolder& folder) const {
  const Cooker& cooker = cookers_(resource.kind);
  return cooker.list_needs != nullptr
             ? cooker.list_needs({resource.file, place, {resource.options}, folder}).front()
             : Needs();
}

MeshPainter::Paint MeshPainter::paint_of(const NeededResource& material, Location place,
                                         const SourceFolder& folder) {
  const std::string cooked = cook(material, place, folder);
  Paint paint{
      cooked.empty() ? detail::MaterialHeader() : item_at<detail::MaterialHeader>(cooked, 0),
      {},
      {}};
  for (std::size_t index = 0; index < paint.factors.slot_count; ++index) {
    const auto slot = item_at<detail::SlotRecord>(cooked, sizeof(paint.factors), index);
    const std::string_view text = std::string_view(cooked).substr(paint.factors.text_offset());
    paint.slot = slot.name.of(text) == "baseColorTexture" ? slot : paint.slot;
  }
  for (NeededResource& image : needs_of(material, place, folder)) {
    if (image.id() != paint.slot.texture) {
      continue;
    }
    const Swatch& swatch = swatches_.get(image.id(), [&] {
      InputRecorder own(folder_.recorder());
      image.options.texture.has_mipmaps = false;
      image.options.texture.format = TextureFormat::rgba8;
      image.options.texture.max_size = swatch_size;
      std::string texture = cook(image, place, folder_.recorded_by(own));
      const bool is_readable =
          !texture.empty() &&
          item_at<detail::TextureHeader>(texture, 0).format == TextureFormat::rgba8;
      return Swatch{own.seen(), is_readable ? std::move(texture) : ""};
    });
    folder.agrees_with(swatch.observations);  // This puts them on the mesh's record too.
    paint.texture = swatch.texture;
  }
  return paint;
}

PaintedMesh MeshPainter::paint(const Resource& mesh, InputRecorder& recorder) {
  const SourceFolder folder = folder_.recorded_by(recorder);
  NeededResource source{ResourceKind::mesh, mesh.file};
  source.options.part = mesh.options.cook.part;
  const std::string bytes = cook(source, mesh.place, folder);
  if (bytes.empty()) {
    return {};
  }
  const CookedMesh cooked(bytes);
  PaintedMesh painted{cooked.shape(), {}};
  double total_area = 0;
  for (std::size_t first = 0; first < painted.shape.indices.size(); first += 3) {
    total_area += area_of(triangle_at(painted.shape, first));
  }
  std::map<Id, Paint> paints;
  for (const NeededResource& material : needs_of(source, mesh.place, folder)) {
    if (!paints.contains(material.id())) {
      paints.emplace(material.id(), paint_of(material, mesh.place, folder));
    }
  }
  const std::size_t count = cooked.header().submesh_count;
  const auto materials = cooked.all<Id>(MeshArray::materials, count);
  const auto submeshes = cooked.all<detail::SubmeshRecord>(MeshArray::submeshes, count);
  for (std::size_t submesh = 0; submesh < count && total_area > 0; ++submesh) {
    const detail::Range indices = submeshes[submesh].indices;
    for (std::size_t first = indices.first; first < indices.end(); first += 3) {
      const Triangle corners = triangle_at(painted.shape, first);
      const auto more = static_cast<std::size_t>(shared_specks * area_of(corners) / total_area);
      for (std::size_t number = 0; number <= more; ++number) {
        painted.specks.push_back(paints[materials[submesh]].speck_at(corners, nth_point(number)));
      }
    }
  }
  return painted;
}

}  // namespace worldbake::baker
