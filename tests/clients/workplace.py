"""What the modules of applications/ use to install their program and to run it on one platform."""

import os
import re
import shlex
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent / "scripts"
LIMIT_SECONDS = 3600

Word = str | Path


class Failure(Exception):
    """An application did not install, did not run or gave a wrong result."""


@dataclass(frozen=True)
class Run:
    """A command that has ended well: its output with its errors, and its wall time."""

    output: str
    seconds: float

    def find(self, pattern: str) -> str:
        """The text that must match in the output, or its first group if it has one."""
        match = re.search(pattern, self.output, re.MULTILINE)
        if not match:
            raise Failure(f"the output lacks {pattern!r}:\n{self.output[-2000:]}")
        return match[1 if match.re.groups else 0]


@dataclass(frozen=True)
class Workplace:
    """`folder` lasts and holds what is installed. Commands run in `home`, which has all caches."""

    folder: Path
    home: Path
    environment: Mapping[str, str]

    @property
    def python(self) -> Path:
        """That of the packages from conda-forge if they have one, or else of `pip` alone."""
        of_conda = self.folder / "conda/bin/python"
        return of_conda if of_conda.exists() else self.folder / "python/bin/python"

    def run(self, *command: Word, **settings: str) -> Run:
        """Runs a command that must succeed. `settings` are further environment variables."""
        words = [str(word) for word in command]
        start = time.perf_counter()
        try:
            process = subprocess.run(
                words,
                cwd=self.home,
                env={**self.environment, **settings},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=LIMIT_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Failure(error) from error
        if process.returncode:
            status = f"{shlex.join(words)} ended with {process.returncode}"
            raise Failure(f"{status}:\n{process.stdout[-4000:]}")
        return Run(process.stdout, time.perf_counter() - start)

    def script(self, name: str, *arguments: Word, **settings: str) -> Run:
        """Runs a file of scripts/ with the application's own Python."""
        return self.run(self.python, SCRIPTS / name, *arguments, **settings)

    def pytest(self, tests: str, *options: str, **settings: str) -> str:
        """Runs tests of the source package on the installed one, and returns their counts."""
        path = self.folder / "source" / tests
        brief = "--tb=short", "--disable-warnings"
        run = self.run(self.python, "-m", "pytest", *brief, path, *options, **settings)
        return run.find(r"^=+ (\d+ passed.*) in ")

    def pip(self, *arguments: Word) -> None:
        """Installs from PyPI for `python`."""
        if not self.python.exists():
            self.run("/usr/bin/python3", "-m", "venv", self.folder / "python")
        self.run(self.python, "-m", "pip", "install", *arguments)

    def pip_source(self, requirement: str) -> None:
        """Unpacks a source package of PyPI, which has the tests, into `folder`/source."""
        download = ["download", "--no-deps", "--no-binary", requirement.partition("==")[0]]
        self.run(self.python, "-m", "pip", *download, "--dest", self.home, requirement)
        (archive,) = self.home.glob("*.tar.gz")
        source = self.folder / "source"
        source.mkdir()
        self.run("tar", "--extract", "--strip-components=1", "-f", archive, "-C", source)

    def conda(self, *packages: str) -> None:
        """Installs from conda-forge into `folder`/conda."""
        channel = ["--override-channels", "--channel", "conda-forge"]
        self.run("micromamba", "create", "-y", "-p", self.folder / "conda", *channel, *packages)


def platform_environment(library: Path, home: Path) -> dict[str, str]:
    """An environment in which `library` is the only platform, and all caches are in `home`."""
    vendors = home / "vendors"
    vendors.mkdir()
    (vendors / "only.icd").write_text(f"{library}\n")
    environment = {
        **os.environ,
        "OCL_ICD_VENDORS": f"{vendors}/",
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home / ".cache"),
        "XDG_CONFIG_HOME": str(home / ".config"),
        "XDG_DATA_HOME": str(home / ".local/share"),
    }
    environment.pop("OCL_ICD_FILENAMES", None)
    # A platform of conda-forge fails to load once a C++ program has loaded Debian's older runtime.
    for prefix in library.parents:
        if (prefix / "conda-meta").is_dir():
            environment["LD_PRELOAD"] = str(prefix / "lib/libstdc++.so.6")
            break
    return environment
