// The `woad` command. docs/command-line.md describes it.
#include <cstdio>
#include <exception>

#include "arguments.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "fmt.hpp"
#include "help.hpp"
#include "lsp/server.hpp"

namespace woad::cli {
namespace {

enum ExitStatus : uint8_t { kSuccess = 0, kBadInput = 1, kBadUsage = 2 };

ExitStatus run(std::span<char*> words) {
  Arguments arguments = read_arguments(words);
  if (words.size() < 2) {
    static_cast<void>(std::fputs(help_for(arguments).c_str(), stderr));
    return kBadUsage;
  }
  if (arguments.wants_help || arguments.wants_version) {
    write_output("-", arguments.wants_help ? help_for(arguments) : "woad " + std::string(version()) + '\n');
    return kSuccess;
  }
  const Options options = settle(std::move(arguments));
  switch (options.command) {
    case Command::kLsp: return lsp::serve({options.check, options.link, options.disk}) ? kSuccess : kBadInput;
    case Command::kFmt: return run_fmt(options) ? kSuccess : kBadInput;
    default: return run_command(options) ? kSuccess : kBadInput;
  }
}

}  // namespace
}  // namespace woad::cli

int main(int argc, char** argv) {
  try {
    return woad::cli::run({argv, argv + argc});
  } catch (const woad::cli::UsageError& error) {
    static_cast<void>(std::fprintf(stderr, "woad: error: %s\nRun with --help for more information.\n", error.what()));
    return woad::cli::kBadUsage;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "woad: error: %s\n", error.what()));
    return woad::cli::kBadInput;
  }
}
