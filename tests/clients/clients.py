"""Checks real applications on Sorrel, or times a job of each beside other platforms.

Each module of applications/ is one Application. What it installs and the latest times of each
platform stay in the build folder, so platforms can be timed in separate runs.
"""

import argparse
import importlib
import json
import math
import os
import pkgutil
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, cast

import applications
from workplace import Failure, Run, Workplace, platform_environment

NAMES = [module.name for module in pkgutil.iter_modules(applications.__path__)]
STARTS = ("first", "later")

# Seconds by platform, then by start.
Times = dict[str, dict[str, float]]


class Application(Protocol):
    def install(self, place: Workplace) -> None:
        """Puts the program and its job's input into `place.folder`, once."""

    def check(self, place: Workplace) -> str:
        """Raises Failure unless OpenCL gave right results. Says in a few words what passed."""

    def job(self, place: Workplace) -> Run:
        """Does a few seconds of real work, and raises Failure if the result is wrong."""


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sorrel-client-") as home:
        yield Path(home)


def installed(name: str, folder: Path) -> Application:
    application = cast(Application, importlib.import_module(f"applications.{name}"))
    done = folder / "installed"
    if not done.exists():
        print(f"Installing {name} in {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with fresh_home() as home:
            application.install(Workplace(folder, home, os.environ))
        done.touch()
    return application


def check(application: Application, folder: Path, sorrel: Path) -> str:
    with fresh_home() as home:
        summary = application.check(Workplace(folder, home, platform_environment(sorrel, home)))
        # Many programs fall back silently. Sorrel makes machine code only for what is launched.
        entries = (home / ".cache/sorrel").glob("*")
        if not any(entry.is_file() and b"\x7fELF" in entry.read_bytes() for entry in entries):
            raise Failure("it launched no kernel on Sorrel")
    return summary


def measure(application: Application, folder: Path, library: Path, runs: int) -> dict[str, float]:
    """The job's time with empty caches, and its best time in the runs that follow."""
    with fresh_home() as home:
        place = Workplace(folder, home, platform_environment(library, home))
        first, *later = (application.job(place).seconds for _ in range(1 + runs))
    return {"first": first, "later": min(later)}


def update_times(name: str, folder: Path, platforms: dict[str, Path], runs: int) -> Times:
    application = installed(name, folder)
    record = folder / "times.json"
    times: Times = json.loads(record.read_text()) if record.exists() else {}
    for platform, library in platforms.items():
        try:
            times[platform] = measure(application, folder, library, runs)
        except Failure as failure:
            print(f"{name} failed on {platform}: {failure}", file=sys.stderr)
            times[platform] = dict.fromkeys(STARTS, math.inf)
        record.write_text(json.dumps(times))
    return times


def print_table(all_times: dict[str, Times], start: str) -> None:
    """A ratio is the faster peer's time over Sorrel's. It needs both to have finished the job."""
    peers = sorted({platform for times in all_times.values() for platform in times} - {"sorrel"})
    columns = ["sorrel", *peers]
    print(f"\n{start + ' run, seconds':20}", *(f"{title:>8}" for title in [*columns, "ratio"]))
    ratios = []
    for name, times in all_times.items():
        row = [times[column][start] if column in times else math.inf for column in columns]
        ratio = min(row[1:], default=math.inf) / row[0]
        print(f"{name:20}", *(f"{number:8.2f}" for number in [*row, ratio]))
        if 0 < ratio < math.inf:
            ratios.append(ratio)
    if ratios:
        print(f"geometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios):.2f}")


def check_all(names: list[str], build: Path) -> bool:
    failed = 0
    for name in names:
        folder = build / "clients" / name
        try:
            summary = check(installed(name, folder), folder, build / "libsorrel.so")
        except Failure as failure:
            summary = f"FAILED: {failure}"
            failed += 1
        print(f"{name}: {summary}", flush=True)
    print(f"clients: {len(names) - failed} passed, {failed} failed")
    return not failed


def time_all(names: list[str], build: Path, platforms: dict[str, Path], runs: int) -> bool:
    times = {name: update_times(name, build / "clients" / name, platforms, runs) for name in names}
    for start in STARTS:
        print_table(times, start)
    return all(math.isfinite(row["sorrel"]["first"]) for row in times.values() if "sorrel" in row)


def named_library(text: str) -> tuple[str, Path]:
    name, _, library = text.partition("=")
    if not library:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=LIBRARY")
    return name, Path(library).absolute() if "/" in library else Path(library)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--build", type=Path, default=Path("build"), help="Sorrel's build folder")
    parser.add_argument(
        "--time",
        nargs="*",
        type=named_library,
        metavar="NAME=LIBRARY",
        help="time the jobs on these platforms instead, of which Sorrel is named sorrel",
    )
    parser.add_argument("--runs", type=int, default=3, help="how many later runs are timed")
    options = parser.parse_args()
    for name in set(options.names) - set(NAMES):
        parser.error(f"{name!r} is not one of {', '.join(NAMES)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    names, build = options.names or NAMES, options.build.resolve()
    if options.time is None:
        return 0 if check_all(names, build) else 1
    try:
        return 0 if time_all(names, build, dict(options.time), options.runs) else 1
    except Failure as failure:
        sys.exit(f"An installation failed: {failure}")


if __name__ == "__main__":
    sys.exit(main())
