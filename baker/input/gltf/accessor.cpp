#include "baker/input/gltf/accessor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker::gltf {
namespace {

enum class Component { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

/// Calls `visit` with a zero of the C++ type of the `componentType` of `owner`.
template <class Visit>
void visit_component(const Record& owner, const Visit& visit) {
  switch (static_cast<Component>(owner.integer("componentType"))) {
    case Component::i8:  // NOLINT(bugprone-branch-clone): each passes another type.
      return visit(std::int8_t());
    case Component::u8:
      return visit(std::uint8_t());
    case Component::i16:
      return visit(std::int16_t());
    case Component::u16:
      return visit(std::uint16_t());
    case Component::u32:
      return visit(std::uint32_t());
    case Component::f32:
      return visit(float());
  }
  throw_mismatch(owner.required("componentType"), "componentType", "one that glTF defines");
}

std::size_t width_of(const Record& accessor) {
  constexpr std::array<std::string_view, 4> names{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const Node type = accessor.required("type");
  if (type.text() == "MAT4") {
    return 16;
  }
  const auto* found = std::ranges::find(names, type.text());
  if (found == names.end()) {
    throw_mismatch(type, "this accessor's type", "SCALAR, VEC2, VEC3, VEC4 or MAT4");
  }
  return static_cast<std::size_t>(found - names.begin()) + 1;
}

/// A run of elements that has been checked to lie within its buffer.
struct Run {
  const char* first;
  std::size_t stride;
};

/// `user` is the accessor, or the part of a sparse accessor, that has the keys `bufferView` and
/// `byteOffset`.
Run find_run(const File& file, const Record& user, std::uint64_t count, std::uint64_t size) {
  const Record view = file.item("bufferViews", user.required("bufferView"));
  const std::string_view bytes = file.geometry_bytes(user.required("bufferView"));
  const std::uint64_t length = bytes.size();
  const std::uint64_t stride = view.count("byteStride") != 0 ? view.count("byteStride") : size;
  if (stride < size) {
    throw Damage{view.location_of("byteStride"),
                 "byteStride is less than one element, of " + counted(size, "byte")};
  }
  const std::uint64_t offset = user.count("byteOffset");
  if (offset > length || (count > 0 && (count - 1) * stride + size > length - offset)) {
    throw Damage{user.location(), fmt::format("this accessor's {} run past the end of its buffer "
                                              "view",
                                              counted(count, "element"))};
  }
  return {bytes.data() + offset, static_cast<std::size_t>(stride)};
}

template <class Result, class Stored>
Result convert(Stored stored, bool is_normalised) {
  if constexpr (std::is_floating_point_v<Result> && std::is_integral_v<Stored>) {
    if (is_normalised) {
      const auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
      return std::max(static_cast<float>(stored) / largest, -1.0F);
    }
  }
  return static_cast<Result>(stored);
}

/// Reads `count` elements. `user` says where they are, and `format` says what type they have.
template <class Result>
std::vector<Result> read_run(const File& file, const Record& user, const Record& format,
                             std::size_t count, std::size_t width) {
  const bool is_normalised = format.flag("normalized");
  std::vector<Result> values;
  visit_component(format, [&](auto stored) {
    if constexpr (std::is_integral_v<Result> && !std::is_unsigned_v<decltype(stored)>) {
      throw Damage{format.location_of("componentType"), "indices have to be unsigned integers"};
    } else {
      const Run run = find_run(file, user, count, width * sizeof stored);
      values.reserve(count * width);
      for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t part = 0; part < width; ++part) {
          std::memcpy(&stored, run.first + element * run.stride + part * sizeof stored,
                      sizeof stored);
          values.push_back(convert<Result>(stored, is_normalised));
        }
      }
    }
  });
  return values;
}

template <class Result>
void apply_sparse(const File& file, const Record& accessor, const Record& sparse, std::size_t width,
                  std::vector<Result>& values) {
  const std::size_t count = sparse.required_count("count");
  const Record where(sparse.required("indices"), "indices");
  const Record what(sparse.required("values"), "values");
  const auto indices = read_run<std::uint32_t>(file, where, where, count, 1);
  const auto changes = read_run<Result>(file, what, accessor, count, width);
  for (std::size_t change = 0; change < count; ++change) {
    if (indices[change] >= accessor.required_count("count")) {
      throw Damage{where.location(), fmt::format("the sparse index {} is past the end of its "
                                                 "accessor",
                                                 indices[change])};
    }
    std::copy_n(&changes[change * width], width, &values[indices[change] * width]);
  }
}

template <class Result>
std::vector<Result> read_accessor(const File& file, const Record& accessor, std::size_t width) {
  // An accessor with no buffer view is all zeros, so nothing else in the file bounds its size.
  constexpr std::size_t zeros_always_allowed = 65'536;
  const std::size_t count = accessor.required_count("count");
  std::vector<Result> values;
  if (accessor.has("bufferView")) {
    values = read_run<Result>(file, accessor, accessor, count, width);
  } else if (count * ((width + 3) / 4) <= std::max(zeros_always_allowed, file.buffer_bytes())) {
    values.resize(count * width);
  } else {
    throw Damage{
        accessor.location_of("count"),
        fmt::format("this accessor claims {}, but has no data", counted(count, "element"))};
  }
  if (const std::optional<Record> sparse = accessor.record("sparse")) {
    apply_sparse(file, accessor, *sparse, width, values);
  }
  return values;
}

}  // namespace

