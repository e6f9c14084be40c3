"""What docs/wesl.md promises of the command. The environment variable WOAD names the program."""

import json
import os
import re
import shutil
from unittest import mock

from test_command_line import InFolder

EDITION = 'edition = "2026_pre"\n'


def shader(path):
    """One whose workgroup size is the constant at `path`."""
    return f"@compute @workgroup_size({path}) fn main() {{}}\n"


def size(value):
    return f"public const size = {value};\n"


class InProject(InFolder):
    def files(self, texts):
        for name, text in texts.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, text)

    def size(self, line, stdin=None):
        return int(re.search(rb"LocalSize (\d+)", self.woad(f"compile {line}", stdin=stdin))[1])


class Roots(InProject):
    def test_by_default_it_is_the_shaders_folder(self):
        self.files({"é d/main.wesl": shader("package::in::a::size"), "é d/in/a.wesl": size(2), "in/a.wesl": size(3)})
        self.assertEqual(self.size("'é d/main.wesl'"), 2)
        self.assertEqual(self.size("'é d/main.wesl' --root ."), 3)
        self.assertEqual(self.size("- --input-format wesl", shader("package::in::a::size").encode()), 3)

    def test_wesl_comes_before_wgsl_and_the_package_has_a_module(self):
        self.files({"main.wesl": shader("package::b::size + package::c::size + package::size")})
        self.files({"b.wesl": size(1), "b.wgsl": size(100), "c.wgsl": "const size = 2;", "package.wesl": size(4)})
        self.assertEqual(self.size("main.wesl"), 7)

    def test_a_wgsl_root_is_not_wesl(self):
        self.files({"main.wgsl": shader("package::b::size"), "b.wesl": size(2)})
        self.woad("check main.wgsl", 1)
        self.assertEqual(self.size("main.wgsl --input-format wesl"), 2)

    def test_shaders_beside_a_package_managers_file(self):
        self.files({"p/shaders/x/main.wesl": shader("package::b::size"), "p/shaders/b.wesl": size(2)})
        self.assertIn(
            "if `package::` is `p/shaders`, say so with `--root`", self.woad("check p/shaders/x/main.wesl", 1)
        )
        self.files({"p/Cargo.toml": ""})
        self.assertEqual(self.size("p/shaders/x/main.wesl"), 2)

    def test_a_root_inside_a_named_package_is_one_module(self):
        self.files(
            {"lib/x/main.wesl": "var<private> v: u32;\n" + shader("super::b::size"), "lib/x/b.wesl": size("lib::n")}
        )
        self.files({"lib/package.wesl": "const n = 4;", "lib/x/c.wesl": "fn f() { lib::x::main::v++; }"})
        self.assertEqual(self.size("lib/x/main.wesl --package lib=lib"), 4)
        self.write("lib/x/main.wesl", "var<private> v: u32; fn main() { v++; super::c::f(); }")
        for name in ("lib/x/main.wesl", "./lib/x/../x/main.wesl", self.folder / "lib/x/main.wesl"):
            self.assertEqual(self.woad(f"compile {name} --link-only --package lib=lib/").count(b"var<private>"), 1)

    def test_projects_in_one_run_stay_apart(self):
        for value in (2, 3):
            self.files({f"p{value}/main.wesl": shader("package::b::size"), f"p{value}/b.wesl": size(value)})
        self.woad("compile p2/main.wesl p3/main.wesl --out-dir out -f spvasm")
        for value in (2, 3):
            self.assertEqual(self.read(f"out/p{value}/main.spvasm"), self.woad(f"compile p{value}/main.wesl"))

    def test_the_last_folder_of_a_package_holds(self):
        for value in (2, 3, 4):
            self.files({f"p{value}/main.wesl": shader("package::b::size"), f"p{value}/b.wesl": size(value)})
        self.woad("compile p2/main.wesl p3/main.wesl --package a=p2 --package a=p3 --package a=p4 --out-dir o")
        self.assertEqual(self.read("o/p3/main.spv"), self.binary("p3/main.wesl"))

    def test_any_name_may_be_a_root(self):
        self.files({"b.wesl": size(2)})
        for name in ("sun.frag.wesl", "my-dir/1.wesl", "v1.2/x.wesl", "plain"):
            self.files({name: shader("package::b::size")})
            self.assertEqual(self.size(f"{name} --root . --input-format wesl"), 2)
        self.assertIn("No such file or directory [unreadable-file]", self.woad("check absent.wesl", 1))

    def test_errors_name_the_authors_file(self):
        self.files({"src/main.wesl": shader("super::in::b::size"), "src/in/b.wesl": "\ufeff\r\n\tconst size = é;\r\n"})
        self.assertRegex(self.woad("check src/main.wesl", 1), r"^src/in/b.wesl:2:15: error")
        (self.folder / "src/in/b.wesl").unlink()
        self.assertIn("there is no `src/in/b.wesl` or `src/in/b.wgsl`", self.woad("check src/main.wesl", 1))

    def test_imports_stay_in_the_named_folders(self):
        self.files({"outside/b.wesl": size(2), "p/real.wesl": size(3)})
        for link, target in {
            "p/file.wesl": "../outside/b.wesl",
            "p/dir": "../outside",
            "p/in.wesl": "real.wesl",
        }.items():
            (self.folder / link).symlink_to(target)
        for path in ("package::file::size", "package::dir::b::size"):
            self.write("p/main.wesl", shader(path))
            self.assertIn("leads out of every package's folder", self.woad("check p/main.wesl", 1))
            self.assertEqual(self.size("p/main.wesl --package other=outside"), 2)
        os.mkfifo(self.folder / "p/pipe.wesl")
        for path in ("super::super::outside::b::size", "outside::b::size", "package::pipe::size"):
            self.write("p/main.wesl", shader(path))
            self.woad("check p/main.wesl", 1)
        self.write("p/main.wesl", shader("package::in::size"))
        (self.folder / "link").symlink_to("p")
        self.assertEqual(self.size("link/main.wesl"), 3)


