"""Shaders that grow in one way each, to show a cost that is worse than linear.

A shape is a function from a number of items to a shader. Its results reach a buffer, so that none of it is dead code.
Items are numbered with five digits, so that ten times the items are ten times the bytes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from cpu.meter import Job

Generator = Callable[[int], str]


@dataclass(frozen=True)
class Shape:
    name: str
    generate: Generator
    items: int  # In the smaller shader.
    left_out: Job | None  # A job in which each of many entry points must list, or search, many things.


SHAPES: list[Shape] = []
ZERO = 10_000  # The number before that of the first item.
BUFFERS = """@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@group(0) @binding(1) var<uniform> k: u32;
"""


def shape(items: int = 1000, left_out: Job | None = None) -> Callable[[Generator], Generator]:
    """There are fewer items only where a limit in docs/limits.md would refuse ten times 1,000."""

    def register(generate: Generator) -> Generator:
        SHAPES.append(Shape(generate.__name__.replace("_", " "), generate, items, left_out))
        return generate

    return register


def each(count: int, form: str, between: str = "\n") -> str:
    """`form` for each item, with `#` for its number, `#-` for the one before, and `#0` for its index."""
    return between.join(
        form.replace("#-", str(n - 1)).replace("#0", f"0x{n - ZERO - 1:04x}").replace("#", str(n))
        for n in range(ZERO + 1, ZERO + 1 + count)
    )


def main(body: str, declarations: str = "") -> str:
    """`x` starts out uniform and unknown, and is the result."""
    return f"{BUFFERS}{declarations}\n@compute @workgroup_size(64) fn main() {{\nvar x = k;\n{body}\nout[0] = x;\n}}\n"


def before_barrier(body: str, declarations: str = "") -> str:
    """The uniformity analysis has to follow all that `x` depends on."""
    return main(body + "\nif x > 0 { workgroupBarrier(); }", declarations)


def with_variables(count: int, body: str) -> str:
    """A variable for each item is live across `body`, and a barrier depends on them all."""
    return before_barrier(each(count, "var v# = k + #;") + body + each(count, "x ^= v#;"))


def wide_struct(count: int) -> str:
    return "struct S {" + each(count, "m#: u32,") + "}"


# Functions and calls


@shape()
def many_functions(n: int) -> str:
    return main(each(n, "x = f#(x);"), each(n, "fn f#(a: u32) -> u32 { return a * # + k; }"))


@shape()
def deep_calls(n: int) -> str:
    calls = each(n, "fn f#(a: u32) -> u32 { return f#-(a) + #; }")
    return before_barrier(f"x = f{ZERO + n}(x);", f"{calls} fn f{ZERO}(a: u32) -> u32 {{ return a; }}")


@shape()
def diamond_calls(n: int) -> str:
    level = """fn l#(a: u32) -> u32 { return f#-(a + 1); } fn r#(a: u32) -> u32 { return f#-(a * 3); }
fn f#(a: u32) -> u32 { return l#(a) ^ r#(a); }"""
    bottom = f"fn f{ZERO}(a: u32) -> u32 {{ if a > 0 {{ workgroupBarrier(); }} return a; }}"
    return before_barrier(f"x = f{ZERO + n}(x);", bottom + each(n, level))


@shape()
def entry_points_sharing_calls(n: int) -> str:
    calls = f"var<workgroup> w: u32; fn f{ZERO}() {{ out[0] = w; }}" + each(n, "fn f#() { w += #; f#-(); }")
    return BUFFERS + calls + each(n, "@compute @workgroup_size(64) fn e#() { f#(); }")


@shape()
def entry_points_sharing_a_function(n: int) -> str:
    function = "fn f(a: u32) -> u32 { var x = a;" + each(n, "x = x * # + k;") + "return x; }"
    entry = "@fragment fn e#(@builtin(position) p: vec4f) -> @location(0) u32 { return f(u32(p.x)); }"
    return BUFFERS + function + each(n, entry)


