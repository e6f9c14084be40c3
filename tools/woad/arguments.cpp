#include "arguments.hpp"

#include <getopt.h>

#include <algorithm>
#include <filesystem>

#include "flags.hpp"
#include "text.hpp"
#include "values.hpp"

namespace woad::cli {
namespace {

// One name of an option.
struct Spelling {
  std::string name;
  const Flag* flag;
  const FlagGroup* group;
};

std::vector<Spelling> all_spellings() {
  std::vector<Spelling> spellings;
  for (const FlagGroup& group : flag_groups()) {
    for (const Flag& flag : group.flags) {
      for (const std::string_view name : split(flag.names, ' ')) {
        spellings.push_back({std::string(name), &flag, &group});
      }
    }
  }
  return spellings;
}

// Like Tint, and unlike the usual libraries, getopt_long_only takes one dash or two before any name.
class Reader {
 public:
  Reader(std::span<char*> words, Arguments& into) : words_(words), into_(into) {
    for (const Spelling& spelling : spellings_) {
      const int argument = spelling.flag->value_name.empty() ? optional_argument : required_argument;
      table_.push_back({spelling.name.c_str(), argument, nullptr, 0});
    }
    table_.push_back({});
  }

  void read() {
    while (!at_end() && read_next()) continue;
    into_.files.insert(into_.files.end(), words_.begin() + optind, words_.end());
  }

 private:
  [[nodiscard]] bool at_end() const { return static_cast<size_t>(optind) >= words_.size(); }

  // False at `--`, after which all are files.
  bool read_next() {
    constexpr int kFile = 1;
    constexpr const char* kShortOptions = "-:j:";  // Files in their order, no messages, and `-j4` as one word.
    const std::string_view word = words_[optind];
    const int found =
        getopt_long_only(static_cast<int>(words_.size()), words_.data(), kShortOptions, table_.data(), nullptr);
    if (found == -1) return false;
    if (found == kFile) {
      into_.files.emplace_back(word);
      return true;
    }
    const std::string_view written = found == 'j' && word.find_first_not_of("0123456789", 2) == std::string_view::npos
                                         ? "-j"
                                         : word.substr(0, word.find('='));
    const Spelling& spelling = find(written);
    const bool took_option = optarg == words_[optind - 1] && std::string_view(optarg).starts_with("--");
    if (found == ':' || took_option) throw UsageError(std::string(written) + " needs a value");
    try {
      apply(spelling, written);
    } catch (const UsageError& error) {
      throw UsageError(std::string(written) + ": " + error.what());
    }
    return true;
  }

  void apply(const Spelling& spelling, std::string_view written) {
    const Flag& flag = *spelling.flag;
    const bool is_switch = flag.value_name.empty();
    const std::string_view value = is_switch ? switch_value() : optarg;
    flag.read(into_, value);
    const std::string_view targets = flag.targets.empty() ? spelling.group->targets : flag.targets;
    if (targets.empty() || (is_switch && value == "false")) return;
    into_.target_options.push_back({std::string(written), targets});
  }

  // getopt also takes the start of a name, which a new option could make ambiguous.
  [[nodiscard]] const Spelling& find(std::string_view written) const {
    const std::string_view name = written.substr(written.starts_with("--") ? 2 : 1);
    const auto spelling = std::ranges::find(spellings_, name, &Spelling::name);
    if (spelling == spellings_.end()) {
      if (is_only_in_tint(name)) throw UsageError("woad does not have Tint's option " + ticked(written));
      const bool is_macro = written.starts_with("-D") || is_among(name, "define features");
      throw UsageError("there is no option " + ticked(written) +
                       (is_macro ? "; WESL has `--feature NAME` and `--constant NAME=VALUE`" : ""));
    }
    if (const std::string_view command = name_of(into_.command); !is_among(command, spelling->group->commands)) {
      throw UsageError(ticked(written) + " is an option of " + alternatives(split(spelling->group->commands, ' ')) +
                       ", and not of " + std::string(command));
    }
    return *spelling;
  }

  // As in Tint, `true` or `false` may follow a switch.
  std::string_view switch_value() {
    constexpr std::string_view kValues = "true false";
    if (optarg == nullptr) return !at_end() && is_among(words_[optind], kValues) ? words_[optind++] : "true";
    if (!is_among(optarg, kValues)) refuse_value("true or false", optarg);
    return optarg;
  }

  std::span<char*> words_;
  Arguments& into_;
  const std::vector<Spelling> spellings_ = all_spellings();
  std::vector<option> table_;
};

const CommandRow* find_command(std::string_view word) {
  const auto* const row = std::ranges::find(kCommands, word, &CommandRow::name);
  return row == kCommands.end() ? nullptr : row;
}

// Without a command the first word is a file, unless it is a bare word that names none.
void refuse_stray_command(const std::string& word) {
  std::error_code unknown;
  if (word == "-" || word.find_first_of("./") != std::string::npos || std::filesystem::exists(word, unknown)) return;
  if (find_command(word) != nullptr) throw UsageError("the command, " + ticked(word) + ", must come first");
  std::vector<std::string_view> names(kCommands.size());
  std::ranges::transform(kCommands, names.begin(), &CommandRow::name);
  throw UsageError(ticked(word) + " is neither a file nor a command: " + alternatives(names));
}

}  // namespace

Arguments read_arguments(std::span<char*> words) {
  Arguments arguments;
  if (words.size() < 2) return arguments;
  if (const CommandRow* const row = find_command(words[1])) {
    arguments.command = row->command;
    arguments.names_command = true;
    words = words.subspan(1);
  } else if (words[1][0] != '-') {
    refuse_stray_command(words[1]);  // Now, since the options may be those of the command that was meant.
  }
  Reader(words, arguments).read();
  if (!arguments.names_command && !arguments.files.empty()) refuse_stray_command(arguments.files.front());
  return arguments;
}

}  // namespace woad::cli
