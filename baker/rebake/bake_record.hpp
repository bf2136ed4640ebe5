#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "baker/base/diagnostics/message.hpp"
#include "baker/base/support/members.hpp"
#include "baker/compile/model.hpp"
#include "baker/context/options.hpp"
#include "baker/destination/destination.hpp"

namespace worldbake::baker {

/// What a parsed file gave to a bake.
struct FileEntry {
  Digest digest;
  bool may_be_skipped = false;  ///< It holds only objects, and drew no message.
  /// If the file holds only objects, these are the levels that it names.
  std::set<std::string> levels;
  ProfileMarks marks{};
  std::optional<editors::MapSummary> map{};  ///< For a Tiled map that may be skipped.
  /// Likewise for an LDtk project or a glTF scene.
  std::optional<editors::LevelsSummary> summary{};
  std::map<std::string, Digest> parts{};  ///< See `ParsedFile::parts`.

  static auto members(auto& self) { return tie_members<7>(self); }
};

/// A resource, recorded as a value would name it. That is by its name if it is declared, and
/// otherwise by its path.
struct ResourceEntry {
  std::string name;
  ResourceKind kind = ResourceKind::raw;
  bool is_declared = false;

  static auto members(auto& self) { return tie_members<3>(self); }

  bool operator<(const ResourceEntry& other) const { return members(*this) < members(other); }
};

/// All that the rest of a bake needs to know about a chunk, and all that could make that out of
/// date.
struct ChunkEntry {
  std::string level;
  std::string name;
  std::string layer;  ///< The layer is empty for a declared chunk.
  CellIndex cell{};
  ChunkKeys keys;
  ChunkSummary summary;
  std::vector<ResourceEntry> resources;
  std::vector<ResourceEntry> offered;
  std::vector<std::string> prefabs;
  std::vector<std::string> dependencies;
  std::set<std::string> files;         ///< Those that its objects are written in.
  std::vector<std::uint64_t> lookups;  ///< See `Chunk::lookups`.

  static auto members(auto& self) { return tie_members<12>(self); }
};

/// All that decides what an object becomes, besides the objects themselves.
struct DeclarationsEntry {
  Digest digest;
  /// For a world with editor files, what was asked of the folder before the objects were built, but
  /// for the contents of the parsed files and of `images`. A map that is skipped does not ask its
  /// share again.
  Observations inputs;
  /// The images that maps name. Only their sizes count, so that a repainted one rebuilds no object.
  std::vector<std::string> images;

  static auto members(auto& self) { return tie_members<3>(self); }
};

/// The part of a BakeRecord that a bake needs to see that it has nothing to do.
struct BakeOutcome {
  Observations observations;
  FileDigests::Table stamps;
  FileMarks outputs;
  bool is_shared = false;  ///< The remote cache was sent all that it should have been sent.

  Report report;
  std::string world;
  std::vector<std::string> profiles;
  Totals totals;

  static auto members(auto& self) { return tie_members<8>(self); }
};

/// The rest, which grows with the world's objects. It has a cache entry of its own.
struct BakeDetails {
  Digest outcome;  ///< The digest of the observations and outputs that these details belong to.
  Cache::Memos memos;

  /// A partial rebake needs this. It is left unset if the objects or a later stage caused a
  /// message, because only a full bake would give that message again.
  std::optional<DeclarationsEntry> declarations;
  std::map<std::string, FileEntry, std::less<>> files{};
  std::map<std::string, ChunkEntry, std::less<>> chunks{};  ///< The key is `level:chunk`.

  static auto members(auto& self) { return tie_members<5>(self); }
};

/// What a successful bake read, found and wrote. It lets the next bake of the same world with the
/// same options do nothing, or build only the chunks that have changed.
///
/// A rebake must give exactly what a clean bake would. So nothing in the record is trusted as it
/// stands: the next bake asks the source folder each recorded query again, and checks each output
/// file, before it relies on them. Any doubt leads to a full bake.
///
/// The trap is an input that is not recorded, which makes a rebake keep stale output with no error.
/// Read sources only through SourceFolder. If a later stage comes to need a new fact about a
/// chunk's objects, add it to ChunkSummary or Links, so that chunks which are carried over have it
/// too.
struct BakeRecord : BakeOutcome, BakeDetails {};

/// For `BakeRecord::declarations`, once the levels are read and before they have objects.
std::optional<DeclarationsEntry> sum_up_declarations(Model& model);

/// Fills in the files and chunks of a finished model. Those that were skipped or carried over are
/// copied from `earlier`.
void record_files_and_chunks(const Model& model, const Diagnostics& diagnostics,
                             const BakeRecord& earlier, BakeRecord& record);

/// Gives a line for each piece of work, which says why it had to be done. `before` is null if there
/// was no record of an earlier bake, and `otherwise` is then the reason for all the work.
std::vector<std::string> explain(const std::set<WorkDone>& work_done, const BakeRecord* before,
                                 const BakeRecord& after, std::string_view otherwise);

}  // namespace worldbake::baker
