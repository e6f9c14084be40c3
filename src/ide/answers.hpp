// The questions of woad::Analysis, which has their descriptions. These take positions, and give offsets.
#pragma once

#include "ide/workspace.hpp"

namespace woad::ide {

std::optional<Hover> hover(const Snapshot& snapshot, uint32_t position);
Completions complete(const Snapshot& snapshot, uint32_t position, Analysis::Modules modules);
std::optional<SignatureHelp> signature_help(const Snapshot& snapshot, uint32_t position);

// references.cpp

std::vector<FileRange> definitions(const Snapshot& snapshot, uint32_t position);
std::vector<Reference> references(const Snapshot& snapshot, uint32_t position, Analysis::Modules modules);
Renaming prepare_rename(const Snapshot& snapshot, uint32_t position);
Renaming rename(const Snapshot& snapshot, uint32_t position, std::string_view name, Analysis::Modules modules);

// overview.cpp

std::vector<Symbol> symbols(const Snapshot& snapshot);
std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, Span span);
std::vector<SemanticToken> semantic_tokens(const Snapshot& snapshot, Span span);

}  // namespace woad::ide
