"""woad_add_shaders, from the tarball."""

import shutil
import unittest

from support import SHADER, USER, Project, new_folder, run, unpacked_tarball

AWKWARD = ["sea/main", "sky/main", "two words/a b", "水", "火", "it's (1) & $HOME", "a=b"]
IMPORTER = "import lib::sizes::size;\n@compute @workgroup_size(size) fn main() {}\n"


def project_with(calls, shaders=("a",)):
    project = Project()
    for stem in shaders:
        project.write(f"{stem}.wgsl", SHADER)
    project.write_lists(f"find_package(woad REQUIRED)\nadd_custom_target(game ALL)\n{calls}")
    return project


def compiled(source, *options):
    """What the command makes by itself."""
    output = new_folder() / "expected.spv"
    run(unpacked_tarball() / "bin/woad", "compile", source, "-o", output, *options)
    return output.read_bytes()


class Building:
    def built(self, project, **variables):
        project.configure(self.generator, CMAKE_PREFIX_PATH=unpacked_tarball(), **variables)
        project.build()
        return project

    def assert_rebuilds(self, project, count):
        self.assertEqual(project.build().count("Compiling shader"), count)

    def test_only_a_changed_shader_is_rebuilt(self):
        sources = " ".join(f"[[{stem}.wgsl]]" for stem in AWKWARD)
        project = self.built(project_with(f"woad_add_shaders(game SOURCES {sources})", AWKWARD))
        self.assert_rebuilds(project, 0)
        for size, stem in enumerate(AWKWARD, 2):
            project.write(f"{stem}.wgsl", SHADER.replace("1u", f"{size}u"))
            self.assert_rebuilds(project, 1)
            self.assertEqual((project.binary / f"{stem}.spv").read_bytes(), compiled(project.source / f"{stem}.wgsl"))
        self.assert_rebuilds(project, 0)

    def test_imports_are_followed(self):
        calls = """
            woad_add_shaders(game SOURCES src/a.wesl PACKAGES lib=lib OPTIONS --feature WIDE)
            woad_add_shaders(game SOURCES src/a.wesl PACKAGES lib=lib OPTIONS --feature WIDE=false FORMAT wgsl)"""
        project = project_with(calls, ())
        project.write("src/a.wesl", IMPORTER)
        project.write("lib/sizes.wesl", "@if(WIDE) const size = 64; @else const size = 8;")
        project.write("lib/unused.wesl", "")
        self.built(project)
        self.assertIn("size = 8", (project.binary / "src/a.wgsl").read_text())
        project.write("lib/unused.wesl", "// changed")
        self.assert_rebuilds(project, 0)
        project.write("lib/sizes.wesl", "const size = 16;")
        self.assert_rebuilds(project, 2)
        self.assertIn("size = 16", (project.binary / "src/a.wgsl").read_text())
        project.write("src/a.wesl", SHADER)
        (project.source / "lib/sizes.wesl").unlink()
        self.assert_rebuilds(project, 2)

    def test_imports_are_followed_without_a_depfile(self):
        project = project_with("woad_add_shaders(game SOURCES a.wesl PACKAGES lib=a=b FORMAT wgsl)", ())
        project.write("a.wesl", IMPORTER)
        project.write("a=b/sizes.wesl", "const size = 8;")
        self.built(project)
        project.write("a=b/sizes.wesl", "const size = 16;")
        self.assert_rebuilds(project, 1)
        self.assertIn("size = 16", (project.binary / "a.wgsl").read_text())

    def test_options_and_variants(self):
        calls = """
            woad_add_shaders(game SOURCES in/a.wgsl BASE_DIR in OUTPUT_DIR out OPTIONS --override size=${SIZE})
            woad_add_shaders(game SOURCES in/a.wgsl BASE_DIR in OUTPUT_DIR out SUFFIX _bare
                             OPTIONS $<1:--strip> $<0:--nonsense>)"""
        project = project_with(calls, ["in/a"])
        source, out = project.source / "in/a.wgsl", project.binary / "out"
        for size in (2, 3):
            self.built(project, SIZE=size)
            self.assertEqual((out / "a.spv").read_bytes(), compiled(source, "--override", f"size={size}"))
        shutil.rmtree(out)
        project.build()
        self.assertEqual((out / "a_bare.spv").read_bytes(), compiled(source, "--strip"))
        self.assertEqual(sorted(path.name for path in out.iterdir()), ["a.spv", "a_bare.spv"])

    def test_an_embedded_shader_reaches_the_program_in_one_build(self):
        project = self.built(Project(USER))
        project.write("shaders/sea/main.wgsl", SHADER)
        project.build()
        self.assertEqual(
            (project.binary / "shaders/sea/main.spv").read_bytes(), compiled(project.source / "shaders/sea/main.wgsl")
        )
        run(project.binary / "embedded", project.binary / "shaders/sea/main.spv")

    def test_an_interface_library_of_another_folder_passes_its_arrays_on(self):
        calls = """
            enable_language(C)
            add_subdirectory(assets)
            woad_add_shaders(assets SOURCES 水.wgsl 火.wgsl "2 d.wgsl" EMBED)
            add_executable(program main.c)
            target_link_libraries(program PRIVATE assets)"""
        project = project_with(calls, ["水", "火", "2 d"])
        project.write("assets/CMakeLists.txt", "add_library(assets INTERFACE)")
        includes = '#include "水.spv.h"\n#include "火.spv.h"\n#include "2 d.spv.h"\n'
        project.write(
            "main.c", includes + "int main(void) { return e6b0b4_spv[0] + e781ab_spv[0] != 2 * shader_2_d_spv[0]; }"
        )
        run(self.built(project).binary / "program")

    def test_other_formats(self):
        calls = """
            enable_language(C)
            add_executable(program main.c)
            foreach(format IN ITEMS msl hlsl glsl)
              woad_add_shaders(game SOURCES a.wgsl FORMAT ${format} OPTIONS --override size=7)
              woad_add_shaders(program SOURCES a.wgsl FORMAT ${format} OPTIONS --override size=7 EMBED)
            endforeach()"""
        project = project_with(calls)
        formats = {"metal": "msl", "hlsl": "hlsl", "glsl": "glsl"}
        includes = "#include <stdio.h>\n" + "".join(f'#include "a.{extension}.h"\n' for extension in formats)
        project.write("main.c", includes + 'int main(void) { printf("%s%s%s", a_metal, a_hlsl, a_glsl); }')
        self.built(project)
        expected = [compiled(project.source / "a.wgsl", "-f", name, "--override=size=7") for name in formats.values()]
        self.assertEqual([(project.binary / f"a.{extension}").read_bytes() for extension in formats], expected)
        self.assertEqual(run(project.binary / "program"), b"".join(expected).decode())
        self.assert_rebuilds(project, 0)

    def test_two_targets_share_a_shader(self):
        calls = "add_custom_target(other)\nwoad_add_shaders(other SOURCES a.wgsl)\n"
        project = self.built(project_with(calls + "woad_add_shaders(game SOURCES a.wgsl ./a.wgsl)"))
        self.assertEqual((project.binary / "a.spv").read_bytes(), compiled(project.source / "a.wgsl"))

    def test_a_generated_shader(self):
        calls = """
            add_custom_command(OUTPUT made.wgsl COMMAND cp ${PROJECT_SOURCE_DIR}/a.wgsl made.wgsl VERBATIM)
            woad_add_shaders(game SOURCES ${PROJECT_BINARY_DIR}/made.wgsl BASE_DIR ${PROJECT_BINARY_DIR})"""
        project = self.built(project_with(calls))
        self.assertEqual((project.binary / "made.spv").read_bytes(), compiled(project.source / "a.wgsl"))

    def test_an_error_fails_every_build_until_it_is_mended(self):
        project = self.built(project_with("woad_add_shaders(game SOURCES a.wgsl)"))
        project.write("a.wgsl", SHADER + "const x = missing;\n")
        for _ in range(2):
            output = project.build(fails=True)
            self.assertIn("a.wgsl:3:11", output)
            self.assertIn("`missing`", output)
        project.write("a.wgsl", SHADER)
        self.assert_rebuilds(project, 1)


