#include "baker/system/files.hpp"

#include <fstream>
#include <random>
#include <string>

#include "baker/system/system.hpp"

namespace worldbake::baker {

namespace fs = std::filesystem;

bool file_holds(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (fs::file_size(path, error) != bytes.size()) {
    return false;
  }
  std::string present(bytes.size(), '\0');
  std::ifstream stream(path, std::ios::binary);
  return stream.read(present.data(), static_cast<std::streamsize>(present.size())) &&
         present == bytes;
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
  std::error_code ignored;
  if (const fs::file_status status = fs::symlink_status(path, ignored);
      fs::exists(status) && !fs::is_regular_file(status)) {
    system::write_file(path, bytes);
    return;
  }
  if (file_holds(path, bytes)) {
    return;
  }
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
