// Usage: minify-compare < SOURCES > RESULTS
// Minifies modules, each of which ends with a zero byte. For each it gives, likewise, the result and then a fault or
// nothing.
#include <cstdio>
#include <string>

#include "minify/fingerprint.hpp"
#include "woad/woad.hpp"

namespace {

std::string judge(const std::string& source, std::string& minified) {
  const auto module = woad::Module::check(source, "");
  if (!module.value) return "the source is not valid";
  const auto result = module.value->to_wgsl({}, {.minify = true});
  if (!result.value) return result.diagnostics[0].message;
  minified = result.value->code;
  return woad::test::fingerprints(source) == woad::test::fingerprints(minified) ? "" : "the meaning has changed";
}

}  // namespace

int main() {
  std::string source;
  for (int byte = 0; (byte = std::getchar()) != EOF;) {
    if (byte != 0) {
      source += static_cast<char>(byte);
      continue;
    }
    std::string minified;
    const std::string fault = judge(source, minified);
    std::printf("%s%c%s%c", minified.c_str(), 0, fault.c_str(), 0);
    source.clear();
  }
}
