#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Checks of whole worlds. `yaml` is the root file but for its first line, `world: test`.
namespace worldbake::test {

/// Other files of a world, by path.
using Sources = std::map<std::string, std::string>;

/// Bakes, and compares the dump with `json`, a mapping from names to what is expected of them.
///
/// A name is an object's `id` in the level `main`, `level:id`, `chunk NAME`, `resource NAME`, or
/// `count`, which has how many `objects`, `chunks` and `resources` there are. Each key that is
/// given has to be equal, numbers to six digits. Null means that there is no such thing.
void expect_dump(const std::string& yaml, std::string_view json, const Sources& others = {});

/// Bakes, and expects just these messages. Each has to hold that text, and to point where the
/// matching `»` stands in the sources, taken by file name. One that starts `warning: ` is one.
void expect_messages(const std::string& yaml, const std::vector<std::string>& texts,
                     const Sources& others = {});

/// What `piece` gives for each number below `count`, joined.
std::string joined(std::size_t count, const std::function<std::string(std::size_t)>& piece);

std::string repeated(std::size_t count, const std::string& piece);

}  // namespace worldbake::test
