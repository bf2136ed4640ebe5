#include "baker/encoding/strands.hpp"

#include <algorithm>
#include <initializer_list>
#include <unordered_map>

#include "formats/file/directory.hpp"
#include "formats/saves/scene_records.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::baker {
namespace {

using detail::ChunkRecord;
using detail::FileKind;
using detail::ResourceRecord;
using detail::Tag;

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

/// A bit for the u32 at each of these offsets in a record.
constexpr std::uint64_t words_at(std::initializer_list<std::size_t> offsets) {
  std::uint64_t words = 0;
  for (const std::size_t offset : offsets) {
    words |= std::uint64_t{1} << (offset / word_bytes);
  }
  return words;
}

/// How the records of one kind of section are stored.
struct SectionForm {
  Tag tag = Tag::data;
  std::size_t stride = 1;
  Churn churn = Churn::calm;
  std::uint64_t relative_words = 0;  ///< Indices and offsets that run on from record to record.
  std::uint64_t words_apart = 0;     ///< Indices that one edit can shift in every record.
};

constexpr SectionForm unit_form(Tag tag, Churn churn) {
  constexpr std::uint64_t numbers =
      words_at({offsetof(ChunkRecord, rank), offsetof(ChunkRecord, bounds)});
  return {
      tag, sizeof(ChunkRecord), churn,
      numbers | words_at({offsetof(ChunkRecord, name), offsetof(ChunkRecord, pages),
                          offsetof(ChunkRecord, resources), offsetof(ChunkRecord, dependencies)}),
      numbers};
}

/// Ids come in sorted stretches, so the steps of their upper halves are small. In small
/// fragments, they would be so many files that every bake is slower.
constexpr SectionForm named_ids_form{Tag::named_ids, sizeof(std::uint64_t), Churn::steady,
                                     words_at({word_bytes})};

constexpr SectionForm level_forms[] = {
    unit_form(Tag::chunks, Churn::busy),
    unit_form(Tag::prefabs, Churn::busy),
    unit_form(Tag::requests, Churn::busy),
    {Tag::pages, sizeof(detail::BlobRecord), Churn::busy},
    {Tag::resources, sizeof(ResourceRecord), Churn::busy,
     words_at({offsetof(ResourceRecord, link)}), words_at({offsetof(ResourceRecord, link)})},
    {Tag::resource_details, sizeof(detail::ResourceDetails), Churn::calm,
     words_at(
         {offsetof(detail::ResourceDetails, facts), offsetof(detail::ResourceDetails, pieces)})},
    {Tag::pieces, sizeof(detail::PieceRecord)},
    {Tag::needs, 2 * sizeof(std::uint64_t)},
    {Tag::links, word_bytes, Churn::incidental},
    {Tag::layers, sizeof(detail::LayerRecord), Churn::incidental,
     words_at({offsetof(detail::LayerRecord, name), offsetof(detail::LayerRecord, cells)})},
    {Tag::cells, sizeof(detail::CellRecord), Churn::busy,
     words_at({offsetof(detail::CellRecord, chunk)})},
    {Tag::regions, sizeof(detail::RegionRecord), Churn::busy,
     words_at({offsetof(detail::RegionRecord, name), offsetof(detail::RegionRecord, corners),
               offsetof(detail::RegionRecord, chunks)})},
    {Tag::overhangs, sizeof(detail::OverhangRecord), Churn::incidental},
    {Tag::corners, sizeof(detail::Corner)},
    {Tag::bounds, sizeof(detail::Box), Churn::incidental},
    {Tag::places, sizeof(std::uint64_t), Churn::busy},
    {Tag::name_files, sizeof(std::uint64_t), Churn::incidental},
    {Tag::text, 1, Churn::busy},
};

constexpr SectionForm manifest_forms[] = {
    {Tag::levels, sizeof(detail::LevelRecord), Churn::incidental,
     words_at({offsetof(detail::LevelRecord, name)})},
    {Tag::level_extras, sizeof(detail::LevelExtras), Churn::incidental},
    {Tag::types, sizeof(detail::TypeRecord), Churn::calm,
     words_at({offsetof(detail::TypeRecord, name), offsetof(detail::TypeRecord, members)}),
     words_at({offsetof(detail::TypeRecord, members), offsetof(detail::TypeRecord, element)})},
    {Tag::type_keys, sizeof(detail::TypeKey), Churn::calm, 0,
     words_at({offsetof(detail::TypeKey, type)})},
    {Tag::fields, sizeof(detail::FieldRecord), Churn::calm,
     words_at({offsetof(detail::FieldRecord, name)}),
     words_at({offsetof(detail::FieldRecord, type)})},
    {Tag::hard_fields, word_bytes, Churn::calm, words_at({0})},
    {Tag::constants, sizeof(detail::ConstantRecord), Churn::calm,
     words_at({offsetof(detail::ConstantRecord, name)})},
    {Tag::switches, sizeof(std::uint64_t)},
    {Tag::earlier_types, sizeof(detail::EarlierType), Churn::calm,
     words_at({offsetof(detail::EarlierType, type)})},
    {Tag::type_counts, sizeof(detail::TypeCount), Churn::incidental},
    {Tag::shared_runs, sizeof(detail::SharedRun), Churn::calm,
     words_at({offsetof(detail::SharedRun, blocks), offsetof(detail::SharedRun, links)})},
    {Tag::id_lists, sizeof(detail::IdList), Churn::incidental,
     words_at({offsetof(detail::IdList, ids)})},
    named_ids_form,
    {Tag::shared_links, sizeof(detail::SharedLink)},
    {Tag::shared_starts, word_bytes, Churn::steady, words_at({0})},
    {Tag::shared_keys, word_bytes, Churn::calm, words_at({0})},
};

constexpr SectionForm objects_forms[] = {
    {Tag::rules, sizeof(detail::RuleRecord), Churn::calm,
     words_at({offsetof(detail::RuleRecord, field), offsetof(detail::RuleRecord, default_value)})},
    {Tag::renames, sizeof(detail::RenameRecord)},
    {Tag::prefabs, sizeof(detail::PrefabHome)},
    {Tag::layers, sizeof(detail::SwitchRecord)},
    {Tag::object_ids, sizeof(std::uint64_t)},
    {Tag::shapes, word_bytes},
    {Tag::owner_lists, sizeof(detail::Range), Churn::calm, words_at({0})},
    {Tag::owners, word_bytes},
    {Tag::homes, sizeof(detail::HomeRecord), Churn::busy,
     words_at({offsetof(detail::HomeRecord, level), offsetof(detail::HomeRecord, unit),
               offsetof(detail::HomeRecord, first_entry)}),
     words_at({offsetof(detail::HomeRecord, layer)})},
    named_ids_form,
    {Tag::named_types, sizeof(detail::NamedType), Churn::incidental,
     words_at({offsetof(detail::NamedType, first_entry)})},
    {Tag::layer_names, sizeof(std::uint64_t)},
    {Tag::layer_uses, sizeof(detail::LayerUse), Churn::calm,
     words_at({offsetof(detail::LayerUse, level)})},
    {Tag::fingerprints, sizeof(detail::FingerprintRecord), Churn::busy},
    {Tag::copy_groups, sizeof(detail::CopyGroupRecord)},
};

SectionForm form_of(FileKind kind, const detail::SectionRecord& section) {
  using Forms = std::span<const SectionForm>;
  for (const SectionForm& form : kind == FileKind::level      ? Forms(level_forms)
                                 : kind == FileKind::manifest ? Forms(manifest_forms)
                                                              : Forms(objects_forms)) {
    if (form.tag == section.tag && section.size % form.stride == 0) {
      return form;
    }
  }
  return {section.tag};
}

/// Places of their own run on from one to the next. Overlapping places do not, and repeat instead.
bool has_running_places(std::span<const std::uint64_t> places) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  std::uint64_t last = 0;
  for (const std::uint64_t place : places) {
    if (place != detail::no_place) {
      ++(place > last ? rises : falls);
      last = place;
    }
  }
  return rises > 16 * falls;
}

