"""Opens the models that earlier releases pickled, whose classes have moved since.

`pickle` and `joblib` find a class by the name of its module. So each such module gets a stand-in,
which knows those classes and nothing else, and imports one only when it is asked for.
"""

import sys
from functools import partial
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_MOVED = {
    "classifier": {"OptPrecClassifier": "estimators.classifier:OptPrecClassifier"},
    "ensemble": {
        "OptPrecEnsemble": "estimators.ensemble:OptPrecEnsemble",
        "Member": "estimators.members:Member",
    },
    "members": {"Member": "estimators.members:Member"},
    "stage": {
        "Stage": "cascade.stage:Stage",
        "StopReason": "cascade.stage:StopReason",
        "Solution": "solver.solution:Solution",
    },
    "kernel": {"RbfMap": "data.kernel:RbfMap"},
    "scaling": {"Scaling": "data.scaling:Scaling"},
    "taming": {"Taming": "data.wild_cells:WildCellGuard", "Fence": "data.wild_cells:Fence"},
}


def add_stand_ins() -> None:
    """Put the stand-ins where an import looks first."""
    for name, classes in _MOVED.items():
        module = sys.modules[f"{__package__}.{name}"] = ModuleType(f"{__package__}.{name}")
        vars(module)["__getattr__"] = partial(_class_today, classes)


def _class_today(classes: dict[str, str], name: str) -> Any:
    if name not in classes:
        raise AttributeError(f"{name!r} is not here: import it from {__package__} itself.")
    return resolve_name(f"{__package__}.{classes[name]}")
