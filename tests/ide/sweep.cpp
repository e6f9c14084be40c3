// Holds woad::Analysis to the compiler on whole shaders: as they are, renamed, and cut off as if half-typed.
// Usage: ide-sweep SAMPLES FOLDER... Each file gets that many of each trial, at words that a seed picks.
// A folder with .wesl files is a package, and `NAME=FOLDER` names it.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "woad/editor.hpp"

namespace {

using woad::Analysis;
using woad::NameKind;
using woad::SemanticToken;

struct Shader {
  woad::File file;
  std::optional<woad::ModulePath> module;
};

std::string rendered(const std::vector<woad::Diagnostic>& diagnostics) {
  std::string text;
  for (const woad::Diagnostic& diagnostic : diagnostics) text += to_json(diagnostic);
  return text;
}

// The IR has a name after each of these marks, and a struct's only as a type, which the instructions imply.
std::string without_names(const std::string& ir) {
  std::string text;
  for (size_t at = 0; at < ir.size();) {
    const auto is_in_word = [&] {
      return std::isalnum(static_cast<uint8_t>(ir[at])) != 0 || ir[at] == '_' || (ir[at] & 0x80) != 0;
    };
    const size_t begin = at;
    while (at < ir.size() && is_in_word()) ++at;
    text += at == begin                                          ? ir.substr(at++, 1)
            : std::isdigit(static_cast<uint8_t>(ir[begin])) != 0 ? ir.substr(begin, at - begin)
                                                                 : "_";
  }
  return text;
}

class Sweep {
 public:
  void add_folder(const std::string& argument) {
    const size_t equals = argument.find('=');
    const std::filesystem::path folder = argument.substr(equals + 1);
    const std::string package = equals == std::string::npos ? folder.filename().string() : argument.substr(0, equals);
    const std::filesystem::recursive_directory_iterator entries(folder);
    std::vector<std::filesystem::path> paths(begin(entries), end(entries));
    std::sort(paths.begin(), paths.end());
    for (const std::filesystem::path& path : paths) {
      if (path.extension() != ".wgsl" && path.extension() != ".wesl") continue;
      std::stringstream text;
      text << std::ifstream(path, std::ios::binary).rdbuf();
      Shader& shader = shaders_.emplace_back(Shader{{path.string(), text.str()}});
      if (path.extension() == ".wgsl") continue;
      shader.module = {package, {}};
      const std::filesystem::path below = path.lexically_relative(folder).replace_extension();
      for (const auto& segment : below) {
        if (segment != "package") shader.module->segments.push_back(segment.string());
      }
      modules_.push_back(*shader.module);
      project_.set(*shader.module, shader.file);
    }
  }

  bool run(int samples) {
    for (const Shader& shader : shaders_) {
      shader_ = &shader;
      const Analysis whole = analyse(shader.file.text);
      const std::vector<SemanticToken> words = whole.semantic_tokens();
      const auto checked = check(shader, shader.file.text);
      count("diagnostics", rendered(whole.diagnostics()) == rendered(checked.diagnostics), 0);
      for (int i = 0; i < samples && !words.empty(); ++i) {
        const SemanticToken word = words[random_() % words.size()];
        ask_everything(shader.file.text.substr(0, random_() % shader.file.text.size()));
        ask_everything(std::string(shader.file.text).erase(word.range.begin, random_() % 40), word.range.begin);
        const std::string piece = shader.file.text.substr(random_() % shader.file.text.size(), 30);
        const auto size = static_cast<uint32_t>(random_() % (piece.size() + 1));
        ask_everything(std::string(shader.file.text).insert(word.range.end, piece, 0, size), word.range.end + size);
        if (!checked.value) continue;
        rename(whole, word, "renamed_by_the_sweep", true);
        rename(whole, word, text_of(words[random_() % words.size()]), false);
        for (const Cut cut : {Cut::kLine, Cut::kLineAndBrace, Cut::kFile}) type_again(whole, word, cut);
      }
      if (shader.module) project_.set(*shader.module, shader.file);
    }
    bool is_good = !counts_.empty();
    for (const auto& [trial, count] : counts_) {
      std::printf("%s: %d of %d\n", trial.c_str(), count.first, count.second);
      is_good &= count.first == count.second;
    }
    return is_good;
  }

