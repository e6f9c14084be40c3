"""What `woad reflect` says. WOAD names the program; WOAD_SHADERS may name a folder of more shaders to try."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def woad(*arguments, source=""):
    return subprocess.run([os.environ["WOAD"], *arguments], input=source, capture_output=True, encoding="utf-8")


def reflect(source, *options):
    done = woad("reflect", "-", *options, source=source)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def entry(source, *options):
    [only] = reflect(source, *options)["entry_points"]
    return only


def compute(body, declarations=""):
    return f"{declarations}\n@compute @workgroup_size(1) fn main() {{ {body} }}"


def pick(items, *keys):
    return [tuple(item.get(key) for key in keys) for item in items]


def names(items):
    return [item["name"] for item in items]


def bound(*declarations):
    return "\n".join(f"@group(0) @binding({n}) var{text};" for n, text in enumerate(declarations))


class Bindings(unittest.TestCase):
    def test_buffers(self):
        source = "struct Tail { a: vec4f, b: array<f32> }\n" + bound(
            "<uniform> a: mat3x3f", "<storage> b: array<vec3f>", "<storage, read_write> c: Tail"
        )
        self.assertEqual(
            pick(reflect(source)["bindings"], "kind", "min_size", "type"),
            [
                ("uniform-buffer", 48, "mat3x3<f32>"),
                ("read-only-storage-buffer", 16, "array<vec3<f32>>"),
                ("storage-buffer", 32, "Tail"),
            ],
        )

    def test_a_buffer_must_hold_its_views(self):
        source = bound("<storage> a: buffer", "<storage> b: buffer", "<storage> c: buffer<256>", "<storage> d: buffer")
        source += "fn view(p: ptr<storage, buffer>) { let q = p; _ = *bufferView<vec4f>(q, 32); }"
        body = "view(&a); view(&c); _ = bufferArrayView<array<u32>>(&b, 8, 100); _ = bufferLength(&d);"
        self.assertEqual(pick(entry(compute(body, source))["bindings"], "min_size"), [(48,), (108,), (256,), (4,)])

    def test_an_f16_that_is_read_as_half_a_word_needs_all_of_it(self):
        source = bound("<uniform> a: array<f16, 3>", "<storage> b: buffer", "<storage> c: array<f16, 3>")
        found = reflect(compute("_ = bufferView<f16>(&b, 4);", "enable f16;" + source))["bindings"]
        self.assertEqual(pick(found, "min_size"), [(8,), (8,), (6,)])

    def test_an_unused_binding_is_no_error(self):
        source = "@group(0) @binding(4294967295u) var e: texture_external;"
        self.assertEqual(names(reflect(compute("", source))["bindings"]), ["e"])
        self.assertIn("[past-limit]", woad("reflect", "-", source=compute("_ = e;", source)).stderr)

    def test_textures(self):
        source = bound(
            " a: texture_2d_array<u32>",
            " b: texture_depth_cube_array",
            " c: texture_multisampled_2d<f32>",
            " d: texture_storage_3d<bgra8unorm, write>",
            " e: texture_storage_1d<r32sint, read_write>",
            " f: texture_external",
            " g: sampler_comparison",
        )
        keys = ("kind", "sample_type", "view_dimension", "multisampled", "access", "format")
        self.assertEqual(
            pick(reflect(source)["bindings"], *keys),
            [
                ("texture", "uint", "2d-array", False, None, None),
                ("texture", "depth", "cube-array", False, None, None),
                ("texture", "unfilterable-float", "2d", True, None, None),
                ("storage-texture", None, "3d", None, "write-only", "bgra8unorm"),
                ("storage-texture", None, "1d", None, "read-write", "r32sint"),
                ("external-texture", None, None, None, None, None),
                ("comparison-sampler", None, None, None, None, None),
            ],
        )

    def test_pairs_are_followed_through_parameters(self):
        source = bound(
            " a: texture_2d<f32>", " b: texture_2d<f32>", " c: texture_2d<f32>", " s: sampler", " r: sampler"
        )
        source += """
            fn inner(p: sampler, t: texture_2d<f32>) { let u = t; _ = textureSampleLevel(u, p, vec2f(), 0); }
            fn outer(t: texture_2d<f32>) { inner(s, t); _ = textureNumLevels(c); }"""
        found = entry(compute("outer(a); inner(r, b);", source))
        self.assertEqual(pick(found["texture_sampler_pairs"], "texture", "sampler"), [("a", "s"), ("b", "r")])
        self.assertEqual(
            pick(found["bindings"][:3], "sample_type", "texture_functions"),
            [("float", ["textureSampleLevel"])] * 2 + [("unfilterable-float", ["textureNumLevels"])],
        )

    def test_the_module_joins_its_entry_points(self):
        source = """
            @group(1) @binding(0) var t: texture_2d<f32>;
            @group(0) @binding(5) var s: sampler;
            @group(0) @binding(2) var<uniform> unused: f32;
            @fragment fn f() { _ = textureSample(t, s, vec2f()); }
            @vertex fn v() -> @builtin(position) vec4f { if false { _ = t; } return vec4f(); }"""
        keys = ("name", "visibility", "sample_type")
        others = [("unused", [], None), ("s", ["fragment"], None)]
        self.assertEqual(pick(reflect(source)["bindings"], *keys), [*others, ("t", ["vertex", "fragment"], "float")])
        alone = reflect(source, "--entry", "v")
        self.assertEqual(pick(alone["bindings"], *keys)[2], ("t", ["vertex"], "unfilterable-float"))
        self.assertEqual(names(alone["entry_points"][0]["bindings"]), ["t"])

    def test_targets(self):
        source = compute("_ = e; _ = u;", bound(" e: texture_external", "<uniform> u: f32"))

        def targets(*options):
            return [pick(item["targets"], "group", "binding") for item in entry(source, *options)["bindings"]]

        self.assertEqual(targets(), [[(0, 0), (0, 2), (0, 3)], [(0, 1)]])
        moved = targets("--remap", "0:1=3:4", "--external-texture", "0:0=1:0,1:1")
        self.assertEqual(moved, [[(0, 0), (1, 0), (1, 1)], [(3, 4)]])
        self.assertIn("[binding-collision]", woad("reflect", "-", "--remap", "0:1=0:3", source=source).stderr)
        twice = woad("reflect", "-", "--remap", "0:1=1:0", "--remap", "0:1=2:0", source=source)
        self.assertIn("two places", twice.stderr)


class EntryPoints(unittest.TestCase):
    SIZED = """
        @id(7) override width: u32;
        override height = width * 2;
        override in_initializer = 1.5;
        override in_dead_code = true;
        override unused = 0;
        var<private> p = in_initializer;
        var<workgroup> tile: array<vec3f, height>;
        var<workgroup> flag: atomic<u32>;
        @compute @workgroup_size(width, 2) fn main() { _ = p; _ = &tile; _ = &flag; _ = false && in_dead_code; }"""

    def test_sizes_wait_for_overrides(self):
        for options in ([], ["--override", "width=0"]):
            found = entry(self.SIZED, *options)
            self.assertEqual((found["workgroup_size"], found["workgroup_memory"]), (None, None))
        found = entry(self.SIZED, "--override", "7=3")
        self.assertEqual((found["workgroup_size"], found["workgroup_memory"]), ([3, 2, 1], 6 * 16 + 16))

    def test_overrides(self):
        keys = ("name", "id", "has_default", "value")
        rest = [("in_initializer", None, True, 1.5), ("in_dead_code", None, True, True)]
        self.assertEqual(
            pick(entry(self.SIZED)["overrides"], *keys),
            [("width", 7, False, None), ("height", None, True, None), *rest],
        )
        self.assertEqual(pick(reflect(self.SIZED, "--override", "width=3")["overrides"], "value")[:2], [(3,), (6,)])
        self.assertEqual(names(reflect(self.SIZED)["overrides"])[-1], "unused")
        self.assertIn("[unknown-override]", woad("reflect", "-", "--override", "x=1", source=self.SIZED).stderr)

    def test_inputs_and_outputs(self):
        vertex, fragment = reflect("""
            enable dual_source_blending;
            struct Between {
              @invariant @builtin(position) p: vec4f,
              @location(3) @interpolate(flat) i: u32,
              @location(1) uv: vec2f,
            }
            struct Blend { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
            @vertex fn v(@location(2) x: f32) -> Between { return Between(); }
            @fragment fn f(b: Between, @builtin(front_facing) front: bool) -> Blend { return Blend(); }
            """)["entry_points"]
        keys = ("name", "builtin", "location", "interpolation", "sampling", "invariant")
        between = [
            ("p", "position", None, None, None, True),
            ("i", None, 3, "flat", "first", None),
            ("uv", None, 1, "perspective", "center", None),
        ]
        self.assertEqual(pick(vertex["inputs"], *keys), [("x", None, 2, None, None, None)])
        self.assertEqual(pick(vertex["outputs"], *keys), between)
        self.assertEqual(pick(fragment["inputs"], *keys), [*between, ("front", "front_facing", *[None] * 4)])
        self.assertEqual(pick(fragment["outputs"], "location", "blend_src"), [(0, 0), (0, 1)])
        self.assertEqual((vertex["vulkan_features"], fragment["vulkan_features"]), ([], ["dualSrcBlend"]))

    def test_immediates(self):
        source = (
            "enable f16; var<immediate> i: vec3h; @fragment fn f() -> @builtin(frag_depth) f32 { return f32(i.x); }"
        )
        self.assertEqual((entry(source)["immediate"]["name"], entry(source)["immediate_size"]), ("i", 8))
        self.assertEqual(entry(source, "--depth-range-offset", "16")["immediate_size"], 24)
        self.assertEqual(entry(compute(""), "--depth-range-offset", "16")["immediate_size"], 0)

    def test_the_depth_range_is_past_both_stages(self):
        source = """
            var<immediate> p: vec4f;
            @vertex fn v() -> @builtin(position) vec4f { return p; }
            @fragment fn f() -> @builtin(frag_depth) f32 { return 2; }"""
        self.assertIn("overlaps `p`", woad("reflect", "-", "--depth-range-offset", "12", source=source).stderr)
        found = reflect(source, "--depth-range-offset", "16")["entry_points"]
        self.assertEqual(pick(found, "immediate_size"), [(16,), (24,)])

    def test_features_that_have_no_capability(self):
        writes = bound("<storage, read_write> b: u32") + "@fragment fn f() { b = 1; }"
        self.assertEqual(entry(writes)["vulkan_features"], ["fragmentStoresAndAtomics"])
        source = compute("w = b[0];", bound("<storage> b: array<u32>") + "var<workgroup> w: u32;")
        self.assertEqual(entry(source)["vulkan_features"], [])
        found = entry(source, "--native-workgroup-init", "--native-buffer-robustness", "--native-image-robustness")
        self.assertEqual(found["vulkan_features"], ["robustBufferAccess2", "shaderZeroInitializeWorkgroupMemory"])


class Extensions(unittest.TestCase):
    MATRICES = "enable f16, chromium_experimental_subgroup_matrix;"

    def matrix_entry(self, body, declarations=""):
        return entry(f"{self.MATRICES} {declarations} @compute @workgroup_size(64) fn main() {{ {body} }}")

    def test_texel_buffers(self):
        source = "requires texel_buffers;" + bound(
            " a: texel_buffer<rgba8unorm, read>", " b: texel_buffer<r32uint, read_write>"
        )
        found = entry(compute("textureStore(b, 0, vec4(textureDimensions(a)));", source))["bindings"]
        self.assertEqual(
            pick(found, "kind", "access", "format", "view_dimension", "texture_functions"),
            [
                ("texel-buffer", "read-only", "rgba8unorm", None, ["textureDimensions"]),
                ("texel-buffer", "read-write", "r32uint", None, ["textureStore"]),
            ],
        )

    def test_a_texel_buffer_is_robust_as_a_buffer(self):
        source = "requires texel_buffers;" + bound(" t: texel_buffer<r32uint, read_write>")
        source = compute("textureStore(t, 7, textureLoad(t, 9));", source)
        for option, features in (("buffer", ["robustBufferAccess2"]), ("image", [])):
            option = f"--native-{option}-robustness"
            self.assertEqual(entry(source, option)["vulkan_features"], features)
            self.assertEqual("OpImageQuerySize" in woad("compile", "-", option, source=source).stdout, not features)

    def test_a_matrix_counts_from_the_start_of_its_view(self):
        store = """subgroupMatrixStore<row_major>(
            bufferView<array<u32>>(&b, 512), 0, subgroup_matrix_result<u32, 8, 8>(), 8);"""
        found = self.matrix_entry(store, bound("<storage, read_write> b: buffer"))["bindings"]
        self.assertEqual(pick(found, "min_size"), [(512 + 8 * 8 * 4,)])

    def test_an_open_override_may_need_f16(self):
        source = compute("b = f32(half);", "enable f16; override half = 1h;" + bound("<storage, read_write> b: f32"))
        self.assertEqual(entry(source)["vulkan_features"], [])
        self.assertEqual(entry(source, "--spec-constants")["vulkan_features"], ["shaderFloat16"])

    def test_a_binding_array_is_described_by_its_element(self):
        source = "requires sized_binding_array;" + bound(
            " a: binding_array<texture_cube<f32>, 4>", " s: binding_array<sampler, 2>", " one: sampler"
        )
        source += "fn f(all: binding_array<texture_cube<f32>, 4>) { _ = textureSampleLevel(all[3], s[1], vec3f(), 0); }"
        found = reflect(compute("f(a);", source))
        self.assertEqual(
            pick(found["bindings"], "kind", "array_size", "sample_type", "view_dimension"),
            [("texture", 4, "float", "cube"), ("sampler", 2, None, None), ("sampler", 1, None, None)],
        )
        [main] = found["entry_points"]
        self.assertEqual(pick(main["texture_sampler_pairs"], "texture", "sampler"), [("a", "s")])
        self.assertEqual(main["vulkan_features"], [])
        array = found["types"][found["bindings"][0]["type_index"]]
        self.assertEqual(pick([array], "kind", "count", "element"), [("binding-array", 4, "texture_cube<f32>")])

    def test_a_wide_atomic(self):
        found = reflect("enable atomic_vec2u_min_max; struct S { a: u32, b: atomic<vec2u> }")["types"]
        self.assertEqual(pick(found[-2:], "element", "size", "align"), [("vec2<u32>", 8, 8), (None, 16, 8)])

    def test_matrices_are_not_for_the_host(self):
        found = reflect(self.MATRICES + "struct S { m: array<subgroup_matrix_left<i8, 8, 8>, 2> }")["types"]
        self.assertEqual(
            pick(found, "kind", "host_shareable"),
            [("scalar", False), ("subgroup-matrix", None), ("array", False), ("struct", False)],
        )
        self.assertEqual(found[1]["element"], "i8")

    def test_matrix_configs(self):
        def configs(*source):
            found = self.matrix_entry(*source)["subgroup_matrix_configs"]
            return set(pick(found, "component_type", "result_component_type", "m", "n", "k"))

        left, right = "subgroup_matrix_left<f16, 32, 16>()", "subgroup_matrix_right<f16, 8, 32>()"
        self.assertEqual(configs(""), set())
        self.assertEqual(configs(f"var m = {left};"), {("f16", None, 16, None, 32)})
        self.assertEqual(configs(f"var m = {right};"), {("f16", None, None, 8, 32)})
        self.assertEqual(configs("var m: array<subgroup_matrix_result<u32, 8, 16>, 2>;"), {(None, "u32", 16, 8, None)})
        product = f"fn f() {{ _ = subgroupMatrixMultiply<f32>({left}, {right}); }}"
        self.assertIn(("f16", "f32", 16, 8, 32), configs("f();", product))
        self.assertEqual(configs("", product), set())

    def test_a_buffer_must_hold_the_matrices_that_move_through_it(self):
        source = "struct Tail { head: vec4f, items: array<f32> }" + bound(
            "<storage> a: array<f16>", "<storage, read_write> b: Tail", "<storage> c: array<f32, 1000>"
        )
        source += """fn load(p: ptr<storage, array<f16>>) {
            _ = subgroupMatrixLoad<subgroup_matrix_left<f16, 16, 8>, row_major>(p, 64, 100); }"""
        body = """load(&a); let m = subgroupMatrixLoad<subgroup_matrix_result<f32, 8, 8>, row_major>(&c, 0, 8);
            subgroupMatrixStore<col_major>(&b.items, 0, m, 8);"""
        found = self.matrix_entry(body, source)["bindings"]
        self.assertEqual(pick(found, "min_size"), [(16 * 8 * 2,), (16 + 8 * 8 * 4,), (4000,)])

    def test_spec_ids_avoid_those_of_the_source(self):
        source = "override a = 1; @id(0) override b = 2; override c = 3; @id(2) override d = 4;"
        a, b, c, d = (item["spec_id"] for item in reflect(source)["overrides"])
        self.assertEqual((b, d, len({a, b, c, d})), (0, 2, 4))
        source += "@compute @workgroup_size(c) fn main() {}"
        self.assertEqual(pick(entry(source, "--override=a=5", "--entry=main")["overrides"], "spec_id"), [(c,)])

    def test_features_that_depend_on_the_version(self):
        sized = "override n = 1; @compute @workgroup_size(n) fn main() {}"
        for source, option, before, since in (
            (sized, "--spec-constants", [], ["maintenance4"]),
            (compute(""), "--spec-constants", [], []),
            (sized, "-g", ["VK_KHR_shader_non_semantic_info"], []),
        ):
            self.assertEqual(entry(source, option, "--spirv-version=1.5")["vulkan_features"], before)
            self.assertEqual(entry(source, option, "--spirv-version=1.6")["vulkan_features"], since)


class Declarations(unittest.TestCase):
    def test_layout(self):
        found = reflect("struct B { @align(32) a: A, @size(20) x: u32, m: array<mat2x3f, 3> } struct A { v: vec3f }")
        types = {item["name"]: item for item in found["types"]}
        members = pick(types["B"]["members"], "name", "offset", "size", "align")
        self.assertEqual(members, [("a", 0, 16, 32), ("x", 16, 20, 4), ("m", 48, 96, 16)])
        self.assertEqual(pick([types["B"], types["A"]], "size", "align"), [(160, 32), (16, 16)])
        arrays = [types["array<mat2x3<f32>, 3>"], types["mat2x3<f32>"]]
        self.assertEqual(pick(arrays, "count", "stride", "element"), [(3, 32, "mat2x3<f32>"), (2, 16, "vec3<f32>")])

    def test_a_struct_may_have_a_predeclared_name(self):
        found = reflect("struct f32 { v: vec2f } alias A = f32;")
        self.assertEqual(found["types"][found["aliases"][0]["type_index"]]["kind"], "struct")
        self.assertEqual([item["kind"] for item in found["types"] if item["name"] == "f32"], ["scalar", "struct"])

    def test_constants(self):
        found = reflect("""
            const later = S(first, vec2(true));
            const first = -9223372036854775807;
            struct S { a: f32, b: vec2<bool> }
            const huge = array<array<u32, 10000>, 10000>();
            const m = mat2x2f(1, 2, 3, 0.5);""")
        self.assertEqual(
            pick(found["constants"], "name", "line", "value"),
            [
                ("later", 2, [-(2.0**63), [True, True]]),
                ("first", 3, -9223372036854775807),
                ("huge", 5, None),
                ("m", 6, [[1, 2], [3, 0.5]]),
            ],
        )

    def test_functions_and_directives(self):
        source = "enable f16;\r\nrequires buffer_view;\r\n" + compute("_ = é(1) + é(2);")
        found = reflect(source + "\u2028fn é(x: i32) -> i32 { return x; }\nfn spare() {}")
        self.assertEqual(
            pick(found["functions"], "name", "line", "result", "calls", "used"),
            [("main", 4, None, ["é"], True), ("é", 5, "i32", [], True), ("spare", 6, None, [], False)],
        )
        self.assertEqual((found["enables"], found["requires"]), (["f16"], ["buffer_view"]))

    def test_a_deep_constant_has_no_value(self):
        structs = "struct T0 { a: u32 }" + "".join(f"struct T{n + 1} {{ a: T{n} }}" for n in range(240))
        self.assertEqual(pick(reflect(structs + "const c = array<T240, 4000>();")["constants"], "value"), [(None,)])

    def test_a_function_has_its_own_uses(self):
        source = bound("<uniform> a: u32", "<uniform> b: u32") + "override p = q; override q = 1u; override r = 2u;"
        found = reflect(compute("_ = f() + a + r;", source + "fn f() -> u32 { return b * p; }"))["functions"]
        self.assertEqual(pick(found, "bindings", "overrides"), [(["b"], ["p", "q"]), (["a"], ["r"])])

    def test_a_huge_result_is_refused(self):
        name = "S" * 16000
        members = "".join(f"m{n}: A," for n in range(5000))
        done = woad("reflect", "-", source=f"struct {name} {{ a: u32 }} alias A = {name}; struct T {{ {members} }}")
        self.assertIn("the reflection is larger than the limit", done.stderr)


# Vulkan "SPIR-V Environment", "Capabilities".
NEEDS_NOTHING = {"Shader", "ImageQuery", "Sampled1D", "Image1D", "DerivativeControl", "ImageBuffer", "ShaderNonUniform"}
FEATURES = {
    "Float16": "shaderFloat16",
    "StorageBuffer16BitAccess": "storageBuffer16BitAccess",
    "UniformAndStorageBuffer16BitAccess": "uniformAndStorageBuffer16BitAccess",
    "SampleRateShading": "sampleRateShading",
    "ClipDistance": "shaderClipDistance",
    "Geometry": "geometryShader",
    "SampledCubeArray": "imageCubeArray",
    "StorageImageExtendedFormats": "shaderStorageImageExtendedFormats",
    "DemoteToHelperInvocation": "shaderDemoteToHelperInvocation",
    "VulkanMemoryModel": "vulkanMemoryModel",
    "VulkanMemoryModelDeviceScope": "vulkanMemoryModelDeviceScope",
    "CooperativeMatrixKHR": "cooperativeMatrix",
    "Int8": "shaderInt8",
    "Int64": "shaderInt64",
    "Int64Atomics": "shaderBufferInt64Atomics",
    **{
        f"{kind}Array{how}Indexing": f"shader{kind}Array{how}Indexing"
        for kind in ("SampledImage", "StorageImage", "StorageTexelBuffer")
        for how in ("Dynamic", "NonUniform")
    },
    "GroupNonUniform": "VK_SUBGROUP_FEATURE_BASIC_BIT",
    "GroupNonUniformShuffleRelative": "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
    **{
        f"GroupNonUniform{kind}": f"VK_SUBGROUP_FEATURE_{kind.upper()}_BIT"
        for kind in ("Vote", "Arithmetic", "Ballot", "Shuffle", "Quad")
    },
}


def close_objects(schema):
    """So that a field which the schema lacks is an error."""
    return {**schema, "additionalProperties": False} if "required" in schema else schema


class AllShaders(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folders = [ROOT / "tests", ROOT / "examples", ROOT / "bench", os.environ.get("WOAD_SHADERS")]
        paths = sorted(path for folder in filter(None, folders) for path in Path(folder).rglob("*.wgsl"))
        runs = {path: woad("reflect", path, "--native-demotion") for path in paths if "errors" not in path.parts}
        for path, done in runs.items():
            assert done.returncode == 0 or woad("check", path).returncode == 1, f"{path}: {done.stderr}"
        cls.found = {path: json.loads(done.stdout) for path, done in runs.items() if done.returncode == 0}

    def test_they_fit_the_schema(self):
        self.assertGreater(len(self.found), 40)
        source = (ROOT / "tests/api/targets.wgsl").read_text()
        translated = [reflect(source, "--target", *line.split()) for line in ("msl --argument-buffers", "hlsl", "glsl")]
        schema = json.loads((ROOT / "docs/reflection.schema.json").read_text(), object_hook=close_objects)
        schema = {"type": "array", "items": schema, "$defs": schema["$defs"]}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "schema").write_text(json.dumps(schema))
            Path(folder, "all").write_text(json.dumps([*self.found.values(), *translated]))
            command = ["jsonschema", "-F", "{error.json_path}: {error.message:.200}\n", "-i", "all", "schema"]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[:2000])

    def test_they_cover_what_the_spirv_declares(self):
        for path, found in self.found.items():
            for item in found["entry_points"]:
                values = [f"--override={one['name']}=1" for one in item["overrides"] if not one["has_default"]]
                text = woad("compile", path, "--entry", item["name"], "--native-demotion", *values).stdout
                with self.subTest(path=path, entry=item["name"]):
                    self.check_against(text, item)

    def check_against(self, text, item):
        capabilities = set(re.findall(r"OpCapability (\w+)", text)) - NEEDS_NOTHING
        self.assertLessEqual({FEATURES[name] for name in capabilities}, set(item["vulkan_features"]))
        self.assertLessEqual("NonSemantic." in text, "VK_KHR_shader_non_semantic_info" in item["vulkan_features"])
        self.assertLessEqual("CooperativeMatrixKHR" in capabilities, bool(item["subgroup_matrix_configs"]))
        slots = set(re.findall(r"DescriptorSet (\d+)\n.* Binding (\d+)", text))
        targets = {(str(to["group"]), str(to["binding"])) for one in item["bindings"] for to in one["targets"]}
        self.assertLessEqual(slots, targets)
        self.assertLessEqual("PushConstant" in text, item["immediate_size"] > 0)
        if item["workgroup_size"] and text:
            self.assertIn("LocalSize {} {} {}".format(*item["workgroup_size"]), text)
