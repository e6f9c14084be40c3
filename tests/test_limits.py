"""Absurd shaders are compiled or clearly refused. WOAD names the program.

For an optimised build, WOAD_BOUNDED=1 adds the largest inputs, holds each run to 512 KiB of stack and 1 GiB of memory,
and prints the worst costs. Time is held only to ten times what is promised, since machines differ.
"""

import os
import re
import subprocess
import tempfile
import unittest
from typing import ClassVar

IS_BOUNDED = "WOAD_BOUNDED" in os.environ
LONG = 100_000 if IS_BOUNDED else 20_000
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
    "doubling indices": main(
        "let p0 = &m[0][0];"
        + "".join(f"if *p{n} > 1 {{ return; }} let p{n + 1} = &m[*p{n}][*p{n}];" for n in range(60))
        + "out = *p60;",
        resource_variable(1, "storage", "m: array<array<u32, 2>, 2>"),
    ),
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


def repeated(count, form, between="\n"):
    return between.join(form.format(n=n, after=n + 1) for n in range(count))


def before_barrier(body, declarations=""):
    """The barrier's uniformity depends on all of `body`, in which `k` is uniform."""
    declarations += resource_variable(1, "uniform", "k: u32")
    return main("x = k;" + body + "if x > 0 { workgroupBarrier(); }", declarations)


def variables(count):
    return repeated(count, "var v{n} = k;")


TANGLED = 20_000


def tangled_calls():
    """Each function `c{n}` reaches a large set of the globals `g{n}` that is unlike any other's."""
    return "fn a0() {} fn b0() {}" + "".join(
        f"fn a{n + 1}() {{ _ = g{n * 7919 % TANGLED}; a{n}(); }} fn b{n + 1}() {{ _ = g{n * 6007 % TANGLED}; b{n}(); }}"
        f"fn c{n}() {{ a{n}(); b{n * 7717 % TANGLED}(); }}"
        for n in range(TANGLED)
    )


def shared_workgroup_variables():
    """Each of the entry points finds the same few variables by way of many functions."""
    variables = repeated(65, "var<workgroup> w{n}: u32;")
    users = (
        repeated(400, "fn f{n}() {{" + repeated(65, "_ = w{n};") + "}}") + "fn top() {" + repeated(400, "f{n}();") + "}"
    )
    return variables + users + repeated(400, "@compute @workgroup_size(1) fn e{n}() {{ top(); }}")


POINTERS = repeated(255, "p{n}: ptr<function, u32>", ",")
PASSED = "f(" + repeated(255, "&v{n}", ",") + ");"
MATRIX = "const m = mat4x4f(" + repeated(16, "{after}", ",") + ");"

COMPILED |= {
    "variables and branches": before_barrier(variables(LONG) + repeated(LONG, "if k > {n} {{ v{n} = x; }}")),
    "variables and exits": before_barrier(
        variables(LONG) + "loop {" + repeated(LONG, "v{n} = x; if k > {n} {{ break; }}") + "}"
    ),
    "unreachable ends of cases": main(
        "var y = 0u; loop { continuing { switch x {"
        + repeated(11_000, "case {n} {{ y = {n}; _ = y; if out > 0 {{ break; }} else {{ break; }} }}")
        + "default {} } out = y; break if out > 0; } }"
    ),
    "stores deep in a struct": main(
        "var v: S239; let p = &v" + ".a" * 240 + ";" + "*p = x;" * LONG + "out = *p;",
        chain(239, "struct S0 { a: u32 }", "struct S{n} {{ a: S{before} }}"),
    ),
    "cases that assign": before_barrier("switch k {" + repeated(16_000, "case {n} {{ x = {n}; }}") + "default {} }"),
    "uniform calls": before_barrier(
        f"x = f{LONG}(x);",
        chain(LONG, "fn f0(a: u32) -> u32 { return a; }", "fn f{n}(a: u32) -> u32 {{ return f{before}(a); }}"),
    ),
    "lent globals": main(
        repeated(40_000, "f(&g{n});"),
        repeated(40_000, "var<private> g{n}: u32;") + "fn f(p: ptr<private, u32>) { *p = 1; }",
    ),
}

