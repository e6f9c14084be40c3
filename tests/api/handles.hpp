// The C interface, as the tests in C++ use it.
#pragma once

#include <memory>
#include <string_view>

#include "woad/project.h"
#include "woad/translation.h"

namespace woad::test {

struct Free {
  void operator()(woad_module* module) const { woad_module_free(module); }
  void operator()(woad_project* project) const { woad_project_free(project); }
  void operator()(woad_result* result) const { woad_result_free(result); }
};
using CModule = std::unique_ptr<woad_module, Free>;
using CProject = std::unique_ptr<woad_project, Free>;
using CResult = std::unique_ptr<woad_result, Free>;

using CCall = woad_result* (*)(const woad_module*, const woad_pipeline_options*);

template <woad_format kFormat>
woad_result* reflect_as(const woad_module* module, const woad_pipeline_options* options) {
  return woad_reflect_as(module, kFormat, options);
}

// Null if the source has errors.
inline CModule check_in_c(std::string_view source) {
  woad_module* module = nullptr;
  woad_result_free(woad_check(source.data(), source.size(), nullptr, &module));
  return CModule(module);
}

inline std::string_view bytes_of(const CResult& result) {
  return {static_cast<const char*>(woad_result_data(result.get())), woad_result_size(result.get())};
}

}  // namespace woad::test
