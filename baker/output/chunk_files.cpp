#include <algorithm>

#include "baker/output/content_files.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using StoredChunkFile = std::pair<FileMark, StoredChunk>;

/// Opens a chunk's file that came from the cache. It gives nothing if the bytes are not such a
/// file.
std::optional<std::pair<OutputFile, StoredChunk>> open_chunk_file(std::string bytes) {
  if (bytes.size() < sizeof(detail::FileHeader)) {
    return std::nullopt;
  }
  const auto header = detail::load<detail::FileHeader>(detail::bytes_of(bytes).data());
  const std::optional<detail::Head> head =
      detail::Head::open(detail::bytes_of(std::string_view(bytes).substr(0, header.head_size)));
  if (!head || header.kind != detail::FileKind::chunk || header.file_size != bytes.size()) {
    return std::nullopt;
  }
  const auto pages = head->table<detail::BlobRecord>(detail::Tag::pages);
  const StoredChunk baked{detail::hash(bytes), bytes.size(), {pages.begin(), pages.end()}};
  return std::pair(OutputFile{{header.kind, baked.file}, header, std::move(bytes)}, baked);
}

/// Takes a chunk's file from the output folder or the cache, and returns whether either had it.
bool reuse(const Chunk& chunk, StoredChunk& baked, Destination& destination, Cache& cache) {
  if (const auto memo = cache.recall<StoredChunkFile>(chunk.keys.file);
      memo && destination.has(memo->first)) {
    destination.keep(memo->first);
    baked = memo->second;
    return true;
  }
  const auto file = open_chunk_file(cache.get(chunk.keys.file).value_or(""));
  if (file) {
    baked = file->second;
    cache.memorise(chunk.keys.file, StoredChunkFile(destination.add(file->first), baked));
  }
  return file.has_value();
}

}  // namespace

std::optional<StoredChunks> write_chunk_files(
    std::vector<Chunk*> chunks, const ObjectIndex& objects, const EncodingOptions& encoding,
    const Catalogue* shared, std::span<Compressor> compressors, Destination& destination,
    BakeContext& context, Diagnostics& diagnostics) {
  Cache& cache = context.cache;
  // The largest chunks go first, so that no large one is left running alone at the end.
  std::ranges::sort(chunks, std::greater(),
                    [](const Chunk* chunk) { return chunk->objects.size(); });
  StoredChunks baked;
  for (const Chunk* chunk : chunks) {
    baked.try_emplace(chunk);
  }
  if (cache.is_on()) {
    for (Chunk* chunk : chunks) {
      chunk->keys.file =
          cache.key_for("chunk file", chunk->keys.content, encoding,
                        shared != nullptr ? chunk->keys.shared_roots : std::vector<std::uint64_t>(),
                        chunk->keys.id_list);
    }
    std::erase_if(chunks,
                  [&](const Chunk* chunk) { return !context.has_share_in(chunk->keys.file); });
    cache.for_fetching(context.workers)
        .run("fetching", chunks.size(), [&](std::size_t index, unsigned /*worker*/) {
          Chunk*& chunk = chunks[index];
          chunk = reuse(*chunk, baked.at(chunk), destination, cache) ? nullptr : chunk;
        });
    std::erase(chunks, nullptr);
  }
  if (std::ranges::any_of(chunks, &Chunk::is_carried_over)) {
    return std::nullopt;
  }
  context.workers.run("building", chunks.size(), [&](std::size_t index, unsigned worker) {
    const Chunk& chunk = *chunks[index];
    context.note({WorkDone::Kind::build, chunk.label()});
    const OutputFile file = encode_chunk(chunk, objects, encoding, shared, compressors[worker],
                                         baked.at(&chunk), diagnostics);
    const FileMark mark = destination.add(file);
    if (cache.is_on() && !diagnostics.failed()) {
      cache.put(chunk.keys.file, file.bytes);
      cache.memorise(chunk.keys.file, StoredChunkFile(mark, baked.at(&chunk)));
    }
  });
  return baked;
}

}  // namespace worldbake::baker
