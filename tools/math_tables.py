"""Writes the coefficient tables of src/builtins/math. `make tables` runs it.

Lawson's iteration finds each approximation: a least-squares fit on a grid, whose weights grow where
the error is large until it is level. Then the coefficients are rounded one at a time, and after
each the others are fitted again to make up for it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import mul
from pathlib import Path
from typing import TypeVar

import gmpy2 as mp
from gmpy2 import mpfr

mp.get_context().precision = 256
PI, LN2 = mp.const_pi(), mp.const_log2()

Number = TypeVar("Number", int, float)

FOLDER = Path(__file__).parent.parent / "src/builtins/math"
GRID_POINTS = 200
FIRST_FITS, LATER_FITS = 30, 2

HEADING = """\
/* Near-minimax approximations for {name}, with the constant term first. Each comment gives the
 * approximation, the interval of the polynomial's variable, and the largest relative error of the
 * left side with these rounded coefficients and exact arithmetic.
 *
 * tools/math_tables.py writes this file. */
#pragma once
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

Parts = Callable[[mpfr], tuple[mpfr, mpfr, mpfr]]


@dataclass(frozen=True)
class Approximation:
    """left = base + factor P / Q, where `parts` gives those three and Q starts with 1."""

    name: str
    formula: str
    parts: Parts
    interval: tuple[float, float]
    above: int  # How many coefficients P has,
    below: int = 1  # and how many Q has.
    starts_with_one: bool = False


@dataclass
class Point:
    x: mpfr
    wanted: mpfr  # Of P / Q.
    scale: mpfr  # From an error in that to a relative one in the left side.
    weight: mpfr = mpfr(1)


Term = tuple[int, bool]  # A power of x, and whether it is in Q.


def solution(equations: list[list[mpfr]]) -> list[mpfr]:
    """Of a positive definite system, whose rows end in their right sides."""
    for i in range(len(equations)):
        pivot = [value / equations[i][i] for value in equations[i]]
        equations = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in equations]
        equations[i] = pivot
    return [row[-1] for row in equations]


class Fit:
    def __init__(self, approximation: Approximation) -> None:
        self.points = [self.point(approximation, i) for i in range(GRID_POINTS)]
        terms = [(power, False) for power in range(approximation.above)]
        terms += [(power, True) for power in range(approximation.below)]
        self.values: dict[Term, mpfr] = {term: mpfr(0 if term[0] else 1) for term in sorted(terms)}
        fixed = {(0, True), (0, not approximation.starts_with_one)}
        self.free = [term for term in self.values if term not in fixed]

    @staticmethod
    def point(approximation: Approximation, index: int) -> Point:
        """Chebyshev's nodes, which avoid the ends and the middle, where parts may be 0 / 0."""
        low, high = approximation.interval
        x = low + (high - low) * mp.sin(PI * (2 * index + 1) / (4 * GRID_POINTS)) ** 2
        left, base, factor = approximation.parts(x)
        return Point(x, (left - base) / factor, abs(factor / left))

    def coefficients(self, below: bool) -> list[mpfr]:
        return [value for (_, is_below), value in self.values.items() if is_below == below]

    def polynomial(self, below: bool, x: mpfr) -> mpfr:
        return reduce(lambda total, value: total * x + value, reversed(self.coefficients(below)))

    def error(self, point: Point) -> mpfr:
        quotient = self.polynomial(False, point.x) / self.polynomial(True, point.x)
        return (point.wanted - quotient) * point.scale

    def slopes(self, point: Point) -> list[mpfr]:
        """How fast the error falls with each free coefficient, once the fit is close."""
        scale = point.scale / self.polynomial(True, point.x)
        return [
            point.x**power * (-point.wanted if below else 1) * scale for power, below in self.free
        ]

    def improve(self, reweigh: bool = True) -> None:
        errors = [self.error(point) for point in self.points]
        for point, error in zip(self.points, errors, strict=True):
            point.weight *= abs(error) if reweigh else 1
        columns = list(zip(*map(self.slopes, self.points), strict=True))
        weighted = [[p.weight * v for p, v in zip(self.points, c, strict=True)] for c in columns]
        steps = solution([[sum(map(mul, row, c)) for c in [*columns, errors]] for row in weighted])
        for term, step in zip(self.free, steps, strict=True):
            self.values[term] += step

    def solve(self, precision: Precision) -> None:
        # A rational function takes a few fits before its errors say anything.
        for count in range(FIRST_FITS):
            self.improve(reweigh=count > 4)
        while self.free:
            term = self.free.pop(0)
            self.values[term] = precision.round(self.values[term])
            for _ in range(LATER_FITS if self.free else 0):
                self.improve()


def fitted_table(approximation: Approximation, precision: Precision) -> str:
    fit = Fit(approximation)
    fit.solve(precision)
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


def exact_tables(precision: Precision) -> Iterator[str]:
    steps = [mp.exp2(i / 16) for i in range(16)]
    yield "/* 2^(i / 16) */\n" + precision.table("EXP2_STEPS", steps)
    yield "/* What rounding took from each of those, relative to it. */\n" + precision.table(
        "EXP2_STEP_ERRORS", [rounding_error(precision, step) for step in steps]
    )

    yield slope_tables(precision)

    if precision == DOUBLE:
        logarithms = {k % 16: 4 - mp.log2(k) for k in range(11, 22)}
        whole = [logarithms.get(i, mpfr(0)) for i in range(16)]
        heads = [mp.rint(value * 2**42) / 2**42 for value in whole]
        tails = [value - head for value, head in zip(whole, heads, strict=True)]
        yield (
            "/* log2(16 / k) for k from 11 to 21, at k % 16: 42 places, and the rest. */\n"
            + precision.table("LOG2_STEPS", heads)
            + precision.table("LOG2_STEPS_LOW", tails)
        )

    yield turns_table(precision)


def slope_tables(precision: Precision) -> str:
    """The key of 1 ends in the bits 1110. A slope of 2^60 stands for the vertical."""
    rising = [mp.exp2(i // 2) * (1 + i % 2 / 2) for i in range(-6, 7)]
    slopes = [*rising[8:], mp.exp2(60), mpfr(0), mpfr(0), *rising[:8]]
    return (
        "/* Slopes, by the low bits of their exponents and their first places, "
        "and their angles in half turns. */\n"
        + precision.table("SLOPES", slopes)
        + precision.table("SLOPE_ANGLES", [mp.atan(slope) / PI for slope in slopes])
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
        f"/* The turns in 2^({octaves} i - {bits - 2}) radians, less whole ones, for i below {rows}. "
        f"First come the leading {bits} places of each, and then three more pieces likewise. */\n"
        + precision.table("TURNS", [row[piece] for piece in range(4) for row in table])
    )


def main() -> None:
    for precision in FLOAT, DOUBLE:
        tables = [fitted_table(each, precision) for each in approximations(precision)]
        text = "\n".join([HEADING.format(name=precision.name), *tables, *exact_tables(precision)])
        (FOLDER / f"{precision.name}_tables.h").write_text(text)


if __name__ == "__main__":
    main()
