// For each line "SHADER BYTES" of the input, runs the shader with the bytes, which are in hexadecimal, as its
// immediate data or its binding 0. Prints the words that it left in binding 1, on one line.
#include <iostream>

#include "run/gpu.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

constexpr size_t kOutputWords = 1024;

Bytes parse_hexadecimal(const std::string& digits) {
  Bytes bytes;
  for (size_t at = 0; at < digits.size(); at += 2) bytes.push_back(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

std::vector<uint32_t> read_back(const std::string& source, const Bytes& bytes) {
  const std::vector<uint32_t> spirv = compile(source);
  const Reflection reflection = Module::check(source, "").value.value().reflect().value.value();
  const EntryPoint& entry = reflection.entry_points.at(0);
  Inputs inputs;
  inputs.bindings[1] = storage_buffer(std::vector<uint32_t>(kOutputWords));
  if (entry.immediate) {
    inputs.immediates = bytes;
  } else {
    const Binding& input = entry.bindings.at(0);
    if (bytes.size() < input.min_size) throw std::runtime_error("too few bytes for `" + input.name + "`");
    const bool is_uniform = input.kind == BindingKind::kUniformBuffer;
    inputs.bindings[0] = {is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bytes};
  }
  dispatch(spirv, inputs);
  return from_bytes<uint32_t>(inputs.bindings[1].data);
}

}  // namespace
}  // namespace woad::test

int main() try {
  using woad::test::parse_hexadecimal;
  for (std::string shader, digits; std::cin >> shader >> digits;) {
    for (const uint32_t word : woad::test::read_back(woad::test::read_file(shader), parse_hexadecimal(digits))) {
      std::cout << word << ' ';
    }
    std::cout << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
