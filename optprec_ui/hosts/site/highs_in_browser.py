"""Stands in for `highspy` in the browser, with the calls that the cascade makes of it.

The site ships this file under that name. static/hosts/site/worker.js supplies `highs_js`.
"""

import importlib
from enum import IntEnum
from types import SimpleNamespace
from typing import Any

import numpy as np

_ffi, _js = map(importlib.import_module, ("pyodide.ffi", "highs_js"))


class HighsModelStatus(IntEnum):
    kNotset = 0
    kOptimal = 7
    kTimeLimit = 13


def _copied(value: Any) -> Any:
    """As JavaScript's own objects and typed arrays, which nothing here has to free."""
    return _ffi.to_js(value, create_pyproxies=False)


class Highs:
    def __init__(self) -> None:
        self._model = _js.createModel()
        self._n_rows = self._n_columns = 0

    def __del__(self) -> None:
        self._model.dispose()

    def __getattr__(self, name: str) -> Any:
        """Many methods are the same on both sides."""
        return getattr(self._model, name)

    def setOptionValue(self, name: str, value: Any) -> None:
        if name != "threads":
            self._model.options.set(name, value)

    def getNumCol(self) -> int:
        return self._n_columns

    def addRows(self, n: int, lower: Any, upper: Any, n_entries: int, *entries: Any) -> None:
        matrix = _matrix("csr", n, self._n_columns, n_entries, *entries)
        self._model.addRows(_copied({"lower": lower, "upper": upper, "matrix": matrix}))
        self._n_rows += n

    def addCols(
        self, n: int, cost: Any, lower: Any, upper: Any, n_entries: int, *entries: Any
    ) -> None:
        matrix = _matrix("csc", self._n_rows, n, n_entries, *entries)
        columns = {"cost": cost, "lower": lower, "upper": upper, "matrix": matrix}
        self._model.addCols(_copied(columns))
        self._n_columns += n

    def changeColsBounds(self, _n: int, columns: Any, lower: Any, upper: Any) -> None:
        # It takes a set only in rising order.
        order = np.argsort(columns)
        chosen = {"kind": "set", "indices": columns[order]}
        self._model.changeColsBounds(*map(_copied, (chosen, lower[order], upper[order])))

    def changeCoeff(self, row: int, column: int, value: float) -> None:
        self._model.changeCoefficient(row, column, value)

    def run(self) -> None:
        try:
            self._model.run()
        except _ffi.JsException as error:
            # As in highspy, the model's status tells of a failure, unless the solver has crashed.
            if not error.name.startswith("Highs"):
                raise

    def modelStatusToString(self, status: int) -> str:
        return f"number {status}"

    def getSolution(self) -> SimpleNamespace:
        solution = self._model.getSolution()
        return SimpleNamespace(
            row_dual=solution.rowDual.to_py(), col_value=solution.colValue.to_py()
        )


def _matrix(
    kind: str, n_rows: int, n_columns: int, n_entries: int, starts: Any, indices: Any, values: Any
) -> dict[str, Any]:
    """highspy leaves out the last of the starts, or all of them if there are no entries."""
    n_starts = (n_rows if kind == "csr" else n_columns) + 1
    whole = np.full(n_starts, n_entries, np.int32)
    whole[: len(starts)] = starts
    sizes = {"numRows": n_rows, "numCols": n_columns}
    return {"format": kind, **sizes, "starts": whole, "indices": indices, "values": values}
