"""Writes the coefficient tables of src/builtins/math. `make tables` runs it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import gmpy2 as mp
from gmpy2 import mpfr
from minimax import Approximation, Fit, Parts

mp.get_context().precision = 256
PI, LN2 = mp.const_pi(), mp.const_log2()

Number = TypeVar("Number", int, float)

FOLDER = Path(__file__).parent.parent / "src/builtins/math"

HEADING = """\
/* Near-minimax approximations for {name}, with the constant term first. Each comment gives the
 * approximation, the interval of the polynomial's variable, and the largest relative error of the
 * left side with these rounded coefficients and exact arithmetic.
 *
 * tools/math_tables.py writes this file. */
#pragma once

#include "builtins/math/polynomial.h"
"""


@dataclass(frozen=True)
class Precision:
    name: str
    bits: int
    suffix: str

    def pick(self, for_float: Number, for_double: Number) -> Number:
        return for_float if self.name == "float" else for_double

    def round(self, value: mpfr) -> mpfr:
        return mpfr(value, self.bits)

    def spell(self, value: mpfr) -> str:
        """The shortest literal that rounds as `value` does."""
        wanted = self.round(value)
        texts = (f"{float(wanted):.{digits}g}" for digits in range(1, 18))
        return (
            repr(float(next(text for text in texts if self.round(mpfr(text)) == wanted)))
            + self.suffix
        )

    def table(self, name: str, values: list[mpfr]) -> str:
        return f"TABLE {name}[] = {{{', '.join(map(self.spell, values))}}};\n"


FLOAT, DOUBLE = Precision("float", 24, "f"), Precision("double", 53, "")


def fitted_table(approximation: Approximation, precision: Precision) -> str:
    fit = Fit(approximation)
    fit.solve(precision.bits)
    error = float(mp.log2(max(abs(fit.error(point)) for point in fit.points)))
    low, high = approximation.interval
    comment = f"/* {approximation.formula}, on [{low:g}, {high:g}]: 2^{error:.1f}. */\n"
    if approximation.below == 1:
        return comment + precision.table(approximation.name, fit.coefficients(False))
    return (
        comment
        + precision.table(approximation.name + "_ABOVE", fit.coefficients(False))
        + precision.table(approximation.name + "_BELOW", fit.coefficients(True))
    )


def of_square(parts: Parts) -> Parts:
    """For a polynomial in the square of the function's argument."""
    return lambda square: parts(mp.sqrt(square))


def odd_series(function: Callable[[mpfr], mpfr]) -> Parts:
    return of_square(lambda x: (function(x), x, x**3))


def even_series(function: Callable[[mpfr], mpfr]) -> Parts:
    return of_square(lambda x: (function(x), 1, x**2))


def exp2(r: mpfr) -> tuple[mpfr, mpfr, mpfr]:
    return 2**r, 1, r


def sinpi(w: mpfr) -> tuple[mpfr, mpfr, mpfr]:
    r = mp.sqrt(0.25 - w)
    return mp.sin(PI * r), 2 * r, r * w


def gamma(v: mpfr) -> tuple[mpfr, mpfr, mpfr]:
    power = ((v + 1) / mp.exp(1)) ** (v + 0.5)
    return mp.gamma(v + 1), 1.5 * power, power


def stirling(inverse: mpfr) -> tuple[mpfr, mpfr, mpfr]:
    x = 1 / inverse
    return mp.lngamma(x), (x - 0.5) * (mp.log(x) - 1) + (mp.log(2 * PI) - 1) / 2, inverse


