"""Each request, on one document. tests/ide has the many cases of what the answers say."""

from client import Refused, WithServer, apply_edits, index_of, text_in

SHADER = """struct Light {
    color: vec3f,
    power: f32,
}

const COUNT = 2 * 4;

// Dims it, as in ```a * b```.
fn dim(lümen: Light, by: f32) -> f32 {
    var power = lümen.power;
    power *= by;
    return power;
}

fn main() -> f32 {
    return dim(Light(), 0.5);
}
"""


class OneDocument(WithServer):
    def setUp(self) -> None:
        super().setUp()
        self.client = self.start()
        self.client.open("a.wgsl", SHADER)

    def test_diagnostics_come_unasked_and_go(self) -> None:
        client = self.client
        self.assertEqual(client.wait_for("textDocument/publishDiagnostics")["params"]["diagnostics"], [])
        client.replace("a.wgsl", "by: f32", "by: f32, by: i32")
        published = client.wait_for("textDocument/publishDiagnostics")["params"]
        item = published["diagnostics"][0]
        self.assertEqual((published["version"], item["severity"], item["source"]), (2, 1, "woad"))
        self.assertEqual(
            client.places([note["location"] for note in item["relatedInformation"]]), [("a.wgsl", 8, "by")]
        )
        client.close("a.wgsl")
        self.assertEqual(client.wait_for("textDocument/publishDiagnostics")["params"]["diagnostics"], [])

    def test_wgsl_has_no_imports(self) -> None:
        self.client.open("b.wgsl", "import package::a::dim;", "wesl")
        self.assertNotEqual(self.client.problems("b.wgsl"), [])

    def test_warning(self) -> None:
        text = "diagnostic(warning, derivative_uniformity);\n"
        self.client.open("b.wgsl", text + "@fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }")
        self.assertEqual([item["severity"] for item in self.client.diagnostics("b.wgsl")], [2])

    def test_fixes(self) -> None:
        client = self.client
        for old, new, is_preferred in (("by;", "by", True), (".power", ".powr", False)):
            client.replace("a.wgsl", old, new)
            (item,) = client.diagnostics("a.wgsl")
            (action,) = client.ask("codeAction", "a.wgsl", range=item["range"], context={"diagnostics": [item]})
            self.assertEqual((action["diagnostics"], action["isPreferred"]), ([item], is_preferred))
            self.assertEqual(client.edited(action["edit"]), {"a.wgsl": SHADER})
            others = {"diagnostics": [], "only": ["refactor"]}
            self.assertEqual(client.ask("codeAction", "a.wgsl", range=item["range"], context=others), [])
            start = {"line": 0, "character": 0}
            self.assertEqual(client.ask("codeAction", "a.wgsl", range={"start": start, "end": start}, context={}), [])
            client.open("a.wgsl", SHADER)

    def test_hover(self) -> None:
        def hover(at: str) -> str:
            return str(self.client.ask("hover", "a.wgsl", at)["contents"]["value"])

        self.assertRegex(hover("CO|UNT"), r"^```wgsl\nconst COUNT.* = 8\b")
        self.assertIn("offset 12", hover("lümen.|power"))
        self.assertIn("``````text\nDims it, as in ```a * b```.\n``````", hover("return |dim"))
        self.assertIsNone(self.client.ask("hover", "a.wgsl", "}\n|\nconst"))

    def test_completion_in_a_half_typed_line(self) -> None:
        client = self.client
        client.replace("a.wgsl", "lümen.power;", "lümen.")
        items = client.ask("completion", "a.wgsl", "lümen.|")["items"]
        self.assertEqual([item["label"] for item in sorted(items, key=lambda i: i["sortText"])], ["color", "power"])
        client.replace("a.wgsl", "lümen.", "lümen.pw;")
        (item,) = client.ask("completion", "a.wgsl", ".pw|")["items"]
        self.assertEqual(apply_edits(client.text("a.wgsl"), [item["textEdit"]]), SHADER)
        self.assertIsNone(client.ask("completion", "a.wgsl", "by:|", context={"triggerCharacter": ":"}))

    def test_signature_help(self) -> None:
        answer = self.client.ask("signatureHelp", "a.wgsl", "Light(), |0.5")
        (signature,) = answer["signatures"]
        labels = [signature["label"][slice(*parameter["label"])] for parameter in signature["parameters"]]
        self.assertEqual((labels, answer["activeParameter"]), (["lümen: Light", "by: f32"], 1))

    def test_navigation(self) -> None:
        client = self.client
        self.assertEqual(client.places(client.ask("definition", "a.wgsl", ".|power")), [("a.wgsl", 2, "power")])
        for with_declaration, lines in ((True, [9, 10, 11]), (False, [10, 11])):
            found = client.ask("references", "a.wgsl", "|power *=", context={"includeDeclaration": with_declaration})
            self.assertEqual(client.places(found), [("a.wgsl", line, "power") for line in lines])
        self.assertEqual([item["kind"] for item in client.ask("documentHighlight", "a.wgsl", "|power *=")][1:], [3, 2])

    def test_rename(self) -> None:
        client = self.client
        self.assertEqual(text_in(SHADER, client.ask("prepareRename", "a.wgsl", "lü|men.")), "lümen")
        edit = client.ask("rename", "a.wgsl", "lü|men.", newName="𐐀")
        self.assertEqual(client.edited(edit), {"a.wgsl": SHADER.replace("lümen", "𐐀")})
        self.assertRaises(Refused, client.ask, "prepareRename", "a.wgsl", "|vec3f")
        for name in ("by", "loop", "a b", ""):
            self.assertRaises(Refused, client.ask, "rename", "a.wgsl", "lü|men.", newName=name)

    def test_symbols(self) -> None:
        symbols = self.client.ask("documentSymbol", "a.wgsl")
        outline = [(text_in(SHADER, item["selectionRange"]), item["kind"]) for item in symbols + symbols[0]["children"]]
        self.assertEqual(outline, [("Light", 23), ("COUNT", 14), ("dim", 12), ("main", 12), ("color", 8), ("power", 8)])
        self.assertEqual(text_in(SHADER, symbols[0]["range"]), SHADER.split("\n\n")[0])

    def test_inlay_hints(self) -> None:
        hints = self.client.ask("inlayHint", "a.wgsl", range=self.client.whole("a.wgsl"))
        shown = [
            (SHADER[: index_of(SHADER, hint["position"])].split()[-1], hint["label"], hint["kind"]) for hint in hints
        ]
        self.assertIn(("power", ": f32", 1), shown)
        self.assertIn(("dim(Light(),", "by:", 2), shown)

    def test_semantic_tokens(self) -> None:
        line = {"start": {"line": 9, "character": 0}, "end": {"line": 10, "character": 0}}
        expected = [("power", "variable declaration"), ("lümen", "parameter readonly"), ("power", "property")]
        self.assertEqual(self.client.tokens("a.wgsl", "range", range=line), expected)
        self.assertIn(("vec3f", "type defaultLibrary"), self.client.tokens("a.wgsl"))

    def test_formatting(self) -> None:
        client = self.client
        options = {"tabSize": 2, "insertSpaces": False}
        self.assertEqual(client.ask("formatting", "a.wgsl", options=options), [])
        for end in ("\n", "\r\n"):
            for old, new in (("struct", " struct"), ("= lümen", "=lümen"), ("}\n\n", "}\n\n\n"), ("5);\n}\n", "5);}")):
                client.open("a.wgsl", SHADER.replace(old, new).replace("\n", end))
                edits = client.ask("formatting", "a.wgsl", options=options)
                self.assertEqual(apply_edits(client.text("a.wgsl"), edits), SHADER.replace("\n", end))
        client.open("a.wgsl", "fn  f( {")
        self.assertIsNone(client.ask("formatting", "a.wgsl", options=options))

    def test_formatting_a_range(self) -> None:
        def formatted(text: str, first: int, last: int) -> str | None:
            self.client.open("a.wgsl", text)
            span = {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 1}}
            edits = self.client.ask("rangeFormatting", "a.wgsl", range=span, options={})
            return None if edits is None else apply_edits(text, edits)

        text = "const a=1;\nstruct S{x:f32}\nconst b=max(a,\nc);\nconst c=3;"
        self.assertEqual(formatted(text, 1, 1), text.replace("S{x:f32}", "S {\n    x: f32,\n}"))
        self.assertEqual(formatted(text, 3, 3), text.replace("b=max(a,\nc)", "b = max(a, c)"))
        self.assertEqual(formatted(text, 4, 4), text.replace("c=3;", "c = 3;\n"))
        self.assertIsNone(formatted(text + "fn (", 0, 0))


class PlainClient(WithServer):
    def test_it_gets_only_what_it_can_take(self) -> None:
        client = self.start(capabilities={})
        client.open("a.wgsl", SHADER + "const COUNT = 1;")
        self.assertEqual([client.capabilities[f"{name}Provider"] for name in ("rename", "codeAction")], [True, False])
        (item,) = client.diagnostics("a.wgsl")
        self.assertNotIn("relatedInformation", item)
        self.assertIn("\nnote: ", item["message"])
        self.assertEqual(client.ask("hover", "a.wgsl", "|by;")["contents"]["kind"], "plaintext")
        (signature,) = client.ask("signatureHelp", "a.wgsl", "|0.5")["signatures"]
        self.assertEqual(signature["parameters"][1], {"label": "by: f32"})
        self.assertEqual(client.ask("documentSymbol", "a.wgsl")[1]["containerName"], "Light")
        self.assertEqual(list(client.ask("rename", "a.wgsl", "|by;", newName="b")["changes"]), [client.uri("a.wgsl")])
