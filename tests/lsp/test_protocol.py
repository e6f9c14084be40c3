"""The life cycle, framing, bad messages, URIs, and keeping the text in step."""

import json
import random

from client import Client, Json, Refused, WithServer, framed, text_in

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, REQUEST_FAILED = -32002, -32803


class Protocol(WithServer):
    def refusal(self, client: Client, method: str, **params: Json) -> int:
        with self.assertRaises(Refused) as caught:
            client.request(method, **params)
        return int(caught.exception.code)

    def test_life_cycle(self) -> None:
        client = Client(self.folder, "--stdio")
        self.assertEqual(self.refusal(client, "shutdown"), NOT_INITIALIZED)
        client.open("early.wgsl", "wrong")
        client.initialize()
        self.assertEqual(self.refusal(client, "initialize", capabilities={}), INVALID_REQUEST)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.published, {})
        self.assertEqual(self.refusal(client, "workspace/symbol", query=""), INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual(client.process.wait(), 0)
        client.finish()

    def test_leaving_without_shutdown_fails(self) -> None:
        for last in (b"", framed(b'{"jsonrpc":"2.0","method":"exit"}'), b"Content-Length: 9\r\n\r\n{"):
            client = Client(self.folder)
            client.initialize()
            client.write(last)
            self.assertEqual(client.finish(), (1, ""))

    def test_headers_that_lose_the_stream(self) -> None:
        for header in (b"Length: 2", b"Content-Length: -1", b"Content-Length: 2x", b"Content-Length: " + b"9" * 30):
            client = Client(self.folder)
            client.write(header + b"\r\n\r\n{}")
            status, errors = client.finish()
            self.assertEqual(status, 1)
            self.assertIn("Content-Length", errors)

    def test_framing(self) -> None:
        client = self.start()
        content = '{"jsonrpc":"2.0","id":"é\\"","method":"workspace/symbol","params":{"query":"影"}}'.encode()
        kind = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n"
        for byte in kind + b"content-length:%d\r\n\r\n" % len(content) + content:
            client.write(bytes([byte]))
        client.write(framed(content) * 2)
        for _ in range(3):
            self.assertEqual(client.response(), {"jsonrpc": "2.0", "id": 'é"', "result": []})

    def test_a_line_end_after_a_message_holds_nothing_back(self) -> None:
        client = self.start()
        document = {"uri": client.uri("a.wgsl"), "languageId": "wgsl", "version": 1, "text": ""}
        content = json.dumps({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        client.write(framed(content.encode()) + b"\r\n")
        client.wait_for("textDocument/publishDiagnostics")

    def test_bad_messages(self) -> None:
        client = self.start()
        for content, code, identity in [
            (b"", PARSE_ERROR, None),
            (b'{"id":1,', PARSE_ERROR, None),
            (b"\xff\\", PARSE_ERROR, None),
            (b"[" * 20_000 + b"]" * 20_000, INVALID_REQUEST, None),
            (b'{"id":7}', INVALID_REQUEST, 7),
            (b'{"id":7,"method":3}', INVALID_REQUEST, 7),
            (b'{"id":{},"method":"shutdown"}', INVALID_REQUEST, None),
            (b'{"id":7,"method":"$/unknown"}', METHOD_NOT_FOUND, 7),
            (b'{"id":7,"method":"textDocument/hover"}', INVALID_PARAMS, 7),
            (b'{"id":7,"method":"textDocument/hover","params":[1]}', INVALID_PARAMS, 7),
        ]:
            client.write(framed(content))
            response = client.response()
            self.assertEqual((response["error"]["code"], response["id"]), (code, identity), content[:50])

    def test_notifications_get_no_response(self) -> None:
        client = self.start()
        for method in ("$/cancelRequest", "unknown", "textDocument/didOpen", "textDocument/didChange"):
            client.notify(method, id=1, textDocument={"uri": "file:///closed.wgsl"})
        client.send(id=99, result=None)
        self.assertEqual(client.request("workspace/symbol", query=""), [])

    def test_documents_that_are_not_open(self) -> None:
        self.write({"a.wgsl": "const a = 1;"})
        client = self.start()
        self.assertEqual(client.ask("documentSymbol", "a.wgsl")[0]["name"], "a")
        for uri in (client.uri("missing.wgsl"), client.uri("."), "untitled:1", ""):
            self.assertEqual(self.refusal(client, "textDocument/hover", textDocument={"uri": uri}), REQUEST_FAILED)

    def test_uris_come_back_as_the_client_spells_them(self) -> None:
        self.write({"main.wesl": "import package::lib::one;\nconst two = one + 1;", "lib.wesl": "const zero = 0;"})
        client = self.start()
        escaped = "".join("/" if byte == ord("/") else f"%{byte:02x}" for byte in bytes(self.folder / "lib.wesl"))
        client.open("main.wesl")
        for uri in (f"file://{escaped}", f"file:{escaped}", f"FILE://localhost{escaped}"):
            client.open(uri, "const one = 1;", "wesl")
            self.assertEqual([place["uri"] for place in client.ask("definition", "main.wesl", "|one + 1")], [uri])
            client.close(uri)

    def test_an_untitled_document_has_its_language(self) -> None:
        client = self.start()
        client.open("untitled:1", "@if(true) const a = b;", "wesl")
        self.assertEqual(client.problems("untitled:1"), [("unknown-name", "b")])

    def test_positions(self) -> None:
        client = self.start()
        for before in ("/* 😀é影 */ ", "\r", "\r\n", "\n\r", "\v\f\x85\u2028\u2029", "\ufeff", "const 𐐀 = 1;\t"):
            client.open("a.wgsl", f"{before}const é𐐀 = 1; const b = é𐐀 + unknown𐐀;")
            self.assertEqual(client.problems("a.wgsl"), [("unknown-name", "unknown𐐀")], repr(before))
            self.assertEqual(text_in(client.text("a.wgsl"), client.ask("hover", "a.wgsl", "é|𐐀 +")["range"]), "é𐐀")

    def test_positions_past_the_end(self) -> None:
        client = self.start()
        client.open("a.wgsl", "const a = b\r\n;")
        far = [{"line": 0, "character": 2**31 - 1}, {"line": 2**40, "character": 0}]
        changes = [{"range": {"start": end, "end": end}, "text": new} for end, new in zip(far, "cd", strict=True)]
        client.notify(
            "textDocument/didChange", textDocument={"uri": client.uri("a.wgsl"), "version": 2}, contentChanges=changes
        )
        client.texts["a.wgsl"] = "const a = bc\r\n;d"
        self.assertEqual([text for _, text in client.problems("a.wgsl")], ["bc", "d"])

    def test_a_change_without_a_range_replaces_all(self) -> None:
        client = self.start()
        client.open("a.wgsl", "wrong")
        document = {"uri": client.uri("a.wgsl"), "version": 5}
        client.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": "const a = 1;"}])
        self.assertEqual(client.problems("a.wgsl"), [])
        self.assertEqual(client.published[client.uri("a.wgsl")]["version"], 5)

    def test_broken_unicode_keeps_the_text_in_step(self) -> None:
        client = self.start()
        for wrong, units in ((b"\\ud800", 1), (b"\\udc00\\ud83d\\ude00", 3), (b"\xff", 1), (b"\\\\ud800\xe9", 7)):
            document = {"uri": client.uri("a.wgsl"), "languageId": "wgsl", "version": 1, "text": "/*?*/const a = b;"}
            content = json.dumps({"method": "textDocument/didOpen", "params": {"textDocument": document}})
            client.write(framed(content.encode().replace(b"?", wrong)))
            (item,) = client.wait_for("textDocument/publishDiagnostics")["params"]["diagnostics"]
            self.assertEqual(item["range"]["start"], {"line": 0, "character": 14 + units})

    def test_random_edits_keep_the_text_in_step(self) -> None:
        """The names in the text are always `x`, so its tokens show both what the server has and how it counts."""
        rng = random.Random(1)
        pieces = ["\n", "\r", "\r\n", " ", "\u2028", "/*😀*/", "/*é影*/", "x=x;"]
        client = self.start()
        head, parts = "fn x(){var x=0;", []  # type: (str, list[str])
        client.open("a.wgsl", head + "}")
        for _ in range(150):
            edits = []
            for _ in range(rng.randint(1, 3)):
                first = rng.randint(0, len(parts))
                last = min(first + rng.randint(0, 3), len(parts))
                text = head + "".join(parts)
                start, end = (len(head + "".join(parts[:i])) for i in (first, last))
                if "\r\n" not in (text[start - 1 : start + 1], text[end - 1 : end + 1]):  # No position is within it.
                    new = rng.choices(pieces, k=rng.randint(0, 4))
                    parts[first:last] = new
                    edits.append((start, end, "".join(new)))
            client.change("a.wgsl", *edits)
            self.assertEqual([text for text, _ in client.tokens("a.wgsl")], ["x"] * client.text("a.wgsl").count("x"))
