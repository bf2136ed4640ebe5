#include "baker/resources/resource_cooker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

/// Resources of one kind from one file, and the first place that names that file.
struct PlannedJob {
  std::vector<const Resource*> resources;
  Location place;
};

bool is_written_earlier(const Resource* left, const Resource* right) {
  return left->place < right->place;
}

/// Deals out the resources of one file to as few jobs as keep every worker busy, because each job
/// has to read that file. A derived resource is a job of its own.
std::vector<PlannedJob> plan_jobs(std::span<const Resource* const> resources, unsigned threads) {
  std::map<std::pair<std::string_view, ResourceKind>, std::vector<const Resource*>> by_file;
  for (const Resource* resource : resources) {
    by_file[{resource->is_derived() ? resource->name : resource->file, resource->kind}].push_back(
        resource);
  }
  std::vector<PlannedJob> jobs;
  for (const auto& [file, all] : by_file) {
    const std::size_t first = jobs.size();
    const std::size_t count =
        std::min(all.size(), (all.size() * threads - 1) / resources.size() + 1);
    const Location place = (*std::min_element(all.begin(), all.end(), is_written_earlier))->place;
    jobs.resize(first + count, {{}, place});
    for (std::size_t index = 0; index < all.size(); ++index) {
      jobs[first + index % count].resources.push_back(all[index]);
    }
  }
  return jobs;
}

Blob encode(std::string_view cooked, Delivery delivery, const Cooker& cooker,
            Compressor& compressor, CookedDetails& details) {
  const detail::Bytes bytes = detail::bytes_of(cooked);
  details = {};
  Compressor::PieceCutter cutter;
  if (cooker.plan_piece != nullptr &&
      (delivery == Delivery::to_gpu || !cooker.plans_only_for_gpu)) {
    cutter = std::bind_front(cooker.plan_piece, cooked);
  }
  if (delivery == Delivery::whole) {
    return compressor.compress(bytes, cutter);
  }
  details.facts = cooker.facts_of != nullptr ? cooker.facts_of(cooked) : "";
  return delivery == Delivery::in_pieces ? Compressor::store(bytes)
                                         : compressor.compress(bytes, cutter, &details.pieces);
}

}  // namespace

Delivery delivery_of(const Resource& resource) {
  if (resource.options.load == Load::in_pieces) {
    return Delivery::in_pieces;
  }
  return resource.options.is_for_gpu ? Delivery::to_gpu : Delivery::whole;
}

ResourceCooker::CookKey ResourceCooker::cook_key_of(const Resource& resource) {
  return {resource.file, resource.kind, resource.options.cook, delivery_of(resource),
          resource.recipe.gist};
}

Digest ResourceCooker::key_of_cook_record(std::string_view purpose, const Resource& resource,
                                          Digest source) const {
  const std::string& program = resource.options.cook.program.name;
  return context_.cache.key_for(
      purpose, cook_key_of(resource), encoding_.page_size, encoding_.compression, source,
      program.empty() ? Digest() : folder_.answer({InputKind::program, program}));
}

void ResourceCooker::find_records(std::span<const Resource* const> resources) {
  for (const Resource* resource : resources) {
    const Resource*& first = slots_[cook_key_of(*resource)].resource;
    first = first == nullptr || is_written_earlier(resource, first) ? resource : first;
  }
  std::vector<CookSlot*> slots;
  for (auto& [cook_key, slot] : slots_) {
    slots.push_back(&slot);
  }
  if (context_.cache.is_on()) {
    context_.cache.for_fetching(context_.workers)
        .run("fetching", slots.size(),
             [&](std::size_t index, unsigned /*worker*/) { look_up(*slots[index]); });
  }
  std::erase_if(slots, [&](const CookSlot* slot) {
    return slot->record || !context_.has_share_in(slot->key);
  });
  cook_all(slots);
}

void ResourceCooker::look_up(CookSlot& slot) {
  Cache& cache = context_.cache;
  slot.key = key_of_cook_record("cook record", *slot.resource,
                                slot.resource->is_derived()
                                    ? Digest()
                                    : folder_.answer({InputKind::contents, slot.resource->file}));
  if (!context_.has_share_in(slot.key)) {
    return;
  }
  std::optional<CookRecord> cook_record = cache.recall<CookRecord>(slot.key);
  const auto holds = [&] { return cook_record && folder_.agrees_with(cook_record->observations); };
  if (!holds()) {
    cook_record = unpack<CookRecord>(cache.get(slot.key).value_or(""));
    if (!holds()) {
      return;
    }
    cache.memorise(slot.key, *cook_record);
  }
  adopt(*cook_record, slot);
}

void ResourceCooker::adopt(const CookRecord& cook_record, CookSlot& slot) {
  slot.record = cook_record.blob;
  slot.key_of_bytes = cook_record.key_of_bytes;
  slot.details = cook_record.details;
  warn(*slot.resource, cook_record.warnings);
}

void ResourceCooker::remember(const CookRecord& cook_record, const CookSlot& slot) {
  context_.cache.put(slot.key, pack(cook_record));
  context_.cache.memorise(slot.key, cook_record);
}

// A slot that has a record already is being cooked because its bytes have been evicted.
bool ResourceCooker::recall_by_gist(Digest key, const SourceFolder& folder, CookSlot& slot) {
  std::optional<CookRecord> cook_record =
      slot.record ? std::nullopt : unpack<CookRecord>(context_.cache.get(key).value_or(""));
  if (!cook_record || !folder.agrees_with(cook_record->observations) ||
      folder.recorder()->changed_during_bake()) {
    return false;
  }
  cook_record->observations = folder.recorder()->seen();
  adopt(*cook_record, slot);
  remember(*cook_record, slot);
  return true;
}

