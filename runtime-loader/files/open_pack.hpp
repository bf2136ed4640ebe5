#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "formats/file/pack_records.hpp"
#include "worldbake/pack_files.hpp"

// The reading of one pack or patch. Its index stays where it is, so none of this needs memory.
namespace worldbake::detail {

Code open_pack_file(std::string_view path, OpenPack& pack);
void close_pack(OpenPack& pack);

/// Checks the header and the whole index of a pack whose file or memory is set, and sets the rest.
Code check_pack(OpenPack& pack);

Code read_pack(const OpenPack& pack, std::uint64_t offset, std::span<std::byte> target);

/// Finds the file whose bytes have this hash, or gives `file_missing`.
Code find_in_pack(const OpenPack& pack, std::uint64_t hash, PackEntry& entry);

/// Gives the hash by which patches know the bake in `files`.
Code identify_bake(Files& files, std::uint64_t& bake);

}  // namespace worldbake::detail
