"""glslang, through its C interface. As a command it spends 0.15 s on its built-in functions for each shader."""

import ctypes
import shutil
from ctypes import c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path

STAGES = {"vertex": 0, "fragment": 4, "compute": 5}
VULKAN_1_1 = 1 << 22 | 1 << 12
SPIRV_1_3 = 1 << 16 | 3 << 8
VULKAN_RULES = 1 << 3 | 1 << 4
DEVICE_LIMITS = b"MaxComputeWorkGroupSizeZ 1024\n"  # Where lavapipe has more than glslang assumes.


class Input(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in ["language", "stage", "client", "client_version", "target", "target_version"]),
        ("code", c_char_p),
        *((name, c_int) for name in ["default_version", "profile", "forces_version", "is_forward", "messages"]),
        ("resource", c_void_p),
        ("callbacks", c_void_p * 4),
    ]


class Refused(Exception):
    pass


class Glslang:
    """The library beside the `glslang` on the PATH."""

    def __init__(self) -> None:
        folder = Path(shutil.which("glslang") or "glslang").resolve().parents[1] / "lib"
        self.path = folder / "libglslang.so"
        self.library = ctypes.CDLL(str(self.path))
        limits = ctypes.CDLL(str(folder / "libglslang-default-resource-limits.so"))
        limits.glslang_default_resource_string.restype = c_char_p
        limits.glslang_resource.restype = c_void_p
        self.limits = c_void_p(limits.glslang_resource())
        limits.glslang_decode_resource_limits(self.limits, limits.glslang_default_resource_string() + DEVICE_LIMITS)
        for name in ["shader_create", "program_create", "program_SPIRV_get_ptr"]:
            getattr(self.library, f"glslang_{name}").restype = c_void_p
        for name in ["shader_get_info_log", "program_get_info_log"]:
            getattr(self.library, f"glslang_{name}").restype = c_char_p
        self.library.glslang_program_SPIRV_get_size.restype = c_size_t
        self.library.glslang_initialize_process()

    def compile(self, code: bytes, stage: str, is_vulkan: bool) -> bytes:
        """SPIR-V, as from `glslang --target-env vulkan1.1`; or for OpenGL nothing, as from `glslang -l`."""
        c = self.library
        client = (1, VULKAN_1_1, 1, SPIRV_1_3) if is_vulkan else (0, 0, 0, 0)
        rules = VULKAN_RULES if is_vulkan else 0
        given = ctypes.byref(Input(1, STAGES[stage], *client, code, 100, 1, 0, 0, rules, self.limits))
        shader, program = c_void_p(c.glslang_shader_create(given)), c_void_p(c.glslang_program_create())
        try:
            if not c.glslang_shader_preprocess(shader, given) or not c.glslang_shader_parse(shader, given):
                raise Refused(c.glslang_shader_get_info_log(shader).decode(errors="replace"))
            c.glslang_program_add_shader(program, shader)
            if not c.glslang_program_link(program, rules):
                raise Refused(c.glslang_program_get_info_log(program).decode(errors="replace"))
            if not is_vulkan:
                return b""
            c.glslang_program_SPIRV_generate(program, STAGES[stage])
            words = c.glslang_program_SPIRV_get_size(program)
            return ctypes.string_at(c.glslang_program_SPIRV_get_ptr(program), 4 * words)
        finally:
            c.glslang_program_delete(program)
            c.glslang_shader_delete(shader)
