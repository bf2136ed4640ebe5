// Gives each unit of a merged level its pages. A chunk that one part has, and that no overlay
// changes, keeps its file. Any other gets a merged file, whose pages are read from the parts'
// files.
//
// A page is read now only if it has to be: to edit it, since the directory needs the result's size
// and checksum, or to count the objects of an unforeseen chunk.

#include <algorithm>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/overlays/levels/level_merge.hpp"
#include "runtime-loader/overlays/support/head_writer.hpp"
#include "runtime-loader/reading/family_links.hpp"

namespace worldbake::detail {
namespace {

/// One share's pages of one unit, while they are decoded.
class SharePages {
 public:
  SharePages(LevelMerge& level, std::span<MergedPage> pages, ChunkRecord& counts)
      : merge_(level.merge), memory_(level.memory), pages_(pages), counts_(counts) {}

  bool decode() {
    if (!memory_.make(decoded_, pages_.size())) {
      return false;
    }
    for (const MergedPage& page : pages_) {
      Status status;
      decoded_[page.number] = merge_.result.decode(page.file, page.source, memory_, status);
      if (!status) {
        return merge_.fail(page.file.part, status);
      }
    }
    return true;
  }

  /// Calls `visit(const GroupRecord&)` for each group of each page.
  template <class Visit>
  void for_each_group(Visit visit) const {
    for (const PageHeader* page : decoded_) {
      std::ranges::for_each(page->groups(), visit);
    }
  }

  /// Marks the pages that have to be edited.
  bool plan_edits(std::span<const PlacedChange> placed, std::uint32_t pages_before) {
    Table<ObjectChange> changes(memory_);
    Table<std::uint64_t> removed(memory_);
    for (const PlacedChange& each : placed) {
      each.change.edits.empty() ? removed.add(each.change.object) : changes.add(each.change);
    }
    removed.sort(std::identity());
    std::span<ChunkEdits> edits;
    if (!memory_.make(edits, 1, Life::kept)) {
      return false;
    }
    edits[0] = {memory_.copy(changes.items(), Life::kept),
                memory_.copy(rows_of_families(removed.items()), Life::kept), pages_before};
    for (MergedPage& page : pages_) {
      page.edits = needs_edit(page.number, edits[0]) ? edits.data() : nullptr;
    }
    return merge_.is_going();
  }

 private:
  /// Calls `visit(id, ordinal)` for each object of a page that has an id.
  template <class Visit>
  static void for_each_id(const PageHeader& page, Visit visit) {
    std::uint32_t first = 0;
    for (const GroupRecord& group : page.groups()) {
      for (std::uint32_t row = 0; row < group.named_count; ++row) {
        visit(page.at<std::uint64_t>(group.offset_of(Column::id))[row], first + row);
      }
      first += group.count;
    }
  }

  /// The sorted rows of some objects and all their descendants, which are marked as removed.
  std::span<std::uint64_t> rows_of_families(std::span<const std::uint64_t> roots) {
    Table<std::uint64_t> rows(memory_);
    std::span<std::span<bool>> is_listed;
    bool fits = !roots.empty() && memory_.make(is_listed, decoded_.size());
    for (std::size_t page = 0; fits && page < decoded_.size(); ++page) {
      fits = memory_.make(is_listed[page], decoded_[page]->object_count);
    }
    const auto add = [&](std::uint32_t page, std::uint32_t ordinal) {
      if (page < is_listed.size() && ordinal < is_listed[page].size() &&
          !std::exchange(is_listed[page][ordinal], true)) {
        rows.add(row_key(page, ordinal));
      }
    };
    for (std::uint32_t page = 0; fits && page < decoded_.size(); ++page) {
      for_each_id(*decoded_[page], [&](std::uint64_t id, std::uint32_t ordinal) {
        if (find_sorted(roots, id, std::identity()) != nullptr) {
          add(page, ordinal);
        }
      });
    }
    for (std::uint32_t next = 0; next < rows.size();) {  // The list grows meanwhile.
      const std::uint64_t row = rows[next++];
      const ObjectPlace place =
          *place_at(&merge_.schema.view, *decoded_[static_cast<std::size_t>(row >> 16U)],
                    static_cast<std::uint16_t>(row));
      for (const FamilyLink& link : links_of(place)) {
        add(link.page, link.other);
      }
      note_removal(Object(place).id());
    }
    rows.sort(std::identity());
    return rows.items();
  }

  void note_removal(Id id) {
    MergePart& part = merge_.parts[pages_.front().file.part];
    --counts_.object_count;
    counts_.named_count -= id ? 1U : 0U;
    if (const std::uint32_t entry = part.homes.find(id); entry != no_index) {
      part.is_removed[entry] = true;
    }
  }