class Ninja(Building, unittest.TestCase):
    generator = "Ninja"


class Makefiles(Building, unittest.TestCase):
    generator = "Unix Makefiles"


class Mistakes(unittest.TestCase):
    def assert_refused(self, calls, *parts, **variables):
        project = project_with(calls, ["a", "a-b", "a_b", "sky/a"])
        output = project.configure(fails=True, CMAKE_PREFIX_PATH=unpacked_tarball(), **variables)
        for part in parts:
            self.assertIn(part, output)

    def test_two_sources_with_one_result(self):
        calls = "woad_add_shaders(game SOURCES a.wgsl)\nwoad_add_shaders(game SOURCES sky/a.wgsl BASE_DIR sky)"
        self.assert_refused(calls, "clash", "build/a.spv", "source/a.wgsl", "source/sky/a.wgsl")

    def test_one_result_with_two_sets_of_options(self):
        calls = "woad_add_shaders(game SOURCES a.wgsl)\nwoad_add_shaders(game SOURCES a.wgsl OPTIONS --strip)"
        self.assert_refused(calls, "clash", "a.wgsl --strip")

    def test_two_sources_with_one_array(self):
        self.assert_refused("woad_add_shaders(game SOURCES a-b.wgsl a_b.wgsl EMBED)", "`a_b_spv`", "a-b.wgsl")

    def test_bad_calls(self):
        for arguments, message in [
            ("nothing SOURCES a.wgsl", "no target `nothing`"),
            ("game a.wgsl", "`a.wgsl` does not follow SOURCES"),
            ("game SOURCES", "names no file"),
            ("game SOURCES a.wgsl SUFFIX", "SUFFIX needs a value"),
            ("game SOURCES a.wgsl BASE_DIR sky", "set BASE_DIR"),
            ("game SOURCES a.wgsl FORMAT metal", "must be spirv, msl, hlsl, glsl or wgsl"),
            ("game SOURCES absent.wgsl", "absent.wgsl"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(f"woad_add_shaders({arguments})", message)

    def test_a_missing_command(self):
        calls = "woad_add_shaders(game SOURCES a.wgsl)"
        self.assert_refused(calls, "WOAD_EXECUTABLE", "absent", WOAD_EXECUTABLE=new_folder() / "absent")
