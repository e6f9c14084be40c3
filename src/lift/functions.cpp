// Functions are made from a list of jobs, callers first. A callee is made once for each set of WGSL types that its
// arguments have, since one SPIR-V type may be several: a depth texture or another, an atomic or a plain integer.
#include "ir/builtin_values.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

// The first word of a job's key. The second is an entry point's index, a function's id or a matrix's type. A callee
// then has a Passing and two words for each parameter. A guarded callee returns at once if the invocation is killed.
enum Job : uint32_t { kEntryPoint, kCallee, kGuardedCallee, kInverse };
enum Passing : uint32_t {
  kAsValue,    // Its type.
  kAsCopy,     // Its type. SPIR-V has a pointer to a temporary.
  kAsPointer,  // Its type and its shape.
  kAsHandles,  // The texture's type and the sampler's, or kVoid.
};
constexpr size_t kWordsPerParameter = 3;

template <typename Visit>
void for_each_input(uint32_t inputs, Visit visit) {
  for (; inputs != 0; inputs &= inputs - 1) visit(static_cast<ir::BuiltinValue>(std::countr_zero(inputs)));
}

TypeId result_type(Reader& r, const Function& function) {
  const TypeId type = data_type(r, function.definition.type());
  return type == TypeId::kVoid ? type : value_type(r, function.definition.type());
}

void pass_argument(Reader& r, Instruction parameter, Id argument, Vector<uint32_t>& key, Vector<ValueId>& operands) {
  const auto pass = [&](Passing passing, ValueId operand, ShapeId shape) {
    key.append(std::array<uint32_t, 3>{passing, raw(r.type_of(operand)), raw(shape)});
    operands.push_back(operand);
  };
  if (r.kind(argument) == Kind::kHandle) {
    const Handle both = handle(r, argument);
    key.push_back(kAsHandles);
    for (const ValueId part : {both.texture, both.sampler}) {
      if (part != ValueId::kNone) operands.push_back(handle_value(r, part));
      key.push_back(raw(part == ValueId::kNone ? TypeId::kVoid : r.type_of(operands.back())));
    }
  } else if (r[parameter.type()].kind != Kind::kPointerType) {
    pass(kAsValue, value(r, argument, value_type(r, parameter.type())), {});
  } else if (is_passed_by_value(r, parameter.result())) {
    pass(kAsCopy, load(r, place(r, argument)), {});
  } else {
    const Address address = address_of(r, place(r, argument));
    pass(kAsPointer, address.pointer, address.shape);
  }
}

void begin_callee(Reader& r, std::span<const uint32_t> key, ir::Function& function) {
  const auto parameters = r.source->parameters.in(r.binary.parameters);
  SmallVector<Id, 8> copies;
  for (const Instruction parameter : parameters) {
    const Id id = parameter.result();
    const NameId name = name_of(r, id);
    const auto take = [&](size_t word, NameId called) {
      return TypeId{key[word]} == TypeId::kVoid ? ValueId::kNone
                                                : add_parameter(r, function, TypeId{key[word]}, called);
    };
    const ValueId first = take(1, name);
    if (key[0] == kAsHandles) {
      bind_handle(r, id, {first, take(2, first == ValueId::kNone ? name : sampler_name(r, name))});
    } else if (key[0] == kAsValue) {
      r.bind(id, Kind::kValue, raw(first));
    } else {
      r.bind(id, Kind::kPlace, raw(add_root(r, first, key[0] == kAsCopy ? ShapeId::kValue : ShapeId{key[2]})));
      if (key[0] == kAsCopy && (r[id].uses & kIsWritten) != 0) copies.push_back(id);
    }
    key = key.subspan(kWordsPerParameter);
  }
  for_each_input(r.source->passed_inputs, [&](ir::BuiltinValue builtin) {
    const NameId name = intern_name(r, ir::kBuiltinValueNames[raw(builtin)]);
    r.passed_inputs[raw(builtin)] = add_parameter(r, function, ir::builtin_value_info(builtin).type, name);
  });
  for (const Id id : copies) {
    const ValueId given = load(r, place(r, id));
    r.bind(id, Kind::kPlace, raw(add_root(r, add_variable(r, r.type_of(given), name_of(r, id), given))));
  }
}

void run_job(Reader& r, std::span<const uint32_t> key, ir::Function& function) {
  if (key[0] == kInverse) {
    function.name = intern_name(r, "inverse");
    function.result = TypeId{key[1]};
    add(r, Op::kReturn, TypeId::kVoid, {inverse(r, add_parameter(r, function, function.result, intern_name(r, "m")))});
    function.body.count = size32(r.module.code.insts) - function.body.first;
    return;
  }
  const Instruction entry = key[0] == kEntryPoint ? r.binary.entry_points[key[1]] : Instruction();
  const Id id = key[0] == kEntryPoint ? entry[1] : key[1];
  r.source = &r.binary.functions[r[id].index];
  r.at = r.source->definition;
  function.position = r.binary.offset(r.at);
  if (key[0] == kEntryPoint) {
    begin_entry_point(r, entry, function,
                      r.module.entry_points.emplace_back(ir::EntryPoint{ir::FunctionId{r.job - 1}}));
  } else {
    function.name = name_of(r, id);
    function.result = result_type(r, *r.source);
    begin_callee(r, key.subspan(2), function);
  }
  r.result = function.result;
  if (r.has_failed) return;
  if (key[0] == kGuardedCallee) add_return_if_killed(r);
  Body body(r);
  add_control_flow(body, function);
}

