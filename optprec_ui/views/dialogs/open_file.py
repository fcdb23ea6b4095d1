"""A file that the user has given, and the controls that say how to read it."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from optprec_core.data.dataset import Dataset
from optprec_ui.session.panel import Panel, control
from optprec_ui.session.work import Job, Progress, Work, call

if TYPE_CHECKING:
    from optprec_core.reading import Table

FILL = "Fill gaps with the median"
# For each argument of `read_table`: its control's label, and the value of each choice.
_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "header": ("Header", {"Row of names": True, "No header": False}),
    "decimal": ("Decimal mark", {"Point: 1.5": ".", "Comma: 1,5": ","}),
    "delimiter": (
        "Delimiter",
        {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Spaces": " ", "Vertical bar": "|"}
        | {"Colon": ":"},
    ),
    "encoding": (
        "Encoding",
        {"UTF-8": "utf-8", "UTF-16": "utf-16", "Western": "cp1252", "Western (Mac)": "mac-roman"}
        | {"Central European": "cp1250", "Cyrillic": "cp1251", "Greek": "cp1253"}
        | {"Turkish": "cp1254", "Hebrew": "cp1255", "Arabic": "cp1256", "Baltic": "cp1257"}
        | {"Vietnamese": "cp1258", "Thai": "cp874", "Japanese": "cp932", "Korean": "cp949"}
        | {"Simplified Chinese": "cp936", "Traditional Chinese": "cp950"},
    ),
}


@dataclass
class OpenFile:
    """A file's bytes, and all that the user has said about it.

    Attributes
    ----------
    like : Dataset or None
        The training data, if the file is to be ranked.
    answers : dict
        Arguments of `read_table`.
    chosen : dict
        The choices about the table as it is now read.
    """

    name: str
    content: bytes
    like: Dataset | None = None
    answers: dict[str, Any] = field(default_factory=dict)
    chosen: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def reading(self) -> "Job[Table | ValueError]":
        """A host with threads may wait for this first, and show its progress."""
        return Job(call(_read, self.content, {"like": self.like, **self.answers}))

    @property
    def is_refused(self) -> bool:
        """Whether it cannot be read, not even after a question."""
        self.reading.work_for(math.inf)
        table = self.reading.result
        return isinstance(table, ValueError) and not hasattr(table, "question")

    def answer(self, argument: str, value: Any) -> None:
        """Read it again with another value for an argument of `read_table`."""
        self.answers[argument], self.chosen = value, {}
        vars(self).pop("reading", None)

    def describe(self, panel: Panel) -> "Table | None":
        """Offer the ways to read it. Return its table, or else say why not, or ask."""
        is_refused, table = self.is_refused, self.reading.result
        if is_refused:
            reason = in_own_terms(str(table))
            panel.text(f"{self.name} cannot be used. {reason}", "problem")
        sheets = getattr(table, "sheets", ())
        self._offer_options(panel, list(_OPTIONS)[: 2 if sheets else None])
        if table is None or isinstance(table, ValueError):
            if hasattr(table, "question"):
                ask(panel, table, self.answer)
            elif self.answers.get("sheet") is not None:
                panel.button("Back to the first sheet", lambda: self.answer("sheet", None))
            return None
        if len(sheets) > 1:
            sheet = control("sheet", "Sheet", {name: name for name in sheets}, table.sheet)
            panel.controls("sheet", [sheet], self.answer)
        return table

    def _offer_options(self, panel: Panel, arguments: list[str]) -> None:
        controls = []
        for argument in arguments:
            label, values = _OPTIONS[argument]
            given = (words for words in values if values[words] == self.answers.get(argument))
            options = {words: words for words in ("Guess", *values)}
            controls.append(control(argument, label, options, next(given, "Guess")))

        def choose(argument: str, words: str) -> None:
            self.answer(argument, _OPTIONS[argument][1].get(words))

        if self.is_refused:
            panel.controls("refused", controls, choose, "Read it in another way", "drawer")
        else:
            panel.controls("reading", controls, choose, "How the file is read", "drawer")


def ask(panel: Panel, error: Any, answer: Any) -> None:
    """Put the question of an `AmbiguousFileError`. `answer` takes its argument and a value."""
    panel.text(error.question, "plain")
    choice = control(error.argument, "Your answer", {words: words for words in error.choices}, None)
    panel.controls("answer", [choice], lambda name, words: answer(name, error.choices[words]))


def in_own_terms(sentence: str) -> str:
    """Name the dialog's control where the reader names an argument."""
    for argument, words in (
        ("fill_gaps=True", f"tick “{FILL}”"),
        ("header=False", "set Header to “No header”"),
        ("code_text=True", "choose them as features"),
    ):
        sentence = sentence.replace(f"pass {argument}", words)
    return re.sub(r"pass text=['\"].*\.$", "choose it as the Text.", sentence)


def _read(content: bytes, arguments: dict[str, Any]) -> "Work[Table | ValueError]":
    yield Progress(0, "Reading")
    # The first plot does without the reader.
    from optprec_core.reading import read_table

    try:
        return read_table(content, **arguments)
    except ValueError as error:
        return error.with_traceback(None)
    except ModuleNotFoundError:
        return ValueError("This kind of file cannot be read here. Save it as CSV, or use the app.")