# Each is near the limit on tokens or bytes, and has its exit status and some of its message.
LARGEST = {
    "sum": (0, "", lambda: main("out = x" + "+x" * 1_999_000 + ";")),
    "branches": (0, "", lambda: main("if x>0{}" * 660_000)),
    "indices": (0, "", lambda: main("var a: array<u32, 9>;" + "a[x]=a[x];" * 399_000)),
    "declarations": (0, "", lambda: main(repeated(790_000, "let a{n}=x;"))),
    "entry points": (0, "", lambda: repeated(240_000, "@fragment fn e{n}(){{}}")),
    "analysed sum": (0, "", lambda: before_barrier("var y = k; x = x" + "+y+x" * 990_000 + ";")),
    "tokens": (1, "more tokens", lambda: main("x/=x;" * 3_300_000)),
    "workgroup variables of many entry points": (1, "use variables more often", shared_workgroup_variables),
    "divisions": (1, "instructions", lambda: main("var y = i32(x);" + "y/=y;" * 999_000)),
    "matrix constants": (1, "components", lambda: main("_ = m" + "+m" * 1_999_000 + ";", MATRIX)),
    "inputs": (
        1,
        "inputs and outputs",
        lambda: "struct S {"
        + repeated(256, "@location({n}) m{n}: f32,")
        + "}"
        + repeated(300_000, "@fragment fn e{n}(s:S){{}}"),
    ),
    "nested assignments": (
        1,
        "uniformity analysis",
        lambda: before_barrier(variables(300_000) + "while k>0{" * 250 + repeated(300_000, "v{n}=x;") + "}" * 250),
    ),
    "pointers and returns": (
        1,
        "uniformity analysis",
        lambda: before_barrier(variables(255) + PASSED, f"fn f({POINTERS}) {{" + "if k>0{return;}" * 400_000 + "}"),
    ),
    "tangled lent globals": (
        1,
        "alias analysis",
        lambda: main(
            repeated(TANGLED, "f(&g{n});"),
            repeated(TANGLED, "var<private> g{n}: u32;")
            + tangled_calls()
            + ("fn f(p: ptr<private, u32>) { _ = *p;" + repeated(TANGLED, "c{n}();") + "}"),
        ),
    ),
    "shared bindings": (
        0,
        "",
        lambda: repeated(
            20_000, "@group(0) @binding({n}) var a{n}: sampler; @group(0) @binding({n}) var b{n}: sampler;"
        )
        + ("fn f() {" + repeated(20_000, "_ = a{n};") + "}")
        + repeated(100_000, "@fragment fn e{n}() {{ f(); }}"),
    ),
    "tangled bindings": (
        1,
        "shared bindings",
        lambda: repeated(TANGLED, "@group(0) @binding(0) var g{n}: sampler;") + tangled_calls(),
    ),
    "errors on one line": (1, "no variable", lambda: main("x=x;" * 900_000 + "x=y;" * 90_000)),
    "names to suggest": (1, "no variable", lambda: main(repeated(700_000, "let a{n}=1;") + repeated(150, "_=z{n};"))),
    "strings": (1, "no strings", lambda: '"" ' * 5_000_000),
    "unclosed functions": (1, "never closed", lambda: "fn f(){" * 500_000),
    "nested failures": (1, "last", lambda: main("loop{continuing{" * 99 + "x=x;" * 990_000 + "} x }" * 99)),
    "conditionals": (1, "?:", lambda: main("x=x" + "?x:x" * 900_000 + ";")),
    "cycle": (1, "itself", lambda: repeated(700_000, "const a{n}=a{after};") + "const a700000=a0" + "+a1" * 200 + ";"),
}


def entry_points(count, body):
    return repeated(count, "@compute @workgroup_size(1) fn e{n}() {{" + body + "}}")


TEXTURES = repeated(
    3000, "@group(2) @binding({n}) var t{n}: texture_2d<f32>; @group(1) @binding({n}) var s{n}: sampler;"
)
USES = repeated(3000, "_ = t{n};")
SAMPLES = repeated(3000, "_ = textureSampleLevel(t, s{n}, vec2f(), 0);")
# What each entry point or caller would repeat.
REFLECTED = {
    "shared overrides": f"override o = 1; override sum = {'o + ' * 50_000} o;" + entry_points(50_000, "_ = sum;"),
    "shared bindings": f"{TEXTURES} fn f() {{ {USES} }}" + entry_points(3000, "f();"),
    "all pairs": main(repeated(3000, "f(t{n});"), f"{TEXTURES} fn f(t: texture_2d<f32>) {{ {SAMPLES} }}"),
    "many large constants": repeated(50_000, "const c{n} = array<u32, 900000>();"),
}

