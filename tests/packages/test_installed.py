"""woad as it is installed: from the .deb, from the tarball, and as a shared library."""

import json
import re

from support import (
    ROOT,
    USER,
    VERSION,
    Project,
    UserTest,
    new_folder,
    package,
    repository,
    run,
    unpacked_deb,
    unpacked_tarball,
)

MAJOR, MINOR, _ = map(int, VERSION.split("."))


def declared_functions():
    """The names that the public headers mark, without their scopes."""
    headers = "".join(path.read_text() for path in (ROOT / "include/woad").iterdir() if path.name != "export.h")
    return sorted(re.findall(r"WOAD_API [^(;]*?(\w+)\(", headers))


def function_name(symbol):
    """`woad::Module::check[abi:cxx11](...)` gives `check`. What is not woad's stays as it is."""
    match = re.fullmatch(r"woad::(?:\w+::)*(\w+)(?:\[abi:\w+\])?\(.*", symbol)
    return match[1] if match else symbol


def function_names(symbols):
    """A constructor has two symbols, which read the same."""
    return sorted(map(function_name, set(symbols)))


class Installed:
    """What holds for every form. `prefix` is not where it was installed to."""

    zsh_folder = "site-functions"

    def test_command_runs(self):
        self.assertIn(VERSION, run(self.prefix / "bin/woad", "--version"))

    def test_completions_and_schema_are_in_place(self):
        share, completions = self.prefix / "share", ROOT / "tools/woad/completions"
        for installed, source in [
            (share / "bash-completion/completions/woad", completions / "woad.bash"),
            (share / "fish/vendor_completions.d/woad.fish", completions / "woad.fish"),
            (share / "zsh" / self.zsh_folder / "_woad", completions / "_woad"),
        ]:
            self.assertEqual(installed.read_bytes(), source.read_bytes())
        self.assertIn("$schema", json.loads((share / "woad/reflection.schema.json").read_bytes()))

    def test_build_files_name_no_folder_of_the_build(self):
        for path in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            self.assertNotRegex(path.read_text(), f"{re.escape(str(ROOT))}|woad pâck|/usr/", path)

    def test_find_package(self):
        for with_cxx in (False, True):
            with self.subTest(with_cxx=with_cxx):
                project = Project(USER)
                project.configure(CMAKE_PREFIX_PATH=self.prefix, USER_CXX=with_cxx)
                project.build()
                self.assert_programs_work(project, with_cxx)

    def link_with_pkg_config(self, *, static):
        program = new_folder() / "c-user"
        flags = "$(pkg-config --cflags --libs woad)" + " -static" * static
        # pkg-config escapes its paths for a shell to read, as in a Makefile.
        command = f"""eval 'cc -std=c99 "$0" -o "$1"' "{flags}" """
        run("sh", "-c", command, USER / "c_user.c", program, PKG_CONFIG_PATH=self.prefix / "lib/pkgconfig")
        self.assertEqual(run(program, LD_LIBRARY_PATH=self.prefix / "lib"), f"woad {VERSION} compiled a shader\n")
        return re.findall(r"NEEDED +(\S+)", run("objdump", "--private-headers", program))


class Static(Installed):
    def test_pkg_config(self):
        self.assertIn("libstdc++.so.6", self.link_with_pkg_config(static=False))
        self.assertEqual(self.link_with_pkg_config(static=True), [])


class Deb(Static, UserTest):
    zsh_folder = "vendor-completions"

    @classmethod
    def setUpClass(cls):
        cls.prefix = unpacked_deb()

    def test_depends_on_the_package_that_a_link_needs(self):
        runtime = run("c++", "-print-file-name=libstdc++.a").strip()
        owner = run("dpkg-query", "--search", runtime).split(":")[0]
        self.assertIn(owner, run("dpkg-deb", "--field", package(".deb"), "Depends"))


class Tarball(Static, UserTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = unpacked_tarball()

    def test_only_the_same_minor_version_is_compatible(self):
        for minor in (MINOR - 1, MINOR, MINOR + 1):
            project = Project()
            project.write_lists(f"find_package(woad {MAJOR}.{minor} REQUIRED)")
            output = project.configure(CMAKE_PREFIX_PATH=self.prefix, fails=minor != MINOR)
            self.assertEqual("compatible with requested version" in output, minor != MINOR)

    def test_only_the_interface_is_visible(self):
        table = run("readelf", "--syms", "--wide", "--demangle", self.prefix / "lib/libwoad.a")
        symbols = re.findall(r"(?:GLOBAL|WEAK|UNIQUE) +DEFAULT +\d+ (.*)", table)
        # The standard library declares its templates visible, and only a link can hide them.
        ours = [
            symbol for symbol in symbols if re.match(r"(woad|fmt|nlohmann)(_|::[\w:]+(\[abi:\w+\])?(\(|$))", symbol)
        ]
        self.assertEqual(function_names(ours), declared_functions())


class Shared(Installed, UserTest):
    @classmethod
    def setUpClass(cls):
        # Without optimisation it builds faster, and has the most symbols to hide.
        cls.woad = Project(repository())
        cls.woad.configure(BUILD_SHARED_LIBS=True, CMAKE_INSTALL_LIBDIR="lib")
        cls.woad.build()
        folder = new_folder()
        run("cmake", "--install", cls.woad.binary, "--prefix", folder / "first")
        cls.prefix = (folder / "first").rename(folder / "moved")

    def test_pkg_config(self):
        self.assertIn(f"libwoad.so.{MAJOR}.{MINOR}", self.link_with_pkg_config(static=False))

    def test_only_the_interface_is_exported(self):
        options = ["--dynamic", "--defined-only", "--demangle", "--just-symbols"]
        symbols = run("nm", *options, self.prefix / "lib/libwoad.so").splitlines()
        self.assertEqual(function_names(symbols), declared_functions())

    def test_needs_only_the_runtime(self):
        for library in re.findall(
            r"NEEDED +(\S+)", run("objdump", "--private-headers", self.prefix / "lib/libwoad.so")
        ):
            self.assertRegex(library, r"^(lib(stdc\+\+|gcc_s|m|c)\.so|ld-linux)")

    def test_deb_depends_on_the_runtime(self):
        run("cpack", "-G", "DEB", cwd=self.woad.binary)
        (deb,) = self.woad.binary.glob("*.deb")
        self.assertRegex(run("dpkg-deb", "--field", deb, "Depends"), r"libc6 \(>= .*libstdc\+\+6 \(>= ")
