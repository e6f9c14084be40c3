"""What docs/command-line.md promises of many files in one run. The environment variable WOAD names the program."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path


def shader(size=1):
    return f"@compute @workgroup_size({size}) fn main() {{}}\n"


def broken(mistakes=1):
    return "".join(f"const c{i} = missing{i};\n" for i in range(mistakes))


def slow(text):
    return text + "".join(f"fn f{i}() -> i32 {{ return {i}; }}\n" for i in range(3000))


def screen(output):
    """What a terminal shows in the end."""
    lines = []
    for row in output.split("\n"):
        line = ""
        for part in row.split("\r"):
            line = part.removeprefix("\x1b[K") if part.startswith("\x1b[K") else part + line[len(part) :]
        lines.append(line)
    return "\n".join(lines)


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def write_all(self, texts):
        return " ".join(self.write(f"{i}.wgsl", text) for i, text in enumerate(texts))

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files(self, name="out"):
        root = self.folder / name
        return sorted(str(path.relative_to(root)) for path in root.rglob("*") if not path.is_dir())

    def start(self, line, **options):
        defaults = {
            "cwd": self.folder,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        process = self.enterContext(subprocess.Popen([os.environ["WOAD"], *line.split()], **defaults | options))
        self.addCleanup(process.kill)
        return process

    def woad(self, line, status=0, **options):
        """Standard output, if there is any, or else standard error."""
        process = self.start(line, **options)
        output, errors = process.communicate(timeout=60)
        self.assertEqual(process.returncode, status, errors)
        return output or errors.decode()


class Outputs(InFolder):
    def test_each_result_is_that_of_its_file_alone(self):
        names = self.write_all(shader(size) for size in range(1, 13))
        self.assertEqual(self.woad(f"compile {names} --out-dir new/out -j 4 --strip"), "")
        self.assertEqual(len(self.files("new/out")), 12)
        for i in range(12):
            self.assertEqual(self.read(f"new/out/{i}.spv"), self.woad(f"compile {i}.wgsl --format spirv --strip"))

    def test_names(self):
        for name in ("src/sky/main.wgsl", "src/skyline/main.wgsl", "sun.vert", "sun.frag.wgsl", "été/影.wgsl"):
            self.write(name, shader())
        cases = {
            "src/sky/main.wgsl src/skyline/main.wgsl": ["sky/main.spv", "skyline/main.spv"],
            "src/sky/main.wgsl": ["main.spv"],
            "src/sky/main.wgsl --base-dir src": ["sky/main.spv"],
            "src/sky/main.wgsl --base-dir .": ["src/sky/main.spv"],
            f"/{self.folder}/src/sky/main.wgsl ./src/sky/..//skyline/main.wgsl": ["sky/main.spv", "skyline/main.spv"],
            "sun.vert sun.frag.wgsl --format spvasm": ["sun.frag.spvasm", "sun.vert.spvasm"],
            "sun.vert été/影.wgsl --format ir": ["sun.vert.ir", "été/影.ir"],
            "sun.vert --format checked-ir": ["sun.vert.checked-ir"],
        }
        for i, (arguments, expected) in enumerate(cases.items()):
            self.woad(f"compile {arguments} --out-dir ö{i}")
            self.assertEqual(self.files(f"ö{i}"), expected)

    def test_a_shader_above_the_current_folder_stays_inside(self):
        self.write("a.wgsl", shader())
        self.write("work/a.wgsl", shader())
        self.woad("compile ../a.wgsl a.wgsl --out-dir out", cwd=self.folder / "work")
        self.assertEqual(self.files("."), ["a.wgsl", "work/a.wgsl", "work/out/a.spv", "work/out/work/a.spv"])

    def test_bad_usage_writes_nothing(self):
        for name in ("a.wgsl", "a", "b.wgsl", "b.spv", "a.spv/c.wgsl"):
            self.write(name, shader())
        (self.folder / "link.wgsl").symlink_to("b.spv")
        (self.folder / "here").symlink_to(".")
        before = sorted(self.folder.iterdir())
        for arguments, message in {
            "a.wgsl b.wgsl": "several shaders need --out-dir",
            "a.wgsl b.wgsl -o x.spv": "several shaders need --out-dir",
            "a.wgsl -o x.spv --out-dir out": "excludes",
            "a.wgsl --base-dir .": "--base-dir requires --out-dir",
            "a.wgsl - --out-dir out": "standard input has no name",
            "a.wgsl --out-dir out -j 0": "from 1 up, but got `0`",
            "a.wgsl --out-dir out -j -1": "from 1 up, but got `-1`",
            "a.wgsl --out-dir out -j b.wgsl": "from 1 up, but got `b.wgsl`",
            "a.wgsl ./a.wgsl --out-dir out": "`a.wgsl` and `./a.wgsl` would both be written to `a.spv`",
            "a.wgsl a --out-dir out": "`a.wgsl` and `a` would both be written to `a.spv`",
            "//absent.wgsl /absent --out-dir out": "would both be written to `absent.spv`",
            "a.spv/c.wgsl a.wgsl --out-dir out": "`a.spv` would be a file for `a.wgsl` and a folder for `a.spv/c.wgsl`",
            "a.wgsl --base-dir a.spv --out-dir out": "`a.wgsl` is not in the base folder",
            "b.spv --out-dir .": "the result of `b.spv` would replace the shader `b.spv`",
            "b.wgsl link.wgsl --out-dir here": "the result of `b.wgsl` would replace the shader `link.wgsl`",
        }.items():
            self.assertIn(message, self.woad(f"compile {arguments}", 2))
        self.assertIn("only once", self.woad("check - -", 2))
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_links_do_not_lead_out(self):
        names = " ".join(self.write(name, shader()) for name in ("a.wgsl", "b.wgsl", "sub/c.wgsl"))
        self.write("elsewhere/kept", "old")
        (self.folder / "real").mkdir()
        (self.folder / "out").symlink_to("real")
        (self.folder / "real/a.spv").symlink_to("../elsewhere/kept")
        (self.folder / "real/sub").symlink_to("../elsewhere")
        errors = self.woad(f"compile {names} --out-dir out", 1)
        self.assertEqual(re.findall(r"`(.*)` is a symbolic link \[unwritable-file]", errors), ["out/a.spv", "out/sub"])
        self.assertEqual((self.files("elsewhere"), self.read("elsewhere/kept")), (["kept"], b"old"))
        self.assertEqual(self.read("real/b.spv"), self.woad("compile b.wgsl --format spirv"))

    def test_bad_files_do_not_stop_the_others(self):
        names = self.write_all([broken(), shader(), shader()])
        self.write("out/0.spv", "old")
        (self.folder / "out/1.spv").mkdir()
        lines = self.woad(f"compile absent.wgsl {names} --out-dir out --diagnostics json", 1).splitlines()
        found = [(item["file"], item["code"]) for item in map(json.loads, lines)]
        self.assertEqual(
            found, [("absent.wgsl", "unreadable-file"), ("0.wgsl", "unknown-name"), ("out/1.spv", "unwritable-file")]
        )
        self.assertEqual((self.files(), self.read("out/0.spv")), (["0.spv", "2.spv"], b"old"))

    def test_a_mistyped_path_does_not_move_the_other_results(self):
        names = " ".join(self.write(name, shader()) for name in ("src/sky/a.wgsl", "src/sky/b.wgsl"))
        for wrong, cause in (("scr/sky/c.wgsl", "No such file"), ("c.wgsl", "No such file"), ("src", "Is a directory")):
            for arguments in (f"{names} {wrong}", f"{wrong} {names}"):
                errors = self.woad(f"compile {arguments} --out-dir out", 1)
                self.assertIn(f"woad: error: cannot read `{wrong}`: {cause}", errors)
                self.assertFalse((self.folder / "out").exists())
        self.assertIn("[unreadable-file]", self.woad(f"compile src/sky/x/c.wgsl {names} --out-dir out", 1))
        self.assertEqual(self.files(), ["a.spv", "b.spv"])
        self.assertIn("[unreadable-file]", self.woad(f"compile {names} src/c.wgsl --out-dir o --base-dir src", 1))
        self.assertEqual(self.files("o"), ["sky/a.spv", "sky/b.spv"])

    def test_a_folder_that_cannot_be_made(self):
        errors = self.woad(f"compile {self.write_all([shader()] * 2)} --out-dir 0.wgsl", 1)
        self.assertEqual(errors, "woad: error: cannot create the folder `0.wgsl`: Not a directory\n")

    def test_pipeline_options_hold_for_every_file(self):
        names = self.write_all(["override n: u32;" + shader("n"), shader(), "override n = 1; @fragment fn other() {}"])
        errors = self.woad(f"compile {names} --out-dir out --entry main --override n=7 --format spvasm", 1)
        self.assertEqual(
            re.findall(r"^(\S+): error.*\[(.*)]", errors, re.MULTILINE),
            [("1.wgsl", "unknown-override"), ("2.wgsl", "unknown-entry-point")],
        )
        self.assertEqual(self.files(), ["0.spvasm"])
        self.assertIn(b"LocalSize 7 1 1", self.read("out/0.spvasm"))

    def test_an_interrupt_leaves_only_whole_results(self):
        names = self.write_all([broken()] + [shader()] * 300)
        expected = self.woad("compile 1.wgsl --format spirv")
        os.mkfifo(self.folder / "never.wgsl")
        for i in range(10):
            process = self.start(f"compile {names} never.wgsl --out-dir out{i} -j 8")
            process.stderr.readline()
            process.terminate()
            self.assertEqual(process.wait(60), -signal.SIGTERM)
            for name in self.files(f"out{i}"):
                self.assertEqual((Path(name).suffix, self.read(f"out{i}/{name}")), (".spv", expected))


class Threads(InFolder):
    def test_diagnostics_are_the_same_for_any_number_of_jobs(self):
        names = self.write_all([slow(broken()), *(broken(i % 4) + shader() for i in range(1, 60))])
        for command in ("check", "check --diagnostics json", "compile --out-dir out"):
            expected = self.woad(f"{command} {names} -j 1", 1)
            for jobs in ("", "-j2", "--jobs 7", "-j 1000"):
                self.assertEqual(self.woad(f"{command} {names} {jobs}", 1), expected)
        order = re.findall(r"^(\d+)\.wgsl:\d+:\d+: error", expected, re.MULTILINE)
        self.assertEqual(order, ["0"] + [str(i) for i in range(60) for _ in range(i % 4)])

    def test_diagnostics_do_not_wait_for_later_files(self):
        process = self.start(f"check {self.write_all([broken()])} - -j 2", stdin=subprocess.PIPE)
        self.assertRegex(process.stderr.readline(), rb"^0.wgsl:1:12: error")
        process.stdin.close()
        self.assertEqual(process.wait(60), 1)

    def test_later_files_do_not_wait_for_a_slow_one(self):
        os.mkfifo(self.folder / "first.wgsl")
        os.mkfifo(self.folder / "last.wgsl")
        process = self.start(f"check first.wgsl {self.write_all([broken()] * 50)} last.wgsl -j 2")
        self.write("last.wgsl", shader())  # Returns when woad has opened it.
        self.write("first.wgsl", broken())
        errors = process.communicate(timeout=60)[1].decode()
        self.assertEqual(re.findall(r"^(\w+)\.wgsl:", errors, re.MULTILINE), ["first", *map(str, range(50))])

    def test_more_diagnostics_than_may_wait(self):
        names = self.write_all([slow(broken())]) + f" {self.write('x' * 200, broken(20))}" * 400
        errors = self.woad(f"check {names} -j 4", 1)
        self.assertGreater(len(errors), 2 << 20)
        self.assertEqual(errors, self.woad("check 0.wgsl", 1) + self.woad(f"check {'x' * 200}", 1) * 400)

    def test_every_thread_has_stack_for_deep_nesting(self):
        names = self.write_all(["const a = " + "(" * 100_000] * 8)
        self.assertEqual(self.woad(f"check {names} -j 8", 1), self.woad(f"check {names} -j 1", 1))

    def test_a_failure_on_a_thread_ends_the_run(self):
        names = self.write_all([broken()] * 40)
        with open("/dev/full", "wb") as full:
            errors = self.woad(f"check {names} -j 4 --diagnostics json", 1, stdout=full)
        self.assertEqual(errors, "woad: error: cannot write the file: No space left on device\n")


class Progress(InFolder):
    def on_terminal(self, line, kind="xterm", interrupt=False):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.start(f"{line} --color never", stdout=theirs, stderr=theirs, env=os.environ | {"TERM": kind})
        os.close(theirs)
        output = b""
        if interrupt:
            output = os.read(ours, 65536)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), -signal.SIGINT)
        with contextlib.suppress(OSError):  # Linux reports the end so.
            while chunk := os.read(ours, 65536):
                output += chunk
        return output.decode()

    def test_it_leaves_only_the_diagnostics(self):
        names = self.write_all([shader(), broken(), shader(), broken(2), shader()])
        for command in ("check -j 3", "compile --out-dir out -j 3", "check -j 3 --diagnostics json"):
            output = self.on_terminal(f"{command} {names}")
            self.assertTrue(output.startswith("\r0 of 5 files"), output)
            expected = self.woad(f"{command} {names}", 1)
            self.assertEqual(screen(output), expected.decode() if "json" in command else expected)

    def test_it_comes_back_after_a_diagnostic(self):
        output = self.on_terminal(f"check {self.write_all([broken()] * 3)} -j 1")
        self.assertEqual(re.findall(r"\r(\d) of 3 files\r\x1b\[K", output), ["0", "1", "2", "3"])

    def test_an_interrupt_erases_it(self):
        os.mkfifo(self.folder / "never.wgsl")
        # A shell has a job in the background ignore the signal, and woad would inherit that.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        output = self.on_terminal(f"check {self.write_all([shader()])} never.wgsl", interrupt=True)
        self.assertIn("0 of 2 files", output)
        self.assertEqual(screen(output), "")

    def test_there_is_none_for_one_file_or_a_dumb_terminal(self):
        names = self.write_all([shader()] * 2)
        self.assertEqual(self.on_terminal("check 0.wgsl"), "")
        self.assertEqual(self.on_terminal(f"check {names}", "dumb"), "")
