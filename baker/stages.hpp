#pragma once

#include <optional>
#include <vector>

#include "baker/directory/level_tables.hpp"
#include "baker/proof/proof.hpp"
#include "baker/rebake/partial_rebake.hpp"
#include "baker/resources/bundle_plan.hpp"

namespace worldbake::baker {

/// What a pass is given.
struct PassInputs {
  const Root& root;
  const BakeOptions& options;
  const FileMarks& earlier_outputs;  ///< The files that the last bake wrote.
  PartialRebake* partial;            ///< Null for a bake that makes every object.
  BakeContext& context;
};

/// One run through the stages. Each stage fills in members, which the later ones read.
struct Pass : PassInputs {
  Pass(const PassInputs& inputs, bool warnings_are_errors)
      : PassInputs(inputs), diagnostics(warnings_are_errors) {}

  /// Lets go of the output folder and of temporary files. What is left is only memory.
  void close_files() {
    cooker.reset();
    destination.reset();
  }

  Diagnostics diagnostics;
  Skipping skipping{};
  Model model;
  std::vector<ObjectList> object_lists;

  /// For `BakeRecord::declarations`. It is dropped if anything after the outline draws a message.
  std::optional<DeclarationsEntry> declarations;
  std::size_t messages_after_outline = 0;

  std::optional<Catalogue> catalogue;  ///< This is set if the pages take shared values.
  EncodingOptions encoding;
  std::vector<Compressor> compressors;  ///< There is one compressor for each worker.
  std::optional<Destination> destination;
  std::optional<ResourceCooker> cooker;
  CookedResources cooked;
  StoredParts stored;

  std::vector<LevelTables> levels;
  std::vector<OutputFile> index_files;
  std::uint64_t manifest_checksum = 0;
  Level travel{};  ///< This stands for the room for travellers, and lists their resources.
  MemoryNeeds needs;
  Totals totals;
};

/// Runs the stages in order, until one gives another verdict than `go_on`. Unless the pass must be
/// run again or has failed, all that is then left is to publish its destination.
Verdict run_stages(Pass& pass);

}  // namespace worldbake::baker