  bool needs_edit(std::uint32_t number, const ChunkEdits& edits) const {
    const PageHeader& page = *decoded_[number];
    const auto page_of = [](std::uint64_t row) { return row >> 16U; };
    bool is_needed =
        !all_with(edits.removed, std::uint64_t{number}, page_of).empty() ||
        (!links_in(page).empty() && (edits.pages_before != 0 || !edits.removed.empty()));
    const auto key_of = [](const ObjectChange& each) { return std::pair(each.round, each.object); };
    for_each_id(page, [&](std::uint64_t id, std::uint32_t /*ordinal*/) {
      is_needed = is_needed || find_sorted(edits.changes, std::pair(0U, id), key_of) != nullptr;
    });
    return is_needed;
  }

  Merge& merge_;
  MergeMemory& memory_;
  std::span<MergedPage> pages_;
  ChunkRecord& counts_;
  std::span<const PageHeader*> decoded_;
};

class PageMerger {
 public:
  explicit PageMerger(LevelMerge& level) : level_(level), merge_(level.merge) {}

  // The tables that grow here have their room first, since pages are decoded in scopes.
  bool run() {
    std::uint64_t page_count = 0;
    for (const LevelShare& share : level_.shares) {
      page_count += share.directory().pages.size();
    }
    if (!level_.pages.reserve(page_count) || !level_.slots.reserve(page_count) ||
        !level_.prefab_pages.reserve(page_count) || !chunk_pages_.reserve(page_count) ||
        !level_.memory.make(objects_by_type_, merge_.schema.object_type_count)) {
      return false;
    }
    for (std::uint32_t index = 0; index < level_.units.size(); ++index) {
      if (!add_unit(index)) {
        return false;
      }
    }
    add_to_surplus();
    return true;
  }

 private:
  bool add_unit(std::uint32_t index) {
    MergedUnit& unit = level_.units[index];
    const bool is_chunk = index < level_.chunk_count;
    Table<MergedPage>& pages = is_chunk ? chunk_pages_ : level_.prefab_pages;
    const std::uint32_t first_of_unit = pages.size();
    const std::uint32_t first_blob = level_.pages.size();
    unit.record.object_count = unit.record.named_count = 0;
    for (const UnitShare each : level_.shares_of(unit)) {
      const std::uint32_t first = pages.size();
      list_pages(each, is_chunk, pages);
      const std::span own = pages.since(first).of(pages.items());
      if ((is_chunk && !look_inside(unit, each, own, first - first_of_unit)) ||
          !add_blobs(unit, each, own)) {
        return false;
      }
    }
    unit.record.pages = level_.pages.since(first_blob);
    const std::span own = pages.since(first_of_unit).of(pages.items());
    if (!is_chunk) {
      const ChunkRecord& source = level_.record_of(level_.shares_of(unit).front());
      unit.record.object_count = source.object_count;
      unit.record.named_count = source.named_count;
      unit.record.file_size = 0;
      line_up(own, unit.record, prefab_bytes_);
    } else if (unit.shares.count > 1 || std::ranges::any_of(own, is_edited)) {
      add_chunk_file(unit, own);
    }
    return merge_.is_going();
  }

  static bool is_edited(const MergedPage& page) { return page.edits != nullptr; }

  PartFile file_of(UnitShare each, bool is_chunk) const {
    const LevelShare& share = level_.shares[each.share];
    return {share.part, is_chunk ? FileName(FileKind::chunk, level_.record_of(each).key)
                                 : file_of_prefab(level_.record_of(each), share.record.file)};
  }

  void list_pages(UnitShare each, bool is_chunk, Table<MergedPage>& pages) const {
    std::uint32_t number = 0;
    for (const BlobRecord& blob :
         level_.record_of(each).pages.of(level_.shares[each.share].directory().pages)) {
      pages.add({0, blob.stored_size, file_of(each, is_chunk), blob, number++});
    }
  }

  // A room for all that loads on demand gives each block a place. A smaller one is about to grow,
  // and may then hold more chunks than were counted.
  bool is_uncounted(const MergedUnit& unit, UnitShare each) const {
    const ChunkRecord& own = level_.record_of(each);
    return level_.is_unforeseen(unit, each) ||
           (own.is_on_demand != 0 && own.pages.count != 0 &&
            level_.shares[each.share].directory().place_of_page(own.pages.first) == no_place);
  }

  bool look_inside(MergedUnit& unit, UnitShare each, std::span<MergedPage> pages,
                   std::uint32_t pages_before) {
    const ChunkRecord& own = level_.record_of(each);
    unit.record.object_count += own.object_count;
    unit.record.named_count += own.named_count;
    const std::span changes =
        all_with(merge_.changes, PartUnit{level_.number, level_.shares[each.share].part, each.unit},
                 [](const PlacedChange& change) { return change.chunk; });
    const bool may_change = !changes.empty() || pages_before != 0;
    if (!may_change && !is_uncounted(unit, each)) {
      return true;
    }
    const MergeMemory::Scope scope(level_.memory);
    SharePages decoded(level_, pages, unit.record);
    if (!decoded.decode()) {
      return false;
    }
    if (is_uncounted(unit, each)) {
      level_.unforeseen_ids += own.named_count;
      page_count_ += pages.size();
      name_bytes_ += plan::departure_bytes(level_.result.name.size(), own.name.count);
      decoded.for_each_group([&](const GroupRecord& group) {
        ++group_count_;
        objects_by_type_[group.type_index] += group.count;
      });
    }
    return !may_change || decoded.plan_edits(changes, pages_before);
  }

