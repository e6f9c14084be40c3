// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "woad/woad.hpp"

namespace woad::cli {

enum ExitStatus : uint8_t { kSuccess = 0, kBadInput = 1, kBadUsage = 2 };

enum class Format : uint8_t { kSpirv, kSpvasm, kIr, kCheckedIr };

struct Options {
  enum class Command : uint8_t { kCompile, kCheck };
  Command command = Command::kCompile;
  std::vector<std::string> files;
  std::optional<size_t> jobs;
  std::string output = "-";
  std::optional<std::string> out_dir;     // Takes the place of `output`.
  std::vector<std::string> output_names;  // For each file, its path below `out_dir`.
  Format format = Format::kSpvasm;
  bool json_diagnostics = false;
  Color color = Color::kNone;
  CheckOptions check;
  PipelineOptions pipeline;
  SpirvOptions spirv;
};

// After printing help, the version or a usage error, gives the exit status.
std::variant<Options, ExitStatus> parse_options(int argc, const char* const* argv);

}  // namespace woad::cli
