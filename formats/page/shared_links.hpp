#pragma once

#include <cstdint>

#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

inline constexpr auto run_of_text = static_cast<std::uint32_t>(BuiltInRun::text);
inline constexpr auto run_of_components = static_cast<std::uint32_t>(BuiltInRun::components);

/// Whether the tables of a schema's shared values lie within each other, and every link leads to a
/// block. The values themselves are checked in each page that takes them.
bool has_valid_shared_values(const SchemaView& schema);

inline std::uint32_t stride_of_shared_run(const SchemaView& schema, std::uint32_t run) {
  return run < built_in_run_count ? built_in_run_strides[run]
                                  : schema.types[schema.shared.runs[run].type].size;
}

/// Calls `visit(at, run, number)` for each link of a block of shared values. The number counts from
/// 1, and is zero for null.
template <class Visit>
void for_each_shared_link(const SchemaView& schema, std::uint32_t run, std::uint32_t block,
                          Visit visit) {
  const SharedValues& shared = schema.shared;
  const std::byte* bytes = shared.data.data() + shared.starts[block];
  const std::uint32_t size = shared.starts[block + 1] - shared.starts[block];
  if (run == run_of_components || run == SharedValues::run_of_roots) {
    for (std::uint32_t at = 0; size - at >= sizeof(ComponentRecord);
         at += sizeof(ComponentRecord)) {
      const auto member = load<ComponentRecord>(bytes + at);
      visit(at, member.run, std::uint64_t{member.index} + 1);
    }
  } else if (const std::span links = shared.runs[run].links.of(shared.links); !links.empty()) {
    const std::uint32_t stride = schema.types[shared.runs[run].type].size;
    for (std::uint32_t element = 0; size - element >= stride; element += stride) {
      for (const SharedLink& link : links) {
        visit(element + link.at, link.run,
              std::uint64_t{load<std::uint32_t>(bytes + element + link.at)});
      }
    }
  }
}

}  // namespace worldbake::detail
