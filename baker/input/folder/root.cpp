#include "baker/input/folder/root.hpp"

#include <utility>

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;

std::string root_folder_of(const std::string& source) {
  std::error_code ignored;
  return fs::is_directory(source, ignored) ? source : fs::path(source).parent_path().string();
}

std::vector<std::string> with_source(std::vector<std::string> allowed, const std::string& source) {
  allowed.push_back(source);
  return allowed;
}

}  // namespace

Root::Root(std::string given, std::vector<std::string> also_allowed, Programs cookers)
    : source(fs::path(std::move(given)).generic_string()),
      allowed(std::move(also_allowed)),
      folder(root_folder_of(source)),
      name(folder == source ? "world.yaml" : fs::path(source).filename().string()),
      project(folder, with_source(allowed, source)),
      programs(std::move(cookers)) {}

fs::path Root::usual_cache() const {
  return fs::path(folder) / ".worldbake";
}

}  // namespace worldbake::baker