// Puts each function after those that it calls.
void add_in_order(Reader& r, std::span<const ir::Function> functions, Vector<uint64_t>& ranks) {
  std::sort(ranks.begin(), ranks.end());
  SmallVector<ir::FunctionId, 8> moved;
  moved.resize(functions.size());
  for (const uint64_t rank : ranks) {
    const auto job = static_cast<uint32_t>(rank);
    moved[job] = r.module.functions.add(functions[job]);
  }
  for (ir::Inst& inst : r.module.code.insts) {
    if (inst.op == Op::kCall) inst.detail = raw(moved[inst.detail]);
  }
  for (ir::EntryPoint& entry : r.module.entry_points) entry.function = moved[raw(entry.function)];
}

}  // namespace

ValueId add_parameter(Reader& r, ir::Function& function, TypeId type, NameId name) {
  ++function.parameter_count;
  return add(r, Op::kParameter, type, {}, raw(name));
}

ValueId passed_input(Reader& r, ir::BuiltinValue builtin) {
  const ValueId input = r.passed_inputs[raw(builtin)];
  return input != ValueId::kNone ? input : corrupt(r, "a built-in input is used before its pointer is defined");
}

void add_zero_return(Reader& r) {
  r.result == TypeId::kVoid ? add(r, Op::kReturn) : add(r, Op::kReturn, TypeId::kVoid, {zero(r, r.result)});
}

void add_return_if_killed(Reader& r) {
  add(r, Op::kIf, TypeId::kVoid, {add_load(r, r.is_killed)});
  add_zero_return(r);
  add(r, Op::kEndIf);
}

void lift_call(Reader& r, Instruction instruction) {
  const Function& callee = r.binary.functions[r[instruction[2]].index];
  const auto arguments = instruction.from(3);
  if (arguments.size() != callee.parameters.count) return void(corrupt(r, "a call has the wrong number of arguments"));
  if (arguments.size() > limits::kParameters) return void(past_limit(r, "a function has too many parameters"));
  SmallVector<uint32_t, 32> key;
  SmallVector<ValueId, 16> operands;
  KillState& kill_state = r.kill_state;
  key.append(std::array<uint32_t, 2>{kill_state.is_pending && callee.loops ? kGuardedCallee : kCallee, instruction[2]});
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    pass_argument(r, r.binary.parameters[callee.parameters.first + i], arguments[i], key, operands);
  }
  for_each_input(callee.passed_inputs, [&](ir::BuiltinValue builtin) { operands.push_back(passed_input(r, builtin)); });
  const TypeId type = result_type(r, callee);
  const ValueId result = add(r, Op::kCall, type, operands, r.jobs.intern(key).index);
  if (type != TypeId::kVoid) define(r, instruction, result);
  if (callee.loops) --kill_state.loops_left;
  if (!callee.kills || kill_state.loops_left == 0) return;
  if (kill_state.open_continuings == 0) return add_return_if_killed(r);
  kill_state.is_pending = true;
}

ValueId call_inverse(Reader& r, ValueId matrix) {
  const TypeId type = r.type_of(matrix);
  if (!ir::is_matrix(type) || ir::rows_of(type) != ir::columns_of(type)) return wrong_types(r);
  return add(r, Op::kCall, type, {matrix}, r.jobs.intern(std::array<uint32_t, 2>{kInverse, raw(type)}).index);
}

void lift_functions(Reader& r) {
  for (uint32_t i = 0; i < r.binary.entry_points.size(); ++i) r.jobs.intern(std::array<uint32_t, 2>{kEntryPoint, i});
  const size_t words = r.binary.words.size();
  r.module.code.insts.reserve(words / 4);
  r.module.code.operand_pool.reserve(words / 2);
  const uint32_t global_places = r.places.size();
  SmallVector<ir::Function, 8> functions;
  SmallVector<uint64_t, 8> ranks;
  SmallVector<uint32_t, 32> key;
  while (r.job < r.jobs.size() && take_step(r)) {
    key.clear();
    key.append(r.jobs[r.job++]);
    r.source = nullptr;
    r.outputs.clear();
    r.places.truncate(global_places);
    r.passed_inputs.fill(ValueId::kNone);
    ir::Function function = {.body = {size32(r.module.code.insts)}};
    run_job(r, key, function);
    functions.push_back(function);
    ranks.push_back(pair_key(r.source == nullptr ? 0 : r.source->rank, r.job - 1));
  }
  if (!r.has_failed) add_in_order(r, functions, ranks);
}

}  // namespace woad::lift
