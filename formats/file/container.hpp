#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// This is included here so that it reaches all code that computes with baked records.
#include "formats/exact_math.hpp"
#include "worldbake/detail/bytes.hpp"

// Every baked file is a header, a table of tagged sections, and the sections. Its *head* is all of
// that but the last section, DATA, which holds blobs.
namespace worldbake::detail {

/// The baker writes the present version, and the readers accept each from the oldest on. A later
/// version adds sections, and never changes a record.
inline constexpr std::uint32_t format_version = 2;
inline constexpr std::uint32_t oldest_format_version = 1;

constexpr std::uint32_t four_letters(std::string_view letters) {
  std::uint32_t code = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    code |= std::uint32_t{static_cast<unsigned char>(letters[index])} << (8 * index);
  }
  return code;
}

/// A file's magic number.
enum class FileKind : std::uint32_t {
  manifest = four_letters("WBKM"),
  level = four_letters("WBKL"),
  chunk = four_letters("WBKC"),
  resources = four_letters("WBKR"),
  objects = four_letters("WBKO"),
  fragment = four_letters("WBKF"),
  names = four_letters("WBKN"),
  modding = four_letters("WBKX"),
};

enum class Tag : std::uint32_t {
  world = four_letters("WRLD"),
  levels = four_letters("LEVL"),
  world_extras = four_letters("WEXT"),
  level_extras = four_letters("LEXT"),
  types = four_letters("TYPE"),
  type_keys = four_letters("TKEY"),
  fields = four_letters("FELD"),
  constants = four_letters("CNST"),
  chunks = four_letters("CHNK"),
  prefabs = four_letters("PRFB"),
  requests = four_letters("RQST"),
  pages = four_letters("PAGE"),
  resources = four_letters("RSRC"),
  resource_details = four_letters("RDTL"),
  facts = four_letters("FACT"),
  pieces = four_letters("PIEC"),
  links = four_letters("LINK"),
  layers = four_letters("LAYR"),
  cells = four_letters("CELL"),
  regions = four_letters("REGN"),
  overhangs = four_letters("OVHG"),
  corners = four_letters("CRNR"),
  bounds = four_letters("BNDS"),
  pools = four_letters("POOL"),
  places = four_letters("PLCE"),
  worst_place = four_letters("WRST"),
  worst_gpu_place = four_letters("WGPU"),
  hard_fields = four_letters("HARD"),
  scene = four_letters("SCEN"),
  scene_extras = four_letters("SEXT"),
  type_counts = four_letters("TCNT"),
  earlier_types = four_letters("ETYP"),
  shared_runs = four_letters("SRUN"),
  shared_links = four_letters("SLNK"),
  shared_starts = four_letters("SBLK"),
  shared_keys = four_letters("SKEY"),
  shared_data = four_letters("SDAT"),
  id_lists = four_letters("SIDL"),
  switches = four_letters("SWCH"),
  homes = four_letters("HOME"),
  named_ids = four_letters("NIDS"),
  named_types = four_letters("NTYP"),
  layer_uses = four_letters("LUSE"),
  fingerprints = four_letters("FPRT"),
  copy_groups = four_letters("CPYG"),
  travel_level = four_letters("TRVL"),
  rules = four_letters("RULE"),
  defaults = four_letters("DFLT"),
  renames = four_letters("RNAM"),
  object_ids = four_letters("OIDS"),
  shapes = four_letters("SHAP"),
  owner_lists = four_letters("OLST"),
  owners = four_letters("OWNR"),
  text = four_letters("TEXT"),
  label = four_letters("LABL"),
  names = four_letters("NAME"),
  name_files = four_letters("NFIL"),
  whole = four_letters("WHOL"),
  strands = four_letters("STRD"),
  fragments = four_letters("FRAG"),
  needs = four_letters("NEED"),
  layer_names = four_letters("LNAM"),
  base = four_letters("BASE"),
  type_uses = four_letters("TUSE"),
  imports = four_letters("IMPT"),
  hard_refs = four_letters("HREF"),
  changes = four_letters("CHNG"),
  edits = four_letters("EDIT"),
  overlay_count = four_letters("OVLC"),
  data = four_letters("DATA"),
};

struct alignas(8) FileHeader {
  FileKind kind = FileKind::manifest;
  std::uint32_t version = format_version;
  std::uint64_t head_checksum = 0;  ///< The checksum of the rest of the head.
  std::uint64_t file_size = 0;
  std::uint32_t head_size = 0;
  std::uint32_t section_count = 0;

  /// Whether the section table fits in the head, and the head in the file.
  bool is_plausible() const;
};

struct alignas(8) SectionRecord {
  Tag tag = Tag::data;
  std::uint32_t reserved = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

static_assert(sizeof(FileHeader) == 32 && sizeof(SectionRecord) == 24);

inline constexpr std::size_t checksummed_from = offsetof(FileHeader, file_size);
inline constexpr std::size_t section_alignment = 8;

/// The sections of a file's head, which the caller owns and has aligned to eight bytes.
class Head {
 public:
  Head() = default;

  /// Gives nothing if the checksum is wrong or a section lies outside the head.
  static std::optional<Head> open(Bytes bytes);

  Bytes bytes() const { return bytes_; }
  const FileHeader& header() const { return *reinterpret_cast<const FileHeader*>(bytes_.data()); }
  std::span<const SectionRecord> sections() const;

  /// A section's bytes. They are empty if there is no such section.
  Bytes section(Tag tag) const;

  std::string_view text(Tag tag) const { return text_of(section(tag)); }

  /// A section as the whole records that it holds.
  template <class Record>
  std::span<const Record> table(Tag tag) const {
    const Bytes found = section(tag);
    return {reinterpret_cast<const Record*>(found.data()), found.size() / sizeof(Record)};
  }

 private:
  explicit Head(Bytes bytes) : bytes_(bytes) {}

  Bytes bytes_;
};

}  // namespace worldbake::detail
