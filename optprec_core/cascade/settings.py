"""The settings of the method, as the one value that is passed around inside the library."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import numpy as np

from .parameters import BOOLEAN, NONE, Allowed, Constraints, among, between, whole

Combine = Literal["cascade", "average"]
Kernel = Literal["linear", "rbf"]

NO_CAP = sys.maxsize
"""What ``max_stages=None`` becomes."""


def _setting(default: Any, *allowed: Allowed) -> Any:
    return field(default=default, metadata={"allowed": list(allowed)})


@dataclass(frozen=True)
class Settings:
    """The parameters of :class:`OptPrecClassifier` that decide a run, each with its range."""

    C: float = _setting(1.0, between(0))
    max_stages: int = _setting(25, whole(1), NONE)
    target_recall: float | None = _setting(None, between(0, 1, closed=True), NONE)
    anchor: bool = _setting(True, BOOLEAN)
    kernel: Kernel = _setting("linear", among("linear", "rbf"))
    gamma: float | Literal["scale"] = _setting("scale", among("scale"), between(0))
    combine: Combine = _setting("cascade", among("cascade", "average"))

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


CONSTRAINTS: Constraints = {each.name: each.metadata["allowed"] for each in fields(Settings)}
