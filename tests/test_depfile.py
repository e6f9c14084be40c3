"""`--depfile`, as Make and Ninja read it. The environment variable WOAD names the program."""

import os
import shlex
import subprocess

from test_command_line import BROKEN, InFolder

SHADER = "@fragment fn main() {}"
ODD_NAMES = ("a b", "a  b ", "#a", "$a$(b)", "c:d", "a\\b", "a\\\\b", "a\\ b", "a\\\\ b", "été 影", "a(1),+@~")


class Depfile(InFolder):
    def setUp(self):
        super().setUp()
        self.write("a.wgsl", SHADER)
        self.write("b.wgsl", SHADER)

    def test_rules(self):
        for line, rules in {
            "compile a.wgsl -o a.spv": "a.spv: a.wgsl\n",
            "reflect ./a.wgsl -o a.rs": "a.rs: ./a.wgsl\n",
            "compile - -o a.spv": "a.spv:\n",
            "compile a.wgsl b.wgsl --out-dir out": "out/a.spv: a.wgsl\nout/b.spv: b.wgsl\n",
            "reflect a.wgsl --out-dir out/": "out/a.json: a.wgsl\n",
        }.items():
            self.woad(f"{line} --depfile deps.d", stdin=SHADER.encode())
            self.assertEqual(self.read("deps.d").decode(), rules)

    def compile_odd(self, name):
        source, result = f"{name}.wgsl", f"{name}.spv"
        self.write(source, SHADER)
        self.woad(shlex.join(["compile", source, "-o", result, "--depfile", "deps.d"]))
        return source, result

    def test_make_reads_the_paths_back(self):
        self.write("Makefile", "include deps.d\n%.spv:\n\t@true\n")
        for name in ODD_NAMES:
            source, result = self.compile_odd(name)
            for source_time, is_stale in ((1, 0), (2**31 - 1, 1)):
                os.utime(self.folder / source, (source_time, source_time))
                done = subprocess.run(["make", "--question", result], cwd=self.folder, capture_output=True)
                self.assertEqual(done.returncode, is_stale, (name, done.stderr))

    def test_ninja_reads_the_paths_back(self):
        for name in ODD_NAMES:
            source, result = self.compile_odd(name)
            target = result.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")
            self.write("build.ninja", f"rule r\n command = true\n depfile = deps.d\n deps = gcc\nbuild {target}: r\n")
            self.tool("ninja")
            self.assertIn(f"\n    {source}\n", self.tool("ninja", "-t", "deps", result))

    def test_paths_that_cannot_be_expressed(self):
        for name in ("a\nb", "a\rb", "a\tb", "a;b", "a=b", "a|b", "a\\#", "a\\:b", "a\\$", "a\\", "a:"):
            self.write(name, SHADER)
            for paths in ([name, "-o", "a.spv"], ["a.wgsl", "-o", name]):
                line = shlex.join(["compile", *paths, "-f", "spirv", "--depfile", "deps.d"])
                self.assertIn("which a depfile cannot express", self.refusal(line))

    def test_it_is_written_only_on_success(self):
        self.write("deps.d", "old")
        self.write("b.wgsl", BROKEN)
        for arguments in ("b.wgsl -o b.spv", "a.wgsl -o absent/a.spv", "a.wgsl b.wgsl --out-dir out"):
            self.woad(f"compile {arguments} --depfile deps.d", 1)
            self.assertEqual(self.read("deps.d"), b"old")
        errors = self.woad("compile a.wgsl -o a.spv --depfile absent/deps.d", 1)
        self.assertIn("cannot write the depfile `absent/deps.d`: No such file", errors)

    def test_it_replaces_no_shader_or_result(self):
        (self.folder / "link").symlink_to("a.wgsl")
        (self.folder / "dangling").symlink_to("a.spv")
        for arguments, message in {
            "a.wgsl -o a.spv --depfile dangling": "`dangling` is a result",
            "a.wgsl -o dangling --format spirv --depfile a.spv": "`a.spv` is a result",
            "a.wgsl --depfile deps.d": "needs -o",
            "a.wgsl -o a.spv --depfile link": "`link` is a shader",
            "a.wgsl -o a.spv --depfile ./a.spv": "`./a.spv` is a result",
            "a.wgsl b.wgsl --out-dir out --depfile out/b.spv": "`out/b.spv` is a result",
        }.items():
            self.assertIn(message, self.refusal(f"compile {arguments}"))
