#pragma once

#include <cstddef>
#include <span>

// A manifest has the hash of each type's name twice, beside the name itself, and hashes do not
// compress. So a manifest that is stored cut has zeros in their places.
namespace worldbake::detail {

/// Each of these XORs the hashes in a manifest's head with what the names imply. The head's table
/// of sections must fit in it, and all else may be anything.
void take_out_implied_hashes(std::span<std::byte> head);
void put_back_implied_hashes(std::span<std::byte> head);

}  // namespace worldbake::detail