def approximations(precision: Precision) -> Iterator[Approximation]:
    """An interval is a little wider than the ideal one where a reduction is inexact."""
    pick, row = precision.pick, Approximation
    octant = (0, pick(0.6327, 0.6184))
    # fmt: off
    yield row("EXPM1", "e^r - 1 = r + r^2 P(r)",
              lambda r: (mp.expm1(r), r, r**2), (-0.3469, 0.3469), pick(5, 10))
    yield row("EXP2", "2^r = 1 + r P(r)", exp2, (-0.501, 0.501), pick(6, 11))
    yield row("STEP_EXP2", "2^r = 1 + r P(r)", exp2, (-0.0314, 0.0314), pick(3, 6))
    yield row("SINH", "sinh r = r + r^3 P(r^2)", odd_series(mp.sinh), (0, 0.1204), pick(2, 5))
    yield row("COSH", "cosh r = 1 + r^2 P(r^2)", even_series(mp.cosh), (0, 0.1204), pick(3, 5))
    yield row("HALF_TANH", "tanh(r / 2) = r P(r^2) / Q(r^2)",
              of_square(lambda r: (mp.tanh(r / 2), 0, r)), (0, 0.1204), pick(2, 3), pick(2, 3))
    if precision == FLOAT:
        yield row("LOG", "log(1 + f) = f + f^2 P(f)",
                  lambda f: (mp.log1p(f), f, f**2), (-0.25, 0.5), 9)
        yield row("QUICK_EXP2", "2^r = 1 + r P(r)", exp2, (0, 1), 5)
        for name, length in ("QUICK_LOG2", 8), ("ROUGH_LOG2", 5):
            yield row(name, "log2(1 + f) = f P(f)",
                      lambda f: (mp.log1p(f), 0, f * LN2), (-0.25, 0.5), length)
        yield row("QUICK_ATANH", "2^24 atanh(s) / log 2 = s P(s^2)",
                  of_square(lambda s: (2**24 * mp.atanh(s), 0, s * LN2)), (0, 0.02944), 3)
        yield row("WIDE_LOG2", "2 atanh(s) / log 2 = 2s / log 2 + s^3 P(s^2)",
                  of_square(lambda s: (2 * mp.atanh(s), 2 * s, s**3 * LN2)), (0, 0.04), 3)
    else:
        yield row("LOG", "2 atanh s = 2s + s^3 P(s^2)",
                  of_square(lambda s: (2 * mp.atanh(s), 2 * s, s**3)), (0, 0.04), 7)
        yield row("STEP_LOG2", "log2(1 + r) = (r - r^2 / 2) / log 2 + r^3 P(r)",
                  lambda r: (mp.log1p(r), r - r**2 / 2, r**3 * LN2), (-0.045, 0.046), 9)
        yield row("WIDE_LOG2", "2 atanh(s) / log 2 = (2s + 2s^3 / 3) / log 2 + s^5 P(s^2)",
                  of_square(lambda s: (2 * mp.atanh(s), 2 * s + 2 * s**3 / 3, s**5 * LN2)),
                  (0, 0.04), 7)
    yield row("SIN", "sin r = r + r^3 P(r^2)",
              odd_series(mp.sin), (0, pick(2.499, 2.471)), pick(4, 8))
    yield row("SINPI", "sin(pi r) = r (2 + w P(w)) for w = 1/4 - r^2",
              sinpi, (0, 0.25), pick(4, 7))
    yield row("OCTANT_SIN", "sin r = r + r^3 P(r^2)", odd_series(mp.sin), octant, pick(3, 6))
    yield row("OCTANT_COS", "cos r = 1 + r^2 P(r^2)", even_series(mp.cos), octant, pick(3, 6))
    yield row("TAN", "tan r = r P(r^2) / Q(r^2)", of_square(lambda r: (mp.tan(r), 0, r)),
              octant, pick(2, 4), pick(3, 4), starts_with_one=True)
    yield row("ASIN", "asin s = s + s^3 P(s^2)", odd_series(mp.asin), (0, 0.25), pick(5, 12))
    yield row("ATAN", "atan t = t + t^3 P(t^2)", odd_series(mp.atan), (0, 0.1716), pick(4, 10))
    yield row("STEP_ATAN", "atan t = t + t^3 P(t^2)", odd_series(mp.atan), (0, 0.0124), pick(2, 5))
    yield row("ERF", "erf x = x P(x^2) / Q(x^2)", of_square(lambda x: (mp.erf(x), 0, x)),
              (0, pick(15.02, 34.52)), pick(6, 13), pick(6, 13))
    yield row("ERFC", "e^(x^2) erfc x = P(x) / Q(x)", lambda x: (mp.erfc(x), 0, mp.exp(-x * x)),
              (0, pick(10.25, 27.5)), pick(5, 10), pick(6, 11), starts_with_one=True)
    yield row("GAMMA", "gamma w = (w / e)^(w - 1/2) (3/2 + P(w - 1) / Q(w - 1))",
              gamma, (0, pick(44, 189)), pick(4, 9), pick(4, 9))
    yield row("LGAMMA", "lgamma(v + 1) = v (v - 1) P(v) / Q(v)",
              lambda v: (mp.lngamma(v + 1), 0, v * (v - 1)), (0, 7), pick(4, 9), pick(5, 10))
    yield row("STIRLING",
              "lgamma x = (x - 1/2)(log x - 1) + (log(2 pi) - 1) / 2 + P(1 / x^2) / x",
              of_square(stirling), (0, 1 / 64), pick(2, 5))
    # fmt: on


