#pragma once

#include <string>
#include <vector>

#include "baker/input/folder/file_digests.hpp"
#include "baker/input/folder/observations.hpp"
#include "baker/input/folder/root.hpp"

namespace worldbake::baker {

/// Whether both Make and Ninja have a spelling for this path that means nothing but the path.
bool fits_a_depfile(std::string_view path);

/// All that one bake, whether or not it succeeded, looked at among the sources.
class Inputs {
 public:
  Inputs(Root root, Observations observations, FileDigests::Table stamps)
      : root_(std::move(root)),
        observations_(std::move(observations)),
        digests_(std::move(stamps)) {}

  /// Whether another bake would now find anything different. This reads only the files whose stamps
  /// have changed.
  bool have_changed();

  /// The files that were read or looked for, as paths from the working folder.
  std::vector<std::string> files() const;

  /// A rule for Make or Ninja, by which `target` depends on each file that was read or found, and
  /// on each folder where a new file would match a pattern or be one that was looked for in vain.
  std::string depfile(const std::string& target) const;

 private:
  Root root_;
  Observations observations_;
  FileDigests digests_;
};

}  // namespace worldbake::baker
