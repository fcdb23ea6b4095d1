"""Records what a release promises. Run it in a checkout of that release, with a folder to fill.

The recordings are never edited: a new release gets a folder of its own.
"""

import argparse
import importlib
import inspect
import json
import pickle
import pkgutil
import sys
from pathlib import Path

import numpy as np

import optprec_core
from optprec_ui import cli


def parameters(function):
    """Each parameter's name, kind, and default as text."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default).split(" at 0x")[0]]
        for p in inspect.signature(function).parameters.values()
    ]


def public_names():
    """Every name without an underscore that the core defines, with its parameters if it has any."""
    names = dict.fromkeys(f"optprec_core:{name}" for name in optprec_core.__all__)
    for found in pkgutil.walk_packages(optprec_core.__path__, "optprec_core."):
        module = importlib.import_module(found.name)
        source = f"\n{inspect.getsource(module)}"
        for name, value in vars(module).items():
            own = getattr(value, "__module__", None) == found.name
            assigned = f"\n{name} = " in source or f"\n{name}: " in source
            if name[0] == "_" or not (own or assigned or name in getattr(module, "__all__", ())):
                continue
            path = f"{found.name}:{name}"
            names[path] = parameters(value) if own and inspect.isfunction(value) else None
            if own and inspect.isclass(value):
                for member, part in inspect.getmembers(value):
                    ours = getattr(part, "__module__", "") == found.name or member in vars(value)
                    if ours and (member[0] != "_" or member in ("__init__", "__new__")):
                        function = inspect.isfunction(part) or inspect.ismethod(part)
                        names[f"{path}.{member}"] = parameters(part) if function else None
    return names


def flags(parser=None, command="optprec"):
    """Every flag of the command line, with its default and its choices."""
    found = {}
    for action in (parser or cli._parser())._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, part in action.choices.items():
                found |= flags(part, f"{command} {name}")
            continue
        for flag in action.option_strings or [action.dest]:
            found[f"{command} {flag}"] = [repr(action.default), list(action.choices or ())]
    return found


def fitted_models():
    """Yield each kind of estimator, fitted, with its name."""
    X = np.random.default_rng(0).normal(size=(60, 3))
    y = np.where(np.arange(60) < 18, "hit", "miss")
    X[:18] += 1.2
    core = optprec_core
    models = {
        "cascade": core.OptPrecClassifier(max_stages=5, pos_label="hit"),
        "kernel": core.OptPrecClassifier(
            max_stages=3, kernel="rbf", combine="average", n_landmarks=8
        ),
        "ensemble": core.OptPrecEnsemble(4, max_stages=2, n_landmarks=6, random_state=0),
        "discriminant": core.LinearDiscriminant("density"),
    }
    for name, model in models.items():
        yield name, model.fit(X, y)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    new = np.random.default_rng(1).normal(0.5, 1.5, size=(12, 3)).round(2)
    scores = {"X": new.tolist()}
    for name, model in fitted_models():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(model))
        scores[name] = [model.decision_function(new).tolist(), model.predict(new).tolist()]
    for name, content in {"names": public_names(), "flags": flags(), "scores": scores}.items():
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
