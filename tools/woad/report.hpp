// Diagnostics of the command's own, and how all are printed.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "batch.hpp"
#include "woad/diagnostic.hpp"

namespace woad::cli {

struct Options;

// In the form that the options ask for. With the `source` that they are all in, Tint's JSON has columns in bytes.
Report report_of(std::vector<Diagnostic> diagnostics, const Options& options, std::string_view source = {});

Diagnostic unreadable_file(const std::string& file, const std::exception& cause);
Diagnostic unwritable_file(const std::string& file, const std::exception& cause);

// For a file that the library has not read. `begin` and `end` count bytes.
Location location_in(const std::string& file, std::string_view text, size_t begin, size_t end);

// ASCII, with `?` for any other character, since such text may be no UTF-8, or be what a terminal acts on.
std::string printable(std::string_view text);

}  // namespace woad::cli
