"""What woad makes of the interfaces of SPIR-V modules, and what it says about bad ones. WOAD names the program."""

import json
import os
import struct
import subprocess
import unittest
from typing import Any


def woad(command: str, source: str | bytes, *options: str) -> subprocess.CompletedProcess[bytes]:
    given = source.encode() if isinstance(source, str) else source
    arguments = [command, "-", "--input-format", "spvasm" if isinstance(source, str) else "spirv", *options]
    arguments += ["--format", "wgsl"] if command == "compile" else []
    return subprocess.run([os.environ["WOAD"], *arguments], input=given, capture_output=True, timeout=60)


def assemble(source: str) -> bytes:
    command = ["spirv-as", "--target-env", "vulkan1.1", "-", "-o", "-"]
    return subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout


def module(notes: str = "", declarations: str = "", body: str = "", stage: str = "Fragment", ports: str = "") -> str:
    """`notes` are execution modes, names and decorations."""
    size = "OpExecutionMode %main LocalSize 1 1 1" if stage == "GLCompute" else ""
    return f"""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint {stage} %main "main" {ports}
        {size}
        OpName %main "main"
        {notes}
        %void = OpTypeVoid  %action = OpTypeFunction %void  %bool = OpTypeBool
        %uint = OpTypeInt 32 0  %float = OpTypeFloat 32  %vec2 = OpTypeVector %float 2  %vec4 = OpTypeVector %float 4
        %zero = OpConstant %uint 0  %one = OpConstant %uint 1  %half = OpConstant %float 0.5
        %uv = OpConstantComposite %vec2 %half %half
        %sampler = OpTypeSampler  %image = OpTypeImage %float 2D 0 0 0 1 Unknown  %both = OpTypeSampledImage %image
        {declarations}
        %main = OpFunction %void None %action  %entry = OpLabel
        {body}
        OpReturn OpFunctionEnd"""


def variable(name: str, storage: str, held: str) -> str:
    return f" %to_{name} = OpTypePointer {storage} {held}  %{name} = OpVariable %to_{name} {storage}\n"


def handle(name: str, held: str) -> str:
    return variable(name, "UniformConstant", held)


def bound(name: str, group: int, binding: int) -> str:
    return f'OpName %{name} "{name}" OpDecorate %{name} DescriptorSet {group} OpDecorate %{name} Binding {binding}\n'


def block(name: str, kind: str = "Block") -> str:
    return f"OpDecorate %{name} {kind} OpMemberDecorate %{name} 0 Offset 0\n"


def sample(name: str, operation: str = "OpImageSampleImplicitLod %vec4 {} %uv") -> str:
    return f" %got_{name} = OpLoad %both %{name}  %from_{name} = {operation.format(f'%got_{name}')}\n"


UNUSED_POINTER = "%v = OpVariable %local Function  %copy = OpCopyObject %local %v"
ELEMENT = "%part = OpAccessChain %to_a %a %zero  OpStore %part %one"
COMPARE = "OpImageSampleDrefImplicitLod %float {} %uv %half"


class Case(unittest.TestCase):
    def wgsl(self, source: str | bytes) -> str:
        done = woad("compile", source)
        self.assertEqual((done.returncode, done.stderr.decode()), (0, ""))
        return done.stdout.decode()

    def reflect(self, source: str, *options: str) -> dict[str, Any]:
        done = woad("reflect", source, *options)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        found: dict[str, Any] = json.loads(done.stdout)
        return found

    def workgroup_size(self, source: str, *options: str) -> list[int]:
        return list(self.reflect(source, *options)["entry_points"][0]["workgroup_size"])

    def bindings(self, source: str, key: str = "kind") -> dict[str, tuple[int, int, Any]]:
        return {it["name"]: (it["group"], it["binding"], it.get(key)) for it in self.reflect(source)["bindings"]}

    def expect(self, source: str | bytes, status: int, *texts: str) -> None:
        done = woad("compile", source)
        self.assertEqual(done.returncode, status, done.stderr.decode())
        for text in texts:
            self.assertIn(text, done.stderr.decode())