def rounding_error(precision: Precision, value: mpfr) -> mpfr:
    return (value - precision.round(value)) / value


def exp2_tables(precision: Precision) -> Iterator[str]:
    steps = [mp.exp2(i / 16) for i in range(16)]
    yield "/* 2^(i / 16) */\n" + precision.table("EXP2_STEPS", steps)
    yield "/* What rounding took from each of those, relative to it. */\n" + precision.table(
        "EXP2_STEP_ERRORS", [rounding_error(precision, step) for step in steps]
    )


def log2_tables(precision: Precision) -> Iterator[str]:
    logarithms = {k % 16: 4 - mp.log2(k) for k in range(11, 22)}
    whole = [logarithms.get(i, mpfr(0)) for i in range(16)]
    heads = [mp.rint(value * 2**42) / 2**42 for value in whole]
    tails = [value - head for value, head in zip(whole, heads, strict=True)]
    yield (
        "/* log2(16 / k) for k from 11 to 21, at k % 16: 42 places, and the rest. */\n"
        + precision.table("LOG2_STEPS", heads)
        + precision.table("LOG2_STEPS_LOW", tails)
    )


def slope_tables(precision: Precision) -> str:
    """The key of 1 ends in the bits 1110. A slope of 2^60 stands for the vertical."""
    rising = [mp.exp2(i // 2) * (1 + i % 2 / 2) for i in range(-6, 7)]
    slopes = [*rising[8:], mp.exp2(60), mpfr(0), mpfr(0), *rising[:8]]
    return (
        "/* Slopes, by the low bits of their exponents and their first places, "
        "and their angles. */\n"
        + precision.table("SLOPES", slopes)
        + precision.table("SLOPE_ANGLES", [mp.atan(slope) for slope in slopes])
    )


def turns_table(precision: Precision) -> str:
    """Row i serves the numbers from 2^(1 + i * octaves), as multiples of that number's last bit."""
    bits, rows, octaves = precision.bits, precision.pick(16, 32), precision.pick(8, 32)
    table = []
    with mp.local_context(precision=rows * octaves + 5 * bits):
        for row in range(rows):
            turns = mp.exp2(2 + row * octaves - bits) / (2 * mp.const_pi())
            sums = [mp.rint(turns * 2 ** (bits * i)) / 2 ** (bits * i) for i in range(5)]
            table.append([finer - coarser for coarser, finer in pairwise(sums)])
    return (
        f"/* The turns in 2^({octaves} i - {bits - 2}) radians, less whole ones, "
        f"for i below {rows}. First come the leading {bits} places of each, "
        "and then three more pieces likewise. */\n"
        + precision.table("TURNS", [row[piece] for piece in range(4) for row in table])
    )


def exact_tables(precision: Precision) -> Iterator[str]:
    yield from exp2_tables(precision)
    yield slope_tables(precision)
    if precision == DOUBLE:
        yield from log2_tables(precision)
    yield turns_table(precision)


def main() -> None:
    for precision in FLOAT, DOUBLE:
        tables = [fitted_table(each, precision) for each in approximations(precision)]
        text = "\n".join([HEADING.format(name=precision.name), *tables, *exact_tables(precision)])
        (FOLDER / f"{precision.name}_tables.h").write_text(text)


if __name__ == "__main__":
    main()
