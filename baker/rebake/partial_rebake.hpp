#pragma once

// A partial rebake makes only the objects of the chunks that an edit can have touched. The other
// chunks are *carried over*: what the rest of the bake needs to know of them is taken from the last
// bake's record. The stages are the usual ones, which are merely given fewer objects.
//
// A chunk is *stale* if one of its objects was or is written in a changed file, or if one of its
// refs looked for an id that has since appeared, gone, moved or changed type. Every file that has
// objects in a stale chunk is built. Which chunks are stale is known only after building, so a pass
// may be told to start again with more files: once for where the edited objects have gone, and once
// for the refs to them.
//
// A Tiled map counts as a file of objects. All other files of an editor's count as declarations.
//
// An object that a profile leaves out is in no chunk, so the record has its id with its file. If an
// edit adds such an id, or meets one from a file that is not built, the whole world is baked.
//
// The result must equal a clean bake's, and the record may be damaged or out of date. So every
// doubt ends in `bake_it_whole`. If you add a check or a table that looks at all of a world's
// objects, it must work from the chunks' summaries, since a carried-over chunk has no objects.

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "baker/rebake/bake_record.hpp"

namespace worldbake::baker {

/// What a stage tells the loop that runs the stages. This is the only way in which a bake is
/// steered.
enum class Verdict {
  go_on,
  stop,           ///< The bake has failed, or a shard has done its share.
  start_again,    ///< A partial rebake has found more files whose objects it must make.
  bake_it_whole,  ///< A partial rebake cannot be sure of its result.
};

class PartialRebake {
 public:
  /// `record` must have its `declarations`, and must outlive this object.
  PartialRebake(const BakeRecord& record, const SourceFolder& folder);

  /// Starts an attempt, and says which files it need not parse.
  Skipping files_to_skip();

  /// The stages call these in this order. Each may change the model for the stage that follows.
  Verdict after_declaring(Model& model);
  Verdict after_outlining(Model& model, const std::optional<DeclarationsEntry>& declarations,
                          std::vector<ObjectList>& lists);
  Verdict after_building(Model& model, Diagnostics& diagnostics);

 private:
  /// Where an object was in the last bake, if its chunk was not stale when this attempt began.
  struct ObjectHome {
    Chunk* chunk = nullptr;
    std::uint32_t type = 0;
  };

  void make_stale(const std::string& label);
  bool add_unchanged_chunks(Model& model);
  void carry_marks_over(Model& model);
  PackedObject* placeholder_for(std::string_view name, const Model& model);
  bool touches_what_is_left_out(Model& model) const;
  bool repeats_an_id_from_elsewhere(const Model& model) const;
  bool takes_an_earlier_id_from_elsewhere(Model& model) const;
  void find_stale_homes(const Model& model);
  void find_stale_lookups(const Model& model);
  bool find_again(std::span<const ResourceEntry> entries, ResourceTable& table, Location root,
                  ResourceSet& found);
  bool restore(Chunk& chunk, const ChunkEntry& entry, Model& model, Level& level,
               Diagnostics& diagnostics);

  const BakeRecord& record_;
  std::set<std::string, std::less<>> unchanged_;  ///< The files that have not changed.
  std::set<std::string, std::less<>> stale_;      ///< Chunks.
  /// The unchanged files that have no object in a stale chunk.
  std::set<std::string, std::less<>> unbuilt_;
  std::size_t unbuilt_at_start_ = 0;

  tsl::robin_map<std::uint64_t, ObjectHome> elsewhere_;
  /// The ids and the earlier ids of what the profile leaves out of the files that are not built.
  tsl::robin_set<std::uint64_t> left_out_elsewhere_;
  Chunk nowhere_;  ///< The placeholders for those are in this chunk, which no level has.
  std::map<ResourceEntry, const Resource*> found_again_;  ///< Many chunks name the same ones.
  std::mutex mutex_;
  Arena arena_;
  std::map<std::string, PackedObject*, std::less<>> placeholders_;
};

}  // namespace worldbake::baker