class Bindings(Case):
    def test_buffers_keep_their_numbers_and_kinds(self) -> None:
        notes = block("A") + block("B", "BufferBlock") + block("C") + "OpMemberDecorate %C 0 NonWritable\n"
        notes += bound("a", 0, 7) + bound("b", 3, 0) + bound("c", 1, 2) + bound("d", 1, 3)
        types = "%A = OpTypeStruct %uint %B = OpTypeStruct %uint %C = OpTypeStruct %uint\n"
        types += variable("a", "Uniform", "%A") + variable("b", "Uniform", "%B")
        types += variable("c", "StorageBuffer", "%C") + variable("d", "StorageBuffer", "%A")
        self.assertEqual(
            self.bindings(module(notes, types)),
            {
                "a": (0, 7, "uniform-buffer"),
                "b": (3, 0, "storage-buffer"),
                "c": (1, 2, "read-only-storage-buffer"),
                "d": (1, 3, "storage-buffer"),
            },
        )

    def test_a_vertex_shader_only_reads(self) -> None:
        types = "%A = OpTypeStruct %uint" + variable("a", "StorageBuffer", "%A")
        source = module(block("A") + bound("a", 0, 0), types, "%x = OpLoad %A %a", "Vertex")
        self.assertEqual(self.bindings(source), {"a": (0, 0, "read-only-storage-buffer")})

    def test_the_access_of_a_storage_image(self) -> None:
        types = "%rgba = OpTypeImage %float 2D 0 0 0 2 Rgba8  %red = OpTypeImage %float 2D 0 0 0 2 R32f\n"
        types += "%uvec2 = OpTypeVector %uint 2  %at = OpConstantNull %uvec2"
        types += handle("a", "%rgba") + handle("b", "%rgba") + handle("c", "%red") + handle("d", "%red")
        notes = "".join(bound(name, 0, n) for n, name in enumerate("abcd")) + "OpDecorate %d NonWritable"
        body = "%x = OpLoad %rgba %a  %y = OpLoad %rgba %b  %z = OpImageRead %vec4 %x %at  OpImageWrite %y %at %z"
        text = self.wgsl(module(notes, types, body))
        expected = {
            "a": "rgba8unorm, read",
            "b": "rgba8unorm, write",
            "c": "r32float, read_write",
            "d": "r32float, read",
        }
        for name, arguments in expected.items():
            self.assertIn(f"var {name}: texture_storage_2d<{arguments}>", text)

    def test_an_input_attachment_is_read_at_the_fragment(self) -> None:
        types = "%uvec2 = OpTypeVector %uint 2  %here = OpConstantNull %uvec2"
        types += " %plain = OpTypeImage %float SubpassData 0 0 0 2 Unknown" + handle("a", "%plain")
        types += " %multi = OpTypeImage %float SubpassData 0 0 1 2 Unknown" + handle("b", "%multi")
        types += """%f = OpFunction %void None %action  %start = OpLabel
            %x = OpLoad %multi %b  %y = OpImageRead %vec4 %x %here Sample %one  OpReturn OpFunctionEnd"""
        body = "%z = OpLoad %plain %a  %w = OpImageRead %vec4 %z %here  %call = OpFunctionCall %void %f"
        text = self.wgsl(module(bound("a", 1, 2) + bound("b", 1, 3), types, body))
        self.assertIn("@group(1) @binding(2) var a: texture_2d<f32>;", text)
        self.assertIn("@group(1) @binding(3) var b: texture_multisampled_2d<f32>;", text)
        self.assertIn("textureLoad(a, vec2i(position.xy), 0", text)
        self.assertIn("textureLoad(b, vec2i(position.xy), 1", text)

    def test_a_split_sampler_takes_a_free_number(self) -> None:
        notes = bound("a", 1, 0) + bound("b", 1, 1) + bound("c", 1, 500) + bound("d", 2, 0)
        types = handle("a", "%both") + handle("b", "%both") + handle("c", "%image") + handle("d", "%both")
        a, b, d = ({"group": group, "binding": binding} for group, binding in [(1, 0), (1, 1), (2, 0)])
        self.assertEqual(
            self.bindings(module(notes, types, sample("a") + sample("b")), "split_from"),
            {
                "a": (1, 0, a),
                "a_sampler": (1, 501, a),
                "b": (1, 1, b),
                "b_sampler": (1, 502, b),
                "c": (1, 500, None),
                "d": (2, 0, d),
                "d_sampler": (2, 500, d),
            },
        )

    def test_a_split_sampler_stays_within_webgpus_limit(self) -> None:
        source = module(bound("a", 0, 600) + bound("b", 0, 1), handle("a", "%both") + handle("b", "%both"))
        found = self.bindings(source, "split_from")
        self.assertEqual(found["a_sampler"], (0, 100, {"group": 0, "binding": 600}))
        self.assertEqual(found["b_sampler"], (0, 501, {"group": 0, "binding": 1}))

    def test_a_sampler_at_its_textures_binding_is_split(self) -> None:
        body = """%x = OpLoad %image %t  %y = OpLoad %sampler %s  %z = OpSampledImage %both %x %y
            %w = OpImageSampleImplicitLod %vec4 %z %uv"""
        pair = {"group": 0, "binding": 4}
        for use in [body, "%x = OpLoad %image %t", ""]:
            source = module(bound("s", 0, 4) + bound("t", 0, 4), handle("s", "%sampler") + handle("t", "%image"), use)
            self.assertEqual(self.bindings(source, "split_from"), {"t": (0, 4, pair), "s": (0, 504, pair)})

    def test_only_variables_that_are_used_together_are_moved(self) -> None:
        notes = block("A") + bound("a", 0, 1) + bound("b", 0, 1)
        types = "%A = OpTypeStruct %uint" + variable("a", "Uniform", "%A") + variable("b", "Uniform", "%A")
        self.assertNotIn("501", self.wgsl(module(notes, types, "%x = OpLoad %A %a")))
        both = module(notes, types, "%x = OpLoad %A %a  %y = OpLoad %A %b")
        self.expect(both, 0, "moved to binding 501 [inexact-spirv]")

    def test_depth_is_found_through_calls(self) -> None:
        types = handle("a", "%both") + handle("b", "%both")
        types += f"""%taking = OpTypeFunction %void %to_a
            %f = OpFunction %void None %taking  %p = OpFunctionParameter %to_a  %start = OpLabel
            {sample("p", COMPARE)} OpReturn OpFunctionEnd"""
        source = module(bound("a", 0, 0) + bound("b", 0, 1), types, "%x = OpFunctionCall %void %f %a" + sample("b"))
        text = self.wgsl(source)
        for declaration in ["a: texture_depth_2d;", "a_sampler: sampler_comparison;", "b: texture_2d<f32>;"]:
            self.assertIn(declaration, text)

    def test_the_built_in_size_wins(self) -> None:
        types = "%uvec3 = OpTypeVector %uint 3  %two = OpConstant %uint 2"
        types += " %size = OpConstantComposite %uvec3 %two %one %two"
        source = module("OpDecorate %size BuiltIn WorkgroupSize", types, stage="GLCompute")
        self.assertEqual(self.workgroup_size(source), [2, 1, 2])

    def test_a_workgroup_size_gets_a_name(self) -> None:
        notes = "OpExecutionModeId %main LocalSizeId %one %k %one OpDecorate %k SpecId 0"
        text = self.wgsl(module(notes, "%k = OpSpecConstant %uint 3", stage="GLCompute"))
        self.assertIn("@id(0) override workgroup_size_y", text)

    def test_overrides_keep_their_ids(self) -> None:
        notes = 'OpName %k "k" OpDecorate %k SpecId 7 OpDecorate %size BuiltIn WorkgroupSize'
        types = """%k = OpSpecConstant %uint 3  %twice = OpSpecConstantOp %uint IAdd %k %k
            %uvec3 = OpTypeVector %uint 3  %size = OpSpecConstantComposite %uvec3 %twice %one %one"""
        source = module(notes, types, stage="GLCompute")
        self.assertIn("@id(7) override k: u32 = 3", self.wgsl(source))
        self.assertEqual(self.workgroup_size(source), [6, 1, 1])


