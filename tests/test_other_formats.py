"""The command's options for WGSL out and SPIR-V in. The environment variable WOAD names the program."""

import json

from test_command_line import InFolder


class WgslOut(InFolder):
    def test_the_format(self):
        self.woad("compile a.wgsl -o b.wgsl")
        self.assertEqual(self.read("b.wgsl"), self.woad("compile a.wgsl -f wgsl"))
        self.assertEqual(self.binary("b.wgsl --override scale=2"), self.binary("a.wgsl --override scale=2"))
        self.woad("compile a.wgsl --minify --out-dir out")
        self.assertEqual(self.read("out/a.wgsl"), self.woad("compile a.wgsl --minify"))
        self.assertLess(len(self.read("out/a.wgsl")), len(self.read("b.wgsl")))

    def test_the_name_map(self):
        self.woad("compile a.wgsl --minify --rename-public --keep second -o b.wgsl --name-map names.json")
        names = json.loads(self.read("names.json"))
        self.assertEqual((list(names["entry_point"]), list(names["binding"])), (["first"], ["größe"]))
        self.woad(f"check b.wgsl --entry {names['entry_point']['first']} --override 7=1,{names['override']['count']}=2")

    def test_bad_usage(self):
        for arguments, message in {
            "-o a.wgsl": "is the shader itself",
            "-f wgsl --out-dir .": "would replace the shader",
            "--minify -o a.spv": "--minify is only for wgsl",
            "-f wgsl --disable-robustness": "--disable-robustness is only for spirv, msl, hlsl or glsl",
            "-f wgsl --keep-layouts": "--keep-layouts requires --minify",
            "--minify --name-map a.wgsl": "`a.wgsl` is a shader",
            "--minify --name-map b.wgsl -o b.wgsl": "`b.wgsl` is a result",
            "--minify --name-map -": "the result goes to standard output",
            "--minify --name-map d --depfile d -o b.wgsl": "`d` is the depfile",
        }.items():
            self.assertIn(message, self.refusal(f"compile a.wgsl {arguments}"))


class SpirvIn(InFolder):
    def test_each_way_to_name_the_input(self):
        for name in ("b.spv", "b.spvasm"):
            self.woad(f"compile a.wgsl --entry first --override scale=2 -o {name}")
        expected = self.woad("compile b.spv -f wgsl")
        self.assertIn(b"fn first(", expected)
        self.assertEqual(self.woad("compile - -f wgsl", stdin=self.read("b.spv")), expected)
        self.write("crlf", b"\xef\xbb\xbf" + self.read("b.spvasm").replace(b"\n", b"\r\n"))
        for arguments in ("b.spvasm", "crlf --input-format spvasm"):
            self.assertIn(b"fn first(", self.woad(f"compile {arguments} -f wgsl"))
        self.woad("check b.spv b.spvasm")
        self.assertEqual(json.loads(self.woad("reflect b.spv"))["entry_points"][0]["name"], "first")
        self.woad("compile b.spv -f msl --out-dir out")
        self.assertIn(b"kernel", self.read("out/b.metal"))

    def test_an_endless_file(self):
        for format in ("spirv", "spvasm"):
            self.assertIn("larger than 16 MiB", self.woad(f"check /dev/zero --input-format {format}", 1))

    def test_bad_assembly(self):
        self.write("b.spvasm", "OpCapability Shader\n  OpNoSuch\n")
        self.assertRegex(self.woad("check b.spvasm", 1), r"^b.spvasm:2:3: error: .*OpNoSuch.* \[bad-assembly]")
        self.write("b.spvasm", self.binary("a.wgsl --entry second"))
        self.assertIn("a SPIR-V binary, and not text [bad-assembly]", self.woad("check b.spvasm", 1))
        self.write("b.spvasm", "")
        self.woad("check b.spvasm", 1)
