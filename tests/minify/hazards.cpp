#include "minify/hazards.hpp"

#include <random>
#include <vector>

namespace woad::test {
namespace {

// In a form, E is an i32, C a condition, V a vec2i, P a place and B a block. L is a `let`, and N a new one.
// K is a `let` of a vec2i, Q one of a pointer, and M and R are new ones.
using Forms = std::vector<std::string_view>;

const Forms kLeaves = {"L", "L", "L", "L", "L", "P", "K.x", "1", "0i", "u.y", "k", "o"};
const Forms kIntegers = {"(E + E)",
                         "(E - E * E)",
                         "(E + -E)",
                         "(-E)",
                         "(E >> 1u)",
                         "(E & E)",
                         "bump()",
                         "peek()",
                         "twice(E)",
                         "poke(&a)",
                         "get_at(&b)",
                         "select(E, E, C)",
                         "pick(E < E, E > E)",
                         "i32(E)",
                         "V.y",
                         "V[E]",
                         "atomicAdd(&n, E)",
                         "i32(dpdx(f32(E)))"};
const Forms kConditions = {"(E < E)", "(E == E)", "!C", "(C && C)", "(C || C)", "(E < (E >> 2))", "true", "false"};
const Forms kVectors = {"K", "K", "v", "vec2(E, E)", "vec2i(K.y, K.x)", "vec2(v.x, v.y)", "v.yx", "u.xy"};
const Forms kPlaces = {"a", "b", "g", "v.x", "v[E]", "s[E]", "s[1]", "(*Q)", "list[E]"};
const Forms kSimple = {
    "let N = E;",        "let N = E;", "let N = E;", "let N: i32 = P;", "var N = E;",       "let M = V;", "let R = &a;",
    "let R = &list[E];", "P = E;",     "P += E;",    "a = a + E;",      "s[L] = s[L] * E;", "P++;",       "v = V;",
    "bump();",           "_ = E;",     "s[0] = L;"};
const Forms kCompound = {"if C B",
                         "if C B else B",
                         "if C {} else B",
                         "if C B else if C B",
                         "if C { return; }",
                         "B",
                         "while C B",
                         "for (var j = E; j < E; a += E) B",
                         "loop { if C { break; } B continuing { b += E; } }",
                         "switch E { case 1, 2 B case 3, default B }",
                         "if C { discard; }"};

constexpr std::string_view kHead = R"(diagnostic(off, derivative_uniformity);
@group(0) @binding(0) var<storage, read_write> s: array<i32>;
@group(0) @binding(1) var<storage, read_write> n: atomic<i32>;
@group(0) @binding(2) var<uniform> u: vec4i;
var<private> g: i32;
const k = 1;
override o = 1;
fn bump() -> i32 { g++; s[1]++; return g; }
fn peek() -> i32 { return g + s[1]; }
fn twice(x: i32) -> i32 { return x * 2; }
fn poke(p: ptr<function, i32>) -> i32 { *p += 1; return *p; }
fn get_at(p: ptr<function, i32>) -> i32 { return *p; }
fn pick(x: bool, y: bool) -> i32 { return i32(x != y); }
@fragment fn main() {
  var a = u.x; var b: i32; var v = u.zw; var list: array<i32, 64>;
  let l0 = u.w; let m0 = u.yz; let r0 = &b;
)";

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  std::string run() {
    text_ = kHead;
    block(2, 14);
    return text_ + "g = a + b + v.x + list[1];\n}\n";
  }

 private:
  size_t below(size_t count) { return random_() % count; }

  void block(int depth, size_t count) {
    const auto outer = names_;
    text_ += "{\n";
    for (size_t i = 0; i < count; ++i) {
      expand(depth > 0 && below(5) == 0 ? kCompound : kSimple, depth);
      text_ += '\n';
    }
    text_ += "}";
    names_ = outer;
  }

  void expand(const Forms& forms, int depth) {
    std::string declared;
    size_t kind = 0;
    for (const char letter : forms[below(forms.size())]) {
      if (const size_t used = std::string_view("LKQ").find(letter); used != std::string_view::npos) {
        // A recent one, since a value moves only if it has few uses.
        text_ += names_[used][names_[used].size() - 1 - below(std::min<size_t>(names_[used].size(), 3))];
      } else if (const size_t made = std::string_view("NMR").find(letter); made != std::string_view::npos) {
        kind = made;
        text_ += declared = "x" + std::to_string(++count_);
      } else if (letter == 'B') {
        block(depth - 1, below(5));
      } else if (letter == 'E' || letter == 'C' || letter == 'V' || letter == 'P') {
        ++nesting_;
        const Forms& integers = below(nesting_ + 1) == 0 ? kIntegers : kLeaves;
        expand(letter == 'E' ? integers : letter == 'C' ? kConditions : letter == 'V' ? kVectors : kPlaces, depth);
        --nesting_;
      } else {
        text_ += letter;
      }
    }
    if (!declared.empty()) names_[kind].push_back(declared);
  }

  std::mt19937 random_;
  std::string text_;
  std::vector<std::vector<std::string>> names_ = {{"l0"}, {"m0"}, {"r0"}};
  uint32_t count_ = 0;
  size_t nesting_ = 0;
};

}  // namespace

std::string generate_hazards(uint32_t seed) { return Generator(seed).run(); }

}  // namespace woad::test
