"""What the tests of `sorrel info` share: a private folder of drivers, and programs run in it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
BUILD = Path(os.environ["SORREL_BUILD_DIR"])


class DriverTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("OCL_ICD_")
        } | {"OCL_ICD_VENDORS": f"{self.folder}/", "XDG_CACHE_HOME": str(self.folder)}

    def register(self, library):
        (self.folder / f"{Path(library).name}.icd").write_text(f"{library}\n")

    def install_fakes(self, *faults):
        for fault in faults:
            self.register(shutil.copy(os.environ["FAKE_DRIVER"], self.folder / f"{fault}.so"))

    def run_program(self, *command, status=0, **options):
        result = subprocess.run(
            command,
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def info(self, *arguments, **options):
        return self.run_program(BUILD / "sorrel", "info", *arguments, **options)

    def report(self, *arguments, **options):
        return json.loads(self.info("--json", *arguments, **options).stdout)
