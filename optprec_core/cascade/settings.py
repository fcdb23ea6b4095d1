"""The settings of the method, as the one value that is passed around inside the library."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from .parameters import BOOLEAN, FUNCTION, NONE, between, constraints_of, one_of, whole

Combine = Literal["cascade", "average"]
Kernel = Literal["linear", "rbf"]

NO_CAP = sys.maxsize
"""What ``max_stages=None`` becomes."""


@dataclass(frozen=True)
class Settings:
    """The parameters of :class:`OptPrecClassifier` that decide a run, each with its range."""

    C: Annotated[float, between(0)] = 1.0
    max_stages: Annotated[int, whole(1), NONE] = 25
    target_recall: Annotated[float | None, between(0, 1, closed=True), NONE] = None
    anchor: Annotated[bool, BOOLEAN] = True
    kernel: Annotated[Kernel, one_of("linear", "rbf")] = "linear"
    gamma: Annotated[float | Literal["scale"], one_of("scale"), between(0)] = "scale"
    combine: Annotated[Combine, one_of("cascade", "average")] = "cascade"
    # Only the library takes a function. A scene has a name, which it can store.
    removal: Annotated[Any, one_of("dual", "gain"), FUNCTION] = "dual"

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "Settings":
        """Take the settings from these values, and raise a ValueError for one out of range."""
        given = {name: values[name] for name in CONSTRAINTS if name in values}
        for name, value in given.items():
            if not any(each.holds(value) for each in CONSTRAINTS[name]):
                words = ", or ".join(each.words for each in CONSTRAINTS[name])
                raise ValueError(f"{name} is {value!r}: pass {words}.")
            given[name] = value.item() if isinstance(value, np.generic) else value
        if given.get("max_stages", 1) is None:
            given["max_stages"] = NO_CAP
        return cls(**given)


CONSTRAINTS = constraints_of(Settings)
