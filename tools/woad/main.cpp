// The `woad` command. docs/command-line.md describes it.
#include <cstdio>
#include <exception>

#include "commands.hpp"
#include "options.hpp"

namespace woad::cli {
namespace {

ExitStatus run(int argc, const char* const* argv) {
  const auto parsed = parse_options(argc, argv);
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
  const auto& options = std::get<Options>(parsed);
  return (options.command == Options::Command::kCheck ? check(options) : compile(options)) ? kSuccess : kBadInput;
}

}  // namespace
}  // namespace woad::cli

int main(int argc, char** argv) {
  try {
    return woad::cli::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "woad: error: %s\n", error.what()));
    return woad::cli::kBadInput;
  }
}
