#include "baker/resources/resource_cooker.hpp"

#include <algorithm>

#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using Receipt = std::pair<Observations, detail::BlobRecord>;

bool is_written_earlier(const Resource* left, const Resource* right) {
  return left->place < right->place;
}

/// What comes from one file is dealt out to as few jobs as keep every worker busy, since each job
/// has to read that file.
std::vector<CookingJob> plan_jobs(std::span<const Resource* const> resources, unsigned threads) {
  std::map<std::pair<std::string_view, ResourceKind>, std::vector<const Resource*>> by_file;
  for (const Resource* resource : resources) {
    by_file[{resource->file, resource->kind}].push_back(resource);
  }
  std::vector<CookingJob> jobs;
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

}  // namespace

Kitchen::Recipe Kitchen::recipe_of(const Resource& resource) {
  return {resource.file, resource.kind, resource.options};
}

Digest Kitchen::key_of_receipt(const Resource& resource) const {
  return workshop_.cache.key_for("receipt", recipe_of(resource), encoding_.page_size,
                                 encoding_.compression,
                                 folder_.answer({Inquiry::contents, resource.file}));
}

Digest Kitchen::key_of_bytes(const Dish& dish) const {
  return workshop_.cache.key_for("cooked bytes", dish.key, *dish.record);
}

void Kitchen::prepare(std::span<const Resource* const> resources) {
  for (const Resource* resource : resources) {
    const Resource*& first = dishes_[recipe_of(*resource)].resource;
    first = first == nullptr || is_written_earlier(resource, first) ? resource : first;
  }
  std::vector<Dish*> dishes;
  for (auto& [recipe, dish] : dishes_) {
    dishes.push_back(&dish);
  }
  if (workshop_.cache.is_on()) {
    workshop_.cache.for_fetching(workshop_.workers)
        .run("fetching", dishes.size(),
             [&](std::size_t index, unsigned /*worker*/) { look_up(*dishes[index]); });
  }
  std::erase_if(
      dishes, [&](const Dish* dish) { return dish->record || !workshop_.has_share_in(dish->key); });
  cook_all(dishes);
}

void Kitchen::look_up(Dish& dish) {
  Cache& cache = workshop_.cache;
  dish.key = key_of_receipt(*dish.resource);
  if (!workshop_.has_share_in(dish.key)) {
    return;
  }
  std::optional<Receipt> receipt = cache.recall<Receipt>(dish.key);
  const auto holds = [&] { return receipt && folder_.agrees_with(receipt->first); };
  if (!holds()) {
    receipt = unpack<Receipt>(cache.get(dish.key).value_or(""));
    if (!holds()) {
      return;
    }
    cache.memorise(dish.key, *receipt);
  }
  dish.record = receipt->second;
}

const detail::BlobRecord& Kitchen::record_of(const Resource& resource) const {
  return *dishes_.at(recipe_of(resource)).record;
}

bool Kitchen::make_ready(std::span<const Resource* const> resources) {
  std::vector<Dish*> dishes;
  for (const Resource* resource : resources) {
    if (Dish& dish = dishes_.at(recipe_of(*resource)); !dish.spooled) {
      dishes.push_back(&dish);
    }
  }
  workshop_.cache.for_fetching(workshop_.workers)
      .run("fetching", dishes.size(), [&](std::size_t index, unsigned /*worker*/) {
        Dish& dish = *dishes[index];
        MemoryLease lease(&memory);
        lease.add(std::uint64_t{2} * dish.record->stored_size);
        std::optional<std::string> bytes = workshop_.cache.get(key_of_bytes(dish));
        if (bytes && bytes->size() == dish.record->stored_size &&
            detail::hash(*bytes) == dish.record->checksum) {
          dish.spooled = spool_.put(std::move(*bytes));
        }
      });
  std::erase_if(dishes, [](const Dish* dish) { return dish->spooled.has_value(); });
  const auto records = [&] {
    std::string bytes;
    std::ranges::for_each(dishes, [&](const Dish* dish) { bytes += pack(dish->record); });
    return bytes;
  };
  const std::string before = records();
  cook_all(dishes);
  return records() == before;
}

Blob Kitchen::take(const Resource& resource) {
  const Dish& dish = dishes_.at(recipe_of(resource));
  return {*dish.record, spool_.take(*dish.spooled)};
}

void Kitchen::cook_all(std::span<Dish* const> dishes) {
  std::vector<const Resource*> resources;
  for (const Dish* dish : dishes) {
    resources.push_back(dish->resource);
  }
  const std::vector<CookingJob> jobs = plan_jobs(resources, workshop_.workers.threads);
  workshop_.workers.run("cooking", jobs.size(), [&](std::size_t index, unsigned worker) {
    run(jobs[index], compressors_[worker]);
  });
}

void Kitchen::run(const CookingJob& job, Compressor& compressor) {
  Witness witness(folder_.witness());
  const auto keep = [&](const Resource& resource, std::string_view bytes) {
    Blob blob = compressor.compress(detail::bytes_of(bytes));
    Dish& dish = dishes_.at(recipe_of(resource));
    dish.record = blob.record;
    if (Cache& cache = workshop_.cache; cache.is_on() && !witness.is_torn()) {
      const Receipt receipt(witness.seen(), blob.record);
      cache.put(key_of_bytes(dish), blob.stored);
      cache.put(dish.key, pack(receipt));
      cache.memorise(dish.key, receipt);
    }
    dish.spooled =
        workshop_.shard ? std::nullopt : std::optional(spool_.put(std::move(blob.stored)));
    workshop_.note({Chore::Kind::cook, resource.name, witness.seen().files()});
  };
  MemoryLease lease(&memory);
  cook(job, folder_.witnessed_by(witness), lease, keep, diagnostics_);
}

}  // namespace worldbake::baker
