"""Shaders that hold their inputs and expected outputs in comments, as tests/run/script.hpp describes."""

import re
import struct
from collections import defaultdict

import cpu
from woad import override_options

PADDING = b"\xcd"
COMMENT = re.compile(r"// *(->|immediate:|workgroups:|(?:storage|uniform|texture|override) \w+:)(.*)")


def encode(word):
    text, _, count = word.partition("*")
    if text in ("_", "_h"):
        data = PADDING * (4 if text == "_" else 2)
    elif text[-1] in "fh" and not text.startswith("0x"):
        data = struct.pack("<f" if text[-1] == "f" else "<e", float(text[:-1]))
    else:
        data = struct.pack("<I", int(text, 0) % 2**32)
    return data * int(count or "1", 0)


class Script:
    def __init__(self, source):
        self.source = source
        self.inputs, self.expected = defaultdict(bytes), defaultdict(bytes)
        self.workgroups, self.options, self.has_textures = [1, 1, 1], (), False
        for head, rest in COMMENT.findall(source):
            keyword, *name = head.removesuffix(":").split()
            if keyword == "override":
                self.options += override_options({name[0]: float(rest)})
            elif keyword == "workgroups":
                self.workgroups = [*map(int, rest.split()), 1, 1][:3]
            elif keyword == "immediate":
                self.inputs[keyword] += b"".join(map(encode, rest.split()))
            else:
                if name:
                    binding = (0, int(name[0]))
                self.has_textures |= keyword == "texture"
                (self.inputs if name else self.expected)[binding] += b"".join(map(encode, rest.split()))
        for key, data in self.inputs.items():
            self.expected.setdefault(key, data)
            self.inputs[key] = data or PADDING * len(self.expected[key])

    def job(self, translated):
        bindings = {key: cpu.Binding(i, 0, len(data)) for i, (key, data) in enumerate(self.inputs.items())}
        (target,) = translated.targets.values()
        return cpu.Job(list(self.inputs.values()), [cpu.Step(translated.code, target, bindings, self.workgroups)])

    def fault(self, result):
        if isinstance(result, str):
            return result
        for key, found in zip(self.inputs, result, strict=True):
            for at in range(0, max(len(found), len(self.expected[key])), 4):
                if (word := found[at : at + 4]) != (wanted := self.expected[key][at : at + 4]):
                    return f"binding {key}, byte {at}: {word.hex()}, expected {wanted.hex()}"
        return None