@shape(left_out=Job.LIFT)
def entry_points_sharing_a_binding(n: int) -> str:
    entry = "@group(1) @binding(0) var<uniform> u#: u32; @compute @workgroup_size(1) fn e#() { f#(u#); }"
    return BUFFERS + f"fn f{ZERO}(a: u32) {{ out[0] = a; }}" + each(n, "fn f#(a: u32) { f#-(a + #); }" + entry)


@shape(left_out=Job.REFLECT)
def bindings_shared_down_calls(n: int) -> str:
    """Each binding has two variables, so no entry point may reach both."""
    level = """@group(1) @binding(#) var<uniform> a#: u32; @group(1) @binding(#) var<uniform> b#: u32;
fn f#() { out[1] += a#; f#-(); } @compute @workgroup_size(1) fn e#() { f#(); }"""
    return BUFFERS + f"fn f{ZERO}() {{}}" + each(n, level)


# Pointers


@shape()
def pointers_down_calls(n: int) -> str:
    calls = each(n, "fn f#(p: ptr<function, u32>) { *p += #; f#-(p); }")
    return before_barrier(f"f{ZERO + n}(&x);", f"fn f{ZERO}(p: ptr<function, u32>) {{}}" + calls)


@shape()
def pointers_to_locals(n: int) -> str:
    swap = "fn swap(p: ptr<function, u32>, q: ptr<function, u32>) { let t = *p; *p = *q + 1; *q = t; }"
    return before_barrier(each(n, "var v# = k; swap(&x, &v#);"), swap)


@shape(25)
def pointer_parameters(n: int) -> str:
    function = "fn f(" + each(n, "p#: ptr<function, u32>,") + ") {" + each(n, "*p# += k;") + "}"
    call = "f(" + each(n, "&v#,") + ");"
    return before_barrier(each(n, "var v# = k;") + call * 40 + each(n, "x ^= v#;"), function)


@shape()
def globals_by_pointer_and_name(n: int) -> str:
    declarations = each(n, "var<private> g#: u32; fn set#() { g# = k; }")
    return main(each(n, "set#(); x += f(&g#);"), declarations + "fn f(p: ptr<private, u32>) -> u32 { return *p; }")


@shape()
def globals_crossing_two_call_chains(n: int) -> str:
    level = """var<private> a#: u32; var<private> b#: u32;
fn use_a#() { a# += k; use_a#-(); } fn use_b#() { b# += k; use_b#-(); }
fn f#(p: ptr<private, u32>) { use_a#(); out[1] = *p; } fn g#(p: ptr<private, u32>) { use_b#(); out[2] = *p; }"""
    return main(each(n, "f#(&b#); g#(&a#);"), f"fn use_a{ZERO}() {{}} fn use_b{ZERO}() {{}}" + each(n, level))


@shape()
def globals_lent_into_diamond_calls(n: int) -> str:
    """The two sides of each diamond use different globals, and no call is lent one that it reaches."""
    level = """var<private> a#: u32; var<private> b#: u32;
fn l#() { a# += k; l#-(); r#-(); } fn r#() { b# += k; r#-(); l#-(); }
fn f#(p: ptr<private, u32>, q: ptr<private, u32>) { l#-(); r#-(); *p += *q; }"""
    return main(each(n, "f#(&a#, &b#);"), f"fn l{ZERO}() {{}} fn r{ZERO}() {{}}" + each(n, level))


@shape()
def chain_of_pointer_lets(n: int) -> str:
    return before_barrier(f"let p{ZERO} = &x;" + each(n, "let p# = p#-; *p# += k;"))


# Straight-line code


@shape()
def one_long_function(n: int) -> str:
    return main(each(n, "let a# = x * # + k; x = a# ^ (x >> 3);"))


@shape()
def one_long_line(n: int) -> str:
    return main(each(n, "/* é */ x = x * # + k;")).replace("\n", " ")


@shape()
def one_long_expression(n: int) -> str:
    return main("x = x" + each(n, " + out[#] * k") + ";")


@shape()
def one_long_condition(n: int) -> str:
    return before_barrier("x = u32(x > 0" + each(n, " && k != #") + ");")


@shape()
def repeated_expressions(n: int) -> str:
    return main(each(n, "x += (k * 3 + 1) ^ (k * #);") + each(n, "x ^= k * #;"))


