#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

// A target takes any bytes, and throws if worldbake breaks a promise. It gives whether the input
// was accepted, so that a test can see that the corpus still gets past the first checks.
namespace worldbake::test {

/// Text, for both YAML parsers.
bool fuzz_scanner(std::string_view input);

/// Source files, each after a line `=== NAME`. The first is the root.
bool fuzz_sources(std::string_view input);

/// A baked file, with its blobs not compressed. It is compressed and sealed, and takes the place of
/// one in the frozen bake.
bool fuzz_baked_file(std::string_view input);

/// Edits to the tables of a bake in the present format, which has every kind of loading. Each four
/// bytes are a file, a place in its head and a new byte. The bake is sealed again.
bool fuzz_tables(std::string_view input);

/// Edits to the cut heads of that bake. Each four bytes are a root or a fragment, a place in it and
/// a new byte. Fragments are compressed and named again, and roots are sealed.
bool fuzz_fragments(std::string_view input);

/// Edits to the family links in the pages of that bake. Each two bytes are a place and a new byte.
bool fuzz_links(std::string_view input);

/// Edits to a page that takes shared values, or to those values. Each four bytes say which, and
/// give a place and a new byte.
bool fuzz_shared_values(std::string_view input);

/// A save for that bake and for the frozen one. It is sealed.
bool fuzz_save(std::string_view input);

/// Edits to one entry of a cache, whose own format may change with any build. It is sealed again.
bool fuzz_cache(std::string_view input);

/// The packed copies of one cell.
bool fuzz_copies(std::string_view input);

/// A pack, or a patch for the frozen bake. Its checksum is mended.
bool fuzz_pack(std::string_view input);

/// Edits, as for `fuzz_tables`, to an overlay for that bake. Another overlay goes on top of it.
bool fuzz_overlay(std::string_view input);

/// Edits to what that bake's modding file holds, against which the overlay is then checked. Each
/// three bytes are a place and a new byte.
bool fuzz_modding_file(std::string_view input);

using FuzzTarget = std::pair<std::string_view, bool (*)(std::string_view)>;

/// Each has the folder of its name in the corpus.
inline constexpr FuzzTarget fuzz_targets[] = {
    {"scanner", fuzz_scanner},      {"yaml", fuzz_sources},     {"tiled", fuzz_sources},
    {"ldtk", fuzz_sources},         {"gltf", fuzz_sources},     {"media", fuzz_sources},
    {"manifest", fuzz_baked_file},  {"level", fuzz_baked_file}, {"chunk", fuzz_baked_file},
    {"resources", fuzz_baked_file}, {"save", fuzz_save},        {"cache", fuzz_cache},
    {"tables", fuzz_tables},        {"links", fuzz_links},      {"csv", fuzz_sources},
    {"landscape", fuzz_sources},    {"copies", fuzz_copies},    {"pack", fuzz_pack},
    {"fragments", fuzz_fragments},  {"overlay", fuzz_overlay},  {"modding", fuzz_modding_file},
    {"shared", fuzz_shared_values}};

inline void promise(bool is_kept, const std::string& what) {
  if (!is_kept) {
    throw std::logic_error(what);
  }
}

}  // namespace worldbake::test
