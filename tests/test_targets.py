"""MSL, HLSL and GLSL through the command. The environment variable WOAD names the program."""

import json
from pathlib import Path

from test_command_line import InFolder

SHADER = (Path(__file__).parent / "api/targets.wgsl").read_text()
# Each format's extension, and what only its code has.
FORMATS = {"msl": ("metal", b"<metal_stdlib>"), "hlsl": ("hlsl", b"[numthreads("), "glsl": ("glsl", b"#version 310 es")}


class Targets(InFolder):
    def setUp(self):
        super().setUp()
        self.write("a.wgsl", SHADER)

    def code(self, line, entry="main"):
        return self.woad(f"compile a.wgsl --entry {entry} --format {line}")

    def targets(self, line):
        return {
            item["name"]: item["target"] for item in json.loads(self.woad(f"reflect a.wgsl {line}"))["entry_points"]
        }

    def test_the_format_follows_the_extension(self):
        for name, (extension, mark) in FORMATS.items():
            self.assertIn(mark, self.code(name))
            for line in ("compile a.wgsl --entry main", "a.wgsl -ep main"):
                self.woad(f"{line} -o out.{extension}")
                self.assertEqual(self.read(f"out.{extension}"), self.code(name))

    def test_many_files_and_their_depfile(self):
        self.write("b.wgsl", SHADER)
        for name, (extension, _) in FORMATS.items():
            self.woad(f"compile a.wgsl b.wgsl --entry main -f {name} --out-dir out --depfile all.d")
            self.assertEqual(self.read(f"out/b.{extension}"), self.code(name))
            self.assertEqual(self.read("all.d").decode(), f"out/a.{extension}: a.wgsl\nout/b.{extension}: b.wgsl\n")

    def test_each_option_changes_the_code(self):
        shared = {"--override gain=3": "paint", "--disable-robustness": "main", "--disable-workgroup-init": "main"}
        own = {
            "msl": {"--argument-buffers": "paint", "--sample-mask 5": "paint", "--disable-point-size": "place"},
            "hlsl": {"--fragment-inputs 0": "place", "--fragment-inputs none": "place", "--remap 1:2=5:6": "paint"},
            "glsl": {"--glsl-version 460": "main", "--glsl-version vulkan": "main", "--disable-point-size": "place"},
        }
        for name in FORMATS:
            seen = {self.code(name, entry) for entry in ("place", "paint", "main")}
            for option, entry in (shared | own[name]).items():
                code = self.code(f"{name} {option}", entry)
                self.assertNotIn(code, seen, (name, option))
                seen.add(code)

    def test_spellings(self):
        for one, other in {
            "msl --sample-mask 0x1F": "msl --sample-mask 31",
            "msl --use-argument-buffers": "msl --argument-buffers",
            "msl --validate false": "msl",
            "hlsl --fragment-inputs=": "hlsl --fragment-inputs none",
            "hlsl --fragment-inputs 2 --fragment-inputs 0": "hlsl --fragment-inputs 0,2",
            "glsl --glsl-desktop": "glsl --glsl-version 460",
            "glsl --glsl-version 310es": "glsl",
        }.items():
            for entry in ("place", "paint"):
                self.assertEqual(self.code(one, entry), self.code(other, entry), one)

    def test_bad_usage(self):
        for line, message in {
            "compile -o a.spv --argument-buffers": "--argument-buffers is only for msl, and the target is spirv",
            "compile -o a.hlsl --glsl-version 460": "--glsl-version is only for glsl, and the target is hlsl",
            "compile -f glsl --fragment-inputs 0": "only for hlsl",
            "compile -f hlsl --disable-point-size": "only for spirv, msl or glsl",
            "compile -f msl --validate": "--validate is only for spirv",
            "compile -f msl -g": "-g is only for spirv",
            "compile -f glsl --rename-all": "only for spirv",
            "compile --target msl": "is an option of reflect",
            "compile -f msl --sample-mask 0x100000000": "expected 32 bits",
            "compile -f hlsl --fragment-inputs 0,": "expected locations",
            "compile -f glsl --glsl-version 330": "expected 310es, 460 or vulkan",
            "reflect --sample-mask 1": "the target is spirv; --target chooses it",
            "reflect --target hlsl --spec-constants": "only for spirv",
            "reflect --target msl -o a.h": "--target is only for the format json",
        }.items():
            self.assertIn(message, self.refusal(f"{line} a.wgsl"))

    def test_an_error_leaves_no_result(self):
        self.write("b.wgsl", "enable subgroups;\n@fragment fn f() -> @location(0) u32 { return subgroupAdd(1u); }")
        self.assertRegex(self.woad("compile b.wgsl -o b.glsl", 1), r"b.wgsl:2:.*\[unsupported-by-target\]")
        self.assertIn("[unsupported-by-target]", self.woad("reflect b.wgsl --target glsl", 1))
        self.assertIn("--entry", self.woad("compile a.wgsl -o b.glsl", 1))
        self.assertFalse((self.folder / "b.glsl").exists())

    def test_reflection_gains_only_the_targets(self):
        plain = json.loads(self.woad("reflect a.wgsl"))
        self.assertEqual(json.loads(self.woad("reflect a.wgsl --target spirv")), plain)
        for name in FORMATS:
            found = json.loads(self.woad(f"reflect a.wgsl --target {name}"))
            for entry in found["entry_points"]:
                target = entry.pop("target")
                self.assertEqual((target["name"], target["stage"]), (entry["name"], entry["stage"]))
            self.assertEqual(found, plain)

    def test_reflection_has_the_names_in_the_code(self):
        for name in FORMATS:
            for entry in ("place", "paint", "main"):
                target = self.targets(f"--target {name} --entry {entry}")[entry]
                code = self.code(name, entry).decode()
                self.assertIn(f" {target['target_name']}(", code)
                for resource in target["resources"]:
                    self.assertRegex(code, rf"\b{resource['target_name']}\b")

    def test_reflection_follows_the_options(self):
        [image, _] = self.targets("--target hlsl --remap 1:2=5:6")["paint"]["resources"]
        self.assertEqual(
            [image[key] for key in ("name", "kind", "source", "slot")],
            ["image", "t", {"group": 1, "binding": 2}, {"group": 5, "binding": 6}],
        )
        [combined] = self.targets("--target glsl")["paint"]["resources"]
        self.assertEqual((combined["sampler"], combined["sampler_source"]), ("smoothly", {"group": 1, "binding": 3}))
        self.assertEqual(len(self.targets("--target glsl --glsl-version vulkan")["paint"]["resources"]), 2)
        main = self.targets("--target msl")["main"]
        self.assertEqual(main["workgroup_size"], [4, 2, 1])
        self.assertEqual(main["internal_values"], [{"kind": "buffer_size", "resource": "levels", "offset": 0}])

    def test_opengl_may_use_one_number_in_two_tables(self):
        self.write(
            "a.wgsl", SHADER + "@group(1) @binding(4) var<uniform> x: f32; @fragment fn both() { levels[0] = x; }"
        )
        resources = self.targets("--target glsl --entry both --remap 0:0=0:3 --remap 1:4=0:3")["both"]["resources"]
        self.assertEqual([item["slot"]["binding"] for item in resources if item["role"] == "binding"], [3, 3])
