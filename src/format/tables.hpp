// Tables that the author laid out.
#pragma once

#include "format/writer.hpp"

namespace woad::formatter {

// Writes the items of the table that has just been opened in the rows that they had, and in their columns if they were
// padded. If a row would have to break, it writes nothing and gives false.
bool write_whole_rows(const Outline& outline, Writer& out, uint32_t indent);

}  // namespace woad::formatter
