#include "formats/file/file_name.hpp"
#include "formats/file/pack_records.hpp"
#include "formats/hashing/hash.hpp"
#include "tests/fuzzing/targets/playing.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::test {
namespace {

using detail::PackEntry;
using detail::PackHeader;

/// Mends the checksum, and gives as much of the index as the bytes have.
std::string_view seal_pack(std::string& pack) {
  if (pack.size() < sizeof(PackHeader)) {
    return {};
  }
  auto header = detail::load<PackHeader>(detail::bytes_of(pack).data());
  const std::string_view whole = pack;
  const std::string_view index =
      whole.substr(std::min<std::uint64_t>(header.index_offset, pack.size()),
                   header.file_count * sizeof(PackEntry));
  detail::Hasher hasher;
  hasher.add(detail::bytes_of(whole).first(sizeof(header)).subspan(detail::pack_checksummed_from));
  hasher.add(detail::bytes_of(index));
  header.checksum = hasher.result();
  detail::store(std::as_writable_bytes(std::span(pack)).data(), header);
  return index;
}

void expect_each_file(PackFiles& packs, std::string_view pack, std::string_view index) {
  for (; !index.empty(); index.remove_prefix(sizeof(PackEntry))) {
    const auto entry = detail::load<PackEntry>(detail::bytes_of(index).data());
    std::string bytes(entry.size, '\0');
    const Code code = packs.read(detail::FileName(detail::FileKind::chunk, entry.hash).view(), 0,
                                 std::as_writable_bytes(std::span(bytes)));
    promise(code == Code::ok && bytes == pack.substr(entry.offset, entry.size),
            "a pack that opens gives each file of its index");
  }
}

void try_pack_commands(std::string_view pack, bool is_patch) {
  static const ScratchFolder scratch;
  scratch.write("fuzzed.wbp", pack);
  const std::string path = (scratch.path() / "fuzzed.wbp").string();
  promise(capture_command({"inspect", path}).exit_code <= 1, "inspect blames the input");
  for (std::vector<std::string> command :
       {std::vector<std::string>{"verify"}, {"pack", "-o", "-"}}) {
    if (is_patch) {
      command.insert(command.end(), {WORLDBAKE_FROZEN "/baked", "--patch"});
    }
    command.push_back(path);
    promise(capture_command(command).exit_code <= 1, command.front() + " blames the input");
  }
}

}  // namespace

bool fuzz_pack(std::string_view input) {
  std::string pack(input);
  const std::string_view index = seal_pack(pack);
  std::vector<MemoryFile> list;
  for (const auto& [name, bytes] : frozen_bake()) {
    list.push_back({name, detail::bytes_of(bytes)});
  }
  MemoryFiles frozen(list);
  PackFiles packs;
  const bool is_patch = !packs.open(detail::bytes_of(pack));
  if (is_patch && !(packs.open(frozen) && packs.add_patch(detail::bytes_of(pack)))) {
    return false;
  }
  expect_each_file(packs, pack, index);
  if (detail::hash(input) % 8 == 0 || is_thorough()) {
    try_pack_commands(pack, is_patch);
  }
  static std::vector<std::byte> buffer(std::size_t{1} << 22U);
  Result<World> world = World::open(packs, buffer);
  bool has_loaded = world.ok();
  for (std::size_t level = 0; has_loaded && level < world->level_count(); ++level) {
    has_loaded = world->load_level(world->level_name(level)).ok();
  }
  return has_loaded;
}

}  // namespace worldbake::test
