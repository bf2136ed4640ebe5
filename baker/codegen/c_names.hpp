#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "baker/codegen/cpp_names.hpp"

namespace worldbake::baker {

/// What a schema's types, fields and constants are called in a C header. C has one scope for all
/// but fields, so each name is the C++ one after a prefix.
class CNames {
 public:
  /// Two names that become the same identifier are reported.
  CNames(const CppNames& cpp, std::string_view world, Diagnostics& diagnostics);

  const CppNames& cpp() const { return cpp_; }

  /// The lists, maps and optionals that have a struct of their own, inner ones first.
  const std::vector<const Type*>& containers() const { return containers_; }

  /// The C type of a field.
  std::string of(const Type& type) const;
  std::string of(const Type& type, const Constant& constant) const;
  std::string of(const Field& field) const;

  const std::string& list_of_types() const { return list_of_types_; }

 private:
  void add(const Mention& name, const std::string& identifier, Diagnostics& diagnostics);
  void name_container(const Type& type);

  /// Adds underscores to a name that we have made up, until it and its helpers' names are free.
  std::string claim(std::string name, std::initializer_list<std::string_view> suffixes);

  const CppNames& cpp_;
  std::map<std::string, Mention> taken_;
  std::map<const Type*, std::string> types_;
  std::vector<const Type*> containers_;
  std::string list_of_types_;
};

}  // namespace worldbake::baker
