"""Fits polynomials and rational functions, in the precision of gmpy2's context.

Lawson's iteration finds each approximation: a least-squares fit on a grid, whose weights grow where
the error is large until it is level. Then the coefficients are rounded one at a time, and after
each the others are fitted again to make up for it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import mul

import gmpy2 as mp
from gmpy2 import mpfr

GRID_POINTS = 200
FIRST_FITS, LATER_FITS = 30, 2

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
        x = low + (high - low) * mp.sin(mp.const_pi() * (2 * index + 1) / (4 * GRID_POINTS)) ** 2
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

    def solve(self, bits: int) -> None:
        # A rational function takes a few fits before its errors say anything.
        for count in range(FIRST_FITS):
            self.improve(reweigh=count > 4)
        while self.free:
            term = self.free.pop(0)
            self.values[term] = mpfr(self.values[term], bits)
            for _ in range(LATER_FITS if self.free else 0):
                self.improve()