class Manifests(InProject):
    def test_the_root(self):
        self.files({"p/wesl.toml": EDITION, "p/shaders/x/main.wesl": shader("package::b::size")})
        self.files({"p/shaders/b.wesl": size(2), "p/b.wesl": size(3)})
        self.assertEqual(self.size("p/shaders/x/main.wesl"), 2)
        self.write("p/wesl.toml", '\ufeffedition = "unstable_2025"\r\nroot = "."\r\n')
        self.assertEqual(self.size("p/shaders/x/main.wesl"), 3)

    def test_include_and_exclude(self):
        self.files({"shaders/main.wesl": shader("package::a::test::b::size"), "shaders/a/test/b.wesl": size(2)})
        for line, is_in in {
            'include = ["shaders/**/*.wesl"]': True,
            'include = ["./shaders/a"]': True,
            'include = ["**/a/**/test/?.wesl"]': True,
            'include = ["shaders/*.wesl", "**/*.wgsl"]': False,
            'include = ["shaders/*"]': False,
            "include = []": False,
            'exclude = ["**/test"]': False,
            'exclude = ["shaders/a/*"]': False,
            'exclude = ["test", "**/tes", "**/main.wesl"]': True,
            f'exclude = ["{"**/" * 200}c"]': True,
        }.items():
            self.write("wesl.toml", EDITION + line)
            errors = self.run_woad("check shaders/main.wesl", 0 if is_in else 1).stderr.decode()
            self.assertEqual("is left out by `include` or `exclude` in `wesl.toml`" in errors, not is_in, line)
        self.files({"wesl.toml": EDITION, "shaders/a/wesl.toml": EDITION})
        self.assertIn("belongs to the package of `shaders/a/wesl.toml`", self.woad("check shaders/main.wesl", 1))

    def test_path_dependencies(self):
        self.files({"app/wesl.toml": EDITION + 'dependencies = { l = { path = "../l" }, r = { path = "../r" } }'})
        self.files({"app/main.wesl": "fn main() { l::f(); r::f(); }", "base/wesl.toml": EDITION})
        self.files({"base/shaders/package.wesl": "public var<private> count: u32;"})
        for side in "lr":
            self.files({f"{side}/wesl.toml": EDITION + f'root = "."\ndependencies.{side}_base.path = "../base"'})
            self.files({f"{side}/package.wesl": f"public fn f() {{ {side}_base::count++; }}"})
        self.assertEqual(self.woad("compile app/main.wesl --link-only").count(b"var<private>"), 1)
        self.write("app/main.wesl", "fn main() { l_base::count++; }")
        self.woad("check app/main.wesl", 1)

    def test_two_packages_may_have_one_name(self):
        self.files({"wesl.toml": EDITION + 'dependencies.x.path = "one"', "main.wesl": shader("x::size")})
        self.files({"one/wesl.toml": EDITION + 'dependencies.x.path = "../two"', "two/wesl.toml": EDITION})
        self.files({"one/shaders/package.wesl": size("x::size + 1"), "two/shaders/package.wesl": size(2)})
        self.assertEqual(self.size("main.wesl"), 3)
        self.assertEqual(self.size("main.wesl --package x=two"), 2)

    def library(self, folder, value):
        self.files({f"{folder}/wesl.toml": EDITION, f"{folder}/shaders/package.wesl": size(value)})

    def test_npm(self):
        self.files({"app/package.json": "{}", "app/main.wesl": shader("near::size + me__far_off::size")})
        self.library("node_modules/near", 100)
        self.library("store/near", 1)
        self.library("node_modules/@me/far-off", 2)
        (self.folder / "app/node_modules/bundle").mkdir(parents=True)
        (self.folder / "app/node_modules/near").symlink_to("../../store/near")
        for dependencies in ('"auto"', '{ near = {}, me__far_off = { package = "@me/far-off" }, unused = {} }'):
            self.write("app/wesl.toml", f"{EDITION}dependencies = {dependencies}")
            self.assertEqual(self.size("app/main.wesl"), 3)
        for package, message in {"absent": "`absent` is not installed", "bundle": "has no wesl.toml"}.items():
            self.write("app/wesl.toml", f'{EDITION}dependencies.near.package = "{package}"')
            self.assertIn(message, self.woad("check app/main.wesl", 1))
        self.write("app/Cargo.toml", "")
        self.assertIn("`package-manager` must choose [bad-manifest]", self.woad("check app/main.wesl", 1))

    def test_a_library_may_call_itself_by_name(self):
        self.library("node_modules/@me/lib", "me__lib::a::size + lib::a::size")
        self.files({"node_modules/@me/lib/shaders/a.wesl": size(2), "main.wesl": shader("other::size")})
        self.write("wesl.toml", EDITION + 'dependencies.other.package = "@me/lib"')
        self.assertEqual(self.size("main.wesl"), 4)

    def test_cargo(self):
        self.enterContext(mock.patch.dict(os.environ, CARGO_HOME=str(self.folder / "cargo")))
        for folder, value in {
            "cargo/registry/src/r/far-off-1.0.0": 1,
            "cargo/registry/src/r/far-off-2.0.0": 100,
        }.items():
            self.library(folder, value)
        self.library("w/near", 2)
        self.library("w/shared", 4)
        crates = [("app", "0.1.0"), ("far-off", "1.0.0"), ("far-off", "2.0.0")]
        lock = "".join(f'[[package]]\nname = "{name}"\nversion = "{version}"\n' for name, version in crates)
        self.files({"w/Cargo.lock": lock.replace('"0.1.0"', '"0.1.0"\ndependencies = ["far-off 1.0.0"]')})
        self.files({"w/Cargo.toml": 'workspace.dependencies.shared.path = "shared"'})
        self.files({"w/app/main.wesl": shader("far_off::size + near::size + shared::size")})
        uses = '{ far-off = "1", near = { path = "../near" }, shared = { workspace = true } }'
        self.write("w/app/Cargo.toml", f'package.name = "app"\ndependencies = {uses}')
        for dependencies in ('"auto"', "{ far_off = {}, near = {}, shared = {} }"):
            self.write("w/app/wesl.toml", f"{EDITION}dependencies = {dependencies}")
            self.assertEqual(self.size("w/app/main.wesl"), 7)

    def test_mistakes(self):
        self.files({"main.wesl": shader(1)})
        for text, message in {
            "": "wesl.toml: error: the edition is missing",
            'edition = "1999"': "wesl.toml:1:11: error: woad does not know the edition `1999`",
            EDITION + "root = ": "wesl.toml:2:8: error: this is not TOML",
            EDITION + "root = 1": "`root` needs text in quotes",
            EDITION + 'root = "shader"': "wesl.toml:2:8: error: there is no folder `shader`",
            EDITION + "[dependancies]": "wesl.toml:2:2: error: there is no field `dependancies`",
            EDITION + 'root = "/etc"': "not absolute",
            EDITION + 'root = "a\\u0000"': "has a control character",
            EDITION + 'include = "a"': "`include` must be a list",
            EDITION + 'exclude = ["C:/a"]': "not absolute",
            EDITION + 'package-manager = "pip"': "must be `npm` or `cargo`",
            EDITION + 'dependencies = "all"': 'must be a table, or "auto"',
            EDITION + 'dependencies.a = { path = "a", package = "a" }': "a dependency is `{}`",
            EDITION + 'dependencies.a = { pth = "a" }': "a dependency is `{}`",
            EDITION + "a = " + "[" * 100_000: "this is not TOML",
        }.items():
            self.write("wesl.toml", text)
            self.assertIn(message, self.woad("check main.wesl", 1))
        self.write("wesl.toml", b"edition = '\xff\x1b'")
        self.assertEqual(json.loads(self.woad("check main.wesl --diagnostics json", 1))["code"], "bad-manifest")
        self.woad("check a.wgsl")


