// The parts of the generator.
//
// It chooses a guard, then a test, a loop or some arithmetic that keeps a value just within what the guard allows, and
// now and then slips by one. The pair stays in focus: later statements use the value, or change it, wherever they are.
//
// Operands that make choices are passed in braces, because those are evaluated in order.
#pragma once

#include <set>

#include "generator/choices.hpp"
#include "guards/tree.hpp"

namespace woad::test::guards {

inline constexpr std::array<Type, 9> kVectors = {{{"vec2i", 2, &kI32, 2},
                                                  {"vec2u", 2, &kU32, 2},
                                                  {"vec3u", 3, &kU32, 3},
                                                  {"vec3i", 3, &kI32, 3},
                                                  {"vec4i", 4, &kI32, 4},
                                                  {"vec4u", 4, &kU32, 4},
                                                  {"vec2<bool>", 2, &kBool, 2},
                                                  {"vec3<bool>", 3, &kBool, 3},
                                                  {"vec4<bool>", 4, &kBool, 4}}};
inline constexpr std::array<const Type*, 3> kRecordMembers = {&kI32, &kU32, &kVectors[1]};
inline constexpr Type kRecord{"Record", 4, nullptr, 0, kRecordMembers};
inline constexpr std::array<Type, 7> kArrays = {{{"array<u32, 4>", 4, &kU32, 4},
                                                 {"array<i32, 3>", 3, &kI32, 3},
                                                 {"array<i32, 5>", 5, &kI32, 5},
                                                 {"array<u32, 8>", 8, &kU32, 8},
                                                 {"array<i32, 1>", 1, &kI32, 1},
                                                 {"array<vec3u, 2>", 6, &kVectors[2], 2},
                                                 {"array<Record, 2>", 8, &kRecord, 2}}};

// WGSL has no pointer to one.
inline bool is_component(const Node& place) { return !place.children.empty() && is_vector(place.children[0].type); }

// A guard, which lets values below `count` pass, or those below the length of a runtime-sized array.
struct Goal {
  enum Guard : uint8_t { kIndex, kShift, kDivisor } guard = kIndex;
  uint32_t count = 0;
  Node array;
};

struct Focus {
  Goal goal;
  Node subject;
};

// How a loop's counter starts, is tested, and moves.
struct Course {
  Node start;
  Node test;
  Node step;
};

class Generator {
 public:
  explicit Generator(std::span<const uint8_t> bytes) : choices_(bytes) {}
  Program generate();

 private:
  // nodes.cpp: nodes from given parts.
  Node literal(const Type* type, uint32_t value);
  void make_runtime(Node& node);
  Node operation(Op op, std::vector<Node> operands);
  Node convert(Node value, const Type* scalar);
  Node offset(Node value, uint32_t distance);
  Node logical(bool is_or, std::vector<Node> operands);
  Node index(Node whole, Node position);
  Node name(const Type* type, Access access, std::string text = {});
  Node note(const Node& value);
  static Node member(Node whole, uint32_t position);
  static Node construct(const Type* type, std::vector<Node> parts);
  static Node address(Node place);
  static Node dereference(Node pointer);
  static Node declare(std::string_view keyword, const Node& variable, Node value);
  static Node assign(std::vector<Node> sides);
  Node update(Op op, std::vector<Node> sides);
  static Node sequence(std::vector<Node> statements);
  static Node branch(std::vector<Node> parts);
  static const Type* shaped(const Type* scalar, const Type* shape);

  // expressions.cpp: values of any sort.
  const Type* integer_type();
  const Type* any_type();
  Node constant(const Type* type);
  Node descend(Node whole, const Type* type, int depth);
  Node place(const Type* type, Access least, int depth);
  Node unknown(const Type* type);
  Node call(uint32_t function, int depth);
  Node arithmetic(const Type* type, int depth);
  Node composite(const Type* type, int depth);
  Node comparison(Op op, std::vector<Node> sides);
  Node condition(int depth);
  Node expression(const Type* type, int depth);

  // edges.cpp: values at the edge of a guard.
  uint32_t slip();
  Goal goal();
  Focus recent_focus();
  Node limit(const Goal& goal, const Type* type, uint32_t distance);
  Node bounds_test(const Focus& focus);
  Node new_test();
  Node confined(const Goal& goal, const Type* type, int depth);
  Node near(const Focus& focus);
  Node guarded(const Goal& goal, Node operand);
  Node probe();
  Course course(const Node& counter);

  // statements.cpp
  Node declaration(Node value);
  Node store(const Node& target, const Node& value);
  Node assignment();
  Node copies();
  Node use();
  Node call_statement(uint32_t function);
  Node jump(bool may_continue);
  Node if_statement(int depth);
  Node switch_statement(int depth);
  Node loop_around(Node body, const Course& course);
  Node loop(int depth);
  Node statement(int depth);
  Node block(int depth, bool may_jump = false, bool may_continue = true);

  // program.cpp
  std::string globals();
  Node body(bool is_entry_point);
  std::string setter(const Type* type);
  std::string helper();
  std::string entry_point();
  Input input(std::mt19937& random) const;
  std::string fit_edges();

  Choices choices_;
  Program program_;
  std::vector<Node> scope_;
  std::vector<Focus> focuses_;
  std::vector<Node> results_;  // The variables whose values are noted at the end of their block.
  std::set<uint32_t> literals_;
  std::string lets_;  // For the top of the current function.
  std::array<uint32_t, 3> workgroup_size_{};
  Node hash_;    // Values are noted in it, and nothing else reads it.
  Node probed_;  // An array of two.
  Node arguments_;
  Node invocation_;
  Node invocation_index_;
  struct {
    const Type* result = nullptr;
    bool may_return = true;
    bool may_break = false;
    bool may_continue = false;
  } context_;
};

}  // namespace woad::test::guards
