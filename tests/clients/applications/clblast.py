"""CLBlast: BLAS, with kernels that are tiled by macros for each kind of device."""

import re
from pathlib import Path

from workplace import SCRIPTS, Failure, Run, Workplace

# A test also succeeds when a precision is missing or a kernel does not build. These are the signs
# of that, outside the legend.
LEFT_OUT = r"All tests skipped|\x1b\[35m[o\\]\x1b\[0m(?! ->)"
RESULT = r"Starting tests for the \S*'(\w+)'.*?(\d+) test\(s\) passed.*?(\d+) test\(s\) failed"

# CLBlast's own faults, which docs/applications.md describes.
FAULTY_TESTS = {"iHAMAX", "HAXPYBATCHED", "HGEMMBATCHED"}


def install(place: Workplace) -> None:
    """Debian has all of it."""


def count_passes(place: Workplace, program: Path) -> int:
    output = place.run("sh", "-c", '"$0" || [ $? = 1 ]', program).output
    results = [row for row in re.findall(RESULT, output, re.DOTALL) if row[0] not in FAULTY_TESTS]
    failing = {routine for routine, _, failed in results if int(failed)}
    if failing or not results or re.search(LEFT_OUT, output):
        raise Failure(f"{program.name} left tests out, or failed {failing}:\n{output[-2000:]}")
    return sum(int(passed) for _, passed, _ in results)


def check(place: Workplace) -> str:
    programs = sorted(Path("/usr/bin").glob("clblast_test_x*"))
    if not programs:
        raise Failure("its tests are not installed")
    passed = sum(count_passes(place, program) for program in programs)
    return f"{passed} tests of {len(programs)} routines pass"


def job(place: Workplace) -> Run:
    return place.run("/usr/bin/python3", SCRIPTS / "matrix_products.py")
