"""Many files: buffers and the disk, packages, and settings."""

from client import CAPABILITIES, Refused, WithServer

MAIN = "import package::lib::math::twice;\nfn main() -> f32 { return twice(1.0); }\n"
MATH = "fn twice(x: f32) -> f32 { return x * 2; }\n"
OTHER = "\ufeff/* 😀 */ fn four() -> f32 { return package::lib::math::twice(2.0); }\r\n"
FILES = {"main.wesl": MAIN, "lib/math.wesl": MATH, "lib/other.wesl": OTHER}
USES = [
    ("lib/math.wesl", 0, "twice"),
    ("lib/other.wesl", 0, "twice"),
    ("main.wesl", 0, "twice"),
    ("main.wesl", 1, "twice"),
]
ALL = {"includeDeclaration": True}
MANIFEST = 'edition = "2026_pre"\nroot = "."\n'


class Imports(WithServer):
    def setUp(self) -> None:
        super().setUp()
        self.write(FILES)
        self.client = self.start()

    def test_a_module_below_the_root_finds_its_imports(self) -> None:
        self.client.open("lib/other.wesl")
        self.client.open(
            "lib/deep/new.wesl", "import super::super::super::main::main;\nfn f() -> f32 { return main(); }"
        )
        self.assertEqual(self.client.problems("lib/other.wesl") + self.client.problems("lib/deep/new.wesl"), [])

    def test_only_a_file_with_an_entry_point_must_expose_resources(self) -> None:
        self.write({"data.wesl": "@group(0) @binding(0) public var<uniform> scale: f32;"})
        self.client.open("helper.wesl", "fn f() { _ = package::data::scale; }")
        self.client.open("pass.wesl", "@fragment fn f() { _ = package::data::scale; }")
        self.assertEqual([len(self.client.problems(name)) for name in ("helper.wesl", "pass.wesl")], [0, 1])

    def test_references_and_rename_from_each_file(self) -> None:
        client = self.client
        renamed = {name: text.replace("twice", "double").lstrip("\ufeff") for name, text in FILES.items()}
        for name in FILES:
            client.open(name)
            self.assertEqual(client.places(client.ask("definition", name, "|twice(")), USES[:1])
            self.assertEqual(client.places(client.ask("references", name, "|twice(", context=ALL)), USES)
            self.assertEqual(client.edited(client.ask("rename", name, "|twice(", newName="double")), renamed)
            client.close(name)

    def test_rename_sees_buffers_and_what_has_changed_on_disk(self) -> None:
        client = self.client
        client.open("lib/math.wesl")
        client.ask("rename", "lib/math.wesl", "|twice", newName="double")
        self.write({"main.wesl": "\n\n" + MAIN, "more/new.wesl": MAIN})
        client.ask("rename", "lib/math.wesl", "|twice", newName="double")
        client.open("lib/other.wesl", "// Not saved.\n" + MAIN)
        edited = client.edited(client.ask("rename", "lib/math.wesl", "|twice", newName="double"))
        self.assertEqual(edited, {n: client.text(n).replace("twice", "double") for n in [*FILES, "more/new.wesl"]})

    def test_a_wgsl_file_that_is_imported(self) -> None:
        (self.folder / "lib/math.wesl").rename(self.folder / "lib/math.wgsl")
        self.client.open("lib/math.wgsl")
        edit = self.client.ask("rename", "lib/math.wgsl", "|twice", newName="double")
        self.assertEqual(sorted(self.client.edited(edit)), ["lib/math.wgsl", "lib/other.wesl", "main.wesl"])

    def test_dependants_are_checked_again(self) -> None:
        client = self.client
        client.open("main.wesl")
        client.open("lib/math.wesl")
        self.assertEqual(client.problems("main.wesl"), [])
        client.replace("lib/math.wesl", "x: f32", "x: f32, y: f32")
        while not client.published[client.uri("main.wesl")]["diagnostics"]:
            client.read()
        client.close("lib/math.wesl")
        self.assertEqual(client.problems("main.wesl"), [])

    def test_the_disk_is_read_again(self) -> None:
        client = self.client
        client.open("main.wesl")
        self.assertEqual(client.problems("main.wesl"), [])
        (self.folder / "lib/math.wesl").unlink()
        self.assertNotEqual(client.problems("main.wesl"), [])
        self.write({"lib/math.wesl": MATH})
        self.assertEqual(client.wait_for("textDocument/publishDiagnostics")["params"]["diagnostics"], [])

    def test_an_error_in_an_import_is_shown_there_once(self) -> None:
        client = self.client
        self.write({"lib/math.wesl": "\ufeff" + MATH.replace("x * 2", "nothing")})
        for name in FILES:
            client.open(name)
            self.assertEqual(client.problems("lib/math.wesl"), [("unknown-name", "nothing")])
            self.assertEqual(client.problems("main.wesl"), [("unknown-name", "math")])
        client.replace("lib/math.wesl", "nothing", "x")
        self.assertEqual(client.problems("lib/math.wesl") + client.problems("main.wesl"), [])
        client.close("lib/math.wesl")
        self.assertEqual(len(client.problems("lib/math.wesl")), 1)
        client.close("main.wesl")
        client.replace("lib/other.wesl", "package::lib::math::twice", "")
        self.assertEqual(client.problems("lib/math.wesl"), [])

    def test_paths_are_completed(self) -> None:
        self.client.open("main.wesl", "import package::lib::")
        items = self.client.ask("completion", "main.wesl", "lib::|", context={"triggerCharacter": ":"})["items"]
        self.assertEqual(sorted(item["label"] for item in items), ["math", "other"])

    def test_a_new_module_has_the_root_of_those_that_import_its_folder(self) -> None:
        self.client.open("lib/new.wesl", "import package::")
        items = self.client.ask("completion", "lib/new.wesl", "::|")["items"]
        self.assertEqual(sorted(item["label"] for item in items), ["lib", "main"])

    def test_workspace_symbols(self) -> None:
        def search(query: str) -> list[tuple[str, int, str]]:
            return self.client.places(
                [item["location"] for item in self.client.request("workspace/symbol", query=query)]
            )

        self.write({"node_modules/a.wesl": MATH, ".hidden/a.wesl": MATH})
        self.assertEqual(search("TWc"), USES[:1])
        self.write({"lib/math.wesl": "\n" + MATH})
        self.assertEqual(search("TWc"), [("lib/math.wesl", 1, "twice")])
        self.client.open("lib/math.wesl", "")
        self.assertEqual(search(""), [("lib/other.wesl", 0, "four"), ("main.wesl", 1, "main")])


