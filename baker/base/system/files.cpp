#include "baker/base/system/files.hpp"

#include <deque>
#include <fstream>
#include <random>
#include <string>

#include "baker/base/system/system.hpp"

namespace worldbake::baker {

namespace fs = std::filesystem;

std::optional<std::string> read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    return std::nullopt;
  }
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  const bool is_read = stream.read(bytes.data(), static_cast<std::streamsize>(size)).good();
  return is_read ? std::optional(std::move(bytes)) : std::nullopt;
}

// The standard library's `weakly_canonical` does not follow a link whose target is missing.
std::string real_path_of(const fs::path& path) {
  constexpr int most_links = 40;            // As in Linux.
  constexpr std::size_t most_bytes = 4095;  // The system cannot say if a longer path is a link.
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  std::deque<fs::path> parts(absolute.begin(), absolute.end());
  fs::path real;
  for (int links = 0; !parts.empty();) {
    const fs::path part = std::move(parts.front());
    parts.pop_front();
    const fs::path next = real / part;
    if (error || links > most_links || next.native().size() > most_bytes) {
      return "";
    }
    std::error_code missing;
    if (part == "..") {
      real = real.parent_path();
    } else if (part.empty() || part == ".") {
      continue;
    } else if (fs::is_symlink(next, missing)) {
      const fs::path target = fs::read_symlink(next, error);
      parts.insert(parts.begin(), target.begin(), target.end());
      ++links;
    } else {
      real = next;
    }
  }
  return error ? "" : real.generic_string();
}

bool file_holds(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  return fs::file_size(path, error) == bytes.size() && read_file(path) == bytes;
}

void create_folders(const fs::path& path) {
  std::error_code error;
  if (!path.empty() && !fs::create_directories(path, error) && error) {
    throw system::Failure("create the folder", path, error);
  }
}

void rename_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) {
    throw system::Failure("write", to, error);
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  if (file_holds(path, bytes)) {
    return;
  }
  std::error_code ignored;
  if (const fs::file_status status = fs::symlink_status(path, ignored);
      fs::exists(status) && !fs::is_regular_file(status)) {
    system::write_file(path, bytes);
  } else {
    rename_over(path, bytes);
  }
}

void rename_over(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  create_folders(path.parent_path());
  const fs::path staged = path.string() + "." + std::to_string(std::random_device()()) + ".tmp";
  try {
    system::write_file(staged, bytes);
    rename_file(staged, path);
  } catch (const system::Failure&) {
    fs::remove(staged, ignored);
    throw;
  }
}

}  // namespace worldbake::baker
