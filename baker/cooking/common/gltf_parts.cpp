#include "baker/cooking/common/gltf_parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/packing.hpp"

namespace worldbake::baker {
namespace {

/// Calls `work`, and turns a Damage into an Uncookable, so that the job's other requests go on.
template <class Work>
auto with_damage_as_failure(const Work& work) {
  try {
    return work();
  } catch (const Damage& damage) {
    if (damage.text.empty()) {
      throw;  // The file has reported it.
    }
    // The job's own diagnostics cannot be used, because they would outlive the place.
    Diagnostics own;
    own.error(damage.place, damage.text);
    const Message message = own.report().messages.front();
    throw Uncookable(
        fmt::format("{} (line {}, column {})", message.text, message.line, message.column));
  }
}

/// A digest of all in a file but the bytes of its embedded images. Offsets into buffers are left
/// out too, since they shift when an image grows.
Digest digest_without_images(const gltf::File& file) {
  std::string summary;
  std::string_view text = file.root().location().file->text;
  text = text.substr(0, text.rfind('}'));  // A GLB file pads its JSON to suit its length.
  std::vector<Node> keys;
  for (const Entry entry : file.root().node().entries()) {
    keys.push_back(entry.key);
  }
  for (; !keys.empty(); keys.pop_back()) {
    const std::string_view key = keys.back().text();
    const std::size_t start = keys.back().location().offset;
    if (key != "buffers" && key != "bufferViews" && key != "images") {
      summary += pack(digest_of(text.substr(start)));
    }
    text = text.substr(0, start);
  }
  for (const Record& image : file.root().records("images")) {
    summary += pack(gltf::is_embedded(image), gltf::is_embedded(image) ? "" : image.text("uri"));
  }
  for (std::size_t view = 0; view < file.count("bufferViews"); ++view) {
    summary += pack(file.is_view_of_image(view), file.item("bufferViews", view).count("byteStride"),
                    file.is_view_of_image(view) ? Digest() : digest_of(file.view_bytes(view)));
  }
  return digest_of(summary);
}

/// Calls `work`, and gives nothing if the file is at fault. Cooking will come to that and say why.
template <class Work>
auto unless_faulty(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const Damage&) {
    return std::nullopt;
  } catch (const Uncookable&) {
    return std::nullopt;
  }
}

void cook_in(gltf::File& file, const CookJob& job, const CookGltfPart& cook_one) {
  const bool has_images = std::ranges::any_of(file.root().records("images"), gltf::is_embedded);
  if (has_images || job.kind != ResourceKind::material) {
    file.read_buffers();
    job.memory.add(file.buffer_bytes());
  }
  std::optional<Digest> of_the_rest;
  const auto gist_of = [&](const CookOptions& options) {
    if (job.kind == ResourceKind::texture) {
      return unless_faulty([&] {
        return digest_of(
            file.read_image(file.item("images", find_gltf_part(file, job.kind, options))));
      });
    }
    if (has_images && !of_the_rest) {
      of_the_rest = unless_faulty([&] { return digest_without_images(file); });
    }
    return of_the_rest;
  };
  job.cook_each(
      [&](const CookOptions& options, CookWarnings& warnings) {
        return with_damage_as_failure([&] { return cook_one(file, options, warnings); });
      },
      gist_of);
}

}  // namespace

std::size_t find_gltf_part(const gltf::File& file, ResourceKind kind, const CookOptions& options) {
  const std::string_view list = part_kind_of(kind)->gltf_list;
  const std::string_view name = std::string_view(options.part).substr(options.part.find(':') + 1);
  if (const std::optional<std::size_t> index = as_index(name); index && *index < file.count(list)) {
    return *index;  // A level names thousands of parts so, and their names need not be read.
  }
  std::vector<std::string_view> names;
  for (const Record& item : file.root().records(list)) {
    names.push_back(item.text("name"));
  }
  return find_part(options.part, kind, names);
}

void cook_gltf_parts(const CookJob& job, const CookGltfPart& cook_one) {
  if (gltf::is_gltf_path(job.file)) {
    gltf::use_file(job.folder, job.file, job.place, job.diagnostics,
                   [&](gltf::File& file) { cook_in(file, job, cook_one); });
  } else if (const std::optional<std::string> bytes = job.read_file()) {
    job.cook_each([&](const CookOptions& /*options*/, CookWarnings& /*warnings*/) -> std::string {
      refuse_format(*bytes, "a .gltf or .glb file");
    });
  }
}

std::vector<Needs> list_gltf_needs(
    const NeedsQuery& query,
    const std::function<Needs(const gltf::File&, const CookOptions&)>& list_one) {
  std::vector<Needs> needs(query.requests.size());
  Diagnostics unheard;
  gltf::use_file(query.folder, query.file, query.place, unheard, [&](gltf::File& file) {
    std::ranges::transform(query.requests, needs.begin(), [&](const CookOptions& options) {
      return unless_faulty([&] { return list_one(file, options); }).value_or(Needs());
    });
  });
  return needs;
}

}  // namespace worldbake::baker
