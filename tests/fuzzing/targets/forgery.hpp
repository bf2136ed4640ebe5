#pragma once

#include <string>
#include <string_view>

#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// Puts a hand-made file into a bake, in place of the one of its kind that is most like it, and
/// gives that one's name. Nothing changes, and the name is empty, if it has no such header.
///
/// The blobs of a chunk or a resource file are compressed as their records say. Then every size,
/// count and checksum that speaks of the file is put right, in it and in the others.
std::string forge(std::string_view file, FileContents& bake);

std::string zstd_frame(std::string_view bytes);

/// Makes the edits that `fuzz_tables` describes, and seals the files again.
void edit_tables(std::string_view edits, FileContents& bake);

/// The same bake with each root replaced, under its own name, by the head that it stands for.
FileContents with_whole_heads(const FileContents& bake);

/// Makes the edits that `fuzz_fragments` describes.
void edit_fragments(std::string_view edits, FileContents& bake);

}  // namespace worldbake::test
