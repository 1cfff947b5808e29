"""What the tests of `sorrel info` share: a private folder of drivers."""

import json
import os
import shutil
from pathlib import Path

from programs import SORREL, ProgramTest

HERE = Path(__file__).parent


class DriverTest(ProgramTest):
    def register(self, library):
        (self.folder / f"{Path(library).name}.icd").write_text(f"{library}\n")

    def install_fakes(self, *faults):
        for fault in faults:
            self.register(shutil.copy(os.environ["FAKE_DRIVER"], self.folder / f"{fault}.so"))

    def info(self, *arguments, **options):
        return self.run_program(SORREL, "info", *arguments, **options)

    def report(self, *arguments, **options):
        return json.loads(self.info("--json", *arguments, **options).stdout)
