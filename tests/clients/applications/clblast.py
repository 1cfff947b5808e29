"""CLBlast: BLAS, with kernels that are tiled by macros for each kind of device."""

import re
from pathlib import Path

from workplace import SCRIPTS, Failure, Run, Workplace

# A test also succeeds when a precision is missing or a kernel does not build. These are the signs
# of that, outside the legend.
LEFT_OUT = r"All tests skipped|\x1b\[35m[o\\]\x1b\[0m(?! ->)"


def install(place: Workplace) -> None:
    """Debian has all of it."""


def check(place: Workplace) -> str:
    programs = sorted(Path("/usr/bin").glob("clblast_test_x*"))
    passed = 0
    for program in programs:
        output = place.run(program).output
        if re.search(LEFT_OUT, output):
            raise Failure(f"{program.name} left tests out:\n{output[-2000:]}")
        passed += sum(map(int, re.findall(r"(\d+) test\(s\) passed", output)))
    if not passed:
        raise Failure("no test ran")
    return f"{passed} tests of {len(programs)} routines pass"


def job(place: Workplace) -> Run:
    return place.run("/usr/bin/python3", SCRIPTS / "matrix_products.py")
