#include "toml.hpp"

#include <system_error>

#include "../files.hpp"
#include "../report.hpp"
#include "../text.hpp"
#include "manifest.hpp"
#include "woad/woad.hpp"

namespace woad::disk {
namespace {

// toml++ counts lines and code points, both from 1.
size_t offset_of(toml::source_position place, std::string_view text) {
  size_t offset = 0;
  for (uint32_t line = 1; line < place.line && offset < text.size();) line += text[offset++] == '\n' ? 1 : 0;
  for (uint32_t column = 1; column < place.column && offset < text.size() && text[offset] != '\n'; ++column) {
    ++offset;
    while (offset < text.size() && (text[offset] & 0xC0) == 0x80) ++offset;
  }
  return offset;
}

}  // namespace

TomlFile::TomlFile(const std::filesystem::path& path) : name_(path.string()) {
  try {
    text_ = cli::without_byte_order_mark(cli::read_source(name_, max_source_size()));
    table_ = toml::parse(text_);
  } catch (const std::system_error& error) {
    refuse({}, error.what());
  } catch (const toml::parse_error& error) {
    refuse(error.source(), "this is not TOML: " + cli::printable(error.description()));
  }
}

void TomlFile::refuse(const toml::source_region& where, std::string message) const {
  std::optional<Location> location;
  if (where.begin) {
    location = cli::location_in(name_, text_, offset_of(where.begin, text_), offset_of(where.end, text_));
  }
  throw BadManifest({.code = "bad-manifest", .file = name_, .location = location, .message = std::move(message)});
}

}  // namespace woad::disk
