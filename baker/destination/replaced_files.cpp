#include "baker/destination/replaced_files.hpp"

#include <cstring>
#include <vector>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/system.hpp"
#include "baker/destination/publisher.hpp"
#include "formats/file/manifest_records.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

Message error_about_file(const fs::path& file, std::string text) {
  return {Severity::error, file.string(), 1, 1, std::move(text), {}, 0, {}};
}

bool is_baked_file_of(const fs::path& folder, const fs::path& file) {
  std::error_code ignored;
  return is_baked_name(file.filename().string()) && fs::exists(file, ignored) &&
         fs::equivalent(fs::absolute(file, ignored).parent_path(), folder, ignored);
}

std::optional<std::string> world_named_in(const fs::path& manifest) {
  const std::string bytes = read_file(manifest).value_or("");
  detail::FileHeader header;
  if (bytes.size() < sizeof(header)) {
    return std::nullopt;
  }
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (header.kind != detail::FileKind::manifest || header.head_size > bytes.size()) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> aligned(header.head_size / sizeof(std::uint64_t) + 1);
  std::memcpy(aligned.data(), bytes.data(), header.head_size);
  const auto head = detail::Head::open(std::as_bytes(std::span(aligned)).first(header.head_size));
  if (!head) {
    return std::nullopt;
  }
  const auto worlds = head->table<detail::WorldRecord>(detail::Tag::world);
  const std::string_view text = head->text(detail::Tag::text);
  if (worlds.empty() || !worlds.front().name.fits(text.size())) {
    return std::nullopt;
  }
  return std::string(worlds.front().name.of(text));
}

}  // namespace

std::optional<Message> find_source_in_output(const fs::path& folder,
                                             std::span<const std::string> sources) {
  for (const std::string& source : sources) {
    std::error_code ignored;
    if (is_baked_file_of(folder, source) ||
        (fs::is_symlink(source, ignored) &&
         is_baked_file_of(folder, system::real_path_of(source)))) {
      return error_about_file(
          source, fmt::format("the world reads this file, and a bake into {} would replace or "
                              "remove it; bake into another folder",
                              quote(folder.string())));
    }
  }
  return std::nullopt;
}

std::optional<Message> find_another_world(const fs::path& folder, std::string_view world) {
  const fs::path manifest = folder / detail::FileName().view();
  const std::optional<std::string> other = world_named_in(manifest);
  if (!other || *other == world) {
    return std::nullopt;
  }
  return error_about_file(
      manifest,
      fmt::format("this folder holds the bake of the world {}; give {} its own folder, or "
                  "replace that bake with --force",
                  quote(*other), quote(world)));
}

}  // namespace worldbake::baker
