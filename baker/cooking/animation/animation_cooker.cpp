#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/text_section.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/common/gltf_parts.hpp"
#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/rig.hpp"
#include "formats/resources/animation_records.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t widest_track = 65'535;

Interpolation interpolation_of(const Record& sampler) {
  constexpr std::array<std::string_view, 3> names{"LINEAR", "STEP", "CUBICSPLINE"};
  const auto* found = std::ranges::find(names, sampler.text("interpolation", names[0]));
  if (found == names.end()) {
    throw_mismatch(sampler.required("interpolation"), "interpolation",
                   "LINEAR, STEP or CUBICSPLINE");
  }
  return static_cast<Interpolation>(found - names.begin());
}

std::vector<float> read_times(const gltf::File& file, Node input) {
  std::vector<float> times = gltf::read_finite_floats(file, input, "a sampler's input", 1).values;
  if (times.empty() || !std::ranges::is_sorted(times)) {
    throw Damage{input.location(), "a sampler needs at least one time, and its times in order"};
  }
  return times;
}

class ClipWriter {
 public:
  ClipWriter(const gltf::File& file, const gltf::Hierarchy& hierarchy, MemoryLease& memory)
      : file_(file), hierarchy_(hierarchy), memory_(memory) {}

  std::string write(const Record& animation) {
    header_.name = text_.add(animation.text("name"));
    for (const gltf::Channel& channel : gltf::read_channels(file_, hierarchy_, animation)) {
      add_track(channel);
    }
    header_.track_count = static_cast<std::uint32_t>(tracks_.size());
    header_.number_count = static_cast<std::uint32_t>(numbers_.size());
    header_.text_size = static_cast<std::uint32_t>(text_.text().size());
    return join_cooked(header_, text_.text(), tracks_, numbers_);
  }

 private:
  void add_track(const gltf::Channel& channel) {
    detail::TrackRecord& track = tracks_.emplace_back();
    const bool is_of_node = channel.property != TrackProperty::other;
    track.node = is_of_node ? hierarchy_.id_at(channel.place) : Id();
    track.target = text_.add(is_of_node ? hierarchy_.nodes()[channel.place].record.text("name")
                                        : channel.pointer);
    track.property = channel.property;
    track.interpolation = interpolation_of(channel.sampler);

    std::vector<float> times = read_times(file_, channel.sampler.required("input"));
    std::vector<float> values =
        read_values(channel.sampler.required("output"), times.size(), track);
    header_.duration = std::max(header_.duration, times.back());
    // Exporters write every key of every bone, even of those that stand still.
    if (track.interpolation != Interpolation::cubic_spline &&
        std::equal(values.begin() + track.width, values.end(), values.begin())) {
      times = {0};
      values.resize(track.width);
    }
    track.times = add_numbers(times);
    track.first_value = add_numbers(values).first;
  }

  /// This also sets the track's width.
  std::vector<float> read_values(Node output, std::size_t key_count, detail::TrackRecord& track) {
    std::vector<float> values = gltf::read_floats(file_, output).values;
    const std::size_t value_count =
        key_count * (track.interpolation == Interpolation::cubic_spline ? 3 : 1);
    const std::size_t fixed_width = detail::width_of(track.property);
    const std::size_t width = fixed_width != 0 ? fixed_width : values.size() / value_count;
    if (width == 0 || width > widest_track || width * value_count != values.size()) {
      throw Damage{output.location(),
                   fmt::format("this sampler's {} do not suit its {}",
                               counted(values.size(), "number"), counted(key_count, "key"))};
    }
    if (!std::ranges::all_of(values, [](float each) { return std::isfinite(each); })) {
      throw Damage{output.location(), "a key has a number that is infinite, or is not a number"};
    }
    // A small file could otherwise have us read one large accessor for ever.
    bytes_read_ += (key_count + values.size()) * sizeof(float);
    check_resource_size(bytes_read_, "its keys take at least " + readable_size(bytes_read_));
    track.width = static_cast<std::uint16_t>(width);
    return values;
  }

  /// Equal runs, such as the times that most tracks have in common, are stored once.
  detail::Range add_numbers(std::span<const float> run) {
    const detail::Range range{static_cast<std::uint32_t>(numbers_.size()),
                              static_cast<std::uint32_t>(run.size())};
    const auto [entry, is_new] =
        runs_.try_emplace(digest_of(detail::text_of(std::as_bytes(run))), range);
    if (is_new) {
      memory_.add(3 * run.size_bytes());
      numbers_.insert(numbers_.end(), run.begin(), run.end());
    }
    return entry->second;
  }

  const gltf::File& file_;
  const gltf::Hierarchy& hierarchy_;
  MemoryLease& memory_;
  detail::AnimationHeader header_;
  std::vector<detail::TrackRecord> tracks_;
  std::vector<float> numbers_;
  std::map<Digest, detail::Range> runs_;
  TextSection text_;
  std::uint64_t bytes_read_ = 0;
};

void cook_animations(const CookJob& job) {
  std::optional<gltf::Hierarchy> hierarchy;
  cook_gltf_parts(job, [&](const auto& file, const CookOptions& options, CookWarnings& /*unused*/) {
    const Record animation = file.item("animations", find_gltf_part(file, job.kind, options));
    return ClipWriter(file, hierarchy ? *hierarchy : hierarchy.emplace(file), job.memory)
        .write(animation);
  });
}

}  // namespace

const Cooker animation_cooker{.noun = "an animation",
                              .options = {},
                              .cook = cook_animations,
                              .facts_of = all_as_facts,
                              .file_use = FileUse::mesh};

}  // namespace worldbake::baker