class FromTheHost(InProject):
    def setUp(self):
        super().setUp()
        self.files({"main.wesl": shader("package::b::size")})
        self.files({"b.wesl": f"@if(A && B) {size(1)} @elif(A) {size(2)} @elif(B) {size(3)} @else {size(4)}"})

    def test_features(self):
        self.assertEqual(self.size("main.wesl --feature A,B=false"), 2)
        self.assertEqual(self.size("main.wesl --feature A=true --feature B --feature A=false"), 3)
        self.assertEqual(self.size("main.wesl --other-features false"), 4)
        self.assertEqual(self.size("main.wesl --other-features true --feature B=false"), 2)
        self.assertIn("--other-features", self.woad("check main.wesl --feature A", 1))

    def test_habits_from_other_compilers(self):
        for option in ("-DX", "--features X"):
            self.assertIn("`--feature NAME`", self.woad(f"check main.wesl {option}", 2))
        self.assertIn("`--input-format wesl`", self.woad("check -", 1, stdin=b"const a = package::b::c;"))

    def test_constants_and_modules(self):
        self.files({"main.wesl": shader("constants::N + made::in::size + package::b::size"), "x.txt": size(8)})
        given = "--module made::in=x.txt --module package::b=x.txt"
        self.assertEqual(self.size(f"main.wesl {given} --constant N=1 --constant 'N=select(1, 2, 1 == 1)'"), 18)
        self.assertIn("--module: cannot read `absent`", self.woad("check main.wesl --module a=absent", 1))

    def test_feature_sets(self):
        self.write("sets", "\ufeff# Two more.\r\nboth: A, B  # all\r\n\r\nnone:\r\n")
        sets = "--other-features false --feature-set a-1:A --feature-sets sets"
        self.write("plain.wgsl", shader(1))
        for jobs in (1, 4):
            self.woad(f"compile main.wesl plain.wgsl {sets} --out-dir out -j {jobs}")
            for name, features in {"a-1": "A,B=false", "both": "A,B", "none": "A=false,B=false"}.items():
                self.assertEqual(self.read(f"out/main.{name}.spv"), self.binary(f"main.wesl --feature {features}"))
            self.assertEqual(len(os.listdir(self.folder / "out")), 4)
            shutil.rmtree(self.folder / "out")
        errors = self.woad("compile main.wesl --feature-set bad:A --feature-set good:A,B --out-dir out", 1)
        self.assertEqual(set(re.findall(r"with the feature set `(.*)`", errors)), {"bad"})
        self.assertEqual(os.listdir(self.folder / "out"), ["main.good.spv"])

    def test_what_sets_have_in_common_is_said_once(self):
        self.write("b.wesl", "@if(A) const size = 1; @else const size = wrong;")
        sets = "--other-features false --feature-set a:A " + " ".join(f"--feature-set {n}:" for n in range(40))
        for jobs in (1, 4):
            errors = self.woad(f"check main.wesl broken.wgsl {sets} -j {jobs}", 1)
            self.assertEqual(re.findall(r"(.*?):.*error", errors), ["b.wesl", "broken.wgsl"])
            self.assertIn("in `main.wesl` with the feature sets `0`, `1`, `2`, `3` and 36 more", errors)
        self.assertEqual(len(self.woad(f"check main.wesl {sets} --diagnostics json", 1).splitlines()), 40)

    def test_a_module_is_read_once(self):
        """A second read of standard input would find nothing."""
        sets = " ".join(f"--feature-set {name}:{name}" for name in "ABC")
        self.woad(
            f"check - --input-format wesl --other-features false {sets} --entry main", stdin=self.read("main.wesl")
        )

    def test_link_only(self):
        self.write("b.wesl", "const size = 1 + true;")
        self.woad("compile main.wesl -o out.wgsl", 1)
        self.woad("compile main.wesl -o out.wgsl --link-only")
        self.assertIn(b"1 + true", self.read("out.wgsl"))

    def test_bad_usage(self):
        self.files({"sets": "a:A\nb A\n", "empty": "# nothing"})
        for arguments, message in {
            "--feature A=1": "expected NAME, NAME=true or NAME=false, but got `A=1`",
            "--feature A,": "but got nothing",
            "--constant N": "expected NAME=VALUE",
            "--package my-lib=.": "where NAME is an identifier",
            "--package lib=absent": "there is no folder `absent`",
            "--package package=.": "is given with --root",
            "--module a:b=b.wesl": "expected PATH=FILE",
            "--feature-set ../a:A": "expected NAME:FEATURE",
            "--feature-set a:A --feature-set b:B": "several feature sets need --out-dir",
            "--feature-set a:A --feature-set a:B --out-dir out": "two feature sets have the name `a`",
            "--feature-sets sets": "sets:2: expected NAME:FEATURE",
            "--feature-sets empty": "has no set",
            "--link-only -o a.spv": "--link-only is only for wgsl",
            "--link-only --entry main": "--link-only does not check",
            "--link-only a.wgsl --out-dir out": "`a.wgsl` is not WESL",
        }.items():
            self.assertIn(message, self.refusal(f"compile main.wesl {arguments}"))