class Meaning(Case):
    def test_refusals_name_the_feature_and_its_place(self) -> None:
        self.expect(
            module(stage="Geometry"), 1, "the entry point `main` uses the geometry stage", "[unsupported-spirv]"
        )
        self.expect(module(stage="RayGenerationKHR"), 1, "a ray tracing stage")
        wide = '%file = OpString "a.frag" %double = OpTypeFloat 64'
        use = "OpLine %file 12 0 %x = OpFConvert %double %half"
        self.expect(module("", wide, use), 1, "the function `main` uses 64-bit floats", "line 12 of `a.frag`")
        local = 'OpName %v "v"', wide + " %local = OpTypePointer Function %double"
        use = "%v = OpVariable %local Function  OpLine %file 13 0  %x = OpLoad %double %v"
        self.expect(module(*local, use), 1, "64-bit floats", "line 13 of `a.frag`", "the variable `v`")
        far = "%far = OpTypePointer PhysicalStorageBuffer %uint  %A = OpTypeStruct %far" + variable(
            "a", "Uniform", "%A"
        )
        self.expect(module(bound("a", 0, 0), far, "%x = OpLoad %A %a"), 1, "physical pointers", "the variable `a`")
        coordinate = variable("p", "Input", "%vec2")
        source = module("OpDecorate %p BuiltIn PointCoord", coordinate, "%x = OpLoad %vec2 %p", ports="%p")
        self.expect(source, 1, "`PointCoord`")

    def test_what_is_unused_is_no_error(self) -> None:
        types = "%long = OpTypeInt 64 0  %big = OpConstant %long 5" + variable("a", "Private", "%long")
        self.wgsl(module("", types + "%local = OpTypePointer Function %uint", UNUSED_POINTER))

    def test_a_point_has_one_size(self) -> None:
        def write(size: float) -> str:
            types = f"%size = OpConstant %float {size}" + variable("p", "Output", "%float")
            return module("OpDecorate %p BuiltIn PointSize", types, "OpStore %p %size", "Vertex", "%p")

        self.wgsl(write(1))
        self.expect(write(2), 1, "a `PointSize` other than 1")

    def test_early_tests_matter_only_with_effects(self) -> None:
        mode = "OpExecutionMode %main EarlyFragmentTests"
        self.wgsl(module(mode))
        self.expect(module(mode, "", "OpKill %after = OpLabel"), 1, "`EarlyFragmentTests`")

    def test_what_decides_a_length_cannot_be_set(self) -> None:
        types = """%k = OpSpecConstant %uint 3  %same = OpSpecConstant %uint 3  %other = OpSpecConstant %uint 3
            %twice = OpSpecConstantOp %uint IAdd %k %k  %list = OpTypeArray %uint %twice"""
        notes = "OpDecorate %k SpecId 0 OpDecorate %same SpecId 0 OpDecorate %other SpecId 1"
        whole = self.wgsl(module(notes, types + variable("a", "Workgroup", "%list"), ELEMENT, "GLCompute"))
        self.assertIn("@id(0)", whole)
        source = module(notes, types + variable("a", "Private", "%list"), ELEMENT)
        self.expect(source, 0, "id 0 decides the length of an array")
        text = woad("compile", source).stdout.decode()
        self.assertIn("array<u32, 6>", text)
        self.assertNotIn("@id(0)", text)
        self.assertIn("@id(1)", text)

    def test_one_id_with_two_defaults_can_be_set_to_either(self) -> None:
        notes = "OpDecorate %a SpecId 0 OpDecorate %b SpecId 0 OpExecutionModeId %main LocalSizeId %a %b %one"
        source = module(notes, "%a = OpSpecConstant %uint 2  %b = OpSpecConstant %uint 3", stage="GLCompute")
        self.assertEqual(self.workgroup_size(source), [2, 3, 1])
        self.assertEqual(self.workgroup_size(source, "--override", "0=2"), [2, 2, 1])
        self.assertEqual(self.workgroup_size(source, "--override", "0=3"), [3, 3, 1])

    def test_a_constant_may_shift_bits_out(self) -> None:
        for kind in ["OpSpecConstant", "OpConstant"]:
            notes = "OpDecorate %k SpecId 0" if kind == "OpSpecConstant" else ""
            types = f"%k = {kind} %uint 0x80000003  %size = OpSpecConstantOp %uint ShiftLeftLogical %k %one"
            notes = "OpExecutionModeId %main LocalSizeId %size %one %one " + notes
            self.assertEqual(self.workgroup_size(module(notes, types, stage="GLCompute")), [6, 1, 1])

    def test_a_computed_constant_never_fails(self) -> None:
        for operation, value in [("UDiv", 0), ("UMod", 0), ("SMod", 0), ("ShiftRightLogical", 32)]:
            types = f"""%k = OpSpecConstant %uint {value}  %x = OpSpecConstantOp %uint {operation} %one %k
                %size = OpSpecConstantOp %uint BitwiseOr %x %one"""
            notes = "OpExecutionModeId %main LocalSizeId %size %one %one OpDecorate %k SpecId 0"
            self.assertEqual(self.workgroup_size(module(notes, types, stage="GLCompute")), [1, 1, 1])

    def test_a_struct_that_is_there_twice_is_one(self) -> None:
        notes = 'OpName %A "Light" OpName %B "Light" ' + block("A") + bound("a", 0, 0)
        types = "%A = OpTypeStruct %uint  %B = OpTypeStruct %uint"
        types += variable("a", "Uniform", "%A") + variable("b", "Private", "%B")
        text = self.wgsl(module(notes, types, "%x = OpLoad %A %a  %y = OpCopyLogical %B %x  OpStore %b %y"))
        self.assertEqual(text.count("struct "), 1)

    def test_a_draws_base_must_cancel(self) -> None:
        def draw(name: str, result: str) -> str:
            notes = f"OpDecorate %b BuiltIn Base{name} OpDecorate %i BuiltIn {name}Index OpDecorate %o Location 0"
            types = "%int = OpTypeInt 32 1" + variable("b", "Input", "%int") + variable("i", "Input", "%int")
            body = f"""%base = OpLoad %int %b  %index = OpLoad %int %i  %signed = OpISub %int %index %base
                %id = OpBitcast %uint %signed  %again = OpLoad %int %b  %sum = OpIAdd %uint %again %id
                %less = OpISub %uint %id %again  OpStore %o {result}"""
            return module(notes, types + variable("o", "Output", "%uint"), body, "Vertex", "%b %i %o")

        for name in ["Vertex", "Instance"]:
            for result in ["%id", "%less"]:
                self.expect(draw(name, result), 1, f"`Base{name}`", f"`SV_Vulkan{name}ID`")
            self.assertIn(f"VertexOutput({name.lower()}_index, ", self.wgsl(draw(name, "%sum")))
            self.wgsl(draw(name, "%one"))

    def test_workgroups_cannot_signal_each_other(self) -> None:
        def signal(notes: str, scope: str, atomics: int, order: str = "%zero") -> str:
            types = "%two = OpConstant %uint 2  %buffers = OpConstant %uint 0x48  %A = OpTypeStruct %uint %uint"
            types += " %to_uint = OpTypePointer StorageBuffer %uint" + variable("a", "StorageBuffer", "%A")
            body = "%data = OpAccessChain %to_uint %a %zero  %flag = OpAccessChain %to_uint %a %one"
            body += f" OpStore %data %one  OpMemoryBarrier {scope} %buffers"
            body += "".join(f" %old{n} = OpAtomicIAdd %uint %flag %one {order} %one" for n in range(atomics))
            notes += block("A") + "OpMemberDecorate %A 1 Offset 4 " + bound("a", 0, 0)
            return module(notes, types, body, "GLCompute")

        device, workgroup = "%one", "%two"
        for notes, least in [("OpDecorate %a Volatile ", 0), ("OpDecorate %a Coherent ", 1), ("", 3)]:
            self.expect(signal(notes, device, least), 1, "orders memory between workgroups")
            self.wgsl(signal(notes, workgroup, least))
            if least > 0:
                self.wgsl(signal(notes, device, least - 1))
        self.expect(signal("", workgroup, 1, "%buffers"), 1, "an atomic that acquires or releases")

    def test_a_load_between_barriers_may_have_any_uniform_index(self) -> None:
        types = "%two = OpConstant %uint 2  %shared = OpConstant %uint 0x108  %list = OpTypeArray %uint %two"
        types += " %uvec3 = OpTypeVector %uint 3  %to_uint = OpTypePointer Workgroup %uint"
        types += variable("a", "Workgroup", "%list") + variable("g", "Input", "%uvec3")
        wait = "OpControlBarrier %two %two %shared"
        body = f"""%group = OpLoad %uvec3 %g  %i = OpCompositeExtract %uint %group 0  %p = OpAccessChain %to_uint %a %i
            {wait}  %x = OpLoad %uint %p  {wait}  %is_set = OpIEqual %bool %x %one
            OpSelectionMerge %end None OpBranchConditional %is_set %then %end
            %then = OpLabel {wait} OpBranch %end  %end = OpLabel"""
        source = module("OpDecorate %g BuiltIn WorkgroupId", types, body, "GLCompute", "%g")
        self.assertIn("workgroupUniformLoad(", self.wgsl(source))
        self.expect(source.replace("WorkgroupId", "LocalInvocationId"), 1, "[barrier-uniformity]")

    def test_a_guarded_access_stays_guarded(self) -> None:
        def guarded(kind: str, arm: str, other: str) -> str:
            types = "%list = OpTypeRuntimeArray %uint  %A = OpTypeStruct %list"
            types += " %to_uint = OpTypePointer StorageBuffer %uint"
            types += variable("a", "StorageBuffer", "%A") + variable("o", "Private", kind)
            body = f"""%n = OpArrayLength %uint %a 0  %fits = OpULessThan %bool %one %n
                OpSelectionMerge %end None OpBranchConditional %fits %then %end
                %then = OpLabel  %p = OpAccessChain %to_uint %a %zero %one  %x = OpLoad %uint %p  {arm} OpBranch %end
                %end = OpLabel  %z = OpPhi {kind} %y %then {other} %entry  OpStore %o %z"""
            return self.wgsl(module(block("A") + bound("a", 0, 0), types, body))

        self.assertNotIn("select(", guarded("%uint", "%y = OpCopyObject %uint %x", "%zero"))
        self.assertIn("&&", guarded("%bool", "%y = OpIEqual %bool %x %one", "%fits"))
        self.assertNotIn("&&", guarded("%bool", "%w = OpIMul %uint %x %x  %y = OpIEqual %bool %w %one", "%fits"))

    def test_rounding_cannot_be_controlled(self) -> None:
        precise = "OpDecorate %x NoContraction"
        self.expect(module(precise, "", "%x = OpFAdd %float %half %half"), 0, "`NoContraction`", "may fuse")
        self.wgsl(module(precise, "", "%x = OpIAdd %uint %one %one"))
        narrow = module("OpDecorate %x FPRoundingMode RTZ", "%f16 = OpTypeFloat 16", "%x = OpFConvert %f16 %half")
        self.expect(narrow, 1, "`FPRoundingMode`")
        self.expect(module("OpExecutionMode %main DenormPreserve 32"), 1, "subnormal numbers")

    def test_reconvergence_matters_only_to_subgroup_operations(self) -> None:
        mode = "OpExecutionMode %main SubgroupUniformControlFlowKHR"
        self.wgsl(module(mode))
        elect = module(mode, "%three = OpConstant %uint 3", "%x = OpGroupNonUniformElect %bool %three")
        self.expect(elect, 1, "reconverge")

    def test_a_level_of_detail_is_never_below_zero(self) -> None:
        def clamp(least: float) -> str:
            body = sample("a", "OpImageSampleImplicitLod %vec4 {} %uv Bias|MinLod %half %least")
            return module(bound("a", 0, 0), f"%least = OpConstant %float {least}" + handle("a", "%both"), body)

        self.wgsl(clamp(0))
        self.expect(clamp(1), 1, "a clamp on the level of detail")

    def test_non_uniform_derivatives_get_a_filter(self) -> None:
        body = """%x = OpLoad %float %p  %is_low = OpFOrdLessThan %bool %x %half
            OpSelectionMerge %end None OpBranchConditional %is_low %then %end
            %then = OpLabel %slope = OpDPdx %float %x OpStore %o %slope OpBranch %end  %end = OpLabel"""
        types = variable("p", "Input", "%float") + variable("o", "Output", "%float")
        source = module("OpDecorate %p Location 0 OpDecorate %o Location 0", types, body, ports="%p %o")
        self.expect(source, 0, "warning", "[derivative-uniformity]")
        self.assertTrue(woad("compile", source).stdout.startswith(b"diagnostic(off, derivative_uniformity);"))

    def test_a_struct_may_be_empty(self) -> None:
        types = "%Empty = OpTypeStruct  %A = OpTypeStruct %Empty %uint" + variable("a", "Private", "%A")
        body = "%x = OpCompositeConstruct %Empty  %y = OpCompositeConstruct %A %x %one  OpStore %a %y"
        self.wgsl(module("", types, body))

    def test_a_struct_may_have_any_name(self) -> None:
        types = "%A = OpTypeStruct %uint" + variable("a", "Private", "%A")
        self.wgsl(module('OpName %A "__frexp_result"', types, "%x = OpCompositeConstruct %A %one OpStore %a %x"))


