"""A comparison as text: the cells' wording, a Markdown table and a CSV file."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from optprec_core.comparison.methods import ROWS, TIE_RULES, TieRule
from optprec_core.comparison.paper import CLAIMS, PRINTED, Verdict
from optprec_core.comparison.results import Cell, Column
from optprec_ui.notation import counted
from optprec_ui.spreadsheet import csv_text

BOLD = "Bold: the best, and those not significantly worse (one-sided paired t-test, 5%)."
# An underscore within a word is no markup. A bare address becomes a link unless it is broken.
_MARKUP = re.compile(r"[\\`*\[\]<>&~$@]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|:(?=//)|(?<=www)\.")


def figure(mean: float, deviation: float) -> str:
    """Write two percentages as the paper does."""
    return f"{mean:.1f} ({deviation:.1f})"


def cell_text(cell: Cell, rule: TieRule) -> str:
    if cell.failure:
        return cell.failure.cause
    return figure(100 * cell.mean(rule), 100 * cell.deviation(rule))


def top_text(column: Column, method: str, n: int) -> str:
    """The precision among each fold's best n."""
    folds = 100 * np.array(column.cells[method].top.get(n, []) if method in column.cells else [])
    return figure(folds.mean(), folds.std(ddof=1)) if len(folds) else ""


def printed_text(column: Column, method: str) -> str:
    """The paper's figure for this cell, if it has one."""
    printed = PRINTED.get((column.name, method))
    return figure(*printed) if printed else ""


def sizes(column: Column) -> str:
    counts = (
        (column.n_rows, "row"),
        (column.n_positives, "positive"),
        (column.n_features, "feature"),
    )
    return ", ".join(counted(*count) for count in counts)


def verdict_text(verdict: Verdict | None) -> str:
    return "not run" if verdict is None else "holds" if verdict.holds else "does not hold"


def methods_in(columns: Sequence[Column]) -> list[str]:
    """The methods that have a cell somewhere, in the table's order."""
    return [method for method in ROWS if any(method in column.cells for column in columns)]


def footnotes(columns: Sequence[Column]) -> Iterator[str]:
    """Explain the samples, the failures and the collapses, each once."""
    for column in columns:
        yield from column.notes
        said: dict[tuple[str, str], list[str]] = {}
        for method, cell in column.cells.items():
            if cell.failure:
                said.setdefault(("", cell.failure.message), []).append(ROWS[method].title)
            elif cell.collapsed:
                collapse = (
                    f"In {cell.collapsed} of {column.n_folds} folds every stage collapsed to "
                    "w = 0, so that all objects tie."
                )
                said.setdefault(("† ", collapse), []).append(ROWS[method].title)
        for (mark, message), titles in said.items():
            who = "every method" if len(titles) == len(column.cells) > 1 else ", ".join(titles)
            yield f"{mark}{column.name}, {who}: {message}"


def escaped(text: str) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    return _MARKUP.sub(r"\\\g<0>", text)


def markdown(rows: Sequence[Sequence[str]]) -> list[str]:
    """Write a table, header first, padded so that it also reads well in a terminal."""
    rows = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(3, *map(len, cells)) for cells in zip(*rows, strict=True)]
    header, *body = rows
    return [
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        for row in (header, ["-" * width for width in widths], *body)
    ]


def table_lines(
    columns: Sequence[Column], rule: TieRule, paper: bool, top: int | None = None
) -> list[str]:
    """Write the table; with `paper`, the printed figures stand beside ours."""
    methods = methods_in(columns)
    sides = [["method", *(ROWS[method].title for method in methods)]]
    for column in columns:
        leaders, side = column.leaders(rule), [escaped(column.name)]
        for method in methods:
            cell = column.cells.get(method)
            text = cell_text(cell, rule) if cell else "not run"
            text = f"**{text}**" if method in leaders else text
            side.append(text + (" †" if cell and cell.collapsed else ""))
        sides.append(side)
        if paper:
            sides.append(["printed", *(printed_text(column, method) for method in methods)])
        if top:
            sides.append([f"precision in top {top}", *(top_text(column, m, top) for m in methods)])
    return markdown(list(zip(*sides, strict=True)))


def claim_lines(columns: Sequence[Column]) -> list[str]:
    """Write the verdict on each of the paper's claims, under each tie rule."""
    rows = [["the paper's claim", *(rule.title for rule in TIE_RULES.values())]]
    for claim in CLAIMS:
        verdicts = (verdict_text(claim.judge(columns, rule)) for rule in TIE_RULES)
        rows.append([f"{claim.dataset}: {claim.statement}", *verdicts])
    return markdown(rows)


def folds_csv(columns: Sequence[Column]) -> str:
    """Write a row for each dataset, method and fold, with the mean precision under each rule."""
    rows: list[list[Any]] = []
    for column in columns:
        for method, cell in column.cells.items():
            start = [column.name, ROWS[method].title]
            if cell.failure:
                rows.append([*start, "", *("" for _ in TIE_RULES), cell.failure.message])
                continue
            scores = zip(*(cell.scores(rule).tolist() for rule in TIE_RULES), strict=True)
            rows += [[*start, fold, *values, ""] for fold, values in enumerate(scores, 1)]
    header = ["dataset", "method", "fold", *(f"mean_precision_{rule}" for rule in TIE_RULES)]
    return csv_text([*header, "failure"], rows)
