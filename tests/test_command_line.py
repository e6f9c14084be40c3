"""What docs/command-line.md promises. The environment variable WOAD names the program."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

SHADER = """\
@id(7) override scale: f32;
override count = 4u;
override offset = 0i;
override flag = false;
@group(0) @binding(0) var<storage, read_write> größe: array<f32>;
@compute @workgroup_size(count) fn first() {
\tgröße[0] = select(scale, 0, flag) + f32(offset);  // é
}
@fragment fn second() {}
"""
BROKEN = "fn f() {\n  let é = 1; let x = é + missing;\n}\n"


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("a.wgsl", SHADER)
        self.write("broken.wgsl", BROKEN)

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def woad(self, line, status=0, stdin=None):
        command = [os.environ["WOAD"], *line.split()]
        done = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 or "json" in line else done.stderr.decode(errors="replace")

    def binary(self, line):
        return self.woad(f"compile --format spirv {line}")

    def test_format_follows_the_extension(self):
        self.woad("compile a.wgsl --override scale=2 -o a.spv")
        self.woad("compile a.wgsl --override scale=2 -o a.spvasm")
        self.assertEqual((self.folder / "a.spv").read_bytes()[:8], struct.pack("II", 0x07230203, 0x10300))
        self.assertEqual((self.folder / "a.spvasm").read_bytes(), self.woad("compile a.wgsl --override scale=2"))
        self.assertIn("needs --format", self.woad("compile a.wgsl -o a.bin", 2))

    def test_text_reassembles(self):
        self.woad("compile a.wgsl --override scale=0.1 -o a.spvasm")
        self.assertIn(b"%first = OpFunction", (self.folder / "a.spvasm").read_bytes())
        for tool in ("spirv-as --target-env vulkan1.1 a.spvasm -o b.spv", "spirv-val --target-env vulkan1.1 b.spv"):
            subprocess.run(tool.split(), cwd=self.folder, check=True)

    def test_versions(self):
        for minor in range(3, 7):
            words = self.binary(f"a.wgsl --entry second --spirv-version 1.{minor}")
            self.assertEqual(words[4:8], bytes([0, minor, 1, 0]))

    def test_standard_input(self):
        from_file = self.woad("compile a.wgsl --entry second")
        self.assertEqual(self.woad("compile - --entry second", stdin=SHADER.encode()), from_file)

    def test_files_as_people_save_them(self):
        clean = self.binary("a.wgsl --override scale=1")
        for text in ("\ufeff" + SHADER, SHADER.replace("\n", "\r\n"), SHADER.replace("\n", "\r"), SHADER.rstrip()):
            self.write("été.wgsl", text)
            self.assertEqual(self.binary("été.wgsl --override scale=1"), clean)

    def test_files_that_are_not_wgsl(self):
        for data, cause in (
            (SHADER.encode("utf-16"), "UTF-16"),
            (SHADER.encode("utf-16-le"), "UTF-16"),
            (SHADER.encode("utf-16-be"), "UTF-16"),
            (b"// caf\xe9", "not valid UTF-8 [bad-encoding]"),
            (b"fn\0", "NUL"),
            (b"\x89PNG\r\n\x1a\n\0", "binary file"),
            (self.binary("a.wgsl --entry second"), "SPIR-V binary"),
        ):
            self.write("odd.wgsl", data)
            self.assertIn(cause, self.woad("check odd.wgsl", 1))
        self.assertIn("No such file or directory [unreadable-file]", self.woad("check absent.wgsl", 1))
        self.assertIn("Is a directory", self.woad("check .", 1))
        self.assertIn("larger than the limit", self.woad("check /dev/zero", 1))

    def test_an_override_by_name_or_id(self):
        self.assertEqual(len({self.binary(f"a.wgsl --override {key}=3") for key in ("scale", "7", "@7")}), 1)

    def test_overrides_convert_as_in_webgpu(self):
        def module(setting):
            return self.binary(f"a.wgsl --override scale=1 --override {setting}")

        for given, meant in (("flag=0.5", "flag=true"), ("count=8.9", "count=8"), ("offset=-2.9e0", "offset=-2")):
            self.assertEqual(module(given), module(meant))
            self.assertNotEqual(module(given), module("flag=0"))
        for setting in ("count=-1", "count=4294967296", "offset=2147483648", "scale=1e39"):
            self.assertIn("out of the range", self.woad(f"check a.wgsl --override scale=1 --override {setting}", 1))

    def test_errors_list_the_real_names(self):
        self.assertIn("`first` and `second`", self.woad("compile a.wgsl --entry main", 1))
        self.assertIn("`scale` (@id 7), `count`", self.woad("compile a.wgsl --override size=1", 1))
        self.assertIn("`scale` (@id 7), `count`", self.woad("compile a.wgsl", 1))

    def test_check_makes_a_pipeline_only_when_asked(self):
        self.woad("check a.wgsl")
        self.woad("check a.wgsl --entry second")
        self.assertIn("needs a value", self.woad("check a.wgsl --entry first", 1))

    def test_json_names_each_file(self):
        self.write('"q".wgsl', BROKEN)
        lines = self.woad('check --diagnostics json "q".wgsl a.wgsl absent.wgsl', 1).splitlines()
        found = [(item["file"], item["line"], item["column"]) for item in map(json.loads, lines)]
        self.assertEqual(found, [('"q".wgsl', 2, 26), ("absent.wgsl", 0, 0)])

    def test_lists_of_what_is_allowed(self):
        self.write("half.wgsl", "enable f16; requires subgroup_id;")
        self.woad("check half.wgsl --enables subgroups,f16 --language-features buffer_view,subgroup_id")
        self.assertIn("`f16` is not among", self.woad("check half.wgsl --enables none", 1))
        self.assertIn("`subgroup_id`, which is not", self.woad("compile half.wgsl --language-features buffer_view", 1))

    def test_outputs_that_cannot_be_written(self):
        for output, cause in (
            ("/dev/full", "No space left"),
            ("absent/a.spv", "No such file"),
            (".", "Is a directory"),
        ):
            errors = self.woad(f"compile a.wgsl --entry second --format spirv -o {output}", 1)
            self.assertIn(cause, errors)
            self.assertIn("[unwritable-file]", errors)

    def test_bad_usage(self):
        for line in (
            "",
            "compile",
            "compile a.wgsl a.wgsl",
            "check a.wgsl --fast",
            "check a.wgsl --override scale=one",
        ):
            self.assertIn("--help", self.woad(line, 2))
        self.assertIn("--entry-point", self.woad("compile a.wgsl --entry-point first", 2))
        self.assertIn("the shader itself", self.woad("compile a.wgsl --format ir -o ./a.wgsl", 2))

    def test_failure_leaves_the_output_alone(self):
        self.write("out.spv", "old")
        before = sorted(self.folder.iterdir())
        self.woad("compile broken.wgsl -o out.spv", 1)
        self.assertEqual((self.folder / "out.spv").read_text(), "old")
        self.assertIn("No such file", self.woad("compile a.wgsl --entry second -o absent/out.spv", 1))
        self.assertIn("No space left", self.woad("compile a.wgsl --entry second --format spirv -o /dev/full", 1))
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_a_link_to_a_missing_file_stays(self):
        (self.folder / "link.spv").symlink_to("out.spv")
        self.woad("compile a.wgsl --entry second -o link.spv")
        self.assertEqual((self.folder / "out.spv").read_bytes(), self.binary("a.wgsl --entry second"))

    def test_the_output_is_replaced_and_not_rewritten(self):
        self.write("out.spv", "old")
        (self.folder / "link.spv").symlink_to("out.spv")
        with open(self.folder / "out.spv") as reader:
            self.woad("compile a.wgsl --entry second -o link.spv")
            self.assertEqual(reader.read(), "old")
        self.assertTrue((self.folder / "link.spv").is_symlink())
        self.assertEqual((self.folder / "out.spv").read_bytes(), self.binary("a.wgsl --entry second"))
