#include "link/link.hpp"

#include "link/linker.hpp"

namespace woad::link {

Program link(const Request& request, Source& source, Names& names, Diagnostics& diagnostics) {
  Program program;
  Linker l = {request, source, names, diagnostics, program};
  program.files.push_back(source.file().name);
  program.tree.top = request.root_file->tree.top;
  read_features(l);
  for (const HostConstant& constant : request.options.constants) l.constant_names.intern(constant.name);
  add_unit(l, request.root, request.root_file);
  reach_from_root(l);
  check_repeated_imports(l);
  check_alias_visibility(l);
  report_missing_features(l);
  program.tree.can_be_checked &= !diagnostics.is_full();
  if (!program.tree.can_be_checked) return program;
  choose_names(l, merge(l));
  if (!diagnostics.has_errors()) gather_text(l);
  return program;
}

}  // namespace woad::link