@shape()
def loads_between_stores(n: int) -> str:
    return main(each(n, "out[#] = out[#-] + out[k];"))


@shape()
def chain_of_dead_values(n: int) -> str:
    return main(f"var d{ZERO} = k;" + each(n, "var d# = d#- * 3; if k > # { d# += 1; }"))


# Control flow


@shape()
def variables_across_branches(n: int) -> str:
    return with_variables(n, each(n, "if k > # { v# = x; } else { x += 1; }"))


@shape()
def variables_across_breaks(n: int) -> str:
    return with_variables(n, "loop {" + each(n, "x += v#; if x > # { break; }") + each(n, "v# += x;") + "}")


@shape()
def variables_assigned_between_breaks(n: int) -> str:
    return with_variables(n, "loop {" + each(n, "v# += x; if v# > k { break; }") + "}")


@shape()
def variables_assigned_between_continues(n: int) -> str:
    return with_variables(n, "for (; x < 9; x++) {" + each(n, "if v# > k { v# = x; continue; }") + "}")


@shape()
def variables_across_loops(n: int) -> str:
    return with_variables(n, each(n, "while v# < k { v# += x; }"))


@shape()
def variables_across_loops_in_a_loop(n: int) -> str:
    inner = "while v# < k { v# += x; if k > 1 { break; } } if k > # { continue; }"
    return with_variables(n, "for (; x < k; x++) {" + each(n, inner) + "}")


@shape()
def variables_assigned_in_cases(n: int) -> str:
    return with_variables(n, "switch k {" + each(n, "case # { v# = x; }") + "default {} }")


@shape(99)
def variables_assigned_in_else_ifs(n: int) -> str:
    return with_variables(n, each(n, "if k == # { v# = x; }", " else "))


@shape(25)
def variables_assigned_in_nested_ifs(n: int) -> str:
    return with_variables(n, each(n, "if v# < k { v# += x;") + "}" * n)


@shape(25)
def variables_assigned_in_nested_loops(n: int) -> str:
    """Each variable has a value of its own in each loop around it, so only the limit on nesting bounds this one."""
    return with_variables(n, each(n, "while v# < k { v# += x;") + "}" * n)


@shape()
def counted_loops(n: int) -> str:
    return main("var a: array<u32, 8>;" + each(n, "for (var i = 0u; i < 8; i++) { a[i] += x; x ^= a[7 - i] + #; }"))


@shape()
def values_rotated_in_a_loop(n: int) -> str:
    """Each iteration moves a value one variable on, which is the worst case for finding a fixed point."""
    return with_variables(n, f"var v{ZERO} = 0u; while v{ZERO} < k {{" + each(n, "v#- = v#;") + "}")


@shape()
def early_returns(n: int) -> str:
    function = "fn f(a: u32) -> u32 { var x = a;" + each(n, "if x == # { return k; } x = x * 3 + k;") + "return x; }"
    return before_barrier("x = f(x);", function)


@shape()
def barriers_in_branches(n: int) -> str:
    return main(each(n, "x = x * 3 + k; if x > # { workgroupBarrier(); }"))


@shape()
def constant_branches(n: int) -> str:
    return main(f"let c{ZERO} = 1;" + each(n, "var c# = 0; if c#- == 1 { c# = 1; x += k; } else { x = #; }"))


@shape()
def samples_after_discards(n: int) -> str:
    texture = "@group(1) @binding(0) var t: texture_2d<f32>; @group(1) @binding(1) var s: sampler;"
    body = each(n, "c += textureSample(t, s, c.xy); if c.w > # { discard; } out[#] = k;")
    return f"{BUFFERS}{texture} @fragment fn main() -> @location(0) vec4f {{ var c: vec4f; {body} return c; }}"


# Guards


@shape()
def guards_on_one_index(n: int) -> str:
    return main("let i = out[1]; var a: array<u32, 64>;" + each(n, "if i < # { a[i] += x; x += out[i] / i; }"))


