#include "baker/input/gltf/file.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/base64.hpp"
#include "baker/base/text/lfs_pointer.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker::gltf {
namespace {

using namespace std::string_view_literals;

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

Chunks split_binary_file(std::string_view bytes, Location start) {
  constexpr std::size_t file_header = 12;
  constexpr std::size_t chunk_header = 8;
  if (bytes.size() < file_header + chunk_header || word_at(bytes, 8) > bytes.size()) {
    throw Damage{start, "this GLB file is cut short, at " + counted(bytes.size(), "byte")};
  }
  if (word_at(bytes, 4) != 2) {
    throw Damage{start, fmt::format("this GLB file is of version {}; export it as glTF 2.0",
                                    word_at(bytes, 4))};
  }
  Chunks chunks;
  std::string_view rest = bytes.substr(0, std::max<std::size_t>(word_at(bytes, 8), file_header));
  for (rest.remove_prefix(file_header); rest.size() >= chunk_header && chunks.binary.empty();) {
    const std::string_view type = rest.substr(4, 4);
    const std::string_view content = rest.substr(chunk_header, word_at(rest, 0));
    if (content.size() != word_at(rest, 0)) {
      throw Damage{start, "this GLB file is damaged: a chunk runs past its end"};
    }
    if (type == "JSON" && chunks.json.empty()) {
      // Some exporters pad with zeros where the format asks for spaces.
      chunks.json = content.substr(0, content.find_last_not_of('\0') + 1);
    } else if (type == "BIN\0"sv) {
      chunks.binary = content;
    }
    rest.remove_prefix(chunk_header + content.size());
  }
  if (chunks.json.empty()) {
    throw Damage{start, "this GLB file is damaged: it has no JSON chunk"};
  }
  return chunks;
}

void check_version(const Record& root) {
  const std::optional<Record> asset = root.record("asset");
  if (!asset) {
    throw Damage{root.location(), "this is not a glTF file: it has no 'asset'"};
  }
  const std::string_view version = asset->required("version").text();
  if (version.substr(0, version.find('.')) != "2") {
    throw Damage{asset->location_of("version"),
                 fmt::format("this file is glTF {}; export it as glTF 2.0", quote(version))};
  }
}

void check_extensions(const Record& root) {
  for (const Node name : root.items("extensionsRequired")) {
    if (name.text() == "KHR_draco_mesh_compression" ||
        name.text().ends_with("_meshopt_compression")) {
      throw Damage{name.location(),
                   fmt::format("this file's geometry is compressed with {}, which cannot be "
                               "decoded; export it without compression",
                               quote(name.text()))};
    }
  }
}

std::string without_percent_escapes(std::string_view uri) {
  std::string path;
  for (std::size_t index = 0; index < uri.size(); ++index) {
    auto byte = static_cast<unsigned char>(uri[index]);
    if (byte == '%' && index + 2 < uri.size() && is_hex_digit(uri[index + 1]) &&
        is_hex_digit(uri[index + 2])) {
      std::from_chars(uri.data() + index + 1, uri.data() + index + 3, byte, 16);
      index += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

std::string read_data_uri(std::string_view uri, Location place) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  std::optional<std::string> bytes;
  if (start != std::string_view::npos) {
    bytes = decode_base64(uri.substr(start + marker.size()));
  }
  if (!bytes) {
    throw Damage{place, "this buffer's data is not valid base64"};
  }
  return std::move(*bytes);
}

std::string read_buffer_file(std::string_view uri, Location place, const SourceFolder& folder,
                             Diagnostics& diagnostics) {
  // Not every exporter escapes its paths.
  const std::string unescaped = without_percent_escapes(uri);
  constexpr FileUse use = FileUse::mesh_buffer;
  const bool is_literal =
      !folder.has_file(unescaped, place, use) && folder.has_file(uri, place, use);
  const std::optional<std::string> path =
      folder.find_file(is_literal ? uri : unescaped, place, "buffer", diagnostics, use);
  std::optional<std::string> bytes = path ? folder.read(*path, place, diagnostics) : std::nullopt;
  if (!bytes) {
    throw Damage();
  }
  if (is_lfs_pointer(*bytes)) {
    throw Damage{place,
                 "this buffer is a Git LFS pointer, not the file itself; run 'git lfs pull'"};
  }
  return std::move(*bytes);
}

void check_buffer_bytes(std::uint64_t total, Location place) {
  if (total > limits::file_bytes) {
    throw Damage{place, fmt::format("this file's buffers are past the limit of {} GiB",
                                    limits::file_bytes >> 30U)};
  }
}

}  // namespace

void File::open(const SourceFolder& folder, const std::string& world_path, Location place,
                Diagnostics& diagnostics) {
  json_.file.name = folder.locate(world_path);
  json_.file.folder = folder_of(world_path);
  std::optional<std::string> bytes = folder.read(world_path, place, diagnostics);
  if (!bytes) {
    throw Damage();
  }
  Chunks chunks;
  if (bytes->starts_with("glTF")) {
    chunks = split_binary_file(storage_.emplace_back(std::move(*bytes)), {&json_.file, 0});
    bytes = chunks.json;
  }
  if (!decode_text(std::move(*bytes), json_.file, diagnostics)) {
    throw Damage();
  }
  read_json(json_);
  check_version(root());
  check_extensions(root());
  std::uint64_t claimed = 0;
  for (const Record& buffer : root().records("buffers")) {
    check_buffer_bytes(claimed += buffer.required_count("byteLength"), buffer.location_of("uri"));
  }
  for (const Record& buffer : root().records("buffers")) {
    buffers_.push_back(read_buffer(buffer, std::exchange(chunks.binary, {}), folder, diagnostics));
  }
}

std::string_view File::read_buffer(const Record& buffer, std::string_view binary_chunk,
                                   const SourceFolder& folder, Diagnostics& diagnostics) {
  const std::size_t size = buffer.required_count("byteLength");
  const std::string_view uri = buffer.text("uri");
  const Location place = buffer.location_of("uri");
  std::string_view bytes = binary_chunk;
  if (!uri.empty()) {
    bytes = storage_.emplace_back(uri.starts_with("data:")
                                      ? read_data_uri(uri, place)
                                      : read_buffer_file(uri, place, folder, diagnostics));
  }
  if (bytes.size() < size) {
    throw Damage{place, fmt::format("this buffer should have {}, but has {}", counted(size, "byte"),
                                    counted(bytes.size(), "byte"))};
  }
  check_buffer_bytes(buffer_bytes_ += bytes.size(), place);
  return bytes.substr(0, size);
}

void File::drop_buffers() {
  std::ranges::fill(buffers_, std::string_view());
  storage_.clear();
}

std::size_t File::count(std::string_view list) const {
  const std::optional<Node> items = root().find(list);
  return items && items->is_sequence() ? items->size() : 0;
}

std::size_t File::check_index(std::string_view list, Node index) const {
  const std::size_t number = to_count(index, "an index");
  if (number >= count(list)) {
    throw Damage{index.location(), fmt::format("this names item {} of {}, which has {}", number,
                                               quote(list), counted(count(list), "item"))};
  }
  return number;
}

Record File::item(std::string_view list, Node index) const {
  const std::size_t number = check_index(list, index);
  return {root().required(list)[number], "each of " + quote(list)};
}

bool use_file(const SourceFolder& folder, const std::string& world_path, Location place,
              Diagnostics& diagnostics, const std::function<void(const File&)>& use) {
  File file;
  // These diagnostics are separate because their places last only as long as `file`.
  Diagnostics own;
  attempt(own, [&] {
    file.open(folder, world_path, {&file.source(), 0}, own);
    use(file);
  });
  for (const Message& message : own.report().messages) {
    diagnostics.error(place,
                      fmt::format("cannot use {}: {} (line {}, column {})", quote(message.file),
                                  message.text, message.line, message.column));
  }
  return !own.failed();
}

}  // namespace worldbake::baker::gltf
