"""Makes HLSL that is meant for Direct3D run in the execution suite, which is a Vulkan host, by way of Slang.

All that differs from what woad wrote is here. Each function stands in for something that Direct3D or its host does.
"""

import re

from spirv_traps import CAPABILITY, DECORATE, Editor

NO_PERSPECTIVE, CENTROID, SAMPLE, LOCATION, SAMPLE_RATE_SHADING = 13, 16, 17, 30, 35

OPTIONS = [
    *("-lang", "slang"),  # For "hlsl", Slang leaks the variable of a `for`, as HLSL did before 2021.
    # From SPIR-V 1.6, `discard` demotes, as it does in Direct3D.
    *("-target", "spirv", "-profile", "spirv_1_6", "-whole-program", "-O0"),
    # Register b of space g is binding b of set g.
    *(word for kind in "bstu" for word in (f"-fvk-{kind}-shift", "0", "all")),
    "-fvk-use-dx-layout",  # Direct3D's packing of constant buffers.
    "-matrix-layout-row-major",  # Slang ignores `#pragma pack_matrix`.
    "-fvk-use-dx-position-w",  # Its SV_Position.w, which is the reciprocal of Vulkan's.
    "-default-image-format-unknown",  # The view has the format, and the shader does not.
]

IMMEDIATE_GROUP = 3

# Slang gives SV_VertexID and SV_InstanceID their meaning in Direct3D, which leaves out the first.
HOST_VALUES = {
    "woad_first_vertex": ("int", "BaseVertex"),
    "woad_first_instance": ("int", "BaseInstance"),
    "woad_num_workgroups": ("uint3", "NumWorkgroups"),
}

SIGNED_ATOMICS = "".join(
    f"""extension RWByteAddressBuffer {{
        void Interlocked{name}(uint at, int value, out int old) {{
            uint seen = Load(at);
            do {{
                old = int(seen);
                InterlockedCompareExchange(at, seen, uint({name.lower()}(old, value)), seen);
            }} while (seen != uint(old));
        }}
        void Interlocked{name}(uint at, int value) {{ int old; Interlocked{name}(at, value, old); }}
    }}
    """
    for name in ("Min", "Max")
)


def supply_internal_values(code):
    """The suite binds no buffer of them, so they come from Vulkan's built-in values."""

    def define(block):
        for declared, name in re.findall(r"(\w+) (\w+);", block[1]):
            kind, builtin = HOST_VALUES[name]
            yield f"#define {name} {declared}(spirv_asm {{ result:$${kind} = OpLoad builtin({builtin}:{kind}) }})\n"

    return re.sub(r"cbuffer woad_(?:draw|dispatch) .*\{([^}]*)\};", lambda block: "".join(define(block)), code)


def bind_immediates(code):
    """They are a constant buffer, which a case binds as a uniform."""
    return code.replace("register(b0, space100)", f"register(b0, space{IMMEDIATE_GROUP})")


def number_locations(code):
    """Vulkan links by number, and not by semantic."""
    return re.sub(r"((?:\w+ )+): TEXCOORD(\d+)", r"[[vk::location(\2)]] \g<0>", code)


def gather_clip_distances(code):
    """Slang takes them only as one array."""
    member = re.compile(r" *float woad_clip_distance\d : SV_ClipDistance\d;\n")
    array = f"float clip_distances[{len(member.findall(code))}] : SV_ClipDistance;\n"
    code = member.sub("", member.sub(array, code, count=1))
    return re.sub(r"woad_clip_distance(\d)", r"clip_distances[\1]", code)


def bind_as_storage_image(code, name):
    """A read-only storage texture is a shader resource view in Direct3D, and a storage image in the suite."""
    found = re.search(rf"^(Texture\S+) {name} : register\(t", code, re.M)
    if not found:
        return code
    code = code.replace(found[0], f"RW{found[1]} {name} : register(u")
    for query in re.findall(rf"^\w+ woad_\w+\({found[1]} image\) \{{[^}}]*\}}\n", code, re.M):
        if (twin := query.replace("(Texture", "(RWTexture")) not in code:
            code = code.replace(query, query + twin)
    return code


def swap_red_and_blue(code, name):
    """The suite binds a `bgra8unorm` texture through an RGBA view."""
    code = re.sub(rf"^( *{name}\[.*\]) = (.*);$", r"\1 = (\2).bgra;", code, flags=re.M)
    return re.sub(rf"(?<=[(=] |.\()({name}\[[^\]]*\])", r"\1.bgra", code)


def add_signed_atomics(code):
    """DXC takes the sign of a buffer's minimum or maximum from the value, as test_dxil.py checks. Slang has none."""
    return SIGNED_ATOMICS + code if re.search(r"\.Interlocked(Min|Max)\(", code) else code


def halve_interpolation(code):
    """Slang takes only one modifier, so `complete_interpolation` puts this one back."""
    return re.sub(r"noperspective (?=centroid |sample )", "", code)


def complete_interpolation(binary, code):
    """It also adds the capability for `sample`, which Slang forgets."""
    if not re.search(r"\b(centroid|sample) ", code):
        return binary
    linear = {int(at) for at in re.findall(r"noperspective (?:centroid|sample) .*: TEXCOORD(\d+)", code)}
    module = Editor(binary)
    decorations = [(at, *args) for at, (op, args) in enumerate(module.head) if op == DECORATE]
    sampled = {target for _, target, kind, *_ in decorations if kind in (CENTROID, SAMPLE)}
    for at, target, kind, *operands in reversed(decorations):
        if target in sampled and kind == LOCATION and operands[0] in linear:
            module.head.insert(at, (DECORATE, [target, NO_PERSPECTIVE]))
    module.head.insert(0, (CAPABILITY, [SAMPLE_RATE_SHADING]))
    return module.binary()


def drop_normalization(code):
    """Vulkan has no use for it, and Slang, unlike DXC, makes it a part of the type."""
    return re.sub(r"<[us]norm ", "<", code)


def adapt(code, wgsl):
    for step in (
        supply_internal_values,
        bind_immediates,
        number_locations,
        gather_clip_distances,
        add_signed_atomics,
        halve_interpolation,
        drop_normalization,
    ):
        code = step(code)
    for binding, texel_format, access in storage_textures(wgsl):
        declared = re.search(rf"Texture.*> (\w+) : register\([tu]{binding[1]}, space{binding[0]}\)", code)
        if declared and access == "read":
            code = bind_as_storage_image(code, declared[1])
        if declared and texel_format == "bgra8unorm":
            code = swap_red_and_blue(code, declared[1])
    return code


def storage_textures(wgsl):
    pattern = r"@group\((\d+)\)\s*@binding\((\d+)\)\s*var\s+\w+\s*:\s*texture_storage_\w+<\s*(\w+),\s*(\w+)"
    return [((group, binding), *rest) for group, binding, *rest in re.findall(pattern, wgsl)]
