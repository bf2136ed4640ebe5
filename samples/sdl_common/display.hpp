#pragma once

#include <string>

namespace sample {

/// A window that a program draws in.
class Display {
 public:
  /// Shows what has been drawn.
  virtual void present() = 0;

  /// Saves what has been drawn since the last `present`. Throws if it cannot.
  virtual void save_bmp(const std::string& path) = 0;

 protected:
  ~Display() = default;
};

}  // namespace sample
