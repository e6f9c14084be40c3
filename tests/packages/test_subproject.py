"""woad inside another project, by FetchContent and by add_subdirectory."""

import json
import re

from support import SHADER, USER, Project, UserTest, new_folder, repository, run, unpacked_tarball


def without(*packages):
    return {f"CMAKE_DISABLE_FIND_PACKAGE_{package}": True for package in packages}


WITHOUT_TEST_PACKAGES = without("GTest", "rapidcheck", "Python3", "Vulkan")
WITHOUT_TOOL_PACKAGES = without("nlohmann_json", "SPIRV-Tools")


class FromGit(UserTest):
    # An engine's flags, which woad must not depend on.
    FLAGS = "-ffast-math -fno-exceptions -fno-rtti -Wconversion -Werror"

    @classmethod
    def setUpClass(cls):
        cls.project = Project(USER)
        cls.project.configure(
            USER_URL=repository().as_uri(),
            USER_CXX=True,
            CMAKE_CXX_FLAGS=cls.FLAGS,
            CMAKE_EXPORT_COMPILE_COMMANDS=True,
            **WITHOUT_TEST_PACKAGES,
        )
        cls.project.build()

    def test_programs_work(self):
        self.assert_programs_work(self.project, with_cxx=True)

    def test_arithmetic_is_exact(self):
        self.project.write("exact.wgsl", "const_assert 1e-40f * 2 > 0;\nconst overflows = 1e308 * 10;\n")
        (woad,) = (path for path in self.project.binary.rglob("woad") if path.is_file())
        output = run(woad, "check", "--diagnostics", "json", self.project.source / "exact.wgsl", fails=True)
        self.assertEqual([json.loads(line)["line"] for line in output.splitlines()], [2])

    def test_no_flag_reaches_the_parent(self):
        commands = json.loads((self.project.binary / "compile_commands.json").read_bytes())
        (command,) = (entry["command"] for entry in commands if entry["file"].endswith("/plugin.cpp"))
        flags = set(re.findall(r" (-[fWwD]\S*)", command))
        self.assertEqual(flags, {*self.FLAGS.split(), "-fPIC", "-Dplugin_EXPORTS"})
        self.assertEqual(len(re.findall(" -I| -isystem", command)), 1, command)

    def test_only_the_parent_is_installed(self):
        prefix = new_folder()
        run("cmake", "--install", self.project.binary, "--prefix", prefix)
        self.assertEqual([path.name for path in prefix.rglob("*") if path.is_file()], ["c-user"])


class Subdirectory(UserTest):
    """These only configure, or build shaders: FetchContent has built woad through add_subdirectory."""

    def parent(self, after="", before="", languages="CXX"):
        project = Project()
        project.write("a.wgsl", SHADER)
        project.write_lists(f'{before}\nadd_subdirectory("{repository()}" woad)\n{after}', languages)
        return project

    def parent_with_shaders(self):
        return self.parent("add_custom_target(game ALL)\nwoad_add_shaders(game SOURCES a.wgsl)")

    def test_the_command_is_not_built_unless_it_is_used(self):
        project = self.parent()
        project.configure()
        commands = run("ninja", "-C", project.binary, "-t", "commands", "all")
        self.assertIn("libwoad.a", commands)
        self.assertNotIn("woad-tool", commands)

    def test_the_parents_settings_are_left_alone(self):
        project = self.parent('message("[${CMAKE_CXX_STANDARD}${CMAKE_BUILD_TYPE}${CMAKE_RUNTIME_OUTPUT_DIRECTORY}]")')
        self.assertIn("[]", project.configure())
        cache = (project.binary / "CMakeCache.txt").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r"^(?:CPACK_|BUILD_|CMAKE_INSTALL_\w+DIR|WOAD_BUILD_TESTS).*", cache, re.M), [])

    def test_the_parents_own_dependencies_are_used(self):
        before = """
            add_library(own INTERFACE)
            target_include_directories(own INTERFACE own-headers)
            add_library(fmt::fmt ALIAS own)"""
        project = self.parent(before=before)
        project.configure(**without("fmt"))
        self.assertIn("own-headers", run("ninja", "-C", project.binary, "-t", "commands", "woad"))

    def test_a_parent_can_export_a_library_that_links_woad(self):
        project = self.parent("""
            add_library(engine INTERFACE)
            target_link_libraries(engine INTERFACE woad::woad)
            install(TARGETS engine EXPORT engine)
            install(EXPORT engine DESTINATION lib/cmake/engine)""")
        project.configure(WOAD_INSTALL=True)

    def test_the_library_needs_none_of_the_commands_packages(self):
        self.parent().configure(**WITHOUT_TOOL_PACKAGES)

    def test_shaders_say_what_the_command_lacks(self):
        output = self.parent_with_shaders().configure(fails=True, **WITHOUT_TOOL_PACKAGES)
        self.assertIn("apt-get install nlohmann-json3-dev spirv-tools", output)

    def test_a_cross_build_uses_the_hosts_command(self):
        project = self.parent_with_shaders()
        self.assertIn("set WOAD_EXECUTABLE", project.configure(fails=True, CMAKE_SYSTEM_NAME="Linux"))
        project.configure(WOAD_EXECUTABLE=unpacked_tarball() / "bin/woad")
        project.build("--target", "game")
        self.assertTrue((project.binary / "a.spv").exists())

    def test_a_parent_without_cxx_is_told_to_enable_it(self):
        self.assertIn("enable_language(CXX)", self.parent(languages="C").configure())

    def test_missing_packages_are_named_together(self):
        output = self.parent().configure(fails=True, **without("fmt", "FastFloat", "SPIRV-Tools"))
        self.assertIn("apt-get install libfmt-dev libfast-float-dev spirv-tools", output)
