"""Linking keeps each name's meaning, the author's positions, and a linear cost. WOAD names the program."""

import json
import random
import re

from file_tests import FILES
from test_command_line import InFolder

# So few that they collide, with each other, with WGSL's own, and with those that the linker makes.
NAMES = ("a", "b", "c", "min", "m1_a", "a_1")
MODULES = ("main", "m1", "m2", "m3")


class RandomProject:
    """Constants and functions whose assertions hold only if each name is given the meaning that WESL says."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.values = {module: {} for module in MODULES}
        self.files = {}
        for index, module in reversed(list(enumerate(MODULES))):
            self.files[f"{module}.wesl"] = self.module(module, MODULES[index + 1 :])

    def either(self, kept, dropped):
        forms = ("{0}", "@if(ON) {0} @else {1}", "@if(OFF) {1}\n@elif(!OFF) {0}\n@else {1}", "@if(!ON) {1} {0}")
        return self.random.choice(forms).format(kept, dropped)

    def term(self, scope, module):
        choices = [(str(number), number) for number in (1, 7)] + list(scope.items())
        for other in MODULES[MODULES.index(module) :]:
            choices += [(f"package::{other}::{name}", value) for name, value in self.values[other].items()]
        if "min" not in scope and "min" not in self.later:
            choices.append(("min(3, 5)", 3))
        return self.random.choice(choices)

    def constant(self, name, scope, module):
        (left, a), (right, b) = self.term(scope, module), self.term(scope, module)
        salt = self.random.randrange(1000)
        scope[name] = (a * 3 + b + salt) % 1009
        return self.either(f"const {name} = ({left} * 3 + {right} + {salt}) % 1009;", f"const {name} = none::x;")

    def block(self, outer, module, depth):
        scope, lines = dict(outer), []
        for name in self.random.sample(NAMES, 2):
            lines.append(self.constant(name, scope, module))
            if depth > 0:
                lines.append(self.either(self.block(scope, module, depth - 1), "{ none(); }"))
            lines += ["const_assert {} == {};".format(*self.term(scope, module)) for _ in range(3)]
        return "{ // A comment.\n" + "\n".join(lines) + "}"

    def module(self, module, others):
        names = self.random.sample(NAMES, 4)
        scope, lines = {}, []
        for name in names[:2] if others else ():
            other = self.random.choice(others)
            item, scope[name] = self.random.choice(list(self.values[other].items()))
            lines.append(self.either(f"import super::{other}::{item} as {name};", f"import none::{name};"))
        self.later = names[2:]
        for name in self.later:
            lines.append(self.constant(name, scope, module))
            self.values[module][name] = scope[name]
        calls = "".join(f"package::{other}::run();" for other in others)
        return "\n".join([*lines, f"fn run() {{ {calls} {self.block(scope, module, 2)} }}"])


class Linking(InFolder):
    def test_random_projects(self):
        seeds = range(60)
        for seed in seeds:
            (self.folder / f"p{seed}").mkdir()
            for name, text in RandomProject(seed).files.items():
                self.write(f"p{seed}/{name}", text)
        roots = " ".join(f"p{seed}/main.wesl" for seed in seeds)
        self.woad(f"compile {roots} --feature ON,OFF=false --format wgsl --out-dir out")
        self.woad("check " + " ".join(f"out/p{seed}/main.wgsl" for seed in seeds))

    def test_a_file_that_is_cut_short(self):
        cuts = []
        for name in ("conditions", "blocks", "imports"):
            text = (FILES / f"wesl/{name}.wesl").read_text().split("//#")[0].split("//=")[0]
            cuts += [
                text[: token.end()] for token in re.finditer(r"\w+|\S", re.sub("//.*", lambda m: " " * len(m[0]), text))
            ]
        for number, text in enumerate(cuts):
            self.write(f"cut{number}.wesl", text)
        roots = " ".join(f"cut{number}.wesl" for number in range(len(cuts)))
        self.run_woad(f"check {roots} --feature A,B=false", status=1)

    def write_lights(self, saved=lambda text: text):
        self.write("main.wesl", saved("import package::é::f;\n@fragment fn main() {\n  f();\n}"))
        self.write("é.wesl", saved("@group(0) @binding(0) var<uniform> u: f32;\n\nfn f() {\n\t_ = sin(u);\n}\n"))

    def test_files_as_people_save_them(self):
        self.write_lights()
        self.woad("compile main.wesl -o clean.spv")
        self.write_lights(lambda text: "\ufeff" + text.replace("\n", "\r\n"))
        self.woad("compile main.wesl -o saved.spv")
        self.assertEqual(self.read("clean.spv"), self.read("saved.spv"))

        self.write("é.wesl", "\ufeff\r\nfn f() { g(); }")
        error = json.loads(self.run_woad("check main.wesl --diagnostics json", status=1).stdout)
        self.assertEqual((error["file"], error["line"], error["column"]), ("é.wesl", 2, 10))

    def test_debug_information_has_each_file_and_its_lines(self):
        self.write_lights()
        self.woad("compile main.wesl -g --validate -o out.spvasm")
        text = self.read("out.spvasm").decode()
        strings = dict(re.findall(r'(%\w+) = OpString "(.*)"', text))
        files = {source: strings[name] for source, name in re.findall(r"(%\w+) = .* DebugSource (%\w+)", text)}
        functions = re.findall(r"DebugFunction (%\w+) %\w+ (%\w+) %uint_(\d+)", text)
        found = {strings[name]: (files[source], int(line)) for name, source, line in functions}
        self.assertEqual(found, {"main": ("main.wesl", 2), "f": ("é.wesl", 3)})

    def test_debug_information_has_the_authors_names(self):
        self.write("a.wesl", "var<private> x: f32; @if(true) { fn f(p: f32) { x = p; } }")
        self.write("main.wesl", "fn f() {} @fragment fn main() { var x = 1f; package::a::f(x + package::a::x); }")
        self.woad("compile main.wesl -g --validate -o out.spvasm")
        text = self.read("out.spvasm").decode()
        strings = dict(re.findall(r'(%\w+) = OpString "(.*)"', text))
        self.assertEqual(sorted(strings[name] for name in re.findall(r"DebugFunction (%\w+)", text)), ["f", "main"])
        # Only a parameter has an eighth operand, its number.
        variables = [line.split() for line in re.findall(r"DebugLocalVariable (.*)", text)]
        self.assertEqual({strings[words[0]]: len(words) for words in variables}, {"x": 7, "p": 8})

    def test_many_missing_modules_in_a_large_folder(self):
        for number in range(500):
            self.write(f"m{number}.wesl", "")
        self.write("main.wesl", "fn f() {" + "".join(f"_ = package::q{number}::x;" for number in range(50_000)) + "}")
        self.run_woad("check main.wesl", status=1)

    def test_only_linking_leaves_a_near_miss_alone(self):
        self.write("main.wesl", "const a = package::a::size;")
        self.write("a.wesl", "const radius = 1; const size = raduis;")
        self.woad("compile main.wesl --link-only -o out.wgsl")

    def test_a_result_past_the_limit(self):
        name = "n" * 16_000
        self.write("a.wesl", f"const {name} = 1;")
        self.write("b.wesl", f"import package::a::{name} as n; const all = array({'n,' * 2000});")
        self.write("main.wesl", "const all = package::b::all;")
        self.assertIn(b"[past-limit]", self.run_woad("compile main.wesl --link-only -o out.wgsl", status=1).stderr)

    def test_reflection_has_each_file_and_its_lines(self):
        self.write("main.wesl", "\n@fragment fn main() { package::é::f(); }")
        self.write(
            "é.wesl",
            """struct S { a: f32 }
            alias A = S;
            const c = 1;
            override o = c;
            @group(0) @binding(0) var<uniform> u: A;
            var<immediate> i: f32;
            fn f() { _ = u.a + i + f32(o); }""",
        )
        found = json.loads(self.woad("reflect main.wesl"))
        lists = ("types", "aliases", "constants", "overrides", "bindings", "immediates", "functions", "entry_points")
        places = {item["name"]: (item["file"], item["line"]) for key in lists for item in found[key] if "line" in item}
        expected = {name: ("é.wesl", line) for line, name in enumerate("SAcouif", start=1)}
        self.assertEqual(places, expected | {"main": ("main.wesl", 2)})
        self.assertNotIn("file", json.loads(self.woad("reflect a.wgsl"))["entry_points"][0])

    def test_a_constant_stays_one_expression(self):
        self.write("main.wesl", "const x = constants::A;")
        for constants in ("'A=1; fn f() {}'", "'A=1 //'", "'A=1 /*' --constant 'B=*/'", "'A=1; const B = 2'"):
            self.woad(f"check main.wesl --constant {constants}", status=1)

    def test_long_chains_need_no_stack(self):
        count = 20_000
        conditions = "@if(false) const x = 0;" + "@elif(false) const x = 0;" * count + "@else const x = 1;"
        groups = "@if(true) {" * count + "const y = 1;" + "}" * count
        test = "@if(" + " && ".join(["true"] * count) + ") const_assert x + y + package::a::c0 == 3;"
        self.write("main.wesl", conditions + groups + test)
        self.write(
            "a.wesl", "".join(f"const c{n} = package::a::c{n + 1};" for n in range(count)) + f"const c{count} = 1;"
        )
        self.woad("check main.wesl")

    def test_paths_past_the_limit(self):
        for source in ("import " + "a::{" * 1000 + "b" + "}" * 1000 + ";", "const x = " + "super::" * 1000 + "y;"):
            self.write("main.wesl", source)
            self.assertIn(b"[past-limit]", self.run_woad("check main.wesl", status=1).stderr)