/// When a resource changes, so do the records of all that share its file. Sorted by id, those would
/// lie all over the table, so they are brought to where the first of them is.
void gather_by_file(Strand& strand, std::span<const ResourceRecord> resources) {
  const auto is_out_of_order = [](const ResourceRecord& one, const ResourceRecord& next) {
    return std::pair(one.id, one.kind) >= std::pair(next.id, next.kind);
  };
  if (std::ranges::adjacent_find(resources, is_out_of_order) != resources.end()) {
    return;
  }
  std::unordered_map<std::uint64_t, std::size_t> firsts;
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (std::size_t index = 0; index < resources.size(); ++index) {
    order.emplace_back(firsts.emplace(resources[index].file, index).first->second, index);
  }
  if (std::ranges::is_sorted(order)) {
    return;
  }
  std::ranges::sort(order);
  const std::vector<std::byte> by_id = strand.bytes;
  for (std::size_t index = 0; index < order.size(); ++index) {
    std::copy_n(&by_id[order[index].second * sizeof(ResourceRecord)], sizeof(ResourceRecord),
                &strand.bytes[index * sizeof(ResourceRecord)]);
  }
  strand.record.needs_sort = 1;
}

/// Moves some words of a strand into a second one, which is left out if it is all zeros.
class StrandSplitter {
 public:
  explicit StrandSplitter(Strand& strand) : strand_(strand) {}

