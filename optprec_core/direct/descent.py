"""L-BFGS without SciPy, which a browser does not have."""

from collections import deque
from collections.abc import Callable

import numpy as np

from ..arrays import Floats

Function = Callable[[Floats], tuple[float, Floats]]
"""From a point to a value and its gradient."""
Memory = deque[tuple[Floats, Floats]]
"""The last steps, each with the change of the gradient along it."""

_REMEMBERED = 10
_MOST_TRIES = 6


def new_memory() -> Memory:
    """One that knows no curvature yet."""
    return deque(maxlen=_REMEMBERED)


def descend(
    function: Function, x: Floats, tolerance: float, n_calls: int, memory: Memory | None = None
) -> Floats:
    """Go downhill from x, until a step promises less than `tolerance`, or the calls are used up.

    A `memory` from a like function saves steps, and is added to.
    """
    memory = new_memory() if memory is None else memory
    value, gradient = function(x)
    while n_calls > 0 and gradient.any():
        step = _step(gradient, memory, max(float(np.linalg.norm(x)) / 2, 1.0))
        if memory and -(gradient @ step) < tolerance:
            break
        for _ in range(min(_MOST_TRIES, n_calls)):
            n_calls -= 1
            new_value, new_gradient = function(x + step)
            if new_value <= value + 1e-4 * (gradient @ step):
                break
            # A step that overshoots by far goes to the lowest point of a parabola instead.
            lowest = (gradient @ step) / (2 * (value - new_value + gradient @ step))
            step *= lowest if lowest < 1e-3 else 1 / 3
        else:
            break
        if step @ (change := new_gradient - gradient) > 1e-6 * abs(step @ gradient):
            memory.append((step, change))
        else:
            # The function bends downwards here, so what is remembered would hold the steps back.
            memory.clear()
        x, value, gradient = x + step, new_value, new_gradient
    return x


def _step(gradient: Floats, memory: Memory, first_length: float) -> Floats:
    """Nocedal's two loops, which apply the inverse of the remembered curvature."""
    if not memory:
        direction = gradient / np.abs(gradient).max()
        return -direction * (first_length / np.linalg.norm(direction))
    step, parts = -gradient, []
    for moved, change in reversed(memory):
        parts.append(moved @ step / (moved @ change))
        step -= parts[-1] * change
    moved, change = memory[-1]
    step *= moved @ change / (change @ change)
    for (moved, change), part in zip(memory, reversed(parts), strict=True):
        step += (part - change @ step / (moved @ change)) * moved
    return step
