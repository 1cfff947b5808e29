"""`sorrel info --all` shows every property that `clinfo --raw` does, with the same value."""

import os
import re

from programs import BUILD
from support import DriverTest

PROPERTY = re.compile(r"^(?:\[\S+\])? +(CL_\w+) *(.*)$", re.MULTILINE)
UNIT = re.compile(r"^(\d+) (\(.*\)|bytes|bits|pixels|MHz|ns)$")


def packed(version):
    major, minor, patch = map(int, version.groups())
    return str(major << 22 | minor << 12 | patch)


def words(value):
    """A value in the form that both tools' spellings share."""
    value = UNIT.sub(r"\1", value)
    value = re.sub(r"(?:^|(?<=:))(\d+)\.(\d+)\.(\d+)(?= |$)", packed, value)
    value = re.sub(r"\b0x[0-9a-f]+\b", lambda number: str(int(number[0], 16)), value)
    spellings = {"CL_TRUE": "true", "CL_FALSE": "false"}
    return [
        spellings.get(word, word) for word in re.findall(r"[^\s|;]+", value) if word != "CL_NONE"
    ]


class Clinfo(DriverTest):
    def compare(self, library):
        self.register(library)
        # PoCL's memory sizes follow what is free, unless they are capped.
        self.environment["POCL_MEMORY_LIMIT"] = "1"
        theirs = dict(PROPERTY.findall(self.run_program("clinfo", "--raw").stdout))
        ours = dict(PROPERTY.findall(self.info("--all").stdout))
        self.assertGreater(len(theirs), 110)
        # clinfo prints this flag for single precision only.
        for name in ours.keys() & {"CL_DEVICE_HALF_FP_CONFIG", "CL_DEVICE_DOUBLE_FP_CONFIG"}:
            ours[name] = ours[name].replace("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", "")
        self.assertEqual(
            {
                name: (value, ours.get(name))
                for name, value in theirs.items()
                if name not in ours or words(value) != words(ours[name])
            },
            {},
        )

    def test_sorrel(self):
        self.compare(BUILD / "libsorrel.so")
        self.assertNotRegex(self.run_program("clinfo").stdout, r"<.*(error|mismatch).*>")
        self.assertNotIn("<error", self.info("--all").stdout)

    def test_other_platform(self):
        self.compare(os.environ["PEER_LIBRARY"])
