#include "baker/input/gltf/file.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/base64.hpp"
#include "baker/base/text/lfs_pointer.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/input/gltf/extensions.hpp"
#include "baker/input/gltf/meshopt.hpp"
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
  if (const std::string_view least = asset->text("minVersion", "2.0");
      least != "2.0" && least != "2") {
    throw Damage{
        asset->location_of("minVersion"),
        fmt::format("this file needs a reader of glTF {}; export it as glTF 2.0", quote(least))};
  }
}

void check_extensions(const Record& root) {
  if (const std::vector<Node> lacking = unread_extensions(root, "extensionsRequired");
      !lacking.empty()) {
    throw Damage{lacking.front().location(),
                 fmt::format("this file requires the extension {}, which worldbake cannot read; "
                             "export it without that",
                             quote(lacking.front().text()))};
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

std::string read_data_uri(std::string_view uri, Location place, std::string_view noun) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.find(marker);
  std::optional<std::string> bytes;
  if (start != std::string_view::npos) {
    bytes = decode_base64(uri.substr(start + marker.size()));
  }
  if (!bytes) {
    throw Damage{place, fmt::format("this {}'s data is not valid base64", noun)};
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

void File::open(const std::string& world_path) {
  path_ = world_path;
  json_.file.name = folder_.locate(world_path);
  json_.file.folder = folder_of(world_path);
  std::optional<std::string> bytes = folder_.read(world_path, {&json_.file, 0}, diagnostics_);
  if (!bytes) {
    throw Damage();
  }
  if (bytes->starts_with("glTF")) {
    const Chunks chunks =
        split_binary_file(storage_.emplace_back(std::move(*bytes)), {&json_.file, 0});
    bytes = chunks.json;
    binary_chunk_ = chunks.binary;
  }
  if (!decode_text(std::move(*bytes), json_.file, diagnostics_)) {
    throw Damage();
  }
  read_json(json_);
  check_version(root());
  check_extensions(root());
}

void File::read_buffers() {
  const std::vector<Record> buffers = root().records("buffers");
  std::uint64_t claimed = 0;
  for (const Record& buffer : buffers) {
    check_buffer_bytes(claimed += buffer.required_count("byteLength"), buffer.location_of("uri"));
  }
  // A buffer that only compressed views lie in holds a copy for other readers, or nothing at all.
  std::map<std::size_t, bool> is_fallback;
  for (const Record& view : root().records("bufferViews")) {
    const std::optional<Record> compressed = find_meshopt(view);
    is_fallback.try_emplace(view.count("buffer"), true).first->second &= compressed.has_value();
    is_fallback[compressed.value_or(view).count("buffer")] = false;
  }
  for (const Record& buffer : buffers) {
    const std::string_view chunk = std::exchange(binary_chunk_, {});
    buffers_.push_back(is_fallback[buffers_.size()] ? "" : read_buffer(buffer, chunk));
  }
  is_view_of_image_.resize(count("bufferViews"));
  for (const Record& image : root().records("images")) {
    if (const std::optional<Node> view = image.find("bufferView")) {
      is_view_of_image_[check_index("bufferViews", *view)] = true;
    }
  }
}

std::string_view File::read_buffer(const Record& buffer, std::string_view binary_chunk) {
  const std::size_t size = buffer.required_count("byteLength");
  const Location place = buffer.location_of("uri");
  const std::string_view bytes =
      buffer.text("uri").empty()
          ? binary_chunk
          : storage_.emplace_back(read_uri(buffer, "buffer", FileUse::mesh_buffer));
  if (bytes.size() < size) {
    throw Damage{place, fmt::format("this buffer should have {}, but has {}", counted(size, "byte"),
                                    counted(bytes.size(), "byte"))};
  }
  check_buffer_bytes(buffer_bytes_ += bytes.size(), place);
  return bytes.substr(0, size);
}

// Not every exporter escapes its paths.
std::string File::path_in_uri(const Record& owner, FileUse use) const {
  const std::string_view uri = owner.required("uri").text();
  const Location place = owner.location_of("uri");
  const std::string unescaped = without_percent_escapes(uri);
  const bool is_literal =
      !folder_.has_file(unescaped, place, use) && folder_.has_file(uri, place, use);
  return is_literal ? std::string(uri) : unescaped;
}

std::string File::read_uri(const Record& owner, std::string_view noun, FileUse use) const {
  const Location place = owner.location_of("uri");
  if (owner.text("uri").starts_with("data:")) {
    return read_data_uri(owner.text("uri"), place, noun);
  }
  const std::optional<std::string> path =
      folder_.find_file(path_in_uri(owner, use), place, noun, diagnostics_, use);
  std::optional<std::string> bytes = path ? folder_.read(*path, place, diagnostics_) : std::nullopt;
  if (!bytes) {
    throw Damage();
  }
  if (is_lfs_pointer(*bytes)) {
    throw Damage{place, fmt::format("this {} is a Git LFS pointer, not the file itself; run 'git "
                                    "lfs pull'",
                                    noun)};
  }
  other_files_.push_back(*path);
  return std::move(*bytes);
}

void File::drop_buffers() {
  std::ranges::fill(buffers_, std::string_view());
  storage_.clear();
  decoded_views_.clear();
}

std::string_view File::slice_for(const Record& view) const {
  const std::string_view buffer = buffers_[check_index("buffers", view.required("buffer"))];
  const std::uint64_t start = view.count("byteOffset");
  const std::uint64_t length = view.required_count("byteLength");
  if (start + length > buffer.size()) {
    throw Damage{view.location(), "this buffer view runs past the end of its buffer"};
  }
  return buffer.substr(start, length);
}

std::string_view File::view_bytes(std::size_t number) const {
  const Record view = item("bufferViews", number);
  const std::optional<Record> compressed = find_meshopt(view);
  if (!compressed) {
    return slice_for(view);
  }
  if (!decoded_views_.contains(number)) {
    const std::uint64_t size =
        std::uint64_t{compressed->count("count")} * compressed->count("byteStride");
    check_buffer_bytes(decoded_bytes_ += std::min(size, limits::file_bytes + 1), view.location());
    decoded_views_[number] = decode_meshopt(*compressed, slice_for(*compressed));
  }
  return decoded_views_[number];
}

// The cache counts on this check, since it takes a changed image to change nothing else.
std::string_view File::geometry_bytes(Node index) const {
  const std::size_t number = check_index("bufferViews", index);
  if (is_view_of_image(number)) {
    throw Damage{index.location(), "this buffer view holds an image, so it can hold nothing else"};
  }
  return view_bytes(number);
}

std::optional<std::string> File::path_of_image(const Record& image) const {
  return is_embedded(image) ? std::nullopt
                            : std::optional(path_in_uri(image, FileUse::image_or_sound));
}

std::string File::read_image(const Record& image) const {
  const std::optional<Node> view = image.find("bufferView");
  return view ? std::string(view_bytes(check_index("bufferViews", *view)))
              : read_uri(image, "image", FileUse::image_or_sound);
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

Record File::item(std::string_view list, std::size_t number) const {
  const Node node = root().required(list)[number];
  return {node, node.is_mapping() ? "" : "each of " + quote(list)};
}

bool is_gltf_path(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == ".gltf" || extension == ".glb";
}

bool is_embedded(const Record& image) {
  return image.has("bufferView") || image.text("uri").starts_with("data:");
}

bool use_file(const SourceFolder& folder, const std::string& world_path, Location place,
              Diagnostics& diagnostics, const std::function<void(File&)>& use) {
  // These diagnostics are separate because their places last only as long as `file`.
  Diagnostics own;
  File file(folder, own);
  attempt(own, [&] {
    file.open(world_path);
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