 private:
  enum class Cut : uint8_t { kLine, kLineAndBrace, kFile };

  void count(const std::string& trial, bool is_right, uint32_t offset, const std::string& detail = "") {
    ++counts_[trial].second;
    counts_[trial].first += is_right ? 1 : 0;
    if (is_right) return;
    const std::string& text = shader_->file.text;
    const auto line = 1 + std::count(text.begin(), text.begin() + offset, '\n');
    std::printf("%s:%td: wrong at offset %u: %s %s\n", shader_->file.name.c_str(), line, offset, trial.c_str(),
                detail.c_str());
  }

  [[nodiscard]] std::string text_of(const SemanticToken& word) const {
    return shader_->file.text.substr(word.range.begin, word.range.end - word.range.begin);
  }

  Analysis analyse(const std::string& text) {
    if (!shader_->module) return {text, shader_->file.name};
    project_.set(*shader_->module, {shader_->file.name, text});
    return {project_, *shader_->module, link_};
  }

  woad::Result<woad::Module> check(const Shader& shader, const std::string& text, bool features = false) {
    if (!shader.module) return woad::Module::check(text, shader.file.name);
    woad::LinkOptions link = link_;
    link.other_features = features;
    return project_.check(*shader.module, link);
  }

  // No question may crash, and every answer lies in the text.
  void ask_everything(const std::string& text, uint32_t offset = UINT32_MAX) {
    const Analysis analysis = analyse(text);
    bool is_right = rendered(analysis.diagnostics()) == rendered(check(*shader_, text).diagnostics);
    const auto see = [&](woad::TextRange range) { is_right &= range.begin <= range.end && range.end <= text.size(); };
    if (const auto hover = analysis.hover(offset)) see(hover->range);
    see(analysis.complete(offset, modules_).range);
    if (const auto help = analysis.signature_help(offset)) is_right &= help->active_signature < help->signatures.size();
    for (const woad::FileRange& place : analysis.definitions(offset)) is_right &= !place.file.empty();
    for (const woad::Reference& use : analysis.references(offset, modules_)) is_right &= !use.place.file.empty();
    const woad::Renaming renaming = analysis.rename(offset, "a", modules_);
    is_right &= renaming.places.empty() != renaming.refusal.empty();
    for (const woad::Symbol& symbol : analysis.symbols()) {
      see(symbol.range);
      see({symbol.range.begin, symbol.name_range.begin});
      see({symbol.name_range.end, symbol.range.end});
    }
    for (const woad::InlayHint& hint : analysis.inlay_hints()) see({hint.offset, hint.offset});
    for (const SemanticToken& token : analysis.semantic_tokens()) see(token.range);
    for (const woad::TextRange& range : analysis.inactive_regions()) see(range);
    count("answers in a damaged file", is_right, std::min(offset, static_cast<uint32_t>(text.size())));
  }

  // With all features off, and with all on.
  std::string programs(const Shader& shader, const std::string& text) {
    std::string both;
    for (const bool features : {false, true}) {
      const auto result = check(shader, text, features);
      both += result.value ? without_names(result.value->checked_ir()) : std::to_string(result.diagnostics.size());
      if (!shader.module) break;
    }
    return both;
  }

  // Each file that it touches must come to the same program. Only a name that is in use may be refused.
  void rename(const Analysis& whole, const SemanticToken& word, const std::string& name, bool is_fresh) {
    if (shader_->module) project_.set(*shader_->module, shader_->file);
    if (!whole.prepare_rename(word.range.begin).refusal.empty()) return;
    const woad::Renaming renaming = whole.rename(word.range.begin, name, modules_);
    if (!renaming.refusal.empty()) {
      return is_fresh ? count("renames to a new name", false, word.range.begin, renaming.refusal) : void();
    }
    std::vector<std::pair<const Shader*, std::string>> edited;
    std::string before;
    std::string after;
    for (const Shader& shader : shaders_) {
      std::string text;
      for (size_t i = renaming.places.size(); i-- > 0;) {
        const auto& [file, range] = renaming.places[i];
        if (file != shader.file.name) continue;
        if (text.empty()) text = shader.file.text;
        text.replace(range.begin, range.end - range.begin, name);
      }
      if (text.empty()) continue;
      before += programs(shader, shader.file.text);
      edited.emplace_back(&shader, std::move(text));
    }
    for (const auto& [shader, text] : edited) {
      if (shader->module) project_.set(*shader->module, {shader->file.name, text});
    }
    for (const auto& [shader, text] : edited) after += programs(*shader, text);
    for (const auto& [shader, text] : edited) {
      if (shader->module) project_.set(*shader->module, shader->file);
    }
    count(is_fresh ? "renames to a new name" : "renames to a name in use", before == after, word.range.begin, name);
  }