  void move_word(std::size_t offset) {
    if (detail::load<std::uint32_t>(&strand_.bytes[offset]) != 0) {
      moved_.resize(strand_.bytes.size());
      std::swap_ranges(&strand_.bytes[offset], &strand_.bytes[offset] + word_bytes,
                       &moved_[offset]);
    }
  }

  void move_from_each_record(std::uint64_t words) {
    const std::size_t stride = strand_.record.stride;
    for (std::size_t word = 0; word < stride / word_bytes; ++word) {
      const std::size_t end = (words >> word & 1U) != 0 ? strand_.bytes.size() : 0;
      for (std::size_t offset = word * word_bytes; offset < end; offset += stride) {
        move_word(offset);
      }
    }
  }

  /// A new chunk renumbers the units, but not the resources, and most links are to resources.
  void move_links_to_units(const detail::Head& head) {
    const auto move_links = [&](detail::Range links) {
      const std::size_t end = links.fits(strand_.bytes.size() / word_bytes) ? links.end() : 0;
      for (std::size_t link = links.first; link < end; ++link) {
        move_word(link * word_bytes);
      }
    };
    for (const Tag tag : {Tag::chunks, Tag::prefabs}) {
      std::ranges::for_each(head.table<ChunkRecord>(tag), move_links, &ChunkRecord::dependencies);
    }
    std::ranges::for_each(head.table<detail::RegionRecord>(Tag::regions), move_links,
                          &detail::RegionRecord::chunks);
  }

  void finish(std::vector<Strand>& strands) {
    if (!moved_.empty()) {
      strands.push_back({{.bytes = strand_.record.bytes, .stride = strand_.record.stride},
                         strand_.tag,
                         strand_.churn,
                         std::move(moved_)});
    }
  }

 private:
  Strand& strand_;
  std::vector<std::byte> moved_;
};

detail::Range range_at(std::uint64_t offset, std::uint64_t size) {
  return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(size)};
}