class Outputs(InProject):
    def setUp(self):
        super().setUp()
        self.files({"wesl.toml": EDITION + 'root = "s d"', "s d/main.wesl": shader("package::b::size + constants::N")})
        self.files({"s d/b.wgsl": "const size = 1;", "s d/unused.wesl": ""})
        self.main = "compile 's d/main.wesl' --constant N=1"

    def test_the_depfile_lists_what_was_read(self):
        self.write("sets", "x:")
        self.woad(f"{self.main} --feature-sets sets -o out.spv --depfile out.d")
        rule = r"out.spv: s\ d/main.wesl s\ d/b.wgsl wesl.toml sets"
        self.assertEqual(self.read("out.d").decode().splitlines(), [rule, r"s\ d/b.wgsl:", "sets:", "wesl.toml:"])

    def test_no_source_is_replaced(self):
        (self.folder / "link.wgsl").symlink_to("s d/b.wgsl")
        self.files({"other/b.wesl": shader(2), "s d/b.wesl.txt": ""})
        before = self.read("s d/b.wgsl"), self.read("wesl.toml")
        for output in ("'s d/b.wgsl'", "link.wgsl", "wesl.toml -f wgsl"):
            self.assertIn("was read as a source", self.woad(f"{self.main} -o {output}", 1))
        self.assertIn("was read as a source", self.refusal(f"{self.main} -o out.spv --depfile wesl.toml"))
        # One shader's result is what another imports.
        self.files({"other/main.wesl": self.read("s d/main.wesl")})
        batch = "compile other/b.wesl other/main.wesl --root 's d' --constant N=1 -f wgsl --out-dir 's d' -j 1"
        self.assertRegex(self.woad(batch, 1), "^s d/b.wgsl: error: this file was read as a source")
        self.assertEqual((self.read("s d/b.wgsl"), self.read("wesl.toml")), before)
