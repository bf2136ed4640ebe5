#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include "baker/base/system/system.hpp"

// What the files of this folder share.
namespace worldbake::baker::system {

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

[[noreturn]] inline void fail(std::string_view action, const std::filesystem::path& path) {
  throw Failure(action, path, last_error());
}

/// Owns what a function of Windows has returned, which may be either of its values for no handle.
class Handle {
 public:
  explicit Handle(HANDLE handle = nullptr)
      : handle_(handle != INVALID_HANDLE_VALUE ? handle : nullptr) {}
  ~Handle() {
    if (handle_ != nullptr) {
      // The reason for an earlier failure is often asked for after this.
      const DWORD error = GetLastError();
      CloseHandle(handle_);
      SetLastError(error);
    }
  }
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }

 private:
  HANDLE handle_;
};

}  // namespace worldbake::baker::system
