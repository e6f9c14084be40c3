// woad's half of the benchmark. run.py describes the input and output.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>

#include "woad/woad.hpp"

namespace {

using Clock = std::chrono::steady_clock;

constexpr int kLeastRuns = 3;
constexpr auto kLeastTime = std::chrono::milliseconds(2);

// The number of words; 0 if the shader is refused.
size_t compile(const std::string& source, const woad::PipelineOptions& pipeline) {
  const auto module = woad::Module::check(source, "");
  if (!module.value) return 0;
  const auto words = module.value->to_spirv(pipeline, {.strip = true});
  return words.value ? words.value->size() : 0;
}

template <typename Work>
int64_t best_nanoseconds(Work work) {
  const Clock::time_point begin = Clock::now();
  Clock::duration best = Clock::duration::max();
  for (int runs = 0; runs < kLeastRuns || Clock::now() - begin < kLeastTime; ++runs) {
    const Clock::time_point start = Clock::now();
    work();
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::nanoseconds(best).count();
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream fields(line);
    std::string field;
    std::getline(fields, field, '\t');
    const std::string source = (std::ostringstream() << std::ifstream(field, std::ios::binary).rdbuf()).str();
    woad::PipelineOptions pipeline;
    while (std::getline(fields, field, '\t')) pipeline.overrides.push_back({field, 1});

    if (const size_t words = compile(source, pipeline); words != 0) {
      std::cout << best_nanoseconds([&] { woad::Module::check(source, ""); }) << ' '
                << best_nanoseconds([&] { compile(source, pipeline); }) << ' ' << words;
    }
    std::cout << '\n' << std::flush;
  }
}
