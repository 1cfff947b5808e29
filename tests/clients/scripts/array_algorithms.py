"""PyOpenCL draws random walks, and reduces, filters and sorts them with its own algorithms."""

import numpy as np
import pyopencl as cl
from pyopencl import algorithm, array, clmath, clrandom

COUNT = 1 << 21
ROUNDS = 10

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
generator = clrandom.PhiloxGenerator(context, seed=1)
sort = algorithm.RadixSort(context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])

for _ in range(ROUNDS):
    steps = generator.normal(queue, COUNT, np.float32)
    walk = array.cumsum(steps)
    prices = clmath.exp(0.2 * steps + 0.03) * 100
    payoffs = array.maximum(prices - 100, np.float32(0))
    paying, count, _ = algorithm.copy_if(payoffs, "ary[i] > 0")
    cents = (paying[: int(count.get())] * 100).astype(np.int32)
    (ordered,), _ = sort(cents, key_bits=16)

    # Black and Scholes give 10.99 for this option before discounting.
    assert abs(array.sum(payoffs).get() / COUNT - 10.99) < 0.1
    assert abs(array.dot(steps, steps).get() / COUNT - 1) < 0.01
    assert abs(walk[-1].get() - array.sum(steps).get()) < 1
    assert array.min(ordered[1:] - ordered[:-1]).get() >= 0
