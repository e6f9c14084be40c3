"""How long `woad lsp` takes to answer: from sending an edit and a request, to the last byte of the response."""

import json
import re
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import Any

from cpu import report
from cpu.corpus import Shader
from cpu.meter import Failure
from cpu.shapes import BUFFERS, each

SIZE = 200_000
TARGET = report.Target(most=10)
CAPABILITIES = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}

# Few names have their types written, so there is much to hint.
ITEM = """struct Surface# {
    normal: vec3f,
    roughness: f32,
}

// Light that leaves the surface towards the eye.
fn shade#(surface: Surface#, light: vec3f, eye: vec3f) -> vec3f {
    let half_way = normalize(light + eye);
    let facing = max(dot(surface.normal, light), 0.0);
    var color = vec3f(facing) * tint(light, 0.5);
    for (var i = 0u; i < k; i++) {
        color += pow(saturate(dot(surface.normal, half_way)), 1.0 / surface.roughness);
    }
    return color;
}
"""
TINT = "fn tint(color: vec3f, amount: f32) -> vec3f { return color * amount; }\n"


class Server:
    def __init__(self, woad: Path, shader: Path) -> None:
        self.process = subprocess.Popen([woad, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document = {"uri": shader.as_uri()}
        self.text = shader.read_text()
        self.version = 0
        self.exchange(
            {
                "id": 0,
                "method": "initialize",
                "params": {"capabilities": CAPABILITIES, "rootUri": shader.parent.as_uri()},
            }
        )
        opened = {**self.document, "languageId": shader.suffix[1:], "version": 0, "text": self.text}
        self.exchange({"method": "textDocument/didOpen", "params": {"textDocument": opened}})

    def exchange(self, *messages: dict[str, Any]) -> float:
        """The milliseconds until the response to the last message or, if that is no request, until diagnostics."""
        assert self.process.stdin and self.process.stdout
        contents = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        data = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(content), content) for content in contents)
        start = time.perf_counter()
        self.process.stdin.write(data)
        self.process.stdin.flush()
        while header := self.process.stdout.readline():
            content = self.process.stdout.read(len("\r\n") + int(header.split()[1]))
            elapsed = time.perf_counter() - start
            reply = json.loads(content)
            if "error" in reply or reply.get("result", True) is None or reply.get("params", {}).get("diagnostics"):
                raise Failure(f"{messages[-1]['method']} gave {reply}")
            if reply.get("id") == messages[-1].get("id"):
                return elapsed * 1000
        raise Failure("the server has ended")

    def after_edit(self, method: str, params: dict[str, Any]) -> float:
        """The edit adds a space at the end, or takes it away, which makes the server check all of the text again."""
        self.version += 1
        end = self.position(len(self.text))
        change = {"range": {"start": end, "end": {**end, "line": end["line"] + 1}}, "text": " " * (self.version % 2)}
        edit = {"textDocument": {**self.document, "version": self.version}, "contentChanges": [change]}
        request = {"id": self.version, "method": method, "params": {"textDocument": self.document, **params}}
        return self.exchange({"method": "textDocument/didChange", "params": edit}, *([request] if method else []))

    def processor_time(self) -> float:
        """In milliseconds, so far. Other programs disturb it less than the time on the clock."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e6

    def position(self, index: int) -> dict[str, int]:
        return {"line": self.text.count("\n", 0, index), "character": index - self.text.rfind("\n", 0, index) - 1}


def requests(server: Server) -> dict[str, tuple[str, dict[str, Any]]]:
    """Each is asked where it has most to do: on the most used of the names at module scope, and for the whole text."""
    text = server.text
    words = Counter(re.findall(r"\w+", text))
    name = max(
        re.findall(r"^(?:fn|var<.*>) (\w+)|^import .*::(\w+);", text, re.MULTILINE), key=lambda n: words["".join(n)]
    )
    on_name = {"position": server.position([*re.finditer(rf"\b{''.join(name)}\b", text)][-1].start())}
    in_call = {"position": server.position(text.rindex("dot(") + len("dot("))}
    whole = {"range": {"start": server.position(0), "end": server.position(len(text))}}
    about_document: dict[str, tuple[str, dict[str, Any]]] = {
        "code actions": ("codeAction", {**whole, "context": {"diagnostics": []}}),
        "hover": ("hover", on_name),
        "completion of a name": ("completion", in_call),
        "completion of a member": (
            "completion",
            {"position": server.position([*re.finditer(r"[a-z]\w*\.(?=[a-z])", text)][-1].end())},
        ),
        "signature help": ("signatureHelp", in_call),
        "definition": ("definition", on_name),
        f"references ({words[''.join(name)]:,})": ("references", {**on_name, "context": {"includeDeclaration": True}}),
        "highlights": ("documentHighlight", on_name),
        "rename": ("rename", {**on_name, "newName": "a_new_name"}),
        "symbols": ("documentSymbol", {}),
        "inlay hints": ("inlayHint", whole),
        "semantic tokens": ("semanticTokens/full", {}),
        "formatting": ("formatting", {"options": {"tabSize": 4, "insertSpaces": True}}),
    }
    return {
        "diagnostics": ("", {}),
        **{label: (f"textDocument/{method}", params) for label, (method, params) in about_document.items()},
        "workspace symbols": ("workspace/symbol", {"query": "a"}),
    }


def write_shaders(scratch: Path, real: list[Shader]) -> dict[str, Path]:
    body = BUFFERS + each(SIZE // len(each(1, ITEM) + "\n") + 1, ITEM)
    projects = {
        "generated WGSL": {"main.wgsl": TINT + body},
        "generated WESL": {"main.wesl": "import package::colors::tint;\n" + body, "colors.wesl": TINT},
    }
    if real:
        nearest = min(real, key=lambda shader: abs(shader.size - SIZE))
        if nearest.size > SIZE / 2:
            projects["real WGSL"] = {"main.wgsl": nearest.path.read_text()}
    for title, files in projects.items():
        (scratch / title).mkdir(exist_ok=True)
        for name, text in files.items():
            (scratch / title / name).write_text(text)
    return {title: (scratch / title / next(iter(files))).resolve() for title, files in projects.items()}


def run(woad: Path, scratch: Path, rounds: int, real: list[Shader]) -> None:
    for title, shader in write_shaders(scratch, real).items():
        report.heading(
            f"The language server: median milliseconds after an edit, {title}, {shader.stat().st_size:,} bytes"
        )
        server = Server(woad, shader)
        with server.process:
            for label, (method, params) in requests(server).items():
                before = server.processor_time()
                times = [server.after_edit(method, params) for _ in range(rounds * 7)]
                mean = (server.processor_time() - before) / len(times)
                note = f"{min(times):.2f} to {max(times):.2f}; {mean:.2f} on the processor"
                report.figure(label, statistics.median(times), TARGET, note)
