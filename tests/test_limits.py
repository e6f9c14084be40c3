"""Absurd shaders are compiled or clearly refused. WOAD names the program; WOAD_STACK_KIB may shrink its stack."""

import os
import resource
import subprocess
import unittest

LONG = 20_000
OUT = "@group(0) @binding(0) var<storage, read_write> out: u32;\n"


def main(body, declarations=""):
    return f"{OUT}{declarations}\n@compute @workgroup_size(1) fn main() {{ var x = out; {body} }}"


def in_deepest_block(statement):
    return main("for (; x < 9; x++) { " * 254 + statement + " }" * 254)


def chain(count, first, link):
    """Declarations 0 to `count`, last first, where `link` makes each from the one before."""
    return "\n".join([link.format(n=n, before=n - 1) for n in range(count, 0, -1)] + [first])


def nested_arrays(depth):
    return chain(depth, "alias A0 = u32;", "alias A{n} = array<A{before}, 1>;")


def doubling_structs(depth, leaf):
    return chain(depth, f"struct S0 {{ a: {leaf} }}", "struct S{n} {{ a: S{before}, b: S{before} }}")


def resource_variable(binding, space, declaration):
    return f"@group(0) @binding({binding}) var<{space}> {declaration};"


WRITABLE = "storage, read_write"
POINTER_CALLS = chain(LONG, "fn f0(p: ptr<function, u32>) {}", "fn f{n}(p: ptr<function, u32>) {{ f{before}(p); }}")
SHARED_CALLS = f"var<workgroup> w: u32; fn top() {{ f{LONG}(); }}" + chain(
    LONG, "fn f0() {}", "fn f{n}() {{ w = 1; f{before}(); }}"
)
DOUBLING_CONSTANTS = chain(27, "const c0 = array(1, 2);", "const c{n} = array(c{before}, c{before});")
DOUBLING_CALLS = doubling_structs(29, "u32") + chain(
    29, "fn f0(p: ptr<function, S0>) {}", "fn f{n}(p: ptr<function, S{n}>) {{ f{before}(&p.a); f{before}(&p.b); }}"
)
HUGE_ARRAYS = (
    "alias A = array<u32, 1000000000>; var<workgroup> w: A;"
    + resource_variable(1, WRITABLE, "a: A")
    + resource_variable(2, "uniform", "b: A")
)

COMPILED = {
    "sum": main("out = x" + " + x" * LONG + ";"),
    "conjunction": main("out = u32(x > 0" + " && x > 1" * LONG + ");"),
    "else if": main("if x == 0 {}" + " else if x == 1 { out++; }" * 998),
    "constants": main(f"out = c{LONG};", chain(LONG, "const c0 = 0;", "const c{n} = c{before} + 1;")),
    "overrides": main(f"out = o{LONG};", chain(LONG, "override o0 = 0u;", "override o{n} = o{before} + 1;")),
    "calls": main(f"f{LONG}(&x);", POINTER_CALLS),
    "entry points": SHARED_CALLS + chain(LONG, "", "@compute @workgroup_size(1) fn e{n}() {{ top(); }}"),
    "deepest calls": in_deepest_block("out = " + "min(x, " * 510 + "x" + ")" * 510 + ";"),
    "deepest operators": in_deepest_block("out = " + "u32(x > 0 && x < 1 + x * " * 100 + "x" + ")" * 100 + ";"),
    "deepest indices": in_deepest_block("var v: vec2u; out = " + "v[" * 510 + "x" + "]" * 510 + ";"),
    "deepest templates": main("const n = " + "array<u32, " * 170 + "1" + ">(1)[0]" * 170 + ";"),
    "deepest type": main("a = a;", nested_arrays(250) + resource_variable(1, WRITABLE, "a: A250")),
    "doubling constant": main("let t = c27; out = u32(t" + "[x]" * 28 + ");", DOUBLING_CONSTANTS),
    "doubling zero": main("var s: S29;", doubling_structs(29, "u32")),
    "huge copy": main("a = b; var c = a; w = c;", HUGE_ARRAYS),
    "long literal": main("out = u32(0." + "1" * 1_000_000 + ");"),
}

REFUSED = {
    "parentheses": main("out = " + "(" * LONG + "x" + ")" * LONG + ";"),
    "negations": main("out = " + "~" * LONG + "x;"),
    "swizzles": main("out = vec2(x)" + ".xy" * LONG + ".x;"),
    "nested swizzles": main("out = " + "(" * 200 + "vec2(x)" + (".xy" * 200 + ")") * 200 + ".x;"),
    "inputs": "struct S {" + "".join(f"@location({i}) m{i}: f32," for i in range(257)) + "} @fragment fn f(s: S) {}",
    "templates": "alias A = " + "array<" * LONG + "u32" + ", 1>" * LONG + ";",
    "blocks": main("{" * LONG + "}" * LONG),
    "else if": main("if x == 0 {}" + " else if x == 1 {}" * LONG),
    "type depth": nested_arrays(LONG),
    "type size": doubling_structs(60, "u32"),
    "name": f"const {'a' * 1_000_000} = 1;",
    "members": "struct S {" + "".join(f"m{i}: u32," for i in range(LONG)) + "}",
    "cases": main("switch x {" + "".join(f"case {i} {{}}" for i in range(LONG)) + "default {} }"),
    "parameters": "fn f(" + "".join(f"p{i}: u32," for i in range(256)) + ") {}",
    "arguments": "const a = array(" + "1," * 70_000 + ");",
    "doubling copy": main("s = s;", doubling_structs(29, "u32") + resource_variable(1, WRITABLE, "s: S29")),
    "doubling zeroing": main("_ = &w;", doubling_structs(29, "atomic<u32>") + "var<workgroup> w: S29;"),
    "doubling calls": main("var s: S29; f29(&s);", DOUBLING_CALLS),
    "doubling idle calls": main("var s: S29; f29(&s);", DOUBLING_CALLS.replace("&p.b);", "&p.b);" + "_ = p;" * 1000)),
}


def shrink_stack():
    if size := int(os.environ.get("WOAD_STACK_KIB", "0")) * 1024:
        resource.setrlimit(resource.RLIMIT_STACK, (size, size))


def compile_source(source):
    command = [os.environ["WOAD"], "compile", "-", "--format", "spirv"]
    return subprocess.run(command, input=source.encode(), capture_output=True, preexec_fn=shrink_stack, timeout=300)


class Limits(unittest.TestCase):
    def test_compiled(self):
        for name, source in COMPILED.items():
            with self.subTest(name):
                done = compile_source(source)
                self.assertEqual(done.returncode, 0, done.stderr[:300])

    def test_refused(self):
        for name, source in REFUSED.items():
            with self.subTest(name):
                done = compile_source(source)
                self.assertEqual(done.returncode, 1, done.stderr[:300])
                self.assertRegex(done.stderr.decode().splitlines()[0], r"^-:\d+:\d+: error: .* the limit of \d+")

    def test_errors_are_cut_off(self):
        errors = compile_source(main("y = 1;" * LONG)).stderr.decode()
        self.assertEqual(errors.count(": error: "), 100)
        self.assertIn("only the first 100 errors are shown [too-many-diagnostics]", errors)
