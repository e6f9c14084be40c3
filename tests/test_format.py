"""What docs/formatting.md promises. The environment variable WOAD names the program.

Each `format/cases/NAME.in.*` must give `NAME.out.*`. To update one, run `woad fmt - < NAME.in.wgsl > NAME.out.wgsl`.
"""

import json
import os
import unittest
from pathlib import Path

from test_command_line import InFolder

from format import properties

CASES = {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "format/cases").iterdir())}
UNTIDY = b"const  a=1 ;"
TIDY = b"const a = 1;\n"


class Style(InFolder):
    def test_cases(self):
        self.maxDiff = None
        for name, text in CASES.items():
            self.write(name, text)
            self.woad(f"fmt {name}")
            self.assertEqual(self.read(name).decode(), CASES[name.replace(".in.", ".out.")].decode(), name)

    def test_line_endings_and_the_byte_order_mark(self):
        for mark, end in (("", "\r\n"), ("\ufeff", "\n"), ("\ufeff", "\r\n"), ("", "\r")):
            source = f"{mark}/* a {end} b */{end}fn f() {{ return; // c\n}}"
            expected = f"{mark}/* a\n b */\nfn f() {{\n    return; // c\n}}\n".replace("\n", end)
            self.assertEqual(self.woad("fmt -", stdin=source.encode()), expected.encode())

    def test_odd_texts(self):
        for source, expected in {
            "": "",
            " \n\t\n": "",
            "\ufeff": "\ufeff",
            ";": ";\n",
            "// a\u2028const\u200ea\f=\x851;": "// a\nconst a = 1;\n",
        }.items():
            self.assertEqual(self.woad("fmt -", stdin=source.encode()).decode(), expected)

    def test_the_deepest_nesting(self):
        call = "f(a, " * 500 + "1" + ")" * 500
        source = "fn f() {" + "{" * 250 + "}" * 250 + f"x = {call}; }}"
        once = self.woad("fmt -", stdin=source.encode())
        self.assertEqual(self.woad("fmt -", stdin=once), once)

    def test_a_result_that_would_be_too_large_to_compile(self):
        source = b"fn f() {" + b"{" * 250 + b"x++;" * 17000 + b"}" * 251
        self.assertIn("the formatted source would be larger than the limit", self.woad("fmt -", 1, source))


class Properties(unittest.TestCase):
    def test_scrambled_cases(self):
        inputs = [(name, text.decode()) for name, text in CASES.items() if ".in." in name]
        sources = {f"{seed}-{name}": properties.scramble(text, seed) for name, text in inputs for seed in range(40)}
        self.assertEqual(properties.check(os.environ["WOAD"], sources), [])

    def test_generated_expressions(self):
        sources = {f"{seed}.wgsl": properties.scramble(properties.generate(seed), seed) for seed in range(150)}
        self.assertEqual(properties.check(os.environ["WOAD"], sources), [])

    def test_each_fault_is_noticed(self):
        good = "let a = b; // c\n"
        wide = "let a = " + "b + " * 30 + "b;\n"
        self.assertEqual(list(properties.faults(good, good, good)), [])
        for source, once in [
            *((good, good.replace(*edit)) for edit in [(" // c", ""), ("b", "b,b"), ("\n", "\r\n"), ("\n", " \n")]),
            ("\ufeff" + good, good),
            (wide, wide),
        ]:
            self.assertEqual(len(list(properties.faults(source, once, once))), 1, once)
        self.assertEqual(len(list(properties.faults(good, good, good + "\n"))), 1)


class Command(InFolder):
    def test_a_folder(self):
        formatted = ["src/a.wgsl", "src/größe/b.wesl"]
        ignored = ["src/c.txt", "src/.git/d.wgsl", "src/node_modules/e.wgsl", "src/target/f.wgsl", "outside/g.wgsl"]
        for name in formatted + ignored:
            (self.folder / name).parent.mkdir(exist_ok=True)
            self.write(name, UNTIDY)
        self.write("src/target/CACHEDIR.TAG", "")
        (self.folder / "src/folder").symlink_to("../outside")
        (self.folder / "src/file.wgsl").symlink_to("../outside/g.wgsl")
        self.assertEqual(self.woad("fmt src"), b"")
        self.assertEqual([self.read(name) for name in formatted + ignored], [TIDY] * 2 + [UNTIDY] * 5)

    def test_a_folder_without_shaders(self):
        (self.folder / "empty").mkdir()
        self.assertIn(b"found no `.wgsl` or `.wesl` file", self.run_woad("fmt empty").stderr)

    def test_check_names_each_file_once_and_writes_nothing(self):
        self.write("a.wgsl", TIDY + UNTIDY)
        self.write("broken.wgsl", TIDY)
        self.assertRegex(self.woad("fmt --check a.wgsl", 1), r"^a\.wgsl:2:7: error: .* \[not-formatted]")
        lines = self.woad("fmt --check --diagnostics json a.wgsl . a.wgsl", 1).splitlines()
        self.assertEqual([json.loads(line)["file"] for line in lines], ["a.wgsl"])
        self.assertEqual(self.read("a.wgsl"), TIDY + UNTIDY)
        self.assertEqual(self.woad("fmt --check -", stdin=TIDY), b"")
        self.assertEqual(self.run_woad("fmt --check -", 1, UNTIDY).stdout, b"")

    def test_a_syntax_error_leaves_the_file_and_stops_no_other(self):
        self.write("a.wgsl", "fn  f( {")
        self.write("b.wgsl", UNTIDY)
        self.assertRegex(self.woad("fmt a.wgsl missing.wgsl b.wgsl", 1), r"^a\.wgsl:1:\d+: error(.|\n)*unreadable-file")
        self.assertEqual((self.read("a.wgsl"), self.read("b.wgsl")), (b"fn  f( {", TIDY))
        self.assertEqual(self.run_woad("fmt -", 1, b"fn  f( {").stdout, b"")

    def test_only_wesl_has_imports(self):
        for name, status in (("a.wgsl", 1), ("a.wesl", 0)):
            self.write(name, "import a::b;\n")
            self.woad(f"fmt {name}", status)

    def test_a_file_is_replaced_with_its_permissions_and_behind_its_link(self):
        path = self.folder / "a.wgsl"
        self.write("a.wgsl", UNTIDY)
        path.chmod(0o640)
        (self.folder / "link.wgsl").symlink_to("a.wgsl")
        with path.open("rb") as earlier_reader:
            self.woad("fmt link.wgsl")
            self.assertEqual(earlier_reader.read(), UNTIDY)
        self.assertEqual((path.read_bytes(), path.stat().st_mode & 0o777), (TIDY, 0o640))
        self.assertTrue((self.folder / "link.wgsl").is_symlink())

    def test_a_formatted_file_is_not_touched(self):
        path = self.folder / "a.wgsl"
        self.write("a.wgsl", TIDY)
        os.utime(path, (1, 1))
        self.woad("fmt a.wgsl")
        self.assertEqual(path.stat().st_mtime, 1)

    @unittest.skipIf(os.geteuid() == 0, "root may write to any file")
    def test_a_read_only_file(self):
        self.write("a.wgsl", UNTIDY)
        (self.folder / "a.wgsl").chmod(0o444)
        self.assertIn("[unwritable-file]", self.woad("fmt a.wgsl", 1))
        self.assertEqual(self.read("a.wgsl"), UNTIDY)

    def test_a_pipe_goes_to_standard_output(self):
        self.assertEqual(self.woad("fmt /dev/stdin", stdin=UNTIDY), TIDY)
