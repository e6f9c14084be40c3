"""What docs/command-line.md promises. The environment variable WOAD names the program."""

import json
import os
import re
import shlex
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


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("a.wgsl", SHADER)
        self.write("broken.wgsl", BROKEN)

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def run_woad(self, line, status=0, stdin=None):
        command = [os.environ["WOAD"], *shlex.split(line)]
        done = subprocess.run(command, cwd=self.folder, input=stdin or b"", capture_output=True, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def tool(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def refusal(self, line):
        """The message for bad usage, which must write nothing."""
        before = sorted(self.folder.iterdir())
        done = self.run_woad(line, 2)
        self.assertEqual((done.stdout, sorted(self.folder.iterdir())), (b"", before))
        self.assertRegex(done.stderr, rb"^woad: error: (.|\n)*--help")
        return done.stderr.decode()

    def woad(self, line, status=0, stdin=None):
        done = self.run_woad(line, status, stdin)
        return done.stdout if status == 0 or "json" in line else done.stderr.decode(errors="replace")

    def binary(self, line):
        return self.woad(f"compile --format spirv {line}")


class CommandLine(InFolder):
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
        lines = self.woad('check --diagnostics json \\"q\\".wgsl a.wgsl absent.wgsl', 1).splitlines()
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
        self.assertIn("Usage: woad", self.woad("", 2))
        for line, message in {
            "compile": "no FILE is given",
            "compile a.wgsl a.wgsl": "several shaders need --out-dir",
            "check a.wgsl --fast": "there is no option `--fast`",
            "check a.wgsl -x": "there is no option `-x`",
            "compile a.wgsl --stri": "there is no option `--stri`",
            "compile a.wgsl --disable": "there is no option `--disable`",
            "check a.wgsl --strip": "`--strip` is an option of compile, and not of check",
            "compile a.wgsl -g --strip": "--debug-info excludes --strip",
            "a.wgsl --rename-all --debug-info": "--debug-info excludes --rename-all",
            "check a.wgsl --entry": "--entry needs a value",
            "a.wgsl -o --strip": "-o needs a value",
            "check a.wgsl -j": "-j needs a value",
            "check a.wgsl -j0": "-j: expected a whole number from 1 up",
            "check a.wgsl --override scale=one": "--override: expected NAME=VALUE",
            "check a.wgsl --color red": "expected auto, always or never, but got `red`",
            "compile a.wgsl --strip=1": "--strip: expected true or false, but got `1`",
            "compile a.wgsl --spirv-version 1.0": "expected 1.3, 1.4, 1.5 or 1.6",
            "compile a.wgsl -o ''": "-o: expected a path, but got nothing",
            "compile a.wgsl --format ir -o ./a.wgsl": "the shader itself",
            "compile a.wgsl --format rust": "`rust` is a format of another command",
            "reflect a.wgsl -o a.spv": "does not end in .json, .h, .rs or .ts",
            "compile a.wgsl --array-name a": "only for the format spirv-c",
            "compile a.wgsl -o a.h --array-name 'a[1];int b'": "expected a C identifier",
            "compile a.wgsl -o a.h --array-name 2d": "expected a C identifier",
            "compile a.wgsl broken.wgsl --out-dir out -f spirv-c --array-name a": "only for one shader",
            "compile a.wgsl --remap 0:0": "expected FROM=TO",
            "compile a.wgsl --remap 0:0=1:-1": "expected FROM=TO",
            "compile a.wgsl --remap 0:0=1:4294967296": "expected FROM=TO",
            "compile a.wgsl --remap 0:0=1:2:3": "expected FROM=TO",
            "compile a.wgsl --external-texture 0:0=1:0": "expected FROM=PLANE1,PARAMETERS",
            "compile a.wgsl --depth-range-offset 4x": "expected a number of bytes",
        }.items():
            self.assertIn(message, self.refusal(line))

    def test_the_shader_on_standard_input_is_not_replaced(self):
        before = self.read("a.wgsl")
        self.tool("sh", "-c", '! "$0" compile - --format ir -o a.wgsl < a.wgsl', os.environ["WOAD"])
        self.assertEqual(self.read("a.wgsl"), before)

    def test_arguments_are_taken_as_they_are(self):
        self.write("ok.wgsl", BROKEN)
        for name in ("[ok.wgsl]", "[ok.wgsl,ok.wgsl]", "[]", "'ok.wgsl'", "++", "%%", "a=b", "check"):
            self.write(name, SHADER)
            self.woad(f"check {shlex.quote(name)}")
        self.write("--strip", SHADER)
        self.woad("compile --entry second -f spirv -o [out] -- --strip")
        self.assertEqual(self.read("[out]"), self.binary("a.wgsl --entry second"))
        self.assertIn("`[second]`", self.woad("check a.wgsl --entry [second]", 1))
        self.assertIn("`[f16]`", self.run_woad("check a.wgsl --enables [f16]").stderr.decode())
        self.assertIn("`[scale=1]`", self.refusal("check a.wgsl --override [scale=1]"))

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


STAGES = """\
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(0) var video: texture_external;
var<workgroup> tile: array<f32, 64>;
@vertex fn vertex() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn fragment(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  if at.x > 9 { discard; }
  return textureLoad(video, vec2u(at.xy)).r;
}
@compute @workgroup_size(8) fn compute(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = textureLoad(image, id.xy, id.z).r + tile[id.y];
}
"""


class DeviceOptions(InFolder):
    def setUp(self):
        super().setUp()
        self.write("s.wgsl", STAGES)

    def text(self, options=""):
        return self.woad(f"compile s.wgsl --validate {options}").decode()

    def reflect(self, options=""):
        return json.loads(self.woad(f"reflect s.wgsl {options}"))

    def test_bindings_move(self):
        options = "--remap 0:0=2:5 --remap 1:0=3:1 --external-texture 1:0=4:6,7:8"
        text = self.text(options)
        slots = re.findall(r"DescriptorSet (\d+)\n.* Binding (\d+)", text)
        self.assertEqual(sorted(f"{group}:{binding}" for group, binding in slots), ["0:1", "2:5", "3:1", "4:6", "7:8"])
        targets = {item["name"]: item["targets"] for item in self.reflect(options)["bindings"]}
        self.assertEqual([(slot["group"], slot["binding"]) for slot in targets["video"]], [(3, 1), (4, 6), (7, 8)])
        self.assertIn("both go to group 0, binding 1", self.woad("check s.wgsl --remap 0:0=0:1", 1))

    def test_depth_range(self):
        self.assertNotIn("PushConstant", self.text())
        self.assertIn("PushConstant", self.text("--depth-range-offset 120"))
        [entry] = self.reflect("--entry fragment --depth-range-offset 120")["entry_points"]
        self.assertEqual(entry["immediate_size"], 128)
        self.assertIn("[bad-option]", self.woad("check s.wgsl --depth-range-offset 2", 1))

    def test_point_size(self):
        self.assertIn("PointSize", self.text())
        self.assertNotIn("PointSize", self.text("--disable-point-size"))

    def test_native_options_rely_on_their_features(self):
        def features(options):
            return {name for entry in self.reflect(options)["entry_points"] for name in entry["vulkan_features"]}

        for option, feature in {
            "--native-demotion": "shaderDemoteToHelperInvocation",
            "--native-workgroup-init": "shaderZeroInitializeWorkgroupMemory",
            "--native-buffer-robustness": "robustBufferAccess2",
            "--native-image-robustness": "robustImageAccess2",
        }.items():
            self.assertEqual(features(option) - features(""), {feature})
            self.assertNotEqual(self.text(option), self.text())


class SpecConstants(InFolder):
    def test_overrides_without_a_value_stay_open_under_their_reflected_ids(self):
        options = "a.wgsl --spec-constants --override offset=3"
        text = self.woad(f"compile {options} --validate").decode()
        reflected = {
            item["name"]: str(item["spec_id"]) for item in json.loads(self.woad(f"reflect {options}"))["overrides"]
        }
        del reflected["offset"]
        self.assertEqual(dict(re.findall(r"OpDecorate %(\w+) SpecId (\d+)", text)), reflected)
        self.assertEqual(reflected["scale"], "7")


class DebugInfo(InFolder):
    def strings(self, text):
        return re.findall(r'OpString "((?:[^"\\]|\\.)*)"', text.decode())

    def test_it_has_the_source_under_the_name_that_was_given(self):
        for file in ("a.wgsl", "./a.wgsl", "-"):
            text = self.woad(f"compile {file} --entry second -g --validate", stdin=SHADER.encode())
            self.assertEqual(self.strings(text)[:2], [file, SHADER])
        self.assertEqual(self.binary("a.wgsl --entry second -g"), self.binary("a.wgsl --entry second --debug-info"))

    def test_rare_line_breaks_become_plain_ones(self):
        text = self.woad("compile - -g --validate", stdin="// a\u2028// b\f@fragment fn f() {}".encode())
        self.assertEqual(self.strings(text)[1], "// a\n// b\n@fragment fn f() {}")

    def test_a_stripped_print_does_not_name_its_function(self):
        source = b"requires chromium_print; fn secret() { print(1); } @fragment fn f() { secret(); }"
        self.assertEqual(self.strings(self.woad("compile -", stdin=source)), ["secret:1: %d\n"])
        self.assertEqual(self.strings(self.woad("compile - --strip", stdin=source)), [":1: %d\n"])

    def test_each_of_many_files_has_its_own(self):
        (self.folder / "sky").mkdir()
        sources = {"sky/é.wgsl": "@fragment fn sky() {}", "sea.wgsl": "@fragment fn sea() {}"}
        for name, source in sources.items():
            self.write(name, source)
        self.woad(f"compile {' '.join(sources)} -g --out-dir out --format spvasm")
        for name, source in sources.items():
            self.assertEqual(self.strings(self.read(f"out/{name}".replace(".wgsl", ".spvasm")))[:2], [name, source])


class Matrices(InFolder):
    """They hold for any SPIRV-Tools, also one that predates SPV_KHR_cooperative_matrix."""

    def setUp(self):
        super().setUp()
        self.write("m.wgsl", (Path(__file__).parent / "api/extras.wgsl").read_text())

    def test_text(self):
        text = self.woad("compile m.wgsl").decode()
        for line in (
            "OpCapability CooperativeMatrixKHR",
            "OpTypeCooperativeMatrixKHR %half %uint_3 %uint_32 %uint_8 %uint_1",
            r"OpCooperativeMatrixLoadKHR %\w+ %\w+ %uint_1 %uint_32 NonPrivatePointer",
            r"OpCooperativeMatrixStoreKHR %\w+ %sum %uint_1 %uint_16 NonPrivatePointer",
            r"OpCooperativeMatrixMulAddKHR( %\w+){4}",
            r"OpCooperativeMatrixMulAddKHR( %\w+){4} (Matrix[ABC]SignedComponentsKHR\|){3}MatrixResultSigned\w+",
        ):
            self.assertRegex(text, f" {line}\n")
        self.assertNotRegex(text, r"(NV|INTEL)\b")

    def test_the_source_is_not_taken_for_instructions(self):
        source = '// " OpCooperativeMatrixLoadNV \\\n' + self.read("m.wgsl").decode()
        self.write("m.wgsl", re.sub(r"\bleft\b", "OpCooperativeMatrixLoadNV", source))
        text = self.woad("compile m.wgsl -g").decode()
        self.assertIn('OpString "// \\" OpCooperativeMatrixLoadNV \\\\\n', text)
        self.assertEqual(re.findall(r"= OpCooperativeMatrixLoad(\w+)", text), ["KHR"] * 3)

    def test_validation_passes_or_says_why_it_cannot_run(self):
        command = [os.environ["WOAD"], "compile", "m.wgsl", "--validate", "-o", "m.spv"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual((self.folder / "m.spv").exists(), done.returncode == 0)
        if done.returncode != 0:
            self.assertRegex(done.stderr, r"cannot check subgroup matrices .*\n.*SPIRV-Tools v20\d\d.*\n.*spirv-val")
        self.woad("compile m.wgsl --validate --entry look_up")


class Reflect(InFolder):
    def test_json_is_the_default(self):
        text = self.woad("reflect a.wgsl")
        self.assertRegex(text, rb'^{\n  "(.|\n)*\n}\n$')
        self.assertEqual([entry["name"] for entry in json.loads(text)["entry_points"]], ["first", "second"])

    def test_entry_and_overrides(self):
        [entry] = json.loads(self.woad("reflect a.wgsl --entry first --override count=9"))["entry_points"]
        self.assertEqual(entry["workgroup_size"], [9, 1, 1])
        self.assertIn("`first` and `second`", self.woad("reflect a.wgsl --entry main", 1))

    def test_formats(self):
        self.write("s.wgsl", "struct Light { power: f32 }")
        for name, extension, mark in (
            ("json", "json", b'"Light"'),
            ("c", "h", b"#include"),
            ("rust", "rs", b"pub struct Light"),
            ("typescript", "ts", b"export "),
        ):
            text = self.woad(f"reflect s.wgsl --format {name}")
            self.assertIn(mark, text)
            self.woad(f"reflect s.wgsl -o x.{extension}")
            self.woad(f"reflect a.wgsl s.wgsl --out-dir out --format {name}")
            self.assertEqual((self.read(f"x.{extension}"), self.read(f"out/s.{extension}")), (text, text))

    def test_a_bad_shader_gives_no_result(self):
        self.assertIn("[unknown-name]", self.woad("reflect broken.wgsl a.wgsl --out-dir out", 1))
        self.assertEqual(os.listdir(self.folder / "out"), ["a.json"])


class Header(InFolder):
    def test_c_and_cpp_read_the_same_words(self):
        self.woad("compile a.wgsl --override scale=2 -o a.h --array-name words")
        self.write(
            "print.c",
            '#include "a.h"\n#include "a.h"\n#include <stdio.h>\n'
            "int main(void) { return fwrite(words, sizeof words, 1, stdout) != 1; }\n",
        )
        for language, standard in (("c", "-std=c99"), ("c++", "-std=c++11")):
            self.tool("c++", "-x", language, standard, "-Wall", "-Wextra", "-pedantic", "-Werror", "print.c", "-oprint")
            self.assertEqual(subprocess.check_output(self.folder / "print"), self.binary("a.wgsl --override scale=2"))

    def test_default_names(self):
        def array(text):
            return re.search(rb"static const uint32_t (.*)\[]", text)[1].decode()

        for output, name in {
            "main.h": "main_spv",
            "blur.spv.h": "blur_spv",
            "_my  sky.frag.hpp": "my_sky_frag_spv",
            "2d.h": "shader_2d_spv",
            "é.h": "c3a9_spv",
        }.items():
            self.woad(f"compile a.wgsl --entry second -o '{self.folder / output}'")
            self.assertEqual(array(self.read(output)), name)
        self.assertEqual(array(self.woad("compile a.wgsl --entry second -f spirv-c")), "a_spv")
        self.assertEqual(array(self.woad("compile - --entry second -f spirv-c", stdin=SHADER.encode())), "shader_spv")
        self.woad("compile a.wgsl --entry second -f spirv-c --out-dir out --base-dir ..")
        self.assertRegex(array(self.read(f"out/{self.folder.name}/a.h")), r"^tmp\w+_a_spv$")
