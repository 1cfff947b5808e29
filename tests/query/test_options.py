"""The options of `sorrel info`, on a driver whose answers are known and on saved reports."""

import json

from support import HERE, DriverTest


class Options(DriverTest):
    def setUp(self):
        super().setUp()
        self.install_fakes("sound")

    def test_summary(self):
        text = self.info("--device", "small").stdout
        self.assertIn("Device 0:2: Small card\n", text)
        self.assertNotIn("Large card", text)
        self.assertRegex(text, r"Compute units +10 at 1500 MHz\n")
        self.assertRegex(text, r"Languages +OpenCL C 3.0, SPIR-V")

    def test_all(self):
        text = self.info("--all", "-d", "0:2").stdout
        self.assertRegex(text, r"CL_DEVICE_GLOBAL_MEM_SIZE +4294967296 \(4 GiB\)\n")
        self.assertRegex(text, r"CL_DEVICE_VENDOR +<error: CL_INVALID_VALUE>\n")

    def test_get(self):
        for name, value in [
            ("CL_DEVICE_NAME", "Processor"),
            (" cl_device_global_mem_size\r", str(32 << 30)),
            ("device_max_work_item_sizes", "1024 512 64"),
            ("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", str(2**64 - 1)),
            ("CL_DEVICE_IMAGE_SUPPORT", "false"),
            ("CL_DEVICE_TYPE", "CL_DEVICE_TYPE_CPU"),
            ("CL_PLATFORM_NAME", "sound"),
        ]:
            self.assertEqual(self.info("--get", name).stdout, value + "\n")
        self.assertIn(
            "comes with cl_nv_", self.info("-g", "CL_DEVICE_WARP_SIZE_NV", status=1).stderr
        )

    def test_require(self):
        wanted = "cl_khr_fp64, CL_DEVICE_GLOBAL_MEM_SIZE>=4G"
        self.assertEqual(
            self.info("--require", wanted).stdout, "0:0 Processor (sound)\n0:2 Small card (sound)\n"
        )
        self.assertEqual(
            self.info("-r", wanted, "-r", "gpu", "-g", "device_name").stdout, "Small card\n"
        )
        reasons = self.info("-r", "CL_DEVICE_GLOBAL_MEM_SIZE>2G, cl_khr_fp46", status=1).stderr
        self.assertIn("CL_DEVICE_GLOBAL_MEM_SIZE is 2147483648 (2 GiB)", reasons)
        self.assertIn("the nearest that is listed is cl_khr_fp", reasons)

    def test_slips(self):
        for arguments, message in [
            (["--get", "CL_DEVICE_NMAE"], "did you mean CL_DEVICE_NAME?"),
            (["--require", "global_mem_size>1G"], "did you mean CL_DEVICE_GLOBAL_MEM_SIZE?"),
            (["--require", "gpu,", "cl_khr_fp64"], "needs quotes"),
            (["--all", "--diff", "0", "1"], "only one of"),
            (["--diff", "0:0"], "second device"),
            (["--diff", "0:0", "0:9"], 'no device matches "0:9"'),
            (["--diff", "absent.json"], "cannot open absent.json"),
            (["--timeout", "0"], "more than 0"),
            (["--colour"], "--colour"),
        ]:
            self.assertIn(message, self.info(*arguments, status=2).stderr)

    def test_diff_of_devices(self):
        text = self.info("--diff", "processor", "0:2", status=1).stdout
        self.assertTrue(text.startswith("--- 0:0 Processor (sound)\n+++ 0:2 Small card (sound)\n"))
        self.assertIn("  CL_DEVICE_MAX_COMPUTE_UNITS\n-   64\n+   10\n", text)
        self.assertIn("  CL_DEVICE_EXTENSIONS\n-   cl_khr_fp16\n  CL_", text)
        self.assertNotIn("CL_DRIVER_VERSION", text)
        self.assertEqual(self.info("--diff", "0:1", "integrated").stdout, "")

    def test_diff_of_reports_pairs_devices_by_name(self):
        report = self.report()
        saved = self.folder / "saved.json"
        saved.write_text(json.dumps(report))
        self.assertEqual(self.info("--diff", saved).stdout, "")

        devices = report["platforms"][0]["devices"]
        del devices[0]
        devices[0]["properties"]["CL_DRIVER_VERSION"] = "1"
        self.assertEqual(
            self.info("--diff", "-", saved, input=json.dumps(report), status=1).stdout,
            "--- 0:1 Integrated (sound)\n+++ 0:1 Integrated (sound)\n"
            "  CL_DRIVER_VERSION\n-   1\n+   580.65.06\n"
            "+++ 0:0 Processor (sound) has no counterpart\n",
        )

    def test_saved_report_as_editors_leave_it(self):
        text, expected = self.info("--json").stdout, self.info("--all").stdout
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            (self.folder / "saved").write_text(text, encoding=encoding, newline="\r\n")
            self.assertEqual(self.info("--from", "saved", "--all").stdout, expected)

    def test_files_that_are_no_report(self):
        for text, message in [
            (self.info("--json").stdout[:500], "not JSON"),
            ("[]", "not a report"),
            ('{"format": 1, "problems": [], "platforms": [{"id": 0}]}', "not a report"),
            ('{"format": 2}', "has format 2"),
        ]:
            self.assertIn(message, self.info("--from", "-", input=text, status=2).stderr)
        self.assertIn("too large", self.info("--from", "/dev/zero", status=2).stderr)

    def test_format_1_stays_readable_and_its_members_stay(self):
        """format-1.json must never be edited: it stands for the reports that users have kept."""
        path = HERE / "format-1.json"
        wanted = "gpu, cl_khr_fp64>=1.2, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>1T, device_version=3"
        self.assertEqual(
            self.info("--from", path, "-r", wanted, "-g", "device_uuid").stdout[:9], "30313233-"
        )
        (old,) = json.loads(path.read_text())["platforms"][0]["devices"]
        (new,) = self.report("-d", "0:3")["platforms"][0]["devices"]
        self.assertEqual(new["properties"] | old["properties"], new["properties"])

    def test_report_with_properties_from_a_later_release(self):
        report = self.report()
        report["platforms"][0]["devices"][0]["properties"]["CL_DEVICE_LATER"] = [{"a": 1.5}, None]
        text = self.info("--from", "-", "--all", input=json.dumps(report)).stdout
        self.assertRegex(text, r'CL_DEVICE_LATER +\{"a":1.5\} null\n')