@shape()
def bounds_on_one_index(n: int) -> str:
    return main("let i = out[1]; var a: array<u32, 64>;" + each(n, "if i >= # + k { return; } a[i] += x; x += a[k];"))


@shape()
def chain_of_indices(n: int) -> str:
    return main(f"var a: array<u32, 64>; let i{ZERO} = k & 7;" + each(n, "let i# = i#- + 1; a[i#] += x; x += a[k];"))


# Data


@shape()
def wide_struct_in_buffers(n: int) -> str:
    buffers = "@group(1) @binding(0) var<uniform> a: S; @group(1) @binding(1) var<storage, read_write> b: S;"
    return main("b = a;" + each(n, "x += b.m#;"), wide_struct(n) + buffers)


@shape()
def wide_struct_filled_by_member(n: int) -> str:
    result = "@group(1) @binding(0) var<storage, read_write> b: S;"
    return before_barrier("var s: S;" + each(n, "s.m# = x; x += k;") + "b = s;", wide_struct(n) + result)


@shape()
def wide_struct_filled_in_branches(n: int) -> str:
    return before_barrier("var s: S;" + each(n, "if k > # { s.m# = x; }") + each(n, "x ^= s.m#;"), wide_struct(n))


@shape()
def wide_struct_passed_by_value(n: int) -> str:
    readers = each(n, "fn f#(s: S) -> u32 { return s.m#; }")
    return main("let s = S(" + each(n, "k + #,") + ");" + each(n, "x += f#(s);"), wide_struct(n) + readers)


@shape()
def array_filled_by_element(n: int) -> str:
    return main(f"var a: array<u32, {n}>;" + each(n, "a[#0] = x; x += k;") + "x = a[x];")


@shape()
def table_indexed_in_one_function(n: int) -> str:
    return main(each(n, "x += table[x] + table[#0];"), "const table = array<u32, " + f"{n}>({each(n, '#,')});")


@shape()
def table_indexed_in_many_functions(n: int) -> str:
    """The table is abstract, so each use converts it."""
    readers = each(n, "fn f#(i: u32) -> u32 { return u32(table[i]); }")
    return main(each(n, "x += f#(x);"), f"const table = array({each(n, '#,')});" + readers)


@shape()
def runtime_table_indexed_in_branches(n: int) -> str:
    return main(f"let table = array({each(n, 'k + #,')});" + each(n, "if k > # { x += table[x]; }"))


# Declarations


@shape()
def chain_of_constants(n: int) -> str:
    return main(f"x += c{ZERO};", each(n, "const c#- = c# + 1;") + f"const c{ZERO + n} = 0;")


@shape()
def chain_of_overrides(n: int) -> str:
    return main(each(n, "x ^= o#;"), each(n, "override o# = o#- + 1;") + f"override o{ZERO} = 0u;")


@shape()
def chain_of_globals(n: int) -> str:
    declarations = each(n, "override o# = o#- + 1; var<private> g# = o#; fn f#() { g# += g#-; }")
    first = f"override o{ZERO} = 0u; var<private> g{ZERO} = 1u;"
    return main(each(n, "f#();") + f"x = g{ZERO + n};", first + declarations)


@shape()
def chain_of_aliases(n: int) -> str:
    return main(each(n, "x += A#(k);"), each(n, "alias A# = A#-;") + f"alias A{ZERO} = u32;")


@shape()
def many_resources(n: int) -> str:
    return main(each(n, "x += b#[x];"), each(n, "@group(1) @binding(#) var<storage> b#: array<u32>;"))


@shape()
def many_workgroup_variables(n: int) -> str:
    return main(each(n, "w#[k] = x; x += w#[x];"), each(n, "var<workgroup> w#: array<u32, #>;"))


@shape()
def distinct_types(n: int) -> str:
    return main(each(n, "var s#: S#; s#.a[k] = x; x += s#.a[x];"), each(n, "struct S# { a: array<u32, #>, b: f32 }"))


@shape()
def distinct_literals(n: int) -> str:
    return main("var v = vec2f(f32(k));" + each(n, "v = v * #.5 + vec2(0.#, 1.#e3); x ^= #u;") + "x += u32(v.x);")