class Corrupt(Case):
    GOOD = module(bound("a", 0, 0), handle("a", "%both"), sample("a"))

    def test_either_byte_order_is_read(self) -> None:
        binary = assemble(self.GOOD)
        count = len(binary) // 4
        self.assertEqual(self.wgsl(struct.pack(f">{count}I", *struct.unpack(f"<{count}I", binary))), self.wgsl(binary))

    def test_a_damaged_frame(self) -> None:
        binary = assemble(self.GOOD)
        self.expect(b"", 1, "magic number", "[invalid-spirv]")
        self.expect(binary[:12], 1, "cut short, within the header")
        self.expect(binary[:-1], 1, "cut short, within a word")
        self.expect(binary[:24], 1, "cut short, within an instruction")
        self.expect(binary[:-4], 1, "cut short, within a function")
        self.expect(binary[: binary.index(struct.pack("<I", 5 << 16 | 54))], 1, "a function is missing")
        self.expect(b"#version 450\n", 1, "it is text")
        self.expect(binary[:20], 1, "no entry point")
        self.expect(binary + bytes(4), 1, "a length of 0")
        self.expect(binary[:4] + struct.pack("<I", 0x10700) + binary[8:], 1, "version is 1.7")
        self.expect(binary[:12] + struct.pack("<I", 3) + binary[16:], 1, "not within the header's bound")
        self.expect(binary[:12] + struct.pack("<I", 2**32 - 1) + binary[16:], 1, "[past-limit]")

    def test_wrong_code(self) -> None:
        self.expect(module(body="%x = OpFAdd %float %half %one"), 1, "wrong type", "in the function `main`")
        self.expect(module(body="%x = OpFAdd %float %x %half"), 1, "is not a value here")
        self.expect(module(body="%x = OpCompositeExtract %float %uv 2"), 1, "out of the bounds")
        self.expect(module(body="%x = OpFunctionCall %void %main"), 1, "calls itself")
        self.expect(module("", "%A = OpTypeStruct %A"), 1, "is not a type of data here")
        types = "%A = OpTypeStruct %vec4 OpTypeForwardPointer %vec4 Uniform" + variable("a", "Uniform", "%A")
        self.wgsl(module(block("A") + bound("a", 0, 0), types))

    def test_an_override_that_doubles_is_not_written_out(self) -> None:
        types = "%k0 = OpSpecConstant %uint 1  %S1 = OpTypeStruct %uint  %k1 = OpSpecConstantComposite %S1 %k0\n"
        for n in range(1, 28):
            types += (
                f"%S{n + 1} = OpTypeStruct %S{n} %S{n}  %k{n + 1} = OpSpecConstantComposite %S{n + 1} %k{n} %k{n}\n"
            )
        source = module("OpDecorate %k0 SpecId 0", types + variable("a", "Private", "%S28"), "OpStore %a %k28")
        self.expect(source, 1, "[past-limit]")

    @unittest.skipUnless("WOAD_BOUNDED" in os.environ, "it takes seconds without optimisation")
    def test_a_type_that_doubles_is_not_followed_forever(self) -> None:
        types = "%S0 = OpTypeStruct %uint %T0 = OpTypeStruct %uint\n"
        for n in range(1, 28):
            types += f"%S{n} = OpTypeStruct %S{n - 1} %S{n - 1}  %T{n} = OpTypeStruct %T{n - 1} %T{n - 1}\n"
        self.expect(module("", types + "%x = OpUndef %S27", "%y = OpCopyLogical %T27 %x"), 1, "[past-limit]")


