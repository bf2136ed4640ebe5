#pragma once

#include <array>
#include <optional>
#include <string>

#include "baker/cooking/texture/image.hpp"
#include "baker/landscape/common/landscape_context.hpp"

namespace worldbake::baker {

/// The least and the most of something.
using Interval = std::array<double, 2>;

/// A rectangle on the ground.
struct Area {
  GroundPoint low{};
  GroundPoint high{};
};

/// The cells that an entry of `terrain`, `scatter` or `instances` is cut by.
struct Grid {
  /// A layer that has no cells is still cut up, into squares of this size in its one chunk.
  static constexpr double usual_size = 128;

  const Layer* layer = nullptr;
  double size = usual_size;

  CellIndex cell_at(const GroundPoint& place) const;
  GroundPoint corner_of(const CellIndex& cell) const;
};

/// Reads the keys that those entries have in common. Whatever it cannot read, it reports, and
/// `has_failed` is then true.
class EntryReader {
 public:
  /// `owner` names the entry in messages, as in "a terrain".
  EntryReader(const Declaration& entry, std::string_view owner,
              std::initializer_list<std::string_view> keys,
              std::initializer_list<std::string_view> required, const Level& level,
              const LandscapeContext& context);

  bool has_failed() const { return has_failed_; }
  const NodeReader& nodes() const { return reader_; }
  std::optional<Node> find(std::string_view key) const { return entry_.body.find(key); }

  /// Passes on what another reader gave, and notes if that is nothing.
  template <class T>
  T require(const std::optional<T>& read) {
    has_failed_ |= !read;
    return read.value_or(T());
  }

  /// Reports what the value of a key has to be.
  void refuse(std::string_view key, std::string_view expected);

  void complain(Node node, const Subject& subject, std::string_view complaint);

  Grid grid();
  const HeightField* ground();
  double number(std::string_view key, double fallback);

  /// Reads `[least, most]`, or one number for both.
  Interval interval(std::string_view key, Interval fallback);

  /// The cells that an area touches, or none if they are past the limit.
  std::vector<CellIndex> cells_in(const Area& area, const Grid& grid);

  /// The world path of the file that a node names, or empty text.
  std::string path_of(Node node, std::string_view key, FileUse use);

  /// Calls `use(bytes)`, which may throw Uncookable. `noun` is what the file is meant to be.
  void read_file(Node node, const std::string& path, std::string_view noun,
                 const std::function<void(const std::string&)>& use);

  /// The image has no pixels if it cannot be read.
  Image read_image(Node node, const std::string& path);

 private:
  const Declaration& entry_;
  const Level& level_;
  const LandscapeContext& context_;
  NodeReader reader_;
  bool has_failed_ = false;
};

}  // namespace worldbake::baker
