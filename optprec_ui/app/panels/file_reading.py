"""An uploaded or pasted file, and the controls that say how to read it."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from io import StringIO
from typing import TYPE_CHECKING, Any

import streamlit as st

from ...work import Job, Progress, Work, call
from .. import progress
from ..widgets import problem

if TYPE_CHECKING:
    from optprec_core.reading import Table

# For each argument of `read_table`: its control's label, and the words for each value.
_OPTIONS: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("Header", {True: "Row of names", False: "No header"}),
    "delimiter": (
        "Delimiter",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Vertical bar"}
        | {":": "Colon"},
    ),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "encoding": (
        "Encoding",
        {"utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Western", "mac-roman": "Western (Mac)"}
        | {"cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek"}
        | {"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic"}
        | {"cp1258": "Vietnamese", "cp874": "Thai", "cp932": "Japanese", "cp949": "Korean"}
        | {"cp936": "Simplified Chinese", "cp950": "Traditional Chinese"},
    ),
}


@dataclass
class Source:
    """A file's bytes or pasted text, and the user's answers on how to read it."""

    name: str
    content: bytes | str
    answers: dict[str, Any] = field(default_factory=dict)
    was_explored: bool = False
    # Starts the key of each control that belongs to the table as it is now read.
    token: str = field(default_factory=lambda: secrets.token_hex(4))

    @cached_property
    def reading(self) -> "Job[Table | ValueError]":
        return Job(call(_read, self.content, dict(self.answers)))

    @property
    def table(self) -> "Table | ValueError":
        """The table, or why there is none."""
        self.reading.complete()
        table = self.reading.result
        return ValueError("Its reading was stopped.") if table is None else table

    def is_usable(self) -> bool:
        """Whether it gives data to explore, or would after a question."""
        from optprec_core.reading import AmbiguousFileError, select_dataset

        if self.was_explored or isinstance(self.table, ValueError):
            return self.was_explored or isinstance(self.table, AmbiguousFileError)
        try:
            select_dataset(self.table)
        except ValueError as error:
            return isinstance(error, AmbiguousFileError)
        return True

    def answer(self, argument: str, value: Any) -> None:
        """Read it again with another value for an argument of `read_table`."""
        self.forget_controls()
        self.answers[argument] = value
        self.token = secrets.token_hex(4)
        vars(self).pop("reading", None)

    def forget_controls(self) -> None:
        """Free the choices of columns that were made for it."""
        for key in [key for key in st.session_state if str(key).startswith(self.token)]:
            del st.session_state[key]


def _read(content: bytes | str, answers: dict[str, Any]) -> "Work[Table | ValueError]":
    yield Progress(0, "Reading")
    # The readers bring pandas with them, which the first plot does without.
    from optprec_core.reading import read_table

    try:
        return read_table(StringIO(content) if isinstance(content, str) else content, **answers)
    except ValueError as error:
        return error.with_traceback(None)


def read_source(source: Source) -> "Table | None":
    """Return the source's table, or else show why not, or ask what the reader needs to know."""
    from optprec_core.reading import AmbiguousFileError

    if (table := progress.result_of(source.reading, "The reading")) is None:
        return None
    is_refused = isinstance(table, ValueError) and not isinstance(table, AmbiguousFileError)
    # Always there, so that the drawer below keeps its place.
    with st.container():
        if is_refused:
            reason = str(table).replace("pass header=False", "set Header to “No header”")
            problem(f"{source.name} cannot be used. {reason} Your present data stays as it is.")
    _reading_options(source, is_refused)
    if isinstance(table, AmbiguousFileError):
        st.text(table.question)
        _ask(source, "Your answer", table.argument, table.choices, None)
    elif isinstance(table, ValueError):
        if source.answers.get("sheet") is not None:
            st.button("Back to the first sheet", on_click=source.answer, args=("sheet", None))
    else:
        if len(table.sheets) > 1:
            sheets = {sheet: sheet for sheet in table.sheets}
            _ask(source, "Sheet", "sheet", sheets, table.sheets.index(table.sheet))
        return table
    return None


def _ask(
    source: Source, label: str, argument: str, choices: dict[str, Any], index: int | None
) -> None:
    key = f"{source.token}-answer"
    st.selectbox(
        label,
        choices,
        index,
        key=key,
        on_change=lambda: source.answer(argument, choices[st.session_state[key]]),
    )


def _reading_options(source: Source, expanded: bool) -> None:
    """Offer the arguments that the reader otherwise guesses."""
    arguments = list(_OPTIONS)
    if isinstance(source.content, str):
        arguments.remove("encoding")
    elif not isinstance(source.table, ValueError) and source.table.sheets:
        arguments = ["header", "decimal"]
    with st.expander("How the file is read", expanded):
        for column, argument in zip(st.columns(len(arguments)), arguments, strict=True):
            with column:
                _option(source, argument)


def _option(source: Source, argument: str) -> None:
    label, words = _OPTIONS[argument]
    values = {"Guess": None} | {text: value for value, text in words.items()}
    # The source is the only truth: an answer to a question shows here, and a new file resets it.
    key = f"reading-{argument}"
    st.session_state[key] = words.get(source.answers.get(argument), "Guess")
    st.selectbox(
        label,
        values,
        key=key,
        on_change=lambda: source.answer(argument, values[st.session_state[key]]),
    )
