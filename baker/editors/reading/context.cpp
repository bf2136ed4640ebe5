#include "baker/editors/reading/context.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/containers.hpp"
#include "baker/cooking/texture/embedded_images.hpp"

namespace worldbake::baker::editors {
namespace {

/// Calls `act` with a place in `folder`, and returns the text of the error that it reports there.
template <class Act>
std::string error_of(std::string_view folder, const Act& act) {
  const SourceFile file{"", std::string(folder), ""};
  Diagnostics diagnostics;
  act(Location{&file, 0}, diagnostics);
  return diagnostics.failed() ? diagnostics.report().messages.front().text : "";
}

using ImageSize = std::pair<std::uint32_t, std::uint32_t>;

/// Throws Uncookable.
ImageSize size_of_image(std::string_view file, MemoryPool& pool) {
  MemoryLease memory(&pool);
  if (const std::optional<GpuTexture> texture = read_gpu_texture(file, memory)) {
    return {texture->header.width, texture->header.height};
  }
  const Image image = decode_image(file, memory);
  return {image.width, image.height};
}

}  // namespace

const MapSummary* Context::summary_of(std::string_view world_path) const {
  const auto found = shared_->skipped.find(world_path);
  return found != shared_->skipped.end() ? found->second : nullptr;
}

const SourceFile& Context::file_at(const std::string& world_path) {
  const MapSummary* summary = summary_of(world_path);
  return documents().file_at(world_path, summary != nullptr ? &summary->shown : nullptr);
}

std::optional<std::string> Context::find_or_warn(std::string_view written, Location place,
                                                 FileUse use, std::string_view outcome,
                                                 Warning kind) const {
  std::optional<std::string> path;
  const std::string error = error_of(place.file->folder, [&](Location here, Diagnostics& own) {
    path = folder().find_file(written, here, "file", own, use);
  });
  if (!path) {
    diagnostics_.warning(kind, place, fmt::format("{}: {}", outcome, error));
  }
  return path;
}

std::optional<std::string> Context::find_part(std::string_view written, Location place, FileUse use,
                                              std::string_view outcome) const {
  return folder().has_refused_file(written, place, use)
             ? folder().find_file(written, place, "file", diagnostics_, use)
             : find_or_warn(
                   written, place, use, outcome,
                   use == FileUse::image_or_sound ? Warning::missing_image : Warning::missing_file);
}

ImageFile Context::image(const Record& owner, std::string_view key) {
  constexpr std::string_view outcome = "this image is left out";
  const std::string_view written = owner.text(key);
  const Location place = owner.location_of(key);
  if (written.starts_with("data:")) {
    return embedded_image(written, place);
  }
  const auto path =
      written.empty() ? std::nullopt : find_part(written, place, FileUse::image_or_sound, outcome);
  if (!path) {
    return {};
  }
  const Decoded& decoded = measured_image(*path);
  if (!decoded.failure.empty()) {
    diagnostics_.warning(Warning::missing_image, place,
                         fmt::format("{}: {}", outcome, decoded.failure));
    return {};
  }
  return {*path, place, decoded.size};
}

ImageFile Context::embedded_image(std::string_view written, Location place) {
  const std::string bytes = decode_embedded_image(written).value_or("");
  const std::string path =
      fmt::format("{}#{}", join_path(place.file->folder, name_in(place.file->name)),
                  part_for_embedded_image(bytes));
  const Decoded& decoded = shared_->embedded_images.get(path, [&](Decoded& result) {
    try {
      const auto [width, height] = size_of_image(bytes, shared_->memory);
      result.size = {static_cast<double>(width), static_cast<double>(height)};
    } catch (const Uncookable& reason) {
      result.failure = reason.what();
    }
  });
  if (!decoded.failure.empty()) {
    diagnostics_.warning(Warning::missing_image, place,
                         "this image is left out: " + decoded.failure);
    return {};
  }
  return {path, place, decoded.size};
}

const Context::Decoded& Context::measured_image(const std::string& world_path) {
  return shared_->images.get(world_path,
                             [&](Decoded& result) { result = measure_image(world_path); });
}

Digest Context::digest_of_image(const std::string& world_path) {
  const auto& [size, failure] = measured_image(world_path);
  return digest_for("image", size[0], size[1], failure);
}

std::vector<std::string> Context::images() const {
  std::vector<std::string> paths;
  for (const auto& [path, decoded] : shared_->images.all()) {
    paths.push_back(path);
  }
  return paths;
}

// Only decoding all of an image shows that it is whole, so the cache remembers the good ones.
Context::Decoded Context::measure_image(const std::string& world_path) {
  const auto key_for = [&](Digest contents) {
    return shared_->cache.key_for("image size", contents);
  };
  std::optional<ImageSize> size;
  if (shared_->cache.is_on()) {
    const Digest key = key_for(folder().answer({InputKind::contents, world_path}));
    size = unpack<ImageSize>(shared_->cache.get(key, Cache::Reach::local).value_or(""));
  }
  const auto decode = [&](Location here, Diagnostics& own) {
    Digest contents;
    try {
      if (const auto bytes = folder().read(world_path, here, own, &contents)) {
        size = size_of_image(*bytes, shared_->memory);
        shared_->cache.put(key_for(contents), pack(*size), Cache::Reach::local);
      }
    } catch (const Uncookable& reason) {
      own.error(here, fmt::format("cannot decode {}: {}", quote(folder().locate(world_path)),
                                  reason.what()));
    }
  };
  const std::string failure = size ? "" : error_of("", decode);
  const auto [width, height] = size.value_or(ImageSize());
  return {{static_cast<double>(width), static_cast<double>(height)}, failure};
}

gltf::File& Context::add_gltf_file() {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->gltf_files.emplace_back(folder(), diagnostics_);
}

std::vector<std::string> Context::files_parsed() const {
  std::vector<std::string> paths;
  for (const auto& [path, tree] : shared_->documents.opened()) {
    if (!Documents::is_from_cache(*tree)) {
      paths.push_back(path);
    }
  }
  for (const gltf::File& file : shared_->gltf_files) {
    paths.push_back(file.path());
  }
  return paths;
}

void Context::warn_once(Warning kind, Location place, std::string text) {
  const std::scoped_lock lock(shared_->mutex);
  Location& first =
      warnings_.try_emplace({place.file->name, kind, std::move(text)}, place).first->second;
  first = std::min(first, place);
}

void Context::ignore(Location place, std::string_view what) {
  warn_once(Warning::ignored_data, place, fmt::format("{} are ignored", what));
}

std::vector<WarningAt<Location>> Context::warnings_once() const {
  std::vector<WarningAt<Location>> all;
  all.reserve(warnings_.size());
  for (const auto& [key, place] : warnings_) {
    all.push_back({std::get<Warning>(key), place, std::get<2>(key)});
  }
  return all;
}

void Context::report_warnings() {
  for (const auto& [key, place] : std::exchange(warnings_, {})) {
    diagnostics_.warning(std::get<Warning>(key), place, std::get<2>(key));
  }
}

void Context::add_object_types_file(const std::string& world_path) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->object_types_files.insert(world_path);
}

std::optional<Color> color_of(const Record& owner, std::string_view key) {
  const std::string_view text = owner.text(key);
  const std::optional<Color> color = parse_editor_color(text);
  if (!color && !text.empty()) {
    throw_mismatch(owner.required(key), key, "a colour, such as #ff8000");
  }
  return color;
}

std::vector<std::string_view> texts_of(const Record& owner, std::string_view key) {
  std::vector<std::string_view> texts;
  for (const Node item : owner.items(key)) {
    texts.push_back(item.text());
  }
  return texts;
}

Pair pair_of(const Record& owner, std::string_view x, std::string_view y, double fallback) {
  return {owner.number(x, fallback), owner.number(y, fallback)};
}

}  // namespace worldbake::baker::editors
