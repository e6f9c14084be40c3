// `file:` URIs and paths (RFC 8089).
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace woad::lsp {

// Absolute, and without `.` or `..`. There is none for another scheme or another host.
std::optional<std::string> path_of_uri(std::string_view uri);

std::string uri_of_path(std::string_view path);

}  // namespace woad::lsp
