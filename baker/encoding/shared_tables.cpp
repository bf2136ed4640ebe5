#include "baker/encoding/shared_tables.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "baker/base/support/size_of.hpp"
#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"
#include "worldbake/detail/page_records.hpp"

namespace worldbake::baker {
namespace {

using detail::ComponentRecord;

/// Sharing starts once the chunks would repeat this much, and at least half of what is to be
/// shared.
constexpr std::uint64_t least_repeated_bytes = 256 * 1024;

constexpr std::uint64_t most_shared_bytes = 64 * 1024 * 1024;

/// The ids of the whole world then take at most 1 MiB of a game's memory.
constexpr std::uint64_t most_shared_ids = 128 * 1024;

std::set<std::uint64_t> roots_in(std::span<Chunk* const> chunks) {
  std::set<std::uint64_t> roots;
  for (const Chunk* chunk : chunks) {
    roots.insert(chunk->keys.shared_roots.begin(), chunk->keys.shared_roots.end());
  }
  return roots;
}

/// The blocks that some roots reach, with the roots themselves.
class Closure {
 public:
  explicit Closure(const Catalogue& catalogue)
      : catalogue_(catalogue), last_walk_(catalogue.blocks().size() + 1) {}

  /// Starts afresh from the roots that have these hashes, and gives the size of all the blocks.
  std::uint64_t from(const auto& roots) {
    ++walk_;
    std::uint64_t bytes = 0;
    const auto enter = [&](const Block& block) {
      const bool is_new = std::exchange(last_walk_[block.rank], walk_) != walk_;
      bytes += is_new ? block.content.bytes.size() : 0;
      return is_new;
    };
    for (const std::uint64_t hash : roots) {
      enter(*catalogue_.find(hash));
      walk_from(*catalogue_.find(hash), enter);
    }
    return bytes;
  }

  bool has(const Block& block) const { return last_walk_[block.rank] == walk_; }

 private:
  const Catalogue& catalogue_;
  std::vector<std::uint32_t> last_walk_;  ///< The index is a block's rank.
  std::uint32_t walk_ = 0;
};

class TableWriter {
 public:
  TableWriter(const Catalogue& catalogue, const std::set<std::uint64_t>& roots)
      : runs_(detail::built_in_run_count), places_(catalogue.blocks().size() + 1) {
    Closure closure(catalogue);
    closure.from(roots);
    for (const Block* block : catalogue.blocks()) {
      if (closure.has(*block)) {
        place(*block);
      }
    }
  }

  void write(const SchemaTables& schema, SharedTables& tables) const {
    for (std::size_t number = 0; number < runs_.size(); ++number) {
      // The text and the built-in runs become strands of their own, which start at whole words.
      const bool is_built_in = number < detail::built_in_run_count;
      tables.data.resize(detail::align_up(tables.data.size(), number <= detail::built_in_run_count
                                                                  ? detail::section_alignment
                                                                  : 4));
      detail::SharedRun& run = tables.runs.emplace_back();
      run.blocks = {size_of(tables.starts), size_of(runs_[number])};
      std::map<std::uint32_t, std::uint32_t> links;
      for (const Block* block : runs_[number]) {
        tables.starts.push_back(size_of(tables.data));
        write_block(*block, is_built_in, tables.data, links);
      }
      tables.starts.push_back(size_of(tables.data));
      run.links = {size_of(tables.links), size_of(links)};
      for (const auto& [at, to_run] : links) {
        tables.links.push_back({at, to_run});
      }
      if (!is_built_in) {
        run.type = detail::SchemaView{.keys = schema.keys}.find(runs_[number].front()->run_type);
      }
    }
    tables.data.resize(detail::align_up(tables.data.size(), detail::section_alignment));
    for (const Block* root : runs_[detail::SharedValues::run_of_roots]) {
      tables.keys.push_back(Catalogue::key_of(*root));
    }
  }

 private:
  void place(const Block& block) {
    const bool is_built_in = block.run_type < detail::built_in_run_count;
    if (!is_built_in && (runs_.back().empty() || runs_.back().back()->run_type != block.run_type)) {
      runs_.emplace_back();
    }
    const auto run = is_built_in ? static_cast<std::uint32_t>(block.run_type) : size_of(runs_) - 1;
    places_[block.rank] = {run, size_of(runs_[run])};
    runs_[run].push_back(&block);
  }

  /// `links` gathers the run that is pointed into from each place in an element.
  void write_block(const Block& block, bool is_built_in, std::string& data,
                   std::map<std::uint32_t, std::uint32_t>& links) const {
    const std::size_t start = data.size();
    data += block.bare_bytes();
    for (const auto& [at, target] : block.content.links) {
      auto* place = reinterpret_cast<std::byte*>(&data[start + at]);
      const ComponentRecord where = places_[target->rank];
      if (is_built_in) {
        detail::store(place, where);
      } else {
        detail::store(place, where.index + 1);
        links.emplace(at % block.stride, where.run);
      }
    }
  }

  std::vector<std::vector<const Block*>> runs_;
  std::vector<ComponentRecord> places_;  ///< The index is a block's rank.
};

}  // namespace

void find_shared_roots(Chunk& chunk, Catalogue& catalogue) {
  if (catalogue.blocks().empty()) {
    return;
  }
  std::set<std::uint64_t> roots;
  tsl::robin_pg_set<const Traits*> seen;
  for (const PackedObject* object : chunk.objects) {
    if (seen.insert(object->shared->inherited).second) {
      if (const Block* root = catalogue.root_of(*object->shared->inherited, *object->type())) {
        roots.insert(root->hash);
      }
    }
  }
  chunk.keys.shared_roots.assign(roots.begin(), roots.end());
}

bool should_share(std::span<Chunk* const> chunks, const Catalogue& catalogue, bool asked_for) {
  Closure closure(catalogue);
  const std::uint64_t once = closure.from(roots_in(chunks));
  if (once > most_shared_bytes || asked_for) {
    return once <= most_shared_bytes;
  }
  const std::uint64_t enough = once + std::max(least_repeated_bytes, once / 2);
  std::uint64_t in_each_chunk = 0;
  return std::ranges::any_of(chunks, [&](const Chunk* chunk) {
    return (in_each_chunk += closure.from(chunk->keys.shared_roots)) >= enough;
  });
}

void share_ids(std::span<Chunk* const> chunks) {
  std::uint64_t count = 0;
  for (const Chunk* chunk : chunks) {
    count += chunk->summary.named_count();
  }
  for (Chunk* chunk : count <= most_shared_ids ? chunks : std::span<Chunk* const>()) {
    if (const std::vector<std::uint64_t> ids = chunk->summary.ids(); !ids.empty()) {
      chunk->keys.id_list = detail::hash(std::as_bytes(std::span(ids)));
    }
  }
}

SharedTables::SharedTables(std::span<Chunk* const> chunks, const Catalogue& catalogue,
                           const SchemaTables& schema) {
  TableWriter(catalogue, roots_in(chunks)).write(schema, *this);
  for (const Chunk* chunk : chunks) {
    if (chunk->keys.id_list != 0) {
      const std::vector<std::uint64_t> own = chunk->summary.ids();
      id_lists.push_back({chunk->keys.id_list, {size_of(ids), size_of(own)}});
      ids.insert(ids.end(), own.begin(), own.end());
    }
  }
}

}  // namespace worldbake::baker
