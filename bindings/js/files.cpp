// A `woad_files` whose `read` is in src/project-files.ts. JavaScript cannot make a pointer to a function itself.
#include "woad/project.h"

#ifdef __wasm32__

extern "C" {

[[clang::import_module("host"), clang::import_name("read")]] void woad_js_read(void* context, const char* package,
                                                                               const char* path, woad_reply* reply);

const woad_files* woad_js_files() {
  static constexpr woad_files kFiles = {sizeof(woad_files), nullptr, woad_js_read};
  return &kFiles;
}
}

#endif
