#include "formats/page/shared_links.hpp"

#include <algorithm>

namespace worldbake::detail {
namespace {

bool has_valid_runs(const SchemaView& schema) {
  const SharedValues& shared = schema.shared;
  std::uint64_t next_block = 0;
  std::uint64_t next_link = 0;
  for (std::uint32_t number = 0; number < shared.runs.size(); ++number) {
    const SharedRun& run = shared.runs[number];
    if (run.blocks.first != next_block || run.links.first != next_link ||
        !run.links.fits(shared.links.size()) ||
        (number < built_in_run_count
             ? run.links.count != 0
             : run.type >= schema.types.size() || schema.types[run.type].size == 0)) {
      return false;
    }
    // Links that do not overlap keep the walk of a block linear in its size.
    std::uint64_t used = 0;
    for (const SharedLink& link : run.links.of(shared.links)) {
      const bool is_apart = link.at >= used;
      used = std::uint64_t{link.at} + sizeof(std::int32_t);
      if (!is_apart || used > schema.types[run.type].size) {
        return false;
      }
    }
    next_block += std::uint64_t{run.blocks.count} + 1;
    next_link += run.links.count;
  }
  return shared.runs.size() >= built_in_run_count && next_block == shared.starts.size();
}

bool has_valid_links(const SchemaView& schema) {
  const std::span runs = schema.shared.runs;
  bool is_valid = true;
  for (std::uint32_t run = run_of_components; run < runs.size(); ++run) {
    for (std::uint32_t block = runs[run].blocks.first; block < runs[run].blocks.end(); ++block) {
      for_each_shared_link(schema, run, block, [&](auto /*at*/, std::uint32_t to, auto number) {
        is_valid = is_valid && to < runs.size() && to != SharedValues::run_of_roots &&
                   number <= runs[to].blocks.count;
      });
    }
  }
  return is_valid;
}

}  // namespace

bool has_valid_shared_values(const SchemaView& schema) {
  const SharedValues& shared = schema.shared;
  if (shared.runs.empty()) {
    return shared.keys.empty() && shared.starts.empty();
  }
  return has_valid_runs(schema) && std::ranges::is_sorted(shared.starts) &&
         shared.starts.back() <= shared.data.size() &&
         shared.keys.size() == shared.runs[SharedValues::run_of_roots].blocks.count &&
         has_valid_links(schema);
}

}  // namespace worldbake::detail
