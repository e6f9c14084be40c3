#include "woad/format.hpp"

#include "api/publish.hpp"
#include "format/format.hpp"
#include "syntax/parse.hpp"

namespace woad {

Result<std::string> format_source(std::string_view source, std::string_view file, Language language) {
  const std::string_view unmarked = Source::without_mark(source);
  const bool fits = unmarked.size() <= limits::kSourceBytes;
  const Source read(file, fits ? source : "");
  Names names;
  Diagnostics diagnostics;
  const syntax::Dialect dialect = language == Language::kWesl ? syntax::Dialect::kWesl : syntax::Dialect::kWgsl;
  const syntax::Tree tree = syntax::parse(read, names, diagnostics, dialect);
  std::optional<std::string> text;
  if (fits && !diagnostics.has_errors()) text = formatter::lay_out(read, tree);
  if (text) {
    text->insert(0, source.substr(0, source.size() - unmarked.size()));
  } else if (!diagnostics.has_errors()) {
    diagnostics.error({}, Code::kPastLimit, "the {} larger than the limit of {} MiB",
                      fits ? "formatted source would be" : "source is", limits::kSourceBytes >> 20);
  }
  return {std::move(text), publish(read, diagnostics)};
}

}  // namespace woad
