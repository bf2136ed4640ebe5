#pragma once

#include <string>

#include "baker/source/file_digests.hpp"
#include "baker/source/observations.hpp"

namespace worldbake::baker {

/// Whether Make and Ninja both have a way to spell it, in which it means nothing but a path.
bool fits_a_depfile(std::string_view path);

/// All that one bake, whether or not it succeeded, looked at among the sources.
class Inputs {
 public:
  Inputs(std::string folder, Observations observations, FileDigests::Table stamps)
      : folder_(std::move(folder)),
        observations_(std::move(observations)),
        digests_(std::move(stamps)) {}

  /// Whether another bake would now find anything different. It reads only files that were touched.
  bool have_changed();

  /// A rule for Make or Ninja, by which `target` depends on each file that was read, and on each
  /// folder where a new file would match a pattern.
  std::string depfile(const std::string& target) const;

 private:
  std::string folder_;
  Observations observations_;
  FileDigests digests_;
};

}  // namespace worldbake::baker
