"""The page's two tables, as HTML in which a user's text stays text."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from optprec_core.comparison.methods import FAMILIES, ROWS, TIE_RULES, TieRule
from optprec_core.comparison.paper import CLAIMS
from optprec_core.comparison.results import Column

from .report import cell_text, printed_text, sizes, top_text, verdict_text


def results_table(
    columns: Sequence[Column],
    methods: Sequence[str],
    rule: TieRule,
    paper: bool,
    top: int | None = None,
) -> str:
    """Lay out Table 1; with `paper`, the printed figures stand beside ours, or else the `top`."""
    span = 2 if paper or top else 1
    names = "".join(
        f'<th scope="colgroup" colspan="{span}" class="op-first">{escape(column.name)}'
        f"<small>{sizes(column)}</small></th>"
        for column in columns
    )
    head = f'<tr><td class="op-family"></td><td></td>{names}</tr>'
    if paper or top:
        left, right = ("measured", "in the paper") if paper else ("mean precision", f"in top {top}")
        pair = f'<th scope="col" class="op-first">{left}</th><th scope="col">{right}</th>'
        head += (
            f'<tr class="op-sides"><td class="op-family"></td><td></td>{pair * len(columns)}</tr>'
        )
    leaders = [column.leaders(rule) for column in columns]
    bodies = ""
    for family, group in groupby(methods, lambda method: ROWS[method].family):
        members = list(group)
        height, name = len(members), FAMILIES[family]
        start = f'<th scope="rowgroup" class="op-family" rowspan="{height}">{name}</th>'
        rows = ""
        for method in members:
            about = ROWS[method]
            cells = "".join(
                _cell(column, method, rule, method in bold)
                + (f'<td class="op-printed">{printed_text(column, method)}</td>' if paper else "")
                + (f"<td>{top_text(column, method, top)}</td>" if top else "")
                for column, bold in zip(columns, leaders, strict=True)
            )
            title = f'<th scope="row" title="{escape(about.help)}">{about.title}</th>'
            rows += f'<tr data-method="{method}">{start}{title}{cells}</tr>'
            start = ""
        bodies += f"<tbody>{rows}</tbody>"
    kind = "op-results" if paper else "op-results op-single"
    return _table(kind, "Mean precision of each method", head, bodies)


def claims_table(columns: Sequence[Column]) -> str:
    """Lay out the verdict on each of the paper's claims, under each tie rule."""
    rules = "".join(
        f'<th scope="col" title="{escape(rule.help)}">{rule.title}</th>'
        for rule in TIE_RULES.values()
    )
    rows = ""
    for claim in CLAIMS:
        rows += (
            f'<tr><th scope="row"><b>{claim.dataset}.</b> {claim.statement}'
            f"<small>Test: {claim.criterion}</small></th>"
        )
        for rule in TIE_RULES:
            verdict = claim.judge(columns, rule)
            kind, mark = ("holds", "✓ ") if verdict and verdict.holds else ("fails", "✗ ")
            if verdict is None:
                kind, mark = "waiting", ""
            rows += (
                f'<td><b class="op-{kind}">{mark}{verdict_text(verdict)}</b>'
                f"<small>{'<br>'.join(verdict.evidence) if verdict else ''}</small></td>"
            )
        rows += "</tr>"
    head = f'<tr><th scope="col">The paper says</th>{rules}</tr>'
    return _table("op-claims", "The paper's claims", head, f"<tbody>{rows}</tbody>")


def _cell(column: Column, method: str, rule: TieRule, bold: bool) -> str:
    cell = column.cells.get(method)
    if cell is None:
        return '<td class="op-first op-waiting">…</td>'
    text = cell_text(cell, rule)
    if cell.failure:
        return f'<td class="op-first op-failed" title="{escape(cell.failure.message)}">{text}</td>'
    text = f"<b>{text}</b>" if bold else text
    return f'<td class="op-first">{text}{"<sup>†</sup>" if cell.collapsed else ""}</td>'


def _table(kind: str, label: str, head: str, bodies: str) -> str:
    return (
        f'<div class="op-root op-sheet" tabindex="0" role="region" aria-label="{escape(label)}">'
        f'<table class="{kind}"><thead>{head}</thead>{bodies}</table></div>'
    )
