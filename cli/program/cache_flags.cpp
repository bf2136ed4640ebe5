#include "cli/program/cache_flags.hpp"

#include <charconv>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/scalars.hpp"

namespace worldbake::cli {
namespace {

std::uint32_t whole_number(std::string_view text) {
  std::uint32_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

std::vector<Option> CacheFlags::options() {
  std::vector<Option> options = remote_.options();
  options.push_back(
      {"--cache-size", &size_, "The most that the local cache keeps (default: 4GiB)", "SIZE"});
  options.push_back(
      {"--shard", &shard_, "Only fill the cache, with share I of N, counting from 1", "I/N"});
  return options;
}

void CacheFlags::apply_to(baker::CacheOptions& cache) const {
  const std::optional<std::uint64_t> size = baker::parse_size(size_);
  if (!size) {
    throw BadUsage("--cache-size: " + baker::quote(size_) + " is not a size, such as 2GiB");
  }
  cache.most_bytes = *size;
  cache.remote = remote_.remote_options();
  if (shard_ && !cache.is_on && (!cache.remote || cache.remote->is_read_only)) {
    throw BadUsage("--shard needs a cache that it may write to");
  }
}

std::optional<baker::Shard> CacheFlags::shard() const {
  if (!shard_) {
    return std::nullopt;
  }
  const std::size_t slash = shard_->find('/');
  const std::uint32_t number = whole_number(std::string_view(*shard_).substr(0, slash));
  const std::uint32_t count = whole_number(std::string_view(*shard_).substr(slash + 1));
  if (slash == std::string::npos || number < 1 || number > count) {
    throw BadUsage("--shard: " + baker::quote(*shard_) + " is not a share, such as 1/4 or 4/4");
  }
  return baker::Shard{number - 1, count};
}

}  // namespace worldbake::cli
