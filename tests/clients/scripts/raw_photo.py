"""Writes a noisy 3-megapixel DNG file from a Bayer sensor to the path that is the argument."""

import struct
import sys
from pathlib import Path

import numpy as np

WIDTH, HEIGHT, WHITE = 2000, 1500, 16383
BYTE, ASCII, SHORT, LONG, RATIONAL, SIGNED_RATIONAL = 1, 2, 3, 4, 5, 10
FORMATS = {BYTE: "B", ASCII: "B", SHORT: "H", LONG: "I", RATIONAL: "I", SIGNED_RATIONAL: "i"}
HEADER_SIZE = 8

y, x = np.indices((HEIGHT, WIDTH))
colour = x % 2 + y % 2
light = (1.2 + np.sin(x / (90 + 40 * colour)) * np.cos(y / 130)) * (1 + (x // 250 + y // 200) % 3)
photons = np.random.default_rng(1).poisson(light * 100)
pixels = np.minimum(photons * 8, WHITE).astype("<u2").tobytes()

xyz_to_camera = [324, -154, -50, -97, 188, 4, 6, -20, 106]
tags = [
    (254, LONG, [0]),  # NewSubfileType
    (256, LONG, [WIDTH]),
    (257, LONG, [HEIGHT]),
    (258, SHORT, [16]),  # BitsPerSample
    (259, SHORT, [1]),  # Compression
    (262, SHORT, [32803]),  # PhotometricInterpretation
    (271, ASCII, list(b"Sorrel\0")),  # Make
    (272, ASCII, list(b"Test\0")),  # Model
    (273, LONG, [HEADER_SIZE]),  # StripOffsets
    (277, SHORT, [1]),  # SamplesPerPixel
    (278, LONG, [HEIGHT]),  # RowsPerStrip
    (279, LONG, [len(pixels)]),  # StripByteCounts
    (33421, SHORT, [2, 2]),  # CFARepeatPatternDim
    (33422, BYTE, [0, 1, 1, 2]),  # CFAPattern
    (50706, BYTE, [1, 4, 0, 0]),  # DNGVersion
    (50717, LONG, [WHITE]),
    (50721, SIGNED_RATIONAL, [part for value in xyz_to_camera for part in (value, 100)]),
    (50728, RATIONAL, [1] * 6),  # AsShotNeutral
    (50778, SHORT, [21]),  # CalibrationIlluminant1
]

# Values of more than four bytes lie between the pixels and the directory.
body, directory = pixels, struct.pack("<H", len(tags))
for tag, kind, values in tags:
    field = struct.pack(f"<{len(values)}{FORMATS[kind]}", *values)
    if len(field) > 4:
        field, body = (
            struct.pack("<I", HEADER_SIZE + len(body)),
            body + field + bytes(len(field) % 2),
        )
    count = len(values) // 2 if kind in (RATIONAL, SIGNED_RATIONAL) else len(values)
    directory += struct.pack("<HHI4s", tag, kind, count, field)
header = struct.pack("<2sHI", b"II", 42, HEADER_SIZE + len(body))
Path(sys.argv[1]).write_bytes(header + body + directory + bytes(4))
