#include "help.hpp"

#include <utility>

#include "flags.hpp"
#include "formats.hpp"
#include "text.hpp"

namespace woad::cli {
namespace {

// A term that is too long for its column gets a line of its own.
std::string help_row(std::string_view term, std::string_view help, size_t column) {
  const std::string left = "  " + std::string(term);
  const bool fits = left.size() + 2 <= column;
  return left + (fits ? "" : "\n") + std::string(fits ? column - left.size() : column, ' ') + std::string(help) + '\n';
}

std::string term_for(const Flag& flag, Command command) {
  const std::vector<std::string_view> names = split(flag.names, ' ');
  std::string term = names.size() > 1 && names[1].size() == 1 ? "-" + std::string(names[1]) + ", " : "";
  term += "--" + std::string(names[0]);
  if (names[0] != "format") return flag.value_name.empty() ? term : term + ' ' + std::string(flag.value_name);
  for (char separator = ' '; const std::string_view name : format_names(command)) {
    term += std::exchange(separator, '|') + std::string(name);
  }
  return term;
}

std::string usage_of(const CommandRow& row) {
  const std::string start = "woad " + std::string(row.name);
  if (row.command == Command::kLsp) return start + " [OPTION]...\n";
  if (row.command == Command::kFmt) {
    return start + " FILE|DIR... [OPTION]...\nFiles are rewritten. With -, standard input goes to standard output.\n";
  }
  const std::string forms = row.command == Command::kCheck ? " FILE... [OPTION]...\n"
                                                           : " FILE [-o OUT] [OPTION]...\n       " + start +
                                                                 " FILE... --out-dir DIR [OPTION]...\n";
  return start + forms + "A FILE is .wgsl, .wesl, .spv or .spvasm, or - for standard input.\n";
}

std::string command_help(const CommandRow& row) {
  constexpr size_t kColumn = 32;
  std::string text = std::string(row.help) + ".\n\nUsage: " + usage_of(row);
  std::string_view title;
  for (const FlagGroup& group : flag_groups()) {
    if (!is_among(row.name, group.commands)) continue;
    if (std::exchange(title, group.title) != group.title) text += '\n' + std::string(title) + ":\n";
    for (const Flag& flag : group.flags) {
      if (!flag.help.empty()) text += help_row(term_for(flag, row.command), flag.help, kColumn);
    }
  }
  return text;
}

std::string program_help() {
  constexpr size_t kColumn = 12;
  std::string text =
      "woad compiles shaders in WGSL, WESL or SPIR-V to SPIR-V, MSL, HLSL, GLSL or WGSL.\n\n"
      "Usage: woad COMMAND FILE... [OPTION]...\n"
      "       woad FILE [OPTION]...    compiles, and takes Tint's command line\n"
      "       woad --version\n\nCommands:\n";
  for (const CommandRow& row : kCommands) text += help_row(row.name, row.help, kColumn);
  return text + "\n`woad COMMAND --help` lists its options.\n";
}

}  // namespace

std::string help_for(const Arguments& arguments) {
  if (!arguments.names_command) return program_help();
  return command_help(*std::ranges::find(kCommands, arguments.command, &CommandRow::command));
}

}  // namespace woad::cli
