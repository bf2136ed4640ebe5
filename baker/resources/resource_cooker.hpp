#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "baker/base/system/spool.hpp"
#include "baker/context/bake_context.hpp"
#include "baker/cooking/cookers.hpp"
#include "baker/encoding/compressor.hpp"
#include "baker/encoding/encoding_options.hpp"

namespace worldbake::baker {

/// Cooks and compresses resources in parallel, unless the cache has them. Those that have the same
/// kind, file and options are cooked once. After an error, its results are of no use.
///
/// The cache has two entries for each: a small receipt, which says what files it was made from and
/// what came out, and the bytes. So a rebake that needs only the receipt does not read the bytes.
class ResourceCooker {
 public:
  ResourceCooker(const SourceFolder& folder, const EncodingOptions& encoding,
                 std::span<Compressor> compressors, BakeContext& context, Diagnostics& diagnostics)
      : folder_(folder),
        encoding_(encoding),
        compressors_(compressors),
        context_(context),
        diagnostics_(diagnostics) {}

  /// Finds out the record of each. A shard does only its own.
  void prepare(std::span<const Resource* const> resources);

  /// Lacks only its offset.
  const detail::BlobRecord& record_of(const Resource& resource) const;

  /// Gets the bytes of some that are prepared. False if that changed a record.
  bool make_ready(std::span<const Resource* const> resources);

  /// The bytes of one that is ready, once. Any thread may call this.
  Blob take(const Resource& resource);

  MemoryPool memory{std::uint64_t{512} << 20U};

 private:
  /// All that decides what a resource cooks into, besides the contents of files.
  using CookKey = std::tuple<std::string_view, ResourceKind, CookOptions>;

  struct CookSlot {
    const Resource* resource = nullptr;  ///< The first that is written, for messages.
    Digest key;
    std::optional<detail::BlobRecord> record;
    std::optional<std::size_t> spooled;
  };

  static CookKey cook_key_of(const Resource& resource);
  Digest key_of_cook_record(const Resource& resource) const;
  Digest key_of_bytes(const CookSlot& slot) const;
  void look_up(CookSlot& slot);
  void cook_all(std::span<CookSlot* const> slots);
  void run(const CookingJob& job, Compressor& compressor);

  const SourceFolder& folder_;
  const EncodingOptions& encoding_;
  std::span<Compressor> compressors_;  ///< One for each worker.
  BakeContext& context_;
  Diagnostics& diagnostics_;
  Spool spool_{std::uint64_t{64} << 20U};
  std::map<CookKey, CookSlot> slots_;
};

}  // namespace worldbake::baker