  bool add_blobs(const MergedUnit& unit, UnitShare each, std::span<MergedPage> pages) {
    const Directory& directory = level_.shares[each.share].directory();
    for (MergedPage& page : pages) {
      BlobRecord blob = page.source;
      if (is_edited(page) && !measure_edit(page, blob)) {
        return false;
      }
      level_.pages.add(blob);
      level_.slots.add({level_.is_unforeseen(unit, each) ? no_index : each.share,
                        page.source.memory_size,
                        directory.place_of_page(level_.record_of(each).pages.first + page.number)});
    }
    return true;
  }

  bool measure_edit(MergedPage& page, BlobRecord& blob) {
    MergeMemory& memory = level_.memory;
    const MergeMemory::Scope scope(memory);
    const std::size_t used = memory.stack.used();
    Status status;
    const EditedPage edited = merge_.result.make(page, memory, status);
    if (edited.misfit != nullptr) {
      return refuse(*edited.misfit, edited.key);
    }
    if (edited.bytes.empty()) {
      return status ? merge_.fail_as_damaged(page.file.part, page.file.name)
                    : merge_.fail(page.file.part, status);
    }
    page.size = count_of(edited.bytes);
    blob = {0, hash(edited.bytes), page.size, page.size};
    merge_.workspace_bytes = std::max(merge_.workspace_bytes, memory.stack.used() - used);
    Surplus& surplus = merge_.surplus;
    surplus.largest_edited_page = std::max(surplus.largest_edited_page, page.size);
    surplus.most_page_growth = std::max(surplus.most_page_growth,
                                        page.size - std::min(page.size, page.source.memory_size));
    return true;
  }

  bool refuse(const ObjectChange& change, std::string_view key) const {
    const OverlayTables& overlay = merge_.parts[change.overlay].overlay;
    const auto record = std::ranges::find_if(overlay.changes, [&](const ChangeRecord& each) {
      return each.edits.of(overlay.edits).data() == change.edits.data();
    });
    return merge_.refuse(change.overlay,
                         {"its change to '", key, "' of '", record->name.of(overlay.text),
                          "' does not suit that object any more"});
  }

  /// Puts some pages end to end in a merged file that has `size` bytes of them so far.
  void line_up(std::span<MergedPage> pages, const ChunkRecord& unit, std::uint64_t& size) const {
    BlobRecord* blob = unit.pages.of(level_.pages.items()).data();
    for (MergedPage& page : pages) {
      blob++->offset = page.offset = merged_data_offset + size;
      size += page.size;
    }
  }

  void add_chunk_file(MergedUnit& unit, std::span<MergedPage> pages) {
    MergeMemory& memory = level_.memory;
    std::uint64_t size = 0;
    line_up(pages, unit.record, size);
    const std::span head = write_head(
        FileKind::chunk, {{Tag::pages, std::as_bytes(unit.record.pages.of(level_.pages.items()))}},
        size, memory, Life::kept);
    std::span<PartFile> sources;
    if (!memory.make(sources, unit.shares.count, Life::kept)) {
      return;
    }
    std::ranges::transform(level_.shares_of(unit), sources.begin(),
                           [&](UnitShare each) { return file_of(each, true); });
    const FileName name = merge_.name_for(FileKind::chunk, level_.result.name,
                                          unit.record.name.of(text_of(level_.text.bytes())));
    merge_.files.add({name, sources, seal_head(head).bytes(), memory.copy(pages, Life::kept)});
    unit.record.key = name.content_hash();
    unit.record.file_size = 0;
    for (const UnitShare each : level_.shares_of(unit)) {
      unit.record.file_size += level_.record_of(each).file_size;
    }
  }

  void add_to_surplus() const {
    const LevelRole role = level_.result.record.role;
    Surplus& surplus = merge_.surplus;
    std::uint64_t objects = 0;
    for (std::size_t type = 0; type < objects_by_type_.size(); ++type) {
      surplus.objects_by_type[type].add(role, objects_by_type_[type]);
      objects += objects_by_type_[type];
    }
    surplus.objects.add(role, objects);
    surplus.pages.add(role, page_count_);
    surplus.groups.add(role, group_count_);
    surplus.departure_bytes.add(role, name_bytes_);
  }

  LevelMerge& level_;
  Merge& merge_;
  Table<MergedPage> chunk_pages_{level_.memory};
  std::uint64_t prefab_bytes_ = 0;

  // The members in this group count what is unforeseen.
  std::span<std::uint64_t> objects_by_type_;
  std::uint64_t page_count_ = 0;
  std::uint64_t group_count_ = 0;
  std::uint64_t name_bytes_ = 0;
};

}  // namespace

bool merge_pages(LevelMerge& level) {
  return PageMerger(level).run();
}

}  // namespace worldbake::detail
