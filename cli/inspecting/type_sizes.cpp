#include "cli/inspecting/type_sizes.hpp"

namespace worldbake::cli {
namespace {

std::string name_of_run(const detail::RunRecord& run, const Names& names) {
  constexpr std::string_view built_in[] = {"(text)", "(tags)", "(lists of components)",
                                           "(family links)"};
  return std::string(run.type < detail::built_in_run_count
                         ? built_in[run.type]
                         : names.find({run.type}).value_or("(other values)"));
}

}  // namespace

void TypeSizes::add(const detail::PageHeader& page, const Names& names) {
  std::uint64_t rest = page.size;
  const auto give = [&](Share& share, std::uint64_t bytes) {
    share.bytes += bytes;
    rest -= bytes;
  };
  for (const detail::GroupRecord& group : page.groups()) {
    Share& share = shares_[names.text_of({group.type})];
    share.objects += group.count;
    for (std::size_t index = 0; index < detail::column_count; ++index) {
      const auto column = static_cast<detail::Column>(index);
      if (group.offset_of(column) != 0) {
        give(share, std::uint64_t{group.count_of(column)} * group.stride_of(column));
      }
    }
  }
  for (const detail::RunRecord& run : page.runs()) {
    give(shares_[name_of_run(run, names)], std::uint64_t{run.count} * run.stride);
  }
  shares_["(page tables and padding)"].bytes += rest;
}

Table TypeSizes::table() const {
  Table table{{"types", "Pages in memory, by type"},
              {{"name", "type"}, {"objects", "objects"}, {"memory_bytes", "in memory"}}};
  for (const auto& [name, share] : shares_) {
    table.rows.push_back({name, share.objects, Size{share.bytes}});
  }
  table.sort_by_size("memory_bytes");
  return table;
}

Names type_names(const detail::SchemaView& schema) {
  Names names;
  for (const detail::TypeRecord& type : schema.types) {
    names.add({type.name_hash}, schema.name_of(type));
  }
  return names;
}

}  // namespace worldbake::cli
