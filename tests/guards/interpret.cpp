#include "guards/interpret.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "guards/machine.hpp"

namespace woad::test::guards {
namespace {

using Event = Machine::Event;

// Waiting for a state to repeat would miss `i <= 0xffffffff`, and any loop with an accumulator. So this forgets the
// bits that change from one period of laps to the next, until no more do. If no path from that state leaves the loop,
// it is endless. A termination counter is forgotten too, which opens the path that it guards.
class EndlessProof {
 public:
  EndlessProof(Machine machine, uint32_t period) : state_(std::move(machine)), period_(period) {}

  bool holds() {
    try {
      while (std::exchange(has_changed_, false)) {
        if (!stays(state_, period_)) return false;
      }
      return true;
    } catch (const Trap&) {
      return false;  // The path may be one that no real state takes.
    }
  }

 private:
  static constexpr int kStepsPerFork = 100;

  bool stays(Machine machine, uint32_t laps) {
    const Instruction& loop = state_.last();
    while (--steps_ > 0 && machine.block() != loop.operands[0] && machine.depth() >= state_.depth()) {
      const Event event = machine.step();
      if (event == Event::kEnd) return false;
      if (event == Event::kUnknownBranch) return stays_each_way(machine, laps);
      if (event == Event::kLap && &machine.last() == &loop && --laps == 0) {
        has_changed_ |= state_.widen(machine);
        return true;
      }
    }
    return false;
  }

  bool stays_each_way(const Machine& machine, uint32_t laps) {
    const Instruction& branch = machine.last();
    for (size_t i = 1; i < branch.operands.size(); i += branch.op == spv::OpSwitch ? 2 : 1) {
      steps_ -= kStepsPerFork;
      Machine fork = machine;
      fork.jump(branch.operands[i]);
      if (!stays(std::move(fork), laps)) return false;
    }
    return true;
  }

  Machine state_;
  uint32_t period_;
  int steps_ = 20000;
  bool has_changed_ = true;
};

void trap_if_endless(const Machine& machine) {
  // Each period up to 12 divides one of these.
  for (const uint32_t period : {1, 7, 8, 9, 10, 11, 12}) {
    if (EndlessProof(machine, period).holds()) throw Trap(fmt::format("the loop at %{} never ends", machine.block()));
  }
}

}  // namespace

std::optional<Buffers> interpret(const Binary& binary, const Input& input, uint32_t laps) {
  Machine machine(binary, input);
  std::set<uint32_t> suspects;
  for (uint32_t lap = 0; lap < laps;) {
    const Event event = machine.step();
    if (event == Event::kEnd) return machine.buffers();
    if (event == Event::kUnknownBranch) throw Trap("a branch depends on an undefined value");
    if (event == Event::kLap && ++lap > laps / 2 && suspects.insert(machine.block()).second) trap_if_endless(machine);
  }
  return std::nullopt;
}

}  // namespace woad::test::guards
