#include "runtime-loader/objects/travel/fetcher.hpp"

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/objects/pages/page_reader.hpp"

namespace worldbake::detail {
namespace {

/// The objects file says that the object is in those pages, so the files disagree if it is not.
Status outcome_of(const PageReader& reader, Code code) {
  return code == Code::out_of_memory
             ? too_large_to_travel()
             : reader.explain(code == Code::not_present ? Code::damaged : code);
}

}  // namespace

bool Fetcher::set_up(Stack& stack, const SceneExtras& extras) {
  const auto take = [&](std::uint64_t size, std::span<std::byte>& bytes) {
    std::byte* memory = stack.allocate(size);
    bytes = {memory, memory != nullptr ? static_cast<std::size_t>(plan::block(size)) : 0};
    return memory != nullptr;
  };
  return take(extras.page_bytes, page_) && take(plan::borrowing_bytes(extras), batch_memory_) &&
         take(extras.family_bytes, own_memory_);
}

void Fetcher::request() {
  if (stage_ == Stage::filling && count_ != 0) {
    stage_ = Stage::to_request;
  }
  if (stage_ == Stage::to_request && !world_.queue.is_full()) {
    stage_ = Stage::requested;
    world_.queue.add(*this, 0);
  }
}

Code Fetcher::perform(std::uint32_t /*item*/, Decoder& decoder,
                      const std::atomic<bool>& is_cancelled) {
  std::span<std::byte> memory = batch_memory_;
  for (Order& order : std::span(orders_).first(count_)) {
    const bool has_all_memory = memory.size() == batch_memory_.size();
    PageReader reader(world_.files, world_.manifest, rules_.homes[order.home], decoder, page_,
                      is_cancelled);
    const Code code = copy_family(reader, order.root, world_.manifest.schema, room_.directory(),
                                  memory, order.draft);
    if (is_cancelled) {
      return Code::loading;
    }
    if (code == Code::out_of_memory && !has_all_memory) {
      break;
    }
    const Status status = outcome_of(reader, code);
    order.outcome = status.code();
    failure_ = status ? failure_ : status;
  }
  return Code::ok;
}

void Fetcher::finish(std::uint32_t /*item*/, Code result) {
  stage_ = result == Code::ok ? Stage::fetched : Stage::to_request;
}

void Fetcher::finish_order(Order& order) {
  if (order.copy != nullptr) {
    room_.release(*order.copy);
  }
  order = {};
  if (++finished_count_ == count_) {
    count_ = finished_count_ = 0;
    stage_ = Stage::filling;
  }
}

void Fetcher::cancel() {
  world_.queue.withdraw(*this);
  for (Order& order : std::span(orders_).first(count_)) {
    if (order.object) {
      finish_order(order);
    }
  }
}

Code Fetcher::copy_loaded(PageList pages, Id root, Draft& draft) const {
  LoadedPages source(pages);
  std::span<std::byte> memory = own_memory_;
  return copy_family(source, root, world_.manifest.schema, room_.directory(), memory, draft);
}

// The job shares the page's memory, so it is called back. The next update requests it again.
template <class Use>
void Fetcher::with_reader(std::uint32_t home, Use use) {
  world_.queue.withdraw(*this);
  world_.queue.with_decoder([&](Decoder& decoder) {
    const std::atomic<bool> is_cancelled = false;
    PageReader reader(world_.files, world_.manifest, rules_.homes[home], decoder, page_,
                      is_cancelled);
    use(reader);
  });
}

Status Fetcher::copy_from_file(std::uint32_t home, Id root, Draft& draft) {
  Status status;
  with_reader(home, [&](PageReader& reader) {
    std::span<std::byte> memory = own_memory_;
    status = outcome_of(reader, copy_family(reader, root, world_.manifest.schema, room_.directory(),
                                            memory, draft));
  });
  return status;
}

Result<Id> Fetcher::read_parent(std::uint32_t home, Id object) {
  Id parent;
  Status status;
  with_reader(home, [&](PageReader& reader) {
    std::optional<ObjectPlace> place;
    for (std::uint32_t number = 0; !place && reader.page(number) != nullptr; ++number) {
      place = find_in_page(&world_.manifest.schema, *reader.page(number), object);
    }
    parent = place ? Object(*place).parent() : Id();
    status = outcome_of(reader, place ? Code::ok : Code::not_present);
  });
  return status ? Result<Id>(parent) : status;
}

}  // namespace worldbake::detail
