"""How each contender is named and drawn. A dash and a label tell them apart, besides a colour."""

from typing import NamedTuple

from optprec_ui.figures import style
from optprec_ui.figures.style import Json


class Contender(NamedTuple):
    name: str
    colour: str
    dash: str
    help: str
    width: float = 2.2

    def row(self, cells: list[Json]) -> Json:
        """Its row in a table of static/views/discriminants/table.js."""
        return {**self._asdict(), "cells": cells}

    def own(self, part: Json) -> Json:
        """Mark a trace or a label as one that fades while another contender is singled out."""
        return part | {"$whose": self.name}


LOSS_NAMES = {"maxent": "Logistic", "hinge": "Hinge"}
CONTENDERS = {
    "class": Contender(
        "Class",
        style.themed("#0072b2", "#56b4e9"),
        "solid",
        "Puts each object on the right side of the line: logistic regression, or a linear SVM.",
    ),
    "fisher": Contender(
        "Fisher",
        style.themed("#00805e", "#35cfa0"),
        "dash",
        "Gives the objects of a class nearly the same score: least squares, or LDA.",
    ),
    "pairwise": Contender(
        "Pairwise",
        style.themed("#b85c00", "#f2b04a"),
        "dashdot",
        "Scores each positive above each negative, which aims at the AUC.",
    ),
    "density": Contender(
        "Density",
        style.PEER,
        "dot",
        "Shares one unit of probability among all objects, and gives the positives all it can.",
    ),
    "optprec": Contender(
        "OptPrec",
        style.TEXT,
        "solid",
        "The explorer's cascade, with its settings there, after its last stage.",
        width=1.3,
    ),
}


def cell(text: str, strong: bool = False, explanation: str = "") -> Json:
    """A cell of a table, or the head of a column."""
    return {"text": text, "strong": strong, "help": explanation}
