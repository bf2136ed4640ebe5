#include <algorithm>
#include <map>

#include "baker/budget/memory_layout.hpp"
#include "baker/encoding/pages/row.hpp"
#include "baker/proof/proof.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

/// The search for the worst case shares out its time as if an instance of a game's class, and an
/// object in the scene, cost this much.
constexpr double instance_bytes = 16;
constexpr double slot_bytes = 20;

/// Rows are sorted by origin and then by type. So in a chunk that is small enough to have one
/// origin, a type is split only where a page ends.
std::uint64_t most_groups(const ChunkSummary& summary, std::uint64_t page_count) {
  bool has_one_origin = true;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    has_one_origin = has_one_origin && summary.most[axis] - summary.least[axis] <= origin_reach;
  }
  const std::uint64_t types = summary.groups.size();
  return std::min<std::uint64_t>(summary.object_count(),
                                 has_one_origin ? types + page_count : types * page_count);
}

/// All that has to be bounded for a level, besides the memory that it streams into.
class LevelCounts {
 public:
  explicit LevelCounts(LevelTables& tables)
      : tables_(tables), directory_(tables.directory()), weights_(directory_) {
    for (std::size_t chunk = 0; chunk < tables.chunks.size(); ++chunk) {
      weigh_chunk(chunk);
    }
    for (std::size_t index = 0; index < tables.resources.size(); ++index) {
      const detail::ResourceRecord& resource = tables.resources[index];
      if (resource.home == detail::ResourceHome::gpu && resource.is_on_demand == 0) {
        weights_.resources[index].push_back({gpu_bytes_, resource.blob.memory_size});
      }
    }
  }

  /// What each chunk and resource adds to each count.
  const Weights& weights() const { return weights_; }

  /// Adds what does not stream to the bounds that the search found, and fills in the tables.
  void finish(const WorstCase& streamed, std::uint64_t on_demand_bytes) {
    Amounts most = weights_.weigh(what_loads_with_level());
    const Amounts on_demand = most_on_demand(on_demand_bytes);
    for (std::size_t measure = 0; measure < most.size(); ++measure) {
      most[measure] += streamed.bounds[measure] + on_demand[measure];
    }
    tables_.record.named_count = static_cast<std::uint32_t>(most[ids_]);
    tables_.departure_bytes = most[name_bytes_];
    tables_.extras.gpu_bytes = most[gpu_bytes_];
    tables_.worst_gpu_place = streamed.places[gpu_bytes_];
    tables_.object_counts = {most[objects_], most[pages_], most[groups_], {}};
    for (const auto& [type, measure] : measure_of_type_) {
      tables_.object_counts.by_type[type] = most[measure];
    }
  }

 private:
  void weigh_chunk(std::size_t index) {
    const Chunk& chunk = *tables_.chunk_sources[index];
    std::vector<Weight>& own = weights_.chunks[index];
    own = {{ids_, chunk.summary.named_count()},
           {objects_, chunk.summary.object_count()},
           {pages_, tables_.chunks[index].pages.count},
           {groups_, most_groups(chunk.summary, tables_.chunks[index].pages.count)},
           {name_bytes_, plan::departure_bytes(chunk.level->name.name.size(), chunk.name.size())}};
    // The groups are in order of name, so the search does not depend on the order of declaration.
    for (const TypeGroup& group : chunk.summary.groups) {
      if (!measure_of_type_.contains(group.type)) {
        measure_of_type_.emplace(group.type, weights_.add_measure(instance_bytes));
      }
      own.push_back({measure_of_type_.at(group.type), group.scenery_count + group.ids.size()});
    }
  }

  LoadSet what_loads_with_level() const {
    LoadSet set;
    for (std::uint32_t chunk = 0; chunk < tables_.chunks.size(); ++chunk) {
      if (tables_.chunks[chunk].loads_with_level != 0) {
        set.chunks.push_back(chunk);
      }
    }
    for (std::uint32_t resource = 0; resource < tables_.resources.size(); ++resource) {
      if (tables_.resources[resource].is_streamed == 0) {
        set.resources.push_back(resource);
      }
    }
    return set;
  }

