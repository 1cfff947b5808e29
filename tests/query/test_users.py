"""Programs from outside the project: one in Go on Sorrel, and ones on the installed library."""

import os
import re
import shlex

from programs import BUILD, ROOT
from support import HERE, DriverTest

CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(User C)
find_package(SorrelQuery 0.1 REQUIRED)
add_executable(by-cmake user.c)
target_link_libraries(by-cmake Sorrel::Query)
"""


class Users(DriverTest):
    def test_go_reads_properties_and_runs_a_kernel(self):
        self.register(BUILD / "libsorrel.so")
        self.environment |= {"GOCACHE": str(BUILD / "tests/go-cache"), "CGO_ENABLED": "1"}
        self.run_program("go", "build", "-o", "user", HERE / "go/main.go")
        lines = self.run_program("./user").stdout.splitlines()
        self.assertEqual(lines[0], "Sorrel")
        self.assertEqual(lines[-1], "kernel ran; recovered: true")

    def test_manual_example_builds_on_the_installed_library(self):
        prefix = self.folder / "prefix"
        self.run_program("cmake", "--install", BUILD, "--component", "query", "--prefix", prefix)
        manual = (ROOT / "docs/query-library.md").read_text()
        (self.folder / "user.c").write_text(re.findall(r"(?s)```c\n(.*?)```", manual)[0])
        (self.folder / "CMakeLists.txt").write_text(CMAKE_PROJECT)
        (package,) = prefix.glob("**/sorrel-query.pc")
        self.environment |= {
            "PKG_CONFIG_PATH": str(package.parent),
            "LD_LIBRARY_PATH": str(package.parent.parent),
        }

        flags = (
            os.environ["CFLAGS"]
            + " "
            + self.run_program("pkg-config", "--cflags", "--libs", "sorrel-query").stdout
        )
        self.run_program(
            os.environ["CC"],
            "-Wall",
            "-Werror",
            "-o",
            "by-pkg-config",
            "user.c",
            *shlex.split(flags),
        )
        self.run_program("cmake", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}", ".")
        self.run_program("ninja")
        self.install_fakes("sound")
        for program in "./by-pkg-config", "./by-cmake":
            self.assertEqual(self.run_program(program).stdout, "Small card: 10 compute units\n")

    def test_table_agrees_with_the_khronos_headers(self):
        defines = self.run_program(
            os.environ["CC"], "-E", "-dM", "-", input="#include <CL/cl_ext.h>"
        ).stdout
        known = dict(re.findall(r"#define (CL_\w+) (0x\w+)", defines))
        rows = re.findall(
            r"SQ_ROW\(\w+,\s+(\w+),\s+(\w+),", (ROOT / "src/query/properties.def").read_text()
        )
        shared = [(name, value) for name, value in rows if name in known]
        self.assertGreater(len(shared), 200)
        for name, value in shared:
            self.assertEqual(int(value, 16), int(known[name], 16), name)
