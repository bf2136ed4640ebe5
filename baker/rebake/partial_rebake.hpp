#pragma once

#include <deque>
#include <set>
#include <string>

#include <tsl/robin_map.h>

#include "baker/rebake/bake_record.hpp"

namespace worldbake::baker {

/// Lets a bake make only the objects of the chunks that an edit can have touched, and take the word
/// of the last bake's ledger for the rest. The stages are the usual ones, given less.
///
/// A chunk is *stale* if an object of it was or is written in a changed file, or if one of its refs
/// looked for an id that has since appeared, gone, moved or changed type. Every file that has
/// objects in a stale chunk is built. That is known for sure only after building, so a bake may be
/// told to start again with more: once for where edited objects have gone, and once for the refs to
/// them. Whatever this is unsure of, it leaves to a whole bake.
class PartialRebake {
 public:
  enum class Verdict { go_on, start_again, bake_it_whole };

  /// `ledger` must have its `declarations`, and outlive this.
  PartialRebake(const BakeRecord& record, const SourceFolder& folder);

  /// Starts an attempt.
  Skipping files_to_skip();

  /// These are called in this order, each before the stage that it is named for.
  Verdict before_levels(Model& model);
  Verdict before_objects(Model& model, std::vector<ObjectList>& lists);
  Verdict before_linking(Model& model, Diagnostics& diagnostics);

 private:
  /// An object of a chunk that was not stale when this attempt began.
  struct ObjectHome {
    Chunk* chunk = nullptr;
    std::uint32_t type = 0;
  };

  void make_stale(const std::string& label);
  bool add_unchanged_chunks(Model& model);
  PackedObject* stand_in_for(std::string_view name, const Schema& schema);
  bool repeats_an_id_from_elsewhere(const Model& model) const;
  bool takes_an_earlier_id_from_elsewhere(Model& model) const;
  void find_stale_homes(const Model& model);
  void find_stale_lookups(const Model& model);
  static bool restore(Chunk& chunk, const ChunkEntry& entry, Model& model, Level& level,
                      Diagnostics& diagnostics);

  const BakeRecord& record_;
  std::set<std::string, std::less<>> unchanged_;  ///< Files.
  std::set<std::string, std::less<>> stale_;      ///< Chunks.
  std::set<std::string, std::less<>> unbuilt_;  ///< Unchanged files with nothing in a stale chunk.
  std::size_t unbuilt_at_start_ = 0;

  tsl::robin_map<std::uint64_t, ObjectHome> elsewhere_;
  std::mutex mutex_;
  Arena arena_;
  std::map<std::string, PackedObject*, std::less<>> stand_ins_;
};

}  // namespace worldbake::baker
