"""`sorrel info` on drivers that are broken on purpose."""

import os

from support import DriverTest


class BrokenDrivers(DriverTest):
    def problem(self, *arguments):
        """The one problem that is reported beside a sound driver."""
        self.install_fakes("sound")
        report = self.report(*arguments)
        self.assertEqual(len(report["platforms"][-1]["devices"]), 4)
        (problem,) = report["problems"]
        return problem["message"]

    def device(self, fault):
        self.install_fakes(fault)
        return self.report()["platforms"][0]["devices"][0]

    def compile_library(self, name, source, *flags):
        self.run_program(
            os.environ["CC"], "-shared", "-o", name, "-xc", "-", "-xnone", *flags, input=source
        )

    def test_crash(self):
        self.install_fakes("crash")
        self.assertEqual(
            self.problem(), "it crashed (Segmentation fault) while answering CL_DEVICE_NAME"
        )
        self.assertRegex(self.info().stdout, r"(?s)Large card.*Problem with \S*crash.so")

    def test_crash_on_loading(self):
        self.install_fakes("load-crash")
        self.assertEqual(self.problem(), "it crashed (Aborted) while being loaded")

    def test_crash_in_the_compiler_loses_nothing_else(self):
        self.install_fakes("compiler-crash")
        self.assertIn("CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", self.problem())
        self.assertEqual(len(self.report()["platforms"]), 2)

    def test_hang(self):
        self.install_fakes("hang")
        self.assertRegex(self.problem("--timeout", "3"), "hung for 3 s.* CL_DEVICE_NAME")

    def test_exit(self):
        self.install_fakes("exit")
        self.assertRegex(self.problem(), "status 0 .*after printing: no licence$")

    def test_failure_to_list_devices(self):
        self.install_fakes("no-list")
        self.assertEqual(self.problem(), "it cannot list its devices: CL_OUT_OF_RESOURCES")

    def test_no_hardware(self):
        self.install_fakes("no-hardware")
        self.assertIn("CL_PLATFORM_NOT_FOUND_KHR", self.problem())

    def test_missing_file(self):
        self.register("libabsent.so")
        self.assertRegex(self.problem(), "libabsent.so.*No such file")

    def test_library_that_is_no_driver(self):
        self.register("libm.so.6")
        self.assertIn("lacks clGetExtensionFunctionAddress", self.problem())

    def test_missing_symbol_version(self):
        def compile_dependency(version):
            (self.folder / "versions").write_text(version + " { need; };")
            self.compile_library(
                "libneed.so", "void need(void) {}", "-Wl,--version-script=versions"
            )

        compile_dependency("NEED_2")
        self.compile_library(
            "driver.so", "void need(void); void use(void) { need(); }", self.folder / "libneed.so"
        )
        compile_dependency("NEED_1")
        self.register(self.folder / "driver.so")
        self.assertRegex(self.problem(), "version .NEED_2. not found")

    def test_icd_files_as_people_save_them(self):
        library = self.folder / "sound.so"
        for text, cause in [
            (f"{library}\r\n", "Windows line ending"),
            (f"\ufeff{library}", "byte-order mark"),
            (f"{library} \n", "a space"),
            ("", "names no library"),
        ]:
            (self.folder / "edited.icd").write_text(text)
            self.assertIn(cause, self.problem())

    def test_no_driver(self):
        self.assertIn("holds no .icd file", self.info(status=1).stdout)

    def test_one_driver_named_by_the_environment(self):
        self.install_fakes("old", "sound")
        for name in "sound.so", "sound.so.icd":
            self.environment["OCL_ICD_VENDORS"] = str(self.folder / name)
            self.assertEqual(self.info("--get", "CL_PLATFORM_NAME").stdout, "sound\n")

    def test_long_string(self):
        self.assertEqual(self.device("long")["properties"]["CL_DEVICE_NAME"], "x" * 100_000)
        self.assertLess(len(self.info().stdout), 1000)

    def test_missing_terminator(self):
        self.assertEqual(self.device("unterminated")["properties"]["CL_DEVICE_NAME"], "Cut")

    def test_failing_queries(self):
        device = self.device("failing")
        self.assertEqual(device["errors"]["CL_DEVICE_EXTENSIONS"], "CL_OUT_OF_RESOURCES")
        self.assertNotIn("CL_DEVICE_EXTENSIONS", device["properties"])
        self.assertIn("CL_OUT_OF_RESOURCES", self.info("-r", "!cl_khr_fp64", status=1).stderr)
        self.assertEqual(self.info("-g", "CL_DEVICE_EXTENSIONS", status=1).stdout, "")

    def test_no_devices(self):
        self.install_fakes("no-devices")
        self.assertIn("No devices", self.info(status=1).stdout)

    def test_many_devices_and_platforms(self):
        self.install_fakes("many-devices", "many-platforms")
        self.assertEqual([len(p["devices"]) for p in self.report()["platforms"]], [100] + [0] * 20)

    def test_hostile_text_stays_text(self):
        name = self.device("hostile")["properties"]["CL_DEVICE_NAME"]
        self.assertEqual(name, 'A\033[2J\n"\\\ufffd\x9b\u200bé')
        self.install_fakes("sound")
        for arguments, status in [
            (list[str](), 0),
            (["--all"], 0),
            (["--json"], 0),
            (["--get", "CL_DEVICE_NAME"], 0),
            (["--require", "accelerator"], 1),
            (["--diff", "0:0", "1:0"], 1),
        ]:
            result = self.info(*arguments, status=status)
            text = result.stdout + result.stderr
            self.assertIn("[2J", text)
            self.assertNotIn("chatter", text)
            self.assertTrue(text.replace("\n", "").isprintable(), arguments)