void ResourceCooker::warn(const Resource& resource, const CookWarnings& warnings) {
  for (const auto& [kind, text] : warnings) {
    diagnostics_.warning(kind, resource.place,
                         fmt::format("in {}, {}", quote(resource.source_name()), text));
  }
}

const detail::BlobRecord& ResourceCooker::record_of(const Resource& resource) const {
  return *slots_.at(cook_key_of(resource)).record;
}

const CookedDetails& ResourceCooker::details_of(const Resource& resource) const {
  return slots_.at(cook_key_of(resource)).details;
}

bool ResourceCooker::fetch_bytes(std::span<const Resource* const> resources) {
  std::vector<CookSlot*> slots;
  for (const Resource* resource : resources) {
    if (CookSlot& slot = slots_.at(cook_key_of(*resource)); !slot.spooled) {
      slots.push_back(&slot);
    }
  }
  context_.cache.for_fetching(context_.workers)
      .run("fetching", slots.size(), [&](std::size_t index, unsigned /*worker*/) {
        CookSlot& slot = *slots[index];
        MemoryLease lease(&memory);
        lease.add(std::uint64_t{2} * slot.record->stored_size);
        std::optional<std::string> bytes = context_.cache.get(slot.key_of_bytes);
        if (bytes && bytes->size() == slot.record->stored_size &&
            detail::hash(*bytes) == slot.record->checksum) {
          slot.spooled = spool_.put(std::move(*bytes));
        }
      });
  std::erase_if(slots, [](const CookSlot* slot) { return slot->spooled.has_value(); });
  const auto records = [&] {
    std::string bytes;
    std::ranges::for_each(slots, [&](const CookSlot* slot) { bytes += pack(slot->record); });
    return bytes;
  };
  const std::string before = records();
  cook_all(slots);
  return records() == before;
}

Blob ResourceCooker::take(const Resource& resource) {
  const CookSlot& slot = slots_.at(cook_key_of(resource));
  return {*slot.record, spool_.take(*slot.spooled)};
}

void ResourceCooker::cook_all(std::span<CookSlot* const> slots) {
  std::vector<const Resource*> resources;
  for (const CookSlot* slot : slots) {
    resources.push_back(slot->resource);
  }
  const std::vector<PlannedJob> jobs = plan_jobs(resources, context_.workers.threads);
  context_.workers.run("cooking", jobs.size(), [&](std::size_t index, unsigned worker) {
    cook(jobs[index].resources, jobs[index].place, compressors_[worker]);
  });
}

void ResourceCooker::cook(std::span<const Resource* const> resources, Location place,
                          Compressor& compressor) {
  InputRecorder recorder(folder_.recorder());
  const SourceFolder folder = folder_.recorded_by(recorder);
  std::vector<std::optional<Digest>> keys_by_gist(resources.size());
  const auto recall = [&](std::size_t index, Digest gist) {
    const Resource& resource = *resources[index];
    keys_by_gist[index] = key_of_cook_record("cook record by gist", resource, gist);
    return recall_by_gist(*keys_by_gist[index], folder, slots_.at(cook_key_of(resource)));
  };
  const auto keep = [&](std::size_t index, std::string_view bytes, const CookWarnings& warnings) {
    const Resource& resource = *resources[index];
    warn(resource, warnings);
    CookSlot& slot = slots_.at(cook_key_of(resource));
    Blob blob = encode(bytes, delivery_of(resource), context_.cookers(resource.kind), compressor,
                       slot.details);
    slot.record = blob.record;
    if (Cache& cache = context_.cache; cache.is_on() && !recorder.changed_during_bake()) {
      slot.key_of_bytes = cache.key_for("cooked bytes", slot.key, blob.record);
      CookRecord cook_record{recorder.seen(), blob.record, slot.key_of_bytes, slot.details,
                             warnings};
      cache.put(slot.key_of_bytes, blob.stored);
      remember(cook_record, slot);
      if (keys_by_gist[index]) {
        // The gist stands for the contents of files, but not for which files there are.
        std::erase_if(cook_record.observations.answers,
                      [](const auto& each) { return each.first.first == InputKind::contents; });
        cache.put(*keys_by_gist[index], pack(cook_record));
      }
    }
    slot.spooled =
        context_.shard ? std::nullopt : std::optional(spool_.put(std::move(blob.stored)));
    context_.note({resource.is_derived() ? WorkDone::Kind::derive : WorkDone::Kind::cook,
                   resource.name, recorder.seen().files()});
  };
  std::vector<CookRequest> requests;
  for (const Resource* resource : resources) {
    requests.push_back({resource->is_derived() ? resource->name : resource->source_name(),
                        resource->options.cook, resource->place});
  }
  const Resource& first = *resources.front();
  MemoryLease lease(&memory);
  const CookJob job{
      first.kind,          first.file, place,
      std::move(requests), folder,     lease,
      diagnostics_,        keep,       context_.cache.is_on() ? std::function(recall) : nullptr};
  if (first.is_derived()) {
    return job.cook_each([&](const CookOptions& options, CookWarnings& /*warnings*/) {
      return first.recipe.make(options, lease);
    });
  }
  // This allows for the file, and for the compressor's two copies of one that is stored as it is.
  lease.add(3 * folder.size_of(first.file));
  context_.cookers(first.kind).cook(job);
}

}  // namespace worldbake::baker