CHAIN_OF_OVERRIDES = chain(5000, "override o0 = 0u;", "override o{n} = o{before} + 1;")
OPENED = {
    "functions that share a chain": CHAIN_OF_OVERRIDES
    + main("f5000();", chain(5000, "fn f0() {}", "fn f{n}() {{ out = o5000; f{before}(); }}")),
    "entry points that share a chain": OUT
    + CHAIN_OF_OVERRIDES
    + "var<private> p = o5000;"
    + entry_points(5000, "out = p;"),
    "locals": main(repeated(200_000, "let v{n} = x;")),
    "prints": "requires chromium_print;"
    + main("f();", f"fn f() {{ {'f' * 16000}(); }} fn {'f' * 16000}() {{ {'print(1);' * 200_000} }}"),
}


class Limits(unittest.TestCase):
    costs: ClassVar[list] = []

    def compile(self, name, source, verb="compile", form="spirv", options=()):
        """The exit status, and the diagnostics."""
        command = [os.environ["WOAD"], verb, "-", "--format", form, "-o", os.devnull, *options]
        with tempfile.NamedTemporaryFile("r") as cost:
            if IS_BOUNDED:
                command = [
                    "time",
                    "-qo",
                    cost.name,
                    "-f",
                    "%U %S %M",
                    "prlimit",
                    "--stack=524288",
                    "--cpu=20",
                    *command,
                ]
            done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=300)
            if IS_BOUNDED:
                user, system, kibibytes = map(float, cost.read().split())
                self.costs.append((user + system, kibibytes / 1024, name))
                self.assertLess(kibibytes, 1 << 20)
        return done.returncode, done.stderr.decode()

    @classmethod
    def tearDownClass(cls):
        if cls.costs:
            print("\nslowest: {:.2f} s, {:.0f} MiB, {}".format(*max(cls.costs)))
            print("largest: {:.2f} s, {:.0f} MiB, {}".format(*max(cls.costs, key=lambda cost: cost[1])))

    def test_compiled(self):
        for name, source in COMPILED.items():
            with self.subTest(name):
                self.assertEqual(self.compile(name, source), (0, ""))

    def test_open_sizes(self):
        source = main("w[x] = 1;", chain(LONG, "override o0 = 0u;", "override o{n} = o{before} + 1;"))
        source += f"var<workgroup> w: array<u32, o{LONG}>;"
        self.assertEqual(self.compile("open size", source, options=["--spec-constants"]), (0, ""))

    @unittest.skipUnless(IS_BOUNDED, "too slow without optimisation")
    def test_debugged_and_open(self):
        for name, source in (COMPILED | OPENED).items():
            with self.subTest(name):
                status, errors = self.compile(f"{name}, with -g and open", source, options=["-g", "--spec-constants"])
                self.assertTrue(status == 0 or (status == 1 and "limit of" in errors), errors[:300])

    @unittest.skipUnless(IS_BOUNDED, "too slow without optimisation")
    def test_as_text(self):
        for name, source in (COMPILED | REFUSED).items():
            for form in ("msl", "hlsl", "glsl"):
                with self.subTest(name, form=form):
                    status, errors = self.compile(f"{name}, as {form}", source, form=form)
                    is_clear = re.search("limit of|unsupported-by-target|entry point", errors)
                    self.assertTrue(status == 0 or (status == 1 and is_clear), f"{status}: {errors[:300]}")

    @unittest.skipUnless(IS_BOUNDED, "too slow without optimisation")
    def test_reflected(self):
        for name, source in (COMPILED | REFUSED | REFLECTED).items():
            for form in ("json", "c"):
                with self.subTest(name, form=form):
                    status, errors = self.compile(f"{name}, reflected", source, "reflect", form)
                    self.assertTrue(status == 0 or (status == 1 and "the limit of" in errors), errors[:300])

    def test_refused(self):
        for name, source in REFUSED.items():
            with self.subTest(name):
                status, errors = self.compile(name, source)
                self.assertEqual(status, 1)
                self.assertRegex(errors.splitlines()[0], r"^-:\d+:\d+: error: .* the limit of \d+")

    @unittest.skipUnless(IS_BOUNDED, "too slow without optimisation")
    def test_largest(self):
        for name, (expected, message, make) in LARGEST.items():
            with self.subTest(name):
                status, errors = self.compile(name, make())
                self.assertEqual(status, expected, errors[:300])
                self.assertIn(message, errors.partition("\n")[0])

    def test_errors_are_cut_off(self):
        _, errors = self.compile("errors", main("x = y;" * LONG))
        self.assertEqual(errors.count(": error: "), 100)
        self.assertIn("only the first 100 errors are shown [too-many-diagnostics]", errors)