/// `start` is where `head` lies in the head that is being cut.
void add_strands(const detail::Head& head, std::size_t start, const detail::SectionRecord& section,
                 std::vector<Strand>& strands) {
  const SectionForm form = form_of(head.header().kind, section);
  const detail::Bytes bytes = head.bytes().subspan(section.offset, section.size);
  const auto is_of_level = [&](Tag tag) {
    return head.header().kind == FileKind::level && form.stride != 1 &&
           head.section(tag).data() == bytes.data() && section.tag == tag;
  };
  Strand& strand = strands.emplace_back(
      Strand{{form.relative_words, range_at(start + section.offset, section.size),
              static_cast<std::uint8_t>(form.stride)},
             section.tag,
             form.churn,
             {bytes.begin(), bytes.end()}});
  strand.record.has_units =
      start == 0 && (is_of_level(Tag::chunks) || is_of_level(Tag::prefabs)) ? 1 : 0;
  if (is_of_level(Tag::places) && has_running_places(head.table<std::uint64_t>(Tag::places))) {
    strand.record.relative_words = words_at({0});
  }
  detail::make_relative(strand.bytes, strand.record);
  if (is_of_level(Tag::resources)) {
    gather_by_file(strand, head.table<ResourceRecord>(Tag::resources));
  }
  StrandSplitter splitter(strand);
  splitter.move_from_each_record(form.words_apart);
  if (is_of_level(Tag::links)) {
    splitter.move_links_to_units(head);
  }
  splitter.finish(strands);
}

/// The shared values are text, then records of two words, and then values of any type.
void add_shared_strands(const detail::Head& head, const detail::SectionRecord& section,
                        std::vector<Strand>& strands) {
  const auto start_of = [&](std::size_t run) -> std::size_t {
    const auto runs = head.table<detail::SharedRun>(Tag::shared_runs);
    return run < runs.size() ? head.table<std::uint32_t>(Tag::shared_starts)[runs[run].blocks.first]
                             : section.size;
  };
  std::size_t start = 0;
  for (const auto& [end, stride] : {std::pair<std::size_t, std::uint8_t>(start_of(1), 1),
                                    {start_of(detail::built_in_run_count), 8},
                                    {section.size, 4}}) {
    const detail::Bytes bytes = head.bytes().subspan(section.offset + start, end - start);
    if (!bytes.empty()) {
      strands.push_back({{0, range_at(section.offset + start, bytes.size()), stride},
                         section.tag,
                         stride == 1 ? Churn::calm : Churn::steady,
                         {bytes.begin(), bytes.end()}});
    }
    start = end;
  }
}

bool is_in_head(const detail::SectionRecord& section) {
  return section.tag != Tag::data && section.size != 0;
}

/// The objects file holds the head of a level, whose sections do best as strands of their own.
void add_inner_strands(const detail::Head& inner, std::size_t start, std::vector<Strand>& strands) {
  const std::size_t table_end = sizeof(detail::FileHeader) + inner.sections().size_bytes();
  add_strands(inner, start, {Tag::whole, 0, 0, table_end}, strands);
  for (const detail::SectionRecord& section : inner.sections()) {
    if (is_in_head(section)) {
      add_strands(inner, start, section, strands);
    }
  }
}

}  // namespace

std::vector<Strand> make_strands(const detail::Head& head) {
  std::vector<Strand> strands;
  for (const detail::SectionRecord& section : head.sections()) {
    if (!is_in_head(section)) {
      continue;
    }
    if (section.tag == Tag::shared_data) {
      add_shared_strands(head, section, strands);
      continue;
    }
    const std::optional<detail::Head> inner =
        section.tag == Tag::travel_level
            ? detail::Head::open(head.bytes().subspan(section.offset, section.size))
            : std::nullopt;
    inner ? add_inner_strands(*inner, section.offset, strands)
          : add_strands(head, 0, section, strands);
  }
  // A manifest and an objects file may have the same ids. With the same number for that strand,
  // they have the same fragments.
  std::stable_partition(strands.begin(), strands.end(),
                        [](const Strand& strand) { return strand.tag == Tag::named_ids; });
  return strands;
}

}  // namespace worldbake::baker
