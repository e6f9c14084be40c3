"""Makes random programs of branches, loops, jumps and pointers, for the uniformity and alias analyses to judge."""

from random import Random

HEADER = """enable subgroups;
@group(0) @binding(0) var<uniform> u: u32;
var<private> g0: u32;
var<private> g1: u32;
"""
LOCALS = "var a = 0u; var b = 0u; var c = 0u; var v = vec2u(); let pv = &v;"
PARAMETERS = "x: u32, p: ptr<function, u32>, q: ptr<function, u32>, r: ptr<private, u32>"
INPUTS = "@builtin(local_invocation_index) x: u32, @builtin(subgroup_id) group: u32"


class Body:
    """The statements of function number `callees`, which may call those before it."""

    def __init__(self, random: Random, callees: int, is_entry: bool) -> None:
        self.random = random
        self.callees = callees
        self.is_entry = is_entry
        self.pointers = ["&a", "&b", "&c", *([] if is_entry else ["p", "q"])]
        self.private_pointers = ["&g0", "&g1", *([] if is_entry else ["r"])]
        self.places = ["a", "b", "c", "v.x", "pv[a]", *([] if is_entry else ["*p", "*q"])]

    def value(self) -> str:
        if self.random.random() < 0.12:
            return self.random.choice(["x", "x", "group" if self.is_entry else "*r", "g0", "subgroupAdd(u)"])
        return self.random.choice(["1u", "u", *self.places])

    def condition(self) -> str:
        first = f"{self.value()} > 0"
        return self.random.choice([first, first, first, f"{first} && {self.value()} > 1"])

    def call(self) -> str:
        pointers = self.random.sample(self.pointers * 2 if self.random.random() < 0.1 else self.pointers, 2)
        arguments = [self.value(), *pointers, self.random.choice(self.private_pointers)]
        return f"f{self.random.randrange(self.callees)}({', '.join(arguments)})"

    def simple(self) -> str:
        place = self.random.choice(self.places)
        forms = [f"{place} = {self.value()};"] * 6 + [f"{place} += {self.value()};", f"v = vec2({self.value()});"]
        if self.callees:
            forms += [f"{self.call()};", f"{{ let result = {self.call()}; {place} = result; }}"]
        if self.random.random() < 0.1:
            forms = ["workgroupBarrier();", "_ = subgroupElect();", "g0 = 1;", f"*{self.private_pointers[-1]} = 1;"]
        return self.random.choice(forms)

    def block(self, depth: int, jumps: list[str]) -> str:
        statements = [self.statement(depth - 1, jumps) for _ in range(self.random.randrange(4))]
        if jumps and self.random.random() < 0.25:
            statements.append(self.random.choice(jumps))
        return " ".join(statements)

    def statement(self, depth: int, jumps: list[str]) -> str:
        in_loop = [jump for jump in jumps if jump.startswith("return")] + ["break;", "continue;"]
        match self.random.randrange(12) if depth > 0 else None:
            case 0 | 1:
                return f"if {self.condition()} {{ {self.block(depth, jumps)} }}"
            case 2:
                return f"if {self.condition()} {{ {self.block(depth, jumps)} }} else {{ {self.block(depth, jumps)} }}"
            case 3:
                first, second = (self.block(depth, [*jumps, "break;"]) for _ in range(2))
                return f"switch {self.value()} {{ case 0 {{ {first} }} default {{ {second} }} }}"
            case 4:
                return f"while {self.condition()} {{ {self.block(depth, in_loop)} }}"
            case 5:
                end = f"continuing {{ {self.block(depth, [])} break if {self.condition()}; }}"
                return f"loop {{ {self.block(depth, in_loop)} {end} }}"
            case _:
                return self.simple()


def program(random: Random) -> str:
    count = random.randrange(3)
    source = HEADER
    for index in range(count):
        body = Body(random, index, is_entry=False)
        leave = f"return {body.value()};"
        source += f"fn f{index}({PARAMETERS}) -> u32 {{ {LOCALS} {body.block(3, [leave])} {leave} }}\n"
    body = Body(random, count, is_entry=True)
    statements = " ".join(body.statement(3, ["return;"]) for _ in range(3))
    last = f"if {random.choice(body.places)} > 0 {{ {random.choice(['workgroupBarrier();', '_ = subgroupElect();'])} }}"
    return source + f"@compute @workgroup_size(1) fn main({INPUTS}) {{ {LOCALS} {statements} {last} }}\n"
