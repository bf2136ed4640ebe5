#pragma once

#include <string>
#include <vector>

#include "baker/codegen/cpp_names.hpp"
#include "baker/model/objects/family_builder.hpp"

namespace worldbake::baker {

/// Writes a schema's defaults as C++ that has the same bits as a chunk.
///
/// Strings, lists, maps and optionals live elsewhere in a page, and a ref depends on who holds it,
/// so a struct that the game makes for itself has those empty.
class CppDefaults {
 public:
  CppDefaults(const InheritedDefaults& inherited, const CppNames& names)
      : inherited_(inherited), names_(names) {}

  /// What follows a field's name in its declaration, such as ` = 4` or `{}`.
  std::string initialiser(const Field& field) const;

  /// The statements that a constructor needs, for the defaults that differ from those of the base
  /// and of the structs held. Most types need none.
  std::vector<std::string> assignments(const Type& type) const;

 private:
  Value defaults_of(const Type& type) const;
  void assign(const std::string& target, const Type& type, Value present, Value wanted,
              std::vector<std::string>& statements) const;

  /// The value as C++. The result is empty if the value is missing or cannot be written as a
  /// literal.
  std::string literal(Value value, const Type& type) const;
  std::string vector_literal(Value value) const;

  template <class Real>
  std::string real_literal(Real number) const;

  const InheritedDefaults& inherited_;
  const CppNames& names_;
};

/// The literal for a signed integer of `size` bytes, given its bits in two's complement.
std::string cpp_signed_literal(std::uint64_t bits, std::size_t size);

}  // namespace worldbake::baker