class Packages(WithServer):
    def test_rename_reaches_every_package_that_depends(self) -> None:
        user = "import tools::math::twice;\nfn f() -> f32 { return twice(1.0); }"
        manifest = MANIFEST + 'dependencies = { tools = { path = "../lib" } }'
        self.write({"lib/wesl.toml": MANIFEST, "lib/math.wesl": "public " + MATH, "a/a.wesl": user, "b/b.wesl": user})
        self.write({"a/wesl.toml": manifest, "b/wesl.toml": manifest})
        client = self.start()
        for name in (names := ["a/a.wesl", "b/b.wesl", "lib/math.wesl"]):
            edited = client.edited(client.ask("rename", name, "|twice(", newName="double"))
            self.assertEqual(edited, {file: client.text(file).replace("twice", "double") for file in names})

    def test_an_installed_package_is_not_renamed(self) -> None:
        self.write({"node_modules/tools/math.wesl": MATH})
        client = self.start(settings={"packages": {"tools": "node_modules/tools"}})
        client.open("a.wesl", "fn f() -> f32 { return tools::math::twice(1.0); }")
        with self.assertRaisesRegex(Refused, "installed package"):
            client.ask("rename", "a.wesl", "|twice", newName="double")

    def test_a_bad_manifest(self) -> None:
        self.write({**FILES, "wesl.toml": 'edition = "2026_pre"\nroot = 3'})
        client = self.start()
        client.open("main.wesl")
        self.assertEqual([code for code, _ in client.problems("main.wesl")], ["bad-manifest"])
        self.assertEqual(client.diagnostics("wesl.toml")[0]["range"]["start"]["line"], 1)
        self.write({"wesl.toml": MANIFEST})
        self.assertEqual(client.problems("main.wesl") + client.problems("wesl.toml"), [])


class Settings(WithServer):
    SHADER = "@if(A) const a =\n  first;\n@if(B) const b = second;\nconst_assert constants::N == tools::n::N;"

    def setUp(self) -> None:
        super().setUp()
        self.write({"a.wesl": self.SHADER, "far/n.wesl": "const N = 4;"})

    def test_each_source_replaces_the_one_before(self) -> None:
        client = self.start("--feature", "A", "--package", "tools=far", settings={"constants": {"N": 4}})
        client.open("a.wesl")
        self.assertEqual(client.problems("a.wesl"), [("unknown-name", "first")])
        client.notify("workspace/didChangeConfiguration", settings={"woad": {"features": {"B": True}}})
        self.assertEqual(client.problems("a.wesl"), [("unknown-name", "second")])
        self.assertEqual([text for text, kind in client.tokens("a.wesl") if kind == "comment"][-1], "  first;")
        client.notify("workspace/didChangeConfiguration", settings={"features": [], "constants": {"N": "2 + 3"}})
        self.assertEqual([code for code, _ in client.problems("a.wesl")], ["false-assertion"])
        client.notify("workspace/didChangeConfiguration", settings={"otherFeatures": True})
        self.assertEqual(len(client.problems("a.wesl")), 2)

    def test_an_error_names_the_setting_that_is_missing(self) -> None:
        client = self.start()
        client.open("a.wesl")
        messages = [item["message"] for item in client.diagnostics("a.wesl")]
        self.assertRegex("".join(messages), "(?s)setting `constants`.*setting `packages`")

    def test_a_wrong_setting_is_shown(self) -> None:
        client = self.start()
        for settings, name in (({"features": {"A": 1}}, "`A`"), ({"packages": ["far"]}, "`packages`")):
            client.notify("workspace/didChangeConfiguration", settings=settings)
            self.assertIn(name, client.wait_for("window/showMessage")["params"]["message"])

    def test_a_client_that_is_asked_and_told(self) -> None:
        workspace = {
            "configuration": True,
            "didChangeWatchedFiles": {"dynamicRegistration": True},
            "semanticTokens": {"refreshSupport": True},
        }
        client = self.start(capabilities={**CAPABILITIES, "workspace": workspace})
        client.wait_for("client/registerCapability")
        asked = client.wait_for("workspace/configuration")
        client.open("a.wesl")
        client.send(id=asked["id"], result=[{"packages": {"tools": "far"}, "constants": {"N": "4"}}])
        client.wait_for("workspace/semanticTokens/refresh")
        self.assertEqual(client.problems("a.wesl"), [])
        self.write({"far/n.wesl": "const N = 5;"})
        client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": client.uri("far/n.wesl"), "type": 2}])
        self.assertEqual(len(client.wait_for("textDocument/publishDiagnostics")["params"]["diagnostics"]), 1)
