// The requests that follow a name, also into other files.
#pragma once

#include "protocol.hpp"

namespace woad::lsp {

Json definition(const Question& question);
Json references(const Question& question);
Json highlights(const Question& question);
Json prepare_rename(const Question& question);
Json rename(const Question& question);

}  // namespace woad::lsp