Floats read_floats(const File& file, Node index) {
  const Record accessor = file.item("accessors", index);
  const std::size_t width = width_of(accessor);
  return {width, read_accessor<float>(file, accessor, width)};
}

Floats read_finite_floats(const File& file, Node index, std::string_view what, std::size_t width) {
  Floats floats = read_floats(file, index);
  if (floats.width != width) {
    throw Damage{index.location(), fmt::format("{} has to have {} for each element, not {}", what,
                                               counted(width, "number"), floats.width)};
  }
  if (!std::ranges::all_of(floats.values, [](float each) { return std::isfinite(each); })) {
    throw Damage{index.location(),
                 fmt::format("{} has a number that is infinite, or is not a number", what)};
  }
  return floats;
}

bool holds_integers(const Record& accessor) {
  return static_cast<Component>(accessor.integer("componentType")) != Component::f32;
}

std::array<Vector, 2> read_extremes(const File& file, Node index) {
  const Record accessor = file.item("accessors", index);
  std::array<Vector, 2> extremes{accessor.numbers<3>("min", {}), accessor.numbers<3>("max", {})};
  if (accessor.has("min") && accessor.has("max")) {
    // These are the stored numbers, even if the accessor is normalised.
    double unit = 1;
    visit_component(accessor, [&](auto stored) {
      unit = convert<float>(static_cast<decltype(stored)>(1), accessor.flag("normalized"));
    });
    for (Vector& extreme : extremes) {
      extreme = {extreme[0] * unit, extreme[1] * unit, extreme[2] * unit};
    }
    return extremes;
  }
  const Floats floats = read_floats(file, index);
  for (std::size_t place = 0; floats.width == 3 && place < floats.values.size(); ++place) {
    const double value = floats.values[place];
    double& least = extremes[0][place % 3];
    double& most = extremes[1][place % 3];
    least = place < 3 ? value : std::min(least, value);
    most = place < 3 ? value : std::max(most, value);
  }
  return extremes;
}

std::vector<std::uint32_t> read_indices(const File& file, Node index) {
  const Record accessor = file.item("accessors", index);
  if (width_of(accessor) != 1) {
    throw_mismatch(accessor.required("type"), "the type of indices", "SCALAR");
  }
  return read_accessor<std::uint32_t>(file, accessor, 1);
}

}  // namespace worldbake::baker::gltf
