#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "baker/editors/reading/context.hpp"
#include "baker/editors/translation/classes.hpp"
#include "baker/editors/translation/document_writer.hpp"

namespace worldbake::baker::editors {

struct RefTarget {
  std::string_view level;
  std::string_view id;
  const Placement* placement = nullptr;
  const MapObject* object = nullptr;
};

/// Each object that one editor file gives, by the id that the editor has for it.
using RefTargets = std::unordered_map<std::string_view, RefTarget>;

/// The object that the editor knows by `id`, or null. `map_iid` picks among LDtk entities that have
/// one iid.
const RefTarget* find_target(const RefTargets& targets, std::string_view map_iid,
                             std::string_view id);

/// What the writers of one editor file's levels need to know.
struct Translation {
  const Classes& classes;
  const RefTargets& targets;
  const Context& context;
  Up up;
};

/// Writes the keys of an object that come from its id, its class and its properties.
class FieldWriter {
 public:
  FieldWriter(DocumentWriter& out, const Translation& translation, std::string_view level,
              std::string_view ref_prefix)
      : out_(out), translation_(translation), level_(level), ref_prefix_(ref_prefix) {}

  void write(const Instance& object);

 private:
  void write_declared(const Property& property);
  void write_members(const Properties& properties);
  void write_inferred(const Properties& properties, const InferredType& type);
  bool is_usable(const Property& property, std::string& path) const;
  void write_single(const Property& property, std::string_view path = {});
  std::string id_in(const Property& ref) const;
  const RefTarget* target_of(const Property& ref) const;

  DocumentWriter& out_;
  const Translation& translation_;
  std::string_view level_;
  std::string_view ref_prefix_;
};

}  // namespace worldbake::baker::editors
