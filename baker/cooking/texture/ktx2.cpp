#include <algorithm>

#include <fmt/ranges.h>
#include <zlib.h>
#include <zstd.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/containers.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

enum class Supercompression : std::uint32_t { none, basis, zstd, zlib };

struct Ktx2Header {
  char identifier[12];
  std::uint32_t format, type_size, width, height, depth, layer_count, face_count, mip_count;
  Supercompression supercompression;
  std::uint32_t descriptor_offset, descriptor_size, pairs_offset, pairs_size;
  std::uint64_t global_offset, global_size;
};

/// One of these for each mip follows the header, the largest first.
struct Ktx2Mip {
  std::uint64_t offset, stored_size, size;
};

static_assert(sizeof(Ktx2Header) == 80);

/// Nothing expands further than zstd does, whose block of 128 KiB can take four bytes.
constexpr std::uint64_t most_ktx2_ratio = 32'768;

struct VulkanRow {
  std::uint32_t linear, srgb;
  StoredFormat stored;
};

constexpr VulkanRow vulkan_formats[] = {
    {37, 43, {TextureFormat::rgba8}},
    {23, 29, {TextureFormat::rgba8, {}, 3, {0xFF, 0xFF00, 0xFF'0000, 0}}},
    {44, 50, {TextureFormat::rgba8, {}, 4, {0xFF'0000, 0xFF00, 0xFF, 0xFF00'0000}}},
    {131, 132, {TextureFormat::bc1}},
    {133, 134, {TextureFormat::bc1}},
    {137, 138, {TextureFormat::bc3}},
    {139, 139, {TextureFormat::bc4}},
    {141, 141, {TextureFormat::bc5}},
    {145, 146, {TextureFormat::bc7}},
    {157, 158, {TextureFormat::astc4x4}},
    {165, 166, {TextureFormat::astc6x6}},
    {171, 172, {TextureFormat::astc8x8}},
    {9, 15, {TextureFormat::r8}},
    {16, 22, {TextureFormat::rg8}},
    {70, 70, {TextureFormat::r16}},
    {91, 91, {TextureFormat::rgba16}}};

StoredFormat format_of(const Ktx2Header& header) {
  if (header.format == 0 || header.supercompression == Supercompression::basis) {
    throw Uncookable(
        "it is a Basis Universal texture, which no GPU takes as it is; use the image that it was "
        "made from");
  }
  for (const auto& [linear, srgb, stored] : vulkan_formats) {
    if (header.format == linear || header.format == srgb) {
      StoredFormat found = stored;
      found.is_srgb = header.format != linear;
      return found;
    }
  }
  throw Uncookable(
      fmt::format("it is a KTX2 texture in the Vulkan format {}, which has to be one of {}",
                  header.format, fmt::join(detail::texture_format_names, ", ")));
}

std::string_view ktx2_part(std::string_view file, std::uint64_t offset, std::uint64_t size) {
  if (offset > file.size() || size > file.size() - offset) {
    throw Uncookable("it is a damaged KTX2 texture: it ends early");
  }
  return file.substr(offset, size);
}

template <class Record>
Record ktx2_record(std::string_view file, std::uint64_t offset) {
  return detail::load<Record>(detail::bytes_of(ktx2_part(file, offset, sizeof(Record))).data());
}

std::string expand_mip(std::string_view stored, std::uint64_t size, Supercompression scheme) {
  std::string bytes(scheme == Supercompression::none ? stored : "");
  if (scheme == Supercompression::zstd) {
    bytes.resize(size);
    const std::size_t made = ZSTD_decompress(bytes.data(), size, stored.data(), stored.size());
    bytes.resize(ZSTD_isError(made) != 0 ? 0 : made);
  } else if (scheme == Supercompression::zlib) {
    bytes.resize(size);
    auto made = static_cast<uLongf>(size);
    const int outcome = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &made,
                                   reinterpret_cast<const Bytef*>(stored.data()),
                                   static_cast<uLong>(stored.size()));
    bytes.resize(outcome == Z_OK ? made : 0);
  }
  if (bytes.size() != size) {
    throw Uncookable("it is a damaged KTX2 texture: a mip does not have the bytes for its size");
  }
  return bytes;
}

void check_is_flat_and_upright(std::string_view file, const Ktx2Header& header) {
  using namespace std::string_view_literals;
  if (header.depth > 1 || header.layer_count > 1 || header.face_count > 1) {
    throw Uncookable("it is a cube map, an array or a volume, but has to be one flat texture");
  }
  if (ktx2_part(file, header.pairs_offset, header.pairs_size).find("KTXorientation\0ru"sv) !=
      std::string_view::npos) {
    throw Uncookable("its rows run from the bottom up; save it with its origin at the top left");
  }
}

}  // namespace

GpuTexture read_ktx2(std::string_view file, MemoryLease& memory) {
  constexpr std::uint64_t flags_in_descriptor = 15;
  const auto header = ktx2_record<Ktx2Header>(file, 0);
  check_is_flat_and_upright(file, header);
  const StoredFormat stored = format_of(header);
  GpuTexture texture =
      make_gpu_texture(stored, header.width, std::max(header.height, 1U), header.mip_count);
  if (header.descriptor_size > flags_in_descriptor) {
    texture.header.is_premultiplied =
        ktx2_record<std::uint8_t>(file, header.descriptor_offset + flags_in_descriptor) % 2;
  }
  for (unsigned mip = 0; mip < texture.header.mip_count; ++mip) {
    const auto entry = ktx2_record<Ktx2Mip>(file, sizeof(header) + mip * sizeof(Ktx2Mip));
    const std::string_view bytes = ktx2_part(file, entry.offset, entry.stored_size);
    const std::uint64_t size = stored.size_of(texture.header, mip);
    if (size > bytes.size() * most_ktx2_ratio) {
      refuse_claim(file, fmt::format("{}x{} pixels", header.width, header.height));
    }
    memory.add(4 * texture.header.size_of(mip));
    stored.append_mip(expand_mip(bytes, size, header.supercompression), texture.mips);
  }
  return texture;
}

}  // namespace worldbake::baker
