"""What the tests of whole programs share: a private folder to run them in, with its own cache."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
BUILD = Path(os.environ["SORREL_BUILD_DIR"])
SORREL = BUILD / "sorrel"


class ProgramTest(unittest.TestCase):
    """The ICD loader finds only the drivers that a test puts in the folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("OCL_ICD_")
        } | {"OCL_ICD_VENDORS": f"{self.folder}/", "XDG_CACHE_HOME": str(self.folder)}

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

    def start_program(self, *command, **options):
        """The process is killed, at the latest, when the test ends."""
        process = subprocess.Popen(
            command,
            env=self.environment,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process
