#include "baker/modding/modding_data.hpp"

#include <algorithm>
#include <cmath>

#include <zstd.h>

#include "baker/base/support/limits.hpp"
#include "baker/base/support/packing.hpp"
#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

using detail::FileHeader;

bool is_sound_level(const BaseLevel& level, std::size_t text_count) {
  return std::ranges::all_of(level.objects, [&](const BaseObject& object) {
    return !object.id.empty() && object.type < text_count && object.chunk < level.chunks.size();
  });
}

bool is_sound_resource(const BaseResource& resource, std::size_t count) {
  constexpr std::uint8_t load_count = 3;
  detail::PieceRecord last;
  for (const detail::PieceRecord& piece : resource.pieces) {
    if (piece.stored_end < last.stored_end || piece.memory_end < last.memory_end) {
      return false;
    }
    last = piece;
  }
  return detail::is_known(resource.kind) && resource.load < load_count &&
         resource.blob.memory_size <= limits::file_bytes && resource.mesh.size >= 0 &&
         resource.mesh.reach >= 0 && std::isfinite(resource.mesh.size + resource.mesh.reach) &&
         std::ranges::all_of(resource.needs, [&](std::uint32_t need) { return need < count; });
}

bool is_sound(const ModdingData& data) {
  const std::size_t texts = data.texts.size();
  return !data.world.empty() && std::ranges::is_sorted(data.refs) &&
         std::ranges::all_of(data.levels,
                             [&](auto& each) { return is_sound_level(each, texts); }) &&
         std::ranges::all_of(data.refs,
                             [&](const BaseRef& ref) {
                               return std::max({ref.key, ref.field, ref.chunk}) < texts;
                             }) &&
         std::ranges::all_of(data.resources, [&](const BaseResource& each) {
           return is_sound_resource(each, data.resources.size());
         });
}

std::optional<ModdingData> decompress_modding_data(std::string_view frame) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limits::file_bytes) {
    return std::nullopt;
  }
  std::string bytes(size, '\0');
  return ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) == size
             ? unpack<ModdingData>(bytes)
             : std::nullopt;
}

}  // namespace

std::optional<std::string> encode_modding_file(const ModdingData& data, int compression) {
  const std::string plain = pack(data);
  std::string frame(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      plain.size() <= limits::file_bytes
          ? ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), compression)
          : frame.size() + 1;
  if (size > std::min<std::uint64_t>(frame.size(), limits::file_bytes - sizeof(FileHeader))) {
    return std::nullopt;
  }
  frame.resize(size);
  const FileHeader header{detail::FileKind::modding, detail::format_version, detail::hash(frame),
                          sizeof(FileHeader) + size, sizeof(FileHeader)};
  return std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + frame;
}

std::optional<ModdingData> decode_modding_file(std::string_view bytes, std::string& fault) {
  const auto header = bytes.size() >= sizeof(FileHeader)
                          ? detail::load<FileHeader>(detail::bytes_of(bytes).data())
                          : FileHeader();
  if (header.kind != detail::FileKind::modding) {
    fault = "this is not the file that 'bake --moddable' writes";
    return std::nullopt;
  }
  if (header.version > detail::format_version) {
    fault = "this file is from a later version of worldbake";
    return std::nullopt;
  }
  const std::string_view frame = bytes.substr(sizeof(FileHeader));
  const bool is_whole = header.version == detail::format_version &&
                        header.file_size == bytes.size() &&
                        header.head_size == sizeof(FileHeader) && header.section_count == 0 &&
                        header.head_checksum == detail::hash(frame);
  std::optional<ModdingData> data = is_whole ? decompress_modding_data(frame) : std::nullopt;
  if (!data || !is_sound(*data)) {
    fault = "this file is damaged";
    return std::nullopt;
  }
  return data;
}

}  // namespace worldbake::baker
