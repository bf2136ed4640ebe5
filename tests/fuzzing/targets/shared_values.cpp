#include <zstd.h>

#include "formats/file/memory_plan.hpp"
#include "formats/hashing/hash.hpp"
#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/prefab_world.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

using namespace detail;

/// A whole manifest, and one page that takes shared values from it.
struct SharingBake {
  SharingBake() {
    const TestWorld sources(prefab_world("share_values: true", 1, 20));
    sources.bake();
    const FileContents files = with_whole_heads(contents_of(sources.baked()));
    manifest = files.at("manifest.wbm");
    const Head head = Head::open(bytes_of(manifest)).value();
    const auto offset_of = [&](Tag tag) {
      return static_cast<std::size_t>(head.section(tag).data() - head.bytes().data());
    };
    shared_start = offset_of(Tag::shared_runs);
    shared_size = offset_of(Tag::text) - shared_start;
    for (const auto& [name, file] : files) {
      if (name.ends_with(".wbc")) {
        const Bytes bytes = bytes_of(file);
        const Head own = Head::open(bytes.first(load<FileHeader>(bytes.data()).head_size)).value();
        page = own.table<BlobRecord>(Tag::pages).front();
        packed.resize(page.scratch_size - plane_overrun);
        ZSTD_decompress(packed.data(), packed.size(), &file[page.offset], page.stored_size);
      }
    }
    promise(page.encoding == Encoding::shared, "the page takes shared values");
  }

  void edit(std::string_view edits) {
    for (; edits.size() >= 4; edits.remove_prefix(4)) {
      const std::size_t place = load<std::uint16_t>(bytes_of(edits).data() + 1);
      (edits[0] % 2 == 0 ? packed[place % packed.size()]
                         : manifest[shared_start + place % shared_size]) = edits[3];
    }
    reinterpret_cast<FileHeader*>(manifest.data())->head_checksum =
        hash(std::string_view(manifest).substr(checksummed_from));
  }

  std::string manifest;
  std::size_t shared_start = 0;
  std::size_t shared_size = 0;
  BlobRecord page;
  std::string packed;
};

void read_all(const Value& value) {
  hash(value.as_string().value_or(""));
  for (std::size_t index = 0; index < value.size(); ++index) {
    read_all(value.at(index));
  }
}

void read_all(const Object& object) {
  constexpr std::size_t most_values = 1000;
  for (std::size_t index = 0; index <= object.component_count(); ++index) {
    const Value value = index == 0 ? object.fields() : object.component_at(index - 1);
    read_all(value.count_values(most_values) ? value : Value());
  }
}

}  // namespace

bool fuzz_shared_values(std::string_view input) {
  static const SharingBake original;
  SharingBake bake = original;
  bake.edit(input);
  const std::optional<Manifest> manifest =
      Manifest::open(Head::open(bytes_of(bake.manifest)).value());
  if (!manifest) {
    return false;
  }
  const std::string stored = zstd_frame(bake.packed);
  bake.page.offset = 0;
  bake.page.checksum = hash(stored);
  bake.page.stored_size = static_cast<std::uint32_t>(stored.size());
  const FileName name(FileKind::chunk, 1);
  const MemoryFile list[] = {{name.view(), bytes_of(stored)}};
  MemoryFiles files(list);

  const SchemaView& schema = manifest->schema;
  std::vector<std::byte> working(plan::decoder_bytes(manifest->world, schema.types.size()));
  Stack stack(working);
  Decoder decoder;
  promise(decoder.set_up(stack, manifest->world.scratch_size, schema.types.size()), "it has room");
  std::vector<std::byte> page(bake.page.memory_size);
  if (!decoder.decode_page({files, name}, bake.page, schema, page.data())) {
    return false;
  }
  for (const Object object :
       Page(schema, *reinterpret_cast<const PageHeader*>(page.data())).objects()) {
    read_all(object);
  }
  return true;
}

}  // namespace worldbake::test
