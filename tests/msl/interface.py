"""The rules of Metal that Clang cannot check: attributes, and the address spaces that must be written out."""

import re
from collections import Counter
from typing import NamedTuple

NUMBERS = r"(float|half|int|uint)[234]?"
INTERPOLATION = r"flat|(center|centroid|sample)_(no_)?perspective"
HANDLE = r"(metal::array<)?metal::{}\b.*"
# Attribute, type, and the places that may have it: each is a stage, then `(` for a parameter, `<` for a member of the
# `stage_in` struct, or `>` for a member of the result.
ATTRIBUTES = [
    (r"buffer\(\d+\)", r"(const )?(device|constant) .*[&*]", "kernel( vertex( fragment("),
    (r"texture\(\d+\)", HANDLE.format(r"(texture|depth)\w+"), "kernel( vertex( fragment("),
    (r"sampler\(\d+\)", HANDLE.format("sampler"), "kernel( vertex( fragment("),
    (r"threadgroup\(\d+\)", r"threadgroup .*[&*]", "kernel("),
    ("stage_in", r"\w+", "vertex( fragment("),
    (r"attribute\(\d+\)", NUMBERS, "vertex<"),
    (r"user\(\w+\)", NUMBERS, "vertex> fragment<"),
    (INTERPOLATION, NUMBERS, "vertex> fragment<"),
    (r"color\([0-7]\)|index\([01]\)", NUMBERS, "fragment>"),
    ("vertex_id|instance_id", "uint", "vertex("),
    ("position", "float4", "vertex> fragment( fragment<"),
    ("invariant", "float4", "vertex>"),
    ("point_size", "float", "vertex>"),
    ("clip_distance", r"float(\[\d\])?", "vertex>"),
    ("front_facing", "bool", "fragment("),
    ("sample_id|primitive_id", "uint", "fragment("),
    ("sample_mask", "uint", "fragment( fragment>"),
    (r"depth\((any|less|greater)\)", "float", "fragment>"),
    ("thread_position_in_(grid|threadgroup)|threadgroup_position_in_grid|threadgroups_per_grid", "uint3", "kernel("),
    ("thread_index_in_threadgroup|simdgroup_index_in_threadgroup|simdgroups_per_threadgroup", "uint", "kernel("),
    ("thread_index_in_simdgroup|threads_per_simdgroup", "uint", "kernel( fragment("),
]
TABLE_SIZES = {"buffer": 31, "texture": 128, "sampler": 16, "threadgroup": 31, "attribute": 31}
FUNCTION = re.compile(r"^(?:\[\[.*\]\]\s)?(?:(kernel|vertex|fragment) )?(\w.*?) (\w+)\(([^;{}]*)\) \{", re.MULTILINE)
STRUCT = re.compile(r"^struct (\w+) \{([^{}]*)\};", re.MULTILINE)
DECLARATION = re.compile(r"(.*?) ?(\w+)(?: \[\[(.*)\]\])? ?(\[\d+\])?")


class Fault(Exception):
    pass


class Declaration(NamedTuple):
    type: str
    name: str
    attributes: list

    def index(self, table):
        """The n of its `[[table(n)]]`, or None."""
        return next((int(m[1]) for text in self.attributes if (m := re.fullmatch(rf"{table}\((\d+)\)", text))), None)

    def count(self):
        """Of the places that it takes in its table."""
        found = re.fullmatch(r"metal::array<.*, (\d+)>", self.type)
        return int(found[1]) if found else 1


class Function(NamedTuple):
    stage: str
    result: str
    parameters: list


def declarations(text, separator):
    found, start = [], 0
    text = re.sub(r"//.*|/\*\*/", "", text) + separator
    for end in (match.start() for match in re.finditer(separator, text)):
        part = text[start:end].strip()
        if part.count("<") == part.count(">") and part.count("[") == part.count("]"):
            start = end + 1
            if match := DECLARATION.fullmatch(part):
                attributes = match[3].split(", ") if match[3] else []
                found.append(Declaration(match[1] + (match[4] or ""), match[2], attributes))
    return found


class Interface:
    def __init__(self, code):
        for meaning, name in re.findall(r"^typedef (\S+) (\w+);", code, re.MULTILINE):
            code = re.sub(rf"\b{name}\b", meaning, code)
        self.code = code
        self.structs = {name: declarations(body, ";") for name, body in STRUCT.findall(code)}
        self.functions = {
            name: Function(stage, result, declarations(parameters, ","))
            for stage, result, name, parameters in FUNCTION.findall(code)
        }

    def check(self, is_bound):
        if found := re.search(r"^(?!constant |using )\w[^(\n]* = ", self.code, re.MULTILINE):
            raise Fault(f"`{found[0]}` is at program scope, and not `constant`")
        for group in [*self.structs.values(), *(function.parameters for function in self.functions.values())]:
            for item in group:
                if item.type.endswith(("&", "*")) and not re.search("device|constant|thread", item.type):
                    raise Fault(f"`{item.name}` has no address space")
            check_tables([item for item in group if item.index("id") is not None], {"id": 1 << 31})
        for name, function in self.functions.items():
            if function.stage:
                self.check_entry_point(name, function, is_bound)

    def check_entry_point(self, name, function, is_bound):
        if name == "main" or (function.stage == "kernel" and function.result != "void"):
            raise Fault(f"`{name}` cannot be an entry point")
        parameters = [item for item in function.parameters if is_bound or item.attributes not in ([], ["user(fake0)"])]
        check_group(parameters, function, "(")
        for item in parameters:
            if "stage_in" in item.attributes:
                check_group(self.structs[item.type], function, "<")
        outputs = self.structs.get(function.result, [])
        check_group(outputs, function, ">")
        if function.stage == "vertex" and not any("position" in item.attributes for item in outputs):
            raise Fault(f"`{name}` gives no position")


def check_group(group, function, side):
    place = function.stage + side
    for item in group:
        if not item.attributes:
            raise Fault(f"`{item.name}` has no attribute")
        for attribute in item.attributes:
            if not any(
                re.fullmatch(names, attribute)
                and re.fullmatch(f"(metal::)?({types})", item.type)
                and place in places.split()
                for names, types, places in ATTRIBUTES
            ):
                raise Fault(f"`{item.type} {item.name}` cannot have `{attribute}` here")
        if place == "fragment<" and "int" in item.type and "flat" not in item.attributes:
            raise Fault(f"the integer `{item.name}` is not flat")
    roles = Counter(tuple(text for text in item.attributes if not re.fullmatch(INTERPOLATION, text)) for item in group)
    if twice := [role for role, count in roles.items() if count > 1]:
        raise Fault(f"`{twice[0]}` is given twice")
    check_tables(group, TABLE_SIZES)


def check_tables(group, sizes):
    for table, size in sizes.items():
        end = 0
        for first, item in sorted((item.index(table), item) for item in group if item.index(table) is not None):
            if first < end or first + item.count() > size:
                raise Fault(f"there is no room for `{item.name}` at `{table}({first})`")
            end = first + item.count()


def interface_fault(code, is_bound=True):
    """naga's command gives resources no places, so its code is not `is_bound`."""
    try:
        Interface(code).check(is_bound)
    except Fault as fault:
        return str(fault)
    return None
