#include "baker/encoding/chunk_encoder.hpp"

#include <set>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/encoding/pages/page_sharer.hpp"
#include "baker/encoding/pages/row.hpp"

namespace worldbake::baker {
namespace {

std::vector<Blob> write_pages(std::vector<Row> rows, const Chunk& chunk, std::uint32_t page_size,
                              const Catalogue* shared, Compressor& compressor) {
  order_rows(rows);
  std::optional<PageSharer> sharer;
  if (shared != nullptr) {
    sharer.emplace(*shared, chunk);
  }
  std::vector<Blob> pages;
  for (PagePlan& plan : plan_pages(rows, page_size)) {
    const WrittenPage page =
        sharer ? sharer->write(std::move(plan)) : WrittenPage{write_page(std::move(plan))};
    pages.push_back(compressor.compress_page(page));
  }
  return pages;
}

}  // namespace

EncodedObjects encode_objects(const Chunk& chunk, const ObjectIndex& world,
                              const EncodingOptions& encoding, const Catalogue* shared,
                              Compressor& compressor, Diagnostics& diagnostics) {
  OpenChunk open(chunk, world, diagnostics, Opening::in_slices_again);
  std::set<std::string_view> types_and_tags;
  EncodedObjects encoded;
  try {
    constexpr std::size_t largest_block = 1 << 20;
    Arena arena(largest_block);
    encoded.pages = write_pages(encode_rows(open, arena, types_and_tags), chunk, encoding.page_size,
                                shared, compressor);
  } catch (const ObjectTooLarge& failure) {
    diagnostics.error(failure.place, "baked, this object is past the limit of " +
                                         readable_size(limits::object_bytes));
  }
  if (!encoding.strip_names) {
    encoded.names = std::move(open.foreign_names);
    for (const PackedObject* object : chunk.objects) {
      if (object->has_id()) {
        encoded.names.push_back(object->name());
      }
    }
  }
  encoded.names.insert(encoded.names.end(), types_and_tags.begin(), types_and_tags.end());
  return encoded;
}

OutputFile encode_chunk(const Chunk& chunk, const ObjectIndex& world,
                        const EncodingOptions& encoding, const Catalogue* shared,
                        Compressor& compressor, StoredChunk& baked, Diagnostics& diagnostics) {
  auto [pages, names] = encode_objects(chunk, world, encoding, shared, compressor, diagnostics);
  FileWriter file(detail::FileKind::chunk);
  const std::string label = chunk.label();
  file.add_section(detail::Tag::label, label);
  file.add_names(std::move(names), compressor);

  // The pages come last in the file, so that a game always notices a file that is cut short.
  baked.pages.resize(pages.size());
  for (std::size_t index = 0; index < pages.size(); ++index) {
    file.add_blob(pages[index], baked.pages[index]);
  }
  file.add_section(detail::Tag::pages, baked.pages);
  OutputFile output = file.finish();
  baked.file = output.name.content_hash();
  baked.file_size = output.bytes.size();
  return output;
}

}  // namespace worldbake::baker
