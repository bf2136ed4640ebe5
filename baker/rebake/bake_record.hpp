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

/// What a YAML file gave to a bake.
struct FileEntry {
  Digest digest;
  bool may_be_skipped = false;   ///< It holds only objects, and drew no message.
  std::set<std::string> levels;  ///< Those that it names, if so.

  static auto members(auto& self) { return tie_members<3>(self); }
};

/// A resource, as a value could name it: by its name if it is declared, or else by its path.
struct ResourceEntry {
  std::string name;
  ResourceKind kind = ResourceKind::raw;
  bool is_declared = false;

  static auto members(auto& self) { return tie_members<3>(self); }
};

/// All that the rest of a bake needs of a chunk, and all that could make that untrue.
struct ChunkEntry {
  std::string level;
  std::string name;
  std::string layer;  ///< Empty for one that is declared.
  CellIndex cell{};
  Digest key;
  ChunkSummary summary;
  std::vector<ResourceEntry> resources;
  std::vector<std::string> prefabs;
  std::vector<std::string> dependencies;
  std::set<std::string> files;         ///< Those that its objects are written in.
  std::vector<std::uint64_t> lookups;  ///< As `Chunk::lookups`.

  static auto members(auto& self) { return tie_members<11>(self); }
};

/// What a bake that succeeded read, found and wrote. The next bake of that world with those options
/// checks each part of it before relying on it.
struct BakeRecord {
  Observations observations;
  FileDigests::Table stamps;
  Cache::Memos memos;
  FileMarks outputs;
  bool is_shared = false;  ///< The remote cache was sent all that it should have been.

  Report report;
  std::string world;
  Totals totals;

  /// Stands for all that decides what an object becomes, besides the objects. None if that is not
  /// known, or if the objects or what followed drew a message, which only they could draw again.
  std::optional<Digest> declarations;
  std::map<std::string, FileEntry, std::less<>> files;
  std::map<std::string, ChunkEntry, std::less<>> chunks;  ///< By `level:chunk`.

  static auto members(auto& self) { return tie_members<11>(self); }
};

/// For `BakeRecord::declarations`, once the levels are read and before they have objects.
std::optional<Digest> digest_of_declarations(const Model& model);

/// Fills in the files and chunks of a finished model. What it skipped or carried over is as
/// `earlier` has it.
void record_files_and_chunks(const Model& model, const Diagnostics& diagnostics,
                             const BakeRecord& earlier, BakeRecord& record);

/// A line for each chore, which says why it had to be done. `before` is null if there was no
/// ledger, and then `otherwise` is the reason for all.
std::vector<std::string> explain(const std::set<WorkDone>& work_done, const BakeRecord* before,
                                 const BakeRecord& after, std::string_view otherwise);

}  // namespace worldbake::baker
