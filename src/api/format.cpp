#include "woad/format.hpp"

#include "api/publish.hpp"
#include "format/format.hpp"
#include "syntax/parse.hpp"

namespace woad {

Result<std::string> format_source(std::string_view source, std::string_view file, Language language) {
  Diagnostics diagnostics;
  const Source read(file, syntax::check_size(source, diagnostics) ? source : "");
  Names names;
  const syntax::Dialect dialect = language == Language::kWesl ? syntax::Dialect::kWesl : syntax::Dialect::kWgsl;
  const syntax::Tree tree = syntax::parse(read, names, diagnostics, dialect);
  std::optional<std::string> text;
  if (!diagnostics.has_errors()) text = formatter::lay_out(read, tree);
  if (text) {
    text->insert(0, source.substr(0, read.file().mark_size));
  } else if (!diagnostics.has_errors()) {
    diagnostics.error({}, Code::kPastLimit, "the formatted source would be larger than the limit of {} MiB",
                      limits::kSourceBytes >> 20);
  }
  return {std::move(text), publish(read, diagnostics)};
}

}  // namespace woad