  /// No set of chunks that fits in the room has more of a measure than the chunks which have the
  /// most of it for their size, taken until they overflow the room.
  Amounts most_on_demand(std::uint64_t room) const {
    struct Share {
      std::uint64_t amount = 0;
      std::uint64_t bytes = 0;

      double bytes_for_each() const {
        return static_cast<double>(bytes) / static_cast<double>(amount);
      }
    };
    std::vector<std::vector<Share>> shares(weights_.costs.size());
    for (std::uint32_t chunk = 0; chunk < tables_.chunks.size(); ++chunk) {
      if (tables_.chunks[chunk].is_on_demand == 0) {
        continue;
      }
      const Amounts own = weights_.weigh({{chunk}, {}});
      for (std::size_t measure = 0; measure < own.size(); ++measure) {
        if (own[measure] != 0) {
          shares[measure].push_back({own[measure], directory_.memory_bytes(tables_.chunks[chunk])});
        }
      }
    }
    Amounts most(shares.size());
    for (std::size_t measure = 0; measure < shares.size(); ++measure) {
      std::ranges::stable_sort(shares[measure], {}, &Share::bytes_for_each);
      std::uint64_t used = 0;
      for (const Share& share : shares[measure]) {
        most[measure] += used <= room ? share.amount : 0;
        used += share.bytes;
      }
    }
    return most;
  }

  LevelTables& tables_;
  detail::Directory directory_;
  Weights weights_;
  std::size_t ids_ = weights_.add_measure(1.5 * plan::id_slot_bytes);
  std::size_t objects_ = weights_.add_measure(slot_bytes);
  std::size_t pages_ = weights_.add_measure(slot_bytes * plan::slots_per_block);
  std::size_t groups_ = weights_.add_measure(plan::run_bytes);
  std::size_t name_bytes_ = weights_.add_measure(1);
  std::size_t gpu_bytes_ = weights_.add_measure(1);
  std::map<std::size_t, std::size_t> measure_of_type_;
};

/// The room for uploads holds at least the largest piece, and at most all that there is to upload.
std::uint64_t size_of_upload_room(std::span<const LevelTables> levels, std::uint64_t wanted) {
  std::uint64_t least = 0;
  plan::Total all;
  for (const LevelTables& level : levels) {
    std::uint64_t own = 0;
    for (const detail::ResourceDetails& details : level.details) {
      detail::PieceRecord last;
      for (const detail::PieceRecord& piece : details.pieces.of(std::span(level.pieces))) {
        const std::uint64_t room = plan::upload_room(piece.stored_end - last.stored_end,
                                                     piece.memory_end - last.memory_end);
        least = std::max(least, room);
        own += room;
        last = piece;
      }
    }
    all.add(level.level->role, own);
  }
  return std::max(least, std::min(wanted, all.sum()));
}

}  // namespace

void prove_level(LevelTables& tables, const Settings& settings, std::uint64_t on_demand_bytes,
                 Diagnostics& diagnostics) {
  const detail::Directory directory = tables.directory();
  Demand demand(directory, detail::ground_axes(static_cast<std::size_t>(settings.up)));
  LevelCounts counts(tables);
  MemoryLayout layout = lay_out_memory(demand, settings.sources, counts.weights());
  counts.finish(layout.others, on_demand_bytes);
  warn_of_dragging_refs(tables, demand, diagnostics);
  warn_of_tiny_chunks(tables, diagnostics);

  tables.pools = std::move(layout.pools);
  for (const auto& [slot, offset] : layout.places) {
    tables.make_room_for_places();
    tables.places[slot] = offset;
  }
  tables.worst_place = layout.worst_place;
  tables.record.streamed_bytes = layout.bytes;
  tables.extras.most_placed = static_cast<std::uint32_t>(layout.most_placed);
}

void add_up_levels(std::span<const LevelTables> levels, const Settings& settings,
                   detail::WorldExtras& extras) {
  plan::Total gpu_bytes;
  plan::Total departure_bytes;
  for (const LevelTables& level : levels) {
    gpu_bytes.add(level.level->role, level.extras.gpu_bytes);
    departure_bytes.add(level.level->role, level.departure_bytes);
  }
  extras.gpu_budget = settings.gpu_budget.bytes.value_or(0);
  extras.gpu_bytes = gpu_bytes.sum() + extras.on_demand_gpu_bytes;
  extras.departure_bytes = departure_bytes.sum();
  extras.upload_bytes =
      static_cast<std::uint32_t>(size_of_upload_room(levels, settings.upload_size));
}

}  // namespace worldbake::baker
