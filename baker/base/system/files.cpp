#include "baker/base/system/files.hpp"

#include <fstream>
#include <string>

#include "baker/base/system/system.hpp"
#include "baker/base/system/this_process.hpp"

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

std::optional<Digest> digest_of_file(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  Digester digester;
  char piece[64 * 1024];
  while (stream.read(piece, sizeof(piece)) || stream.gcount() > 0) {
    digester.add({piece, static_cast<std::size_t>(stream.gcount())});
  }
  return stream.eof() && !stream.bad() ? std::optional(digester.result()) : std::nullopt;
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

fs::path random_name_beside(const fs::path& path) {
  return path.string() + "." + std::to_string(system::random_number()) + ".tmp";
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
  const fs::path staged = random_name_beside(path);
  try {
    system::write_file(staged, bytes);
    system::rename_file(staged, path);
  } catch (const system::Failure&) {
    fs::remove(staged, ignored);
    throw;
  }
}

}  // namespace worldbake::baker
