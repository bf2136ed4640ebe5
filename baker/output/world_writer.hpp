#pragma once

#include "baker/bake.hpp"
#include "baker/compile/model.hpp"
#include "baker/destination/destination.hpp"
#include "baker/encoding/encoding_options.hpp"

namespace worldbake::baker {

/// Turns a model that has no mistakes into files. A shard only fills the cache with its share of
/// them. The totals lack the counts of work done.
Totals write_world(Model& model, const EncodingOptions& encoding, Destination& destination,
                   BakeContext& context, Diagnostics& diagnostics);

}  // namespace worldbake::baker
