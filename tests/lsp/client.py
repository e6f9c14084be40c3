"""A client of `woad lsp`, for the tests. The environment variable WOAD names the program."""

import json
import os
import re
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from typing import Any

Json = Any

CAPABILITIES = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True},
        "rename": {"prepareSupport": True},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    },
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}
LINE_END = re.compile(r"\r\n|\r|\n")


def position_of(text: str, index: int) -> Json:
    lines = LINE_END.split(text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2}


def index_of(text: str, position: Json) -> int:
    start: int = [0, *(match.end() for match in LINE_END.finditer(text)), len(text)][position["line"]]
    units = LINE_END.split(text[start:], maxsplit=1)[0].encode("utf-16-le")
    assert 2 * position["character"] <= len(units), f"{position} is past the end of its line"
    return start + len(units[: 2 * position["character"]].decode("utf-16-le"))


def text_in(text: str, span: Json) -> str:
    return text[index_of(text, span["start"]) : index_of(text, span["end"])]


def apply_edits(text: str, edits: list[Json]) -> str:
    spans = [(index_of(text, e["range"]["start"]), index_of(text, e["range"]["end"]), e["newText"]) for e in edits]
    result, done = "", 0
    for start, end, new in sorted(spans, key=lambda span: span[:2]):
        assert start >= done, "edits overlap"
        result, done = result + text[done:start] + new, end
    return result + text[done:]


def framed(content: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(content), content)


class Refused(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    def __init__(self, folder: Path, *arguments: str) -> None:
        self.folder = folder
        pipe = subprocess.PIPE
        command = [os.path.abspath(os.environ["WOAD"]), "lsp", *arguments]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder)
        self.watchdog = threading.Timer(120, self.process.kill)
        self.watchdog.start()
        self.texts: dict[str, str] = {}  # Of the open files, by name.
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}  # The latest, by URI.
        self.received: list[Json] = []
        self.last_id = 0

    def finish(self) -> tuple[int, str]:
        """Closes the server's input, and gives its exit status and what it wrote to standard error."""
        errors = self.process.communicate()[1]
        self.watchdog.cancel()
        return self.process.returncode, errors.decode()

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message: Json) -> None:
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def read(self) -> Json:
        assert self.process.stdout
        header = self.process.stdout.readline()
        assert header, f"the server has ended: {self.finish()}"
        assert self.process.stdout.readline() == b"\r\n"
        message = json.loads(self.process.stdout.read(int(header.removeprefix(b"Content-Length: "))))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        self.received.append(message)
        return message

    def wait_for(self, method: str) -> Json:
        while (message := self.read()).get("method") != method:
            pass
        return message

    def response(self) -> Json:
        while "method" in (message := self.read()):
            pass
        return message

    def notify(self, method: str, **params: Json) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, **params: Json) -> Json:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        message = self.response()
        assert message["id"] == self.last_id
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def initialize(self, capabilities: Json = CAPABILITIES, settings: Json = None) -> None:
        root = self.folder.as_uri()
        result = self.request("initialize", rootUri=root, capabilities=capabilities, initializationOptions=settings)
        self.capabilities = result["capabilities"]
        self.notify("initialized")

    def uri(self, name: str) -> str:
        return name if ":" in name else (self.folder / name).as_uri()

    def name_of(self, uri: str) -> str:
        names = [*self.texts, *(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))]
        return next(name for name in names if self.uri(name) == uri)

    def text(self, name: str) -> str:
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def open(self, name: str, text: str | None = None, language: str = "") -> None:
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        document = {"uri": self.uri(name), "languageId": language or name[-4:], "version": 1, "text": self.texts[name]}
        self.notify("textDocument/didOpen", textDocument=document)

    def close(self, name: str) -> None:
        del self.texts[name]
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def change(self, name: str, *edits: tuple[int, int, str]) -> None:
        """Each edit has indices into the text that those before it have left."""
        changes = []
        for start, end, new in edits:
            text = self.texts[name]
            changes.append({"range": {"start": position_of(text, start), "end": position_of(text, end)}, "text": new})
            self.texts[name] = text[:start] + new + text[end:]
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def replace(self, name: str, old: str, new: str) -> None:
        start = self.texts[name].index(old)
        self.change(name, (start, start + len(old), new))

    def ask(self, method: str, name: str, at: str = "", **params: Json) -> Json:
        """`at` is a piece of the text, with `|` at the cursor."""
        if at:
            text = self.text(name)
            params["position"] = position_of(text, text.index(at.replace("|", "")) + at.index("|"))
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, **params)

    def whole(self, name: str) -> Json:
        return {"start": position_of("", 0), "end": position_of(self.text(name), len(self.text(name)))}

    def diagnostics(self, name: str) -> list[Json]:
        # A document's diagnostics come before any answer about it.
        for opened in self.texts:
            self.ask("hover", opened, position={"line": 0, "character": 0})
        return list(self.published.get(self.uri(name), {"diagnostics": []})["diagnostics"])

    def problems(self, name: str) -> list[tuple[str, str]]:
        """The code and the marked text of each diagnostic."""
        return [(item["code"], text_in(self.text(name), item["range"])) for item in self.diagnostics(name)]

    def places(self, locations: list[Json]) -> list[tuple[str, int, str]]:
        """The file, line and text of each, sorted."""
        named = [(self.name_of(item["uri"]), item["range"]) for item in locations]
        return sorted((name, span["start"]["line"], text_in(self.text(name), span)) for name, span in named)

    def edited(self, edit: Json) -> dict[str, str]:
        """The texts that a `WorkspaceEdit` would change."""
        results = {}
        for change in edit["documentChanges"]:
            name = self.name_of(change["textDocument"]["uri"])
            assert change["textDocument"]["version"] == (self.versions[name] if name in self.texts else None)
            assert name not in results
            results[name] = apply_edits(self.text(name), change["edits"])
        return results

    def tokens(self, name: str, method: str = "full", **params: Json) -> list[tuple[str, str]]:
        """The text of each semantic token, and its type with its modifiers."""
        legend = self.capabilities["semanticTokensProvider"]["legend"]
        data = self.ask(f"semanticTokens/{method}", name, **params)["data"]
        result, line, column = [], 0, 0
        for down, right, length, kind, bits in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + (0 if down else column)
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            modifiers = [word for bit, word in enumerate(legend["tokenModifiers"]) if bits >> bit & 1]
            result.append((text_in(self.text(name), span), " ".join([legend["tokenTypes"][kind], *modifiers])))
        return result


class WithServer(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="woad é #%41 "))).resolve()

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())

    def start(self, *arguments: str, capabilities: Json = CAPABILITIES, settings: Json = None) -> Client:
        """When the test ends, the server must still be well."""
        client = Client(self.folder, *arguments)
        self.addCleanup(self.stop, client)
        client.initialize(capabilities, settings)
        return client

    def stop(self, client: Client) -> None:
        try:
            client.request("shutdown")
            client.notify("exit")
        finally:
            ending = client.finish()
        self.assertEqual(ending, (0, ""))
