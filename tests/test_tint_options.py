"""What docs/from-tint-or-naga.md promises of Tint's command line. The environment variable WOAD names the program."""

import json
import re
import subprocess

from test_command_line import SHADER, InFolder

NON_UNIFORM = "@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }"


class TintOptions(InFolder):
    def test_spellings(self):
        expected = self.binary("a.wgsl --entry first --override scale=2 --override count=3")
        for line in (
            "a.wgsl --format spirv --entry-point first --overrides scale=2,count=3",
            "-f spirv -ep first --overrides=7=2,count=3 a.wgsl",
            "-f=spirv --ep=first -overrides scale=2,count=3 a.wgsl -o - --color off --verbose",
            "-format spirv -entry-point=first --overrides scale=2,count=3 -if wgsl --use-storage-input-output-16 false",
            "-f ir --f spirv -ep second -ep first --overrides scale=2,count=3 --input-format=wgsl - -col dark",
        ):
            self.assertEqual(self.woad(line, stdin=SHADER.encode()), expected, line)

    def test_a_switch_may_have_a_value(self):
        plain, stripped = self.woad("a.wgsl -ep second"), self.woad("a.wgsl -ep second --rename-all")
        self.assertNotEqual(plain, stripped)
        for value, expected in (
            ("", stripped),
            (" true", stripped),
            ("=true", stripped),
            (" false", plain),
            ("=false", plain),
        ):
            self.assertEqual(self.woad(f"--rename-all{value} a.wgsl -ep second"), expected)

    def test_the_format_follows_the_name_or_is_text(self):
        text = self.woad("compile a.wgsl --entry second")
        self.assertEqual(self.woad("a.wgsl -ep second"), text)
        for name, expected in (("x.spv", self.binary("a.wgsl --entry second")), ("x.spvasm", text), ("x.txt", text)):
            self.assertEqual(self.woad(f"a.wgsl -ep second --output-name {name}"), b"")
            self.assertEqual(self.read(name), expected)

    def test_rename_all(self):
        self.write("b.wgsl", SHADER + "@fragment fn a_longer_name_than_tints(@location(0) x: f32) {}")
        text = self.woad("b.wgsl --overrides scale=1 --rename-all --validate").decode()
        self.assertNotIn("OpName", text)
        self.assertEqual(
            re.findall(r'OpEntryPoint (\w+) \S+ "(.*)"', text),
            [("GLCompute", "tint_entry_point"), ("Fragment", "tint_entry_point"), ("Fragment", "tint_entry_point_1")],
        )
        stripped = self.woad("b.wgsl --overrides scale=1 --strip").decode()
        self.assertEqual(re.sub('".*"', "", text), re.sub('".*"', "", stripped))

    def test_parse_only(self):
        self.assertEqual(self.woad("a.wgsl --parse-only -ep first -o a.spv --depfile a.d"), b"")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.wgsl", "broken.wgsl"])
        self.assertIn("[unknown-name]", self.woad("broken.wgsl --parse-only", 1))

    def test_validate_leaves_the_result_as_it_is(self):
        for version in ("1.3", "1.4", "1.5", "1.6"):
            line = f"a.wgsl --overrides scale=1 --spirv-version {version}"
            self.assertEqual(self.woad(f"{line} --validate"), self.woad(line))

    def test_validate_gives_the_validators_verdict(self):
        # SPIRV-Tools counts components in 32 bits, and so takes these two locations for one.
        self.write("b.wgsl", "@fragment fn main(@location(0) x: f32, @location(1 << 30) y: f32) {}")
        self.woad("b.wgsl -o b.spv")
        verdict = subprocess.run(
            ["spirv-val", "b.spv", "--target-env", "vulkan1.1"], cwd=self.folder, capture_output=True
        )
        done = self.run_woad("b.wgsl -o c.spv --validate", verdict.returncode)
        self.assertEqual(b"conflicting input location" in done.stderr, verdict.returncode != 0)
        self.assertEqual((self.folder / "c.spv").exists(), verdict.returncode == 0)

    def test_json_diagnostics(self):
        def item(severity, message, line, start, end):
            span = {"start": {"line": line, "column": start}, "end": {"line": line, "column": end}}
            return {"severity": severity, "message": message, "file": "b.wgsl", "range": span}

        self.write("b.wgsl", "// é\r\nconst é = 1; const é = 2;")
        done = self.run_woad("b.wgsl --diagnostics-format json", 1)
        woads = json.loads(self.woad("check b.wgsl --diagnostics json", 1))
        self.assertEqual(done.stdout, b"")
        self.assertEqual(
            json.loads(done.stderr),
            [item("error", woads["message"], 2, 21, 23), item("note", woads["notes"][0]["message"], 2, 7, 9)],
        )
        self.assertEqual(self.run_woad("a.wgsl -ep second --diagnostics-format json").stderr, b"")
        [missing] = json.loads(self.run_woad("absent.wgsl --diagnostics-format json", 1).stderr)
        self.assertEqual((missing["file"], missing["range"]["start"]), ("absent.wgsl", {"line": 0, "column": 0}))
        self.assertEqual(self.woad("b.wgsl --diagnostics-format plain", 1), self.woad("check b.wgsl", 1))

    def test_non_uniform_derivatives_stay_an_error_in_wgsl(self):
        self.write("b.wgsl", NON_UNIFORM)
        self.assertIn("no effect on WGSL input", self.woad("b.wgsl --allow-non-uniform-derivatives", 1))
        self.woad("a.wgsl -ep second --allow-non-uniform-derivatives")

    def test_what_woad_lacks(self):
        for arguments, message in {
            "--format hlsl-fxc": "woad does not have the format `hlsl-fxc`",
            "-o a.frag": "woad does not have a format for `.frag`",
            "-o b.vert": "woad does not have a format for `.vert`",
            "--input-format ir": "expected wgsl, wesl, spirv or spvasm",
            "--dump-inspector-bindings": "woad does not have Tint's option `--dump-inspector-bindings`",
            "--use-storage-input-output-16": "takes only `false`",
            "--dxc=dxc.dll": "woad does not have Tint's option `--dxc`",
        }.items():
            self.assertIn(message, self.refusal(f"a.wgsl {arguments}"))

    def test_commands_and_files_are_told_apart(self):
        self.assertIn("`compiel` is neither a file nor a command: compile, check,", self.refusal("compiel a.wgsl"))
        self.assertIn("`compile`, must come first", self.refusal("--strip compile a.wgsl"))
        self.assertIn("[unreadable-file]", self.woad("absent.wgsl", 1))
        expected = self.woad("a.wgsl -ep second")
        for name in ("compile", "shader"):
            self.write(name, SHADER)
        self.assertIn("`compile` is the command, and the file is `./compile`", self.refusal("compile -ep second"))
        for files in ("./compile", "compile compile", "shader"):
            self.assertEqual(self.woad(f"{files} -ep second"), expected)
