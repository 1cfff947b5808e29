"""The installed tree and the Debian package work by themselves."""

import re
import subprocess

from programs import BUILD, ROOT, SORREL, ProgramTest

# In a mount namespace of its own, where the checkout and the build are empty folders.
HIDE = 'mount -t tmpfs none "$0" && mount -t tmpfs none "$1" && shift && exec "$@"'
UNSHARE = ["unshare", "--map-root-user", "--mount"]


class Install(ProgramTest):
    def install(self, prefix):
        self.run_program("cmake", "--install", BUILD, "--prefix", prefix)
        return self.folder / prefix

    def check_demo_without_checkout(self, *command):
        if subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
            self.skipTest("this system allows no user namespaces")
        output = self.run_program(*UNSHARE, "sh", "-c", HIDE, BUILD, ROOT, *command).stdout
        self.assertRegex(output, r"^Sorrel on .*\n.*all elements right")

    def test_icd_file_names_the_installed_library(self):
        tree = self.install("my tree")
        self.environment["OCL_ICD_VENDORS"] = f"{tree}/etc/OpenCL/vendors/"
        (library,) = tree.glob("**/libsorrel.so")
        self.assertIn(f"Library: {library}\n", self.run_program(tree / "bin/sorrel", "info").stdout)
        vendors = self.run_program(tree / "bin/sorrel", "run", "printenv", "OCL_ICD_VENDORS").stdout
        self.assertEqual(vendors, f"{library.parent}/\n")

    def test_moved_tree_runs_the_demo(self):
        tree = self.install("first").rename(self.folder / "moved tree")
        (demo,) = tree.glob("**/example-matrix-product")
        self.check_demo_without_checkout(tree / "bin/sorrel", "run", demo)

    def test_man_page_has_every_option_of_every_command(self):
        (page,) = self.install("tree").glob("**/sorrel.1")
        text = page.read_text().replace("\\-", "-")
        usage = self.run_program(SORREL, "--help").stdout
        commands = re.findall(r"(?m)^  (\w+)  ", usage)
        self.assertIn("run", commands)
        for command in commands:
            section = text.split(f".SH SORREL {command.upper()}\n")[1].split(".SH")[0]
            options = re.findall(r"--[\w-]+", self.run_program(SORREL, command, "--help").stdout)
            self.assertEqual(re.findall(r"--[\w-]+", section), options)

    def test_package_registers_sorrel_and_runs_the_demo(self):
        self.run_program("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("sorrel_*.deb")
        depends = self.run_program("dpkg-deb", "--field", package, "Depends").stdout
        for name in "libllvm22", "libclang-cpp22", "ocl-icd-libopencl1":
            self.assertIn(name, depends)
        self.assertNotIn("-dev", depends)

        root = self.folder / "root"
        self.run_program("dpkg-deb", "--extract", package, root)
        library = root / (root / "etc/OpenCL/vendors/sorrel.icd").read_text().strip("/\n")
        self.assertIn("__jit_debug_descriptor", self.run_program("nm", library).stdout)
        demo = library.with_name("example-matrix-product")
        self.check_demo_without_checkout(root / "usr/bin/sorrel", "run", demo)
