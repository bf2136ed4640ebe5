#pragma once

// Runs the cookers, unless the cache has their results. Resources that have the same kind, file and
// options are cooked once.
//
// The cache has two entries for each. A small *cook record* says which files it was made from, and
// gives the size and checksum of the result. The other entry is the bytes. Most rebakes need only
// the record, since the output folder already has a file with those bytes.
//
// A record is found by the contents of the resource's file. If the cooker gives a gist, a copy of
// the record is also kept under that, so that an edit to one part of a model spares the others. A
// derived resource has no file, and is found by the gist of its recipe.
//
// The trap is that the bytes can be evicted while the record stays, and a record from a shared
// cache can be wrong. So `fetch_bytes` may have to cook after all, and may then change a record.

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "baker/base/support/limits.hpp"
#include "baker/base/system/spool.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/cooking/cookers.hpp"
#include "baker/encoding/compressor.hpp"
#include "baker/encoding/encoding_options.hpp"
#include "baker/model/resources/resource_table.hpp"

namespace worldbake::baker {

/// How a resource's bytes reach a game, which decides how they are stored.
enum class Delivery : std::uint8_t { whole, to_gpu, in_pieces };

Delivery delivery_of(const Resource& resource);

/// What a level's directory says about a resource that is not delivered whole.
struct CookedDetails {
  std::string facts;
  std::vector<detail::PieceRecord> pieces;

  static auto members(auto& self) { return tie_members<2>(self); }
};

struct CookRecord {
  Observations observations;
  detail::BlobRecord blob;
  Digest key_of_bytes;
  CookedDetails details;
  CookWarnings warnings;

  static auto members(auto& self) { return tie_members<5>(self); }
};

/// Cooks and compresses resources on all threads. After an error, its results are of no use.
class ResourceCooker {
 public:
  ResourceCooker(const SourceFolder& folder, const EncodingOptions& encoding,
                 std::span<Compressor> compressors, BakeContext& context, Diagnostics& diagnostics)
      : folder_(folder),
        encoding_(encoding),
        compressors_(compressors),
        context_(context),
        diagnostics_(diagnostics) {}

  /// Works out each resource's blob record, from the cache or by cooking. A shard does its own
  /// share.
  void find_records(std::span<const Resource* const> resources);

  /// The record of a resource's compressed bytes. Its offset is set when a file takes the bytes.
  const detail::BlobRecord& record_of(const Resource& resource) const;

  const CookedDetails& details_of(const Resource& resource) const;

  /// Gets the bytes of resources that have their records. False if that changed a record.
  bool fetch_bytes(std::span<const Resource* const> resources);

  /// Hands over the bytes of a fetched resource, once. Any thread may call this.
  Blob take(const Resource& resource);

  MemoryPool memory{limits::cooking_memory};

 private:
  /// All that decides what a resource cooks into, besides the contents of files.
  using CookKey = std::tuple<std::string_view, ResourceKind, CookOptions, Delivery, Digest>;

  struct CookSlot {
    /// Messages point at this resource, which is the first to be written of those that cook alike.
    const Resource* resource = nullptr;
    Digest key;
    std::optional<detail::BlobRecord> record;
    Digest key_of_bytes;
    CookedDetails details;
    std::optional<std::size_t> spooled;
  };

  static CookKey cook_key_of(const Resource& resource);
  Digest key_of_cook_record(std::string_view purpose, const Resource& resource,
                            Digest source) const;
  void adopt(const CookRecord& cook_record, CookSlot& slot);
  void remember(const CookRecord& cook_record, const CookSlot& slot);
  bool recall_by_gist(Digest key, const SourceFolder& folder, CookSlot& slot);
  void warn(const Resource& resource, const CookWarnings& warnings);
  void look_up(CookSlot& slot);
  void cook_all(std::span<CookSlot* const> slots);
  void cook(std::span<const Resource* const> resources, Location place, Compressor& compressor);

  const SourceFolder& folder_;
  const EncodingOptions& encoding_;
  std::span<Compressor> compressors_;  ///< There is one compressor for each worker.
  BakeContext& context_;
  Diagnostics& diagnostics_;
  Spool spool_{limits::cooked_bytes_in_memory};
  std::map<CookKey, CookSlot> slots_;
};

}  // namespace worldbake::baker
