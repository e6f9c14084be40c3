// Diagnostics, and their fixes.
#pragma once

#include "protocol.hpp"

namespace woad::lsp {

// A document's check may find errors in what it imports, so a file shows what all open documents find in it.
class Publisher {
 public:
  // Checks the document, and sends what has changed.
  void publish(Workspace& workspace, const Client& client, Document& document);
  // For a document that was closed.
  void withdraw(Workspace& workspace, const std::string& uri);

 private:
  using Findings = std::map<std::string, std::vector<Json>>;  // By the URI that they are in.

  void replace(Workspace& workspace, const std::string& finder, Findings findings);
  void send(Workspace& workspace, const std::string& uri);

  std::map<std::string, Findings> by_finder_;
  std::map<std::string, std::string> sent_;
};

Json code_actions(const Question& question);

}  // namespace woad::lsp
