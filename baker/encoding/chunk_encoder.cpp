#include "baker/encoding/chunk_encoder.hpp"

#include <set>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/encoding/pages/page_sharer.hpp"
#include "baker/encoding/pages/row.hpp"

namespace worldbake::baker {

std::vector<Blob> build_pages(const OpenChunk& chunk, std::uint32_t page_size,
                              const Catalogue* shared, Compressor& compressor,
                              Diagnostics& diagnostics) {
  Arena arena;
  ValueEncoder encoder(arena);
  std::vector<Blob> pages;
  try {
    std::vector<Row> rows = encode_rows(chunk.objects, encoder);
    order_rows(rows);
    std::optional<PageSharer> sharer;
    if (shared != nullptr) {
      sharer.emplace(*shared, chunk.chunk);
    }
    for (PagePlan& plan : plan_pages(rows, page_size)) {
      const WrittenPage page =
          sharer ? sharer->write(std::move(plan)) : WrittenPage{write_page(std::move(plan))};
      pages.push_back(compressor.compress_page(page.whole, page.recipe, page.own_part));
    }
  } catch (const ObjectTooLarge& failure) {
    diagnostics.error(failure.place, "baked, this object is past the limit of " +
                                         readable_size(limits::object_bytes));
  }
  return pages;
}

void list_names(const OpenChunk& chunk, bool strip_names, std::vector<std::string_view>& names) {
  tsl::robin_pg_set<const Type*> types;
  std::set<std::string_view> tags;
  for (const Object* object : chunk.objects) {
    if (object->id && !strip_names) {
      names.push_back(object->name);
    }
    types.insert(object->type);
    tags.insert(object->traits.tags.begin(), object->traits.tags.end());
  }
  for (const Type* type : types) {
    names.emplace_back(type->name);
  }
  names.insert(names.end(), tags.begin(), tags.end());
  if (!strip_names) {
    names.insert(names.end(), chunk.foreign_names.begin(), chunk.foreign_names.end());
  }
}

OutputFile encode_chunk(const OpenChunk& chunk, const EncodingOptions& encoding,
                        const Catalogue* shared, Compressor& compressor, StoredChunk& baked,
                        Diagnostics& diagnostics) {
  FileWriter file(detail::FileKind::chunk);
  const std::string label = chunk.chunk.label();
  file.add_section(detail::Tag::label, label);
  std::vector<std::string_view> names;
  list_names(chunk, encoding.strip_names, names);
  file.add_names(std::move(names), compressor);

  // The pages come last in the file, so that a game always notices a file that is cut short.
  const std::vector<Blob> pages =
      build_pages(chunk, encoding.page_size, shared, compressor, diagnostics);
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
