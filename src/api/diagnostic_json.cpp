#include "base/json.hpp"
#include "woad/diagnostic.hpp"

namespace woad {
namespace {

class DiagnosticWriter : public StructWriter<DiagnosticWriter> {
 public:
  DiagnosticWriter() : StructWriter(0) {}

  void fields(const Diagnostic& item) {
    field("file", item.location ? item.location->file : item.file);
    field("severity", name_of(item.severity));
    field("code", item.code);
    field("message", item.message);
    positions(item.location ? *item.location : Location());
    field("notes", item.notes);
    field("fixes", item.fixes);
  }

  void fields(const Note& item) {
    field("kind", item.kind == Note::Kind::kHelp ? "help" : "note");
    field("message", item.message);
    if (item.location) field("file", item.location->file);
    positions(item.location ? *item.location : Location());
  }

  void fields(const Fix& item) {
    field("message", item.message);
    field("replacement", item.replacement);
    field("certain", item.is_certain);
    field("file", item.location.file);
    positions(item.location);
  }

 private:
  void positions(const Location& location) {
    field("line", location.begin.line);
    field("column", location.begin.column);
    field("end_line", location.end.line);
    field("end_column", location.end.column);
  }
};

}  // namespace

std::string to_json(const Diagnostic& diagnostic) {
  DiagnosticWriter writer;
  writer.write(diagnostic);
  return writer.text();
}

}  // namespace woad
