// A shader in shaders/ holds its inputs and its expected outputs in comments:
//
//   // storage 0: 1 2 3        Contents of a binding in group 0. Repeat the line to add more.
//   // uniform 1: 1.5f
//   // texture 2: 0*8          An r32uint storage texture, one texel high.
//   // immediate: 1.5h 2h
//   // override k: 3
//   // workgroups: 4 1 1
//   put(x);  // -> 2 4 6       What the binding named last holds afterwards. Each arrow continues the one before.
//
// A value is a 32-bit integer (`-1`, `0xff`), an f32 (`1.5f`), an f16 (`1.5h`), or padding: `_` is four bytes and `_h`
// two, of a pattern that is checked like any other value. `7*3` stands for `7 7 7`.
// A binding without contents starts as padding, and one without arrows must not change.
#pragma once

#include <string>

#include "run/gpu.hpp"
#include "woad/woad.hpp"

namespace woad::test {

struct Value {
  uint32_t bits;
  uint32_t size;  // In bytes.
  std::string text;
  int line;
};

struct Script {
  PipelineOptions pipeline;
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
  Inputs inputs;
  std::map<uint32_t, std::vector<Value>> expected;  // For each binding, all its bytes.
};

// Throws std::runtime_error if the comments are malformed, or expect nothing.
Script read_script(const std::string& source);

// `bits` as a script would write it in the place of `like`.
std::string spell(uint32_t bits, const Value& like);

}  // namespace woad::test
