// The outline of a document, and the search for a declaration by its name.
#pragma once

#include "protocol.hpp"

namespace woad::lsp {

Json document_symbols(const Question& question);

class SymbolIndex {
 public:
  // The symbols of the workspace that have the letters of `query`, in order and in any case. The shortest come first.
  Json search(Workspace& workspace, std::string_view query);

  struct Entry {
    std::string name;
    Json information;
  };

 private:
  struct Outline {
    Stamp stamp{};
    std::vector<Entry> entries;
  };
  const Outline& outline_of(Workspace& workspace, const std::string& shader);

  std::map<std::string, Outline> outlines_;
};

}  // namespace woad::lsp