class Kills(Case):
    """A helper invocation must not enter a loop that only its death kept it from."""

    KILL = (
        "OpSelectionMerge %stays None OpBranchConditional %yes %dies %stays  %dies = OpLabel OpKill  %stays = OpLabel"
    )

    def text(self, body: str) -> str:
        functions = f"""%yes = OpUndef %bool
            %kills = OpFunction %void None %action  %a = OpLabel {self.KILL} OpReturn OpFunctionEnd
            %spins = OpFunction %void None %action  %b = OpLabel {self.loop("spin")} OpReturn OpFunctionEnd"""
        return " ".join(self.wgsl(module('OpName %kills "kills" OpName %spins "spins"', functions, body)).split())

    def loop(self, name: str, body: str = "", continuing: str = "", back: str = "OpBranch %NAME") -> str:
        """It has a `continue` and a `break`."""
        return f"""OpBranch %NAME  %NAME = OpLabel OpLoopMerge %NAME_end %NAME_next None OpBranch %NAME_a
            %NAME_a = OpLabel {body} OpBranchConditional %yes %NAME_next %NAME_b
            %NAME_b = OpLabel OpBranchConditional %yes %NAME_end %NAME_next
            %NAME_next = OpLabel {continuing} {back}  %NAME_end = OpLabel """.replace("NAME", name)

    def call(self, callee: str) -> str:
        return f" %from_{callee} = OpFunctionCall %void %{callee} "

    def test_with_no_loop_to_come_nothing_is_added(self) -> None:
        self.assertNotIn("return", self.text(self.call("spins") + self.call("kills")))
        self.assertNotIn("is_discarded", self.text(self.call("kills")))

    def test_a_callers_loop_ends(self) -> None:
        text = self.text(self.loop("outer", self.call("kills")))
        self.assertIn("discard; is_discarded = true;", text)
        self.assertIn("kills(); if is_discarded { return; }", text)

    def test_a_callees_loop_is_not_entered(self) -> None:
        self.assertIn(
            "discard; return; } spins();",
            self.text(self.KILL.replace("%s", "%S").replace("%d", "%D") + self.call("spins")),
        )
        self.assertIn(
            "kills(); if is_discarded { return; } spins();", self.text(self.call("kills") + self.call("spins"))
        )

    def test_a_continuing_block_breaks_since_it_cannot_return(self) -> None:
        loop = self.loop("outer", "", self.call("kills"))
        self.assertIn(
            "kills(); break if is_discarded; } } if is_discarded { return; } spins();",
            self.text(loop + self.call("spins")),
        )
        loop = self.loop("outer", "", self.call("kills"), "OpBranchConditional %yes %NAME_end %NAME")
        self.assertRegex(self.text(loop), r"kills\(\); break if [^;]*is_discarded;")

    def test_loops_within_a_continuing_block_end_too(self) -> None:
        text = self.text(self.loop("outer", "", self.call("kills") + self.loop("inner") + self.call("spins")))
        self.assertEqual(text.count("break if is_discarded;"), 2)
        self.assertIn("fn spins() { if is_discarded { return; }", text)
