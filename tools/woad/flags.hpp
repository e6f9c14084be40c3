// The tables of commands and options, from which both the parser and the help are made.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "options.hpp"

namespace woad::cli {

struct CommandRow {
  Command command;
  std::string_view name;
  std::string_view help;
};

inline constexpr auto kCommands = std::to_array<CommandRow>({
    {Command::kCompile, "compile", "Compile shaders to SPIR-V, MSL, HLSL, GLSL or WGSL"},
    {Command::kCheck, "check", "Report the errors in shaders"},
    {Command::kReflect, "reflect", "Describe shaders as JSON, or write their structs for the host"},
    {Command::kFmt, "fmt", "Lay out WGSL and WESL files in one style"},
    {Command::kLsp, "lsp", "Serve an editor, by the Language Server Protocol"},
});

struct Flag {
  // With spaces between them. The help shows the first, and any of one letter; the others are Tint's.
  std::string_view names;
  std::string_view value_name;  // Empty for a switch, whose value is "true" or "false".
  std::string_view help;        // Empty if the help leaves it out.
  void (*read)(Arguments& into, std::string_view value);
  std::string_view targets;  // Those that have it, if not all do.
};

struct FlagGroup {
  std::string_view title;     // The help joins neighbours that have the same.
  std::string_view commands;  // Those that take it, with spaces between them.
  std::span<const Flag> flags;
  std::string_view targets;  // For all of its flags.
};

std::span<const FlagGroup> flag_groups();

std::string_view name_of(Command command);

// Whether Tint has an option of this name, and woad has not.
bool is_only_in_tint(std::string_view name);

}  // namespace woad::cli