  // The word's first letter has just been typed, and what follows it is missing.
  void type_again(const Analysis& whole, const SemanticToken& word, Cut cut) {
    const std::string& original = shader_->file.text;
    const uint32_t begin = word.range.begin;
    const std::string label = text_of(word);
    const std::vector<woad::FileRange> definitions = whole.definitions(begin);
    const bool is_swizzle = word.kind == NameKind::kMember && definitions.empty();
    const bool is_feature = word.kind == NameKind::kEnumerant && !word.is_predeclared;
    // A constant of the host's may be missing, and with it, or with a feature that another file needs, a vector's type.
    if (definitions.empty() && (is_swizzle || word.kind == NameKind::kConst) && !whole.hover(begin)) return;
    // What Bevy leaves out has these as naga takes them: under naga's own directive, and as an access mode.
    if (shader_->module && (label.ends_with("binding_array") || original.compare(begin, 7, "atomic>") == 0)) return;
    if (word.is_declaration || is_feature || (label[0] & 0x80) != 0) return;
    const auto cursor = static_cast<uint32_t>(begin + (is_swizzle ? label.size() - 1 : random_() % 2));
    const size_t line_end = std::min(original.find('\n', begin), original.size());
    std::string rest = cut == Cut::kFile ? "" : original.substr(line_end);
    if (const size_t brace = rest.find("\n}"); cut == Cut::kLineAndBrace && brace != std::string::npos) {
      rest.erase(brace, 2);
    }
    // What the word needs may be in the text that is cut.
    const size_t cut_end = cut == Cut::kFile ? original.size() : line_end;
    if (cut == Cut::kFile && !needs_nothing_later(whole, begin)) return;
    for (const auto& [file, range] : definitions) {
      if (file == shader_->file.name && range.begin >= begin && range.begin < cut_end) return;
    }
    const Analysis typing = analyse(original.substr(0, cursor) + rest);
    const woad::Completions found = typing.complete(cursor, modules_);
    const bool is_offered =
        std::any_of(found.items.begin(), found.items.end(), [&](const auto& item) { return item.label == label; });
    const std::string trial = word.kind == NameKind::kMember ? "members" : "other words";
    if (!found.is_incomplete) {
      count("completions of " + trial, is_offered, begin, label + " in cut " + std::to_string(static_cast<int>(cut)));
    }
    if (const auto expected = whole.signature_help(begin)) {
      const auto help = typing.signature_help(cursor);
      count("signature help", help && help->active_parameter == expected->active_parameter, begin, label);
    }
  }

  // Whether nothing before the offset names what is declared after it.
  [[nodiscard]] bool needs_nothing_later(const Analysis& whole, uint32_t offset) const {
    const std::string_view prefix = std::string_view(shader_->file.text).substr(0, offset);
    const std::vector<woad::Symbol> symbols = whole.symbols();
    return std::none_of(symbols.begin(), symbols.end(), [&](const woad::Symbol& symbol) {
      return symbol.name_range.begin > offset && prefix.find(symbol.name) != std::string_view::npos;
    });
  }

  std::vector<Shader> shaders_;
  std::vector<woad::ModulePath> modules_;
  woad::Project project_;
  woad::LinkOptions link_ = {.other_features = false, .constants = {{"MATERIAL_BIND_GROUP", "3"}}};  // For Bevy.
  const Shader* shader_ = nullptr;
  std::mt19937 random_{1};
  std::map<std::string, std::pair<int, int>> counts_;
};

}  // namespace

int main(int count, char** arguments) {
  Sweep sweep;
  for (int i = 2; i < count; ++i) sweep.add_folder(arguments[i]);
  return count > 2 && sweep.run(std::stoi(arguments[1])) ? 0 : 1;
}
