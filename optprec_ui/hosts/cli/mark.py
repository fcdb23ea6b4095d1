"""The work of `optprec mark`."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from optprec_core.reading.decoding import decode
from optprec_ui.limits import MAX_HAND_INS
from optprec_ui.notation import counted
from optprec_ui.scene.links import from_link, links_in
from optprec_ui.scene.model import Challenge
from optprec_ui.scene.storage import from_json, is_scene_file
from optprec_ui.spreadsheet import csv_text
from optprec_ui.views.lessons.hand_in import is_hand_in, read_hand_in
from optprec_ui.views.lessons.marking import RIGHT, Given, Marks, mark_attempt, mark_hand_in
from optprec_ui.views.lessons.model import Lesson

from .answers import lesson_named
from .collected import Collected, collected
from .output import say, status, write_whole

_COLUMNS = ("file", "name", "lesson or challenge", "code", "edited", "right", "of", "remark")
_BAR = 24


def mark(options: argparse.Namespace) -> None:
    """Write a row for each hand-in. One that cannot be marked gets a row that says why."""
    given = [_given(name) for name in options.against]
    output: Path | None = options.output
    if output and output.exists() and output.suffix.lower() != ".csv" and output.is_file():
        raise ValueError(f"{output} exists and is no CSV file. Give another name for the table.")
    rows: list[tuple[str, Marks]] = []
    with ExitStack() as stack:
        found = (each for folder in options.folders for each in collected(folder, stack, output))
        files = list(islice(found, MAX_HAND_INS + 1))
        if not 0 < len(files) <= MAX_HAND_INS:
            raise ValueError(
                f"There are more than {MAX_HAND_INS:,} files. Mark a part of them."
                if files
                else "There is no file in there. Give the folder or the zip of the hand-ins."
            )
        for n, file in enumerate(files):
            status(f"[{'#' * (_BAR * n // len(files)):<{_BAR}}] {n:,} of {len(files):,} files")
            rows += ((file.name, marks) for marks in _marked(file, given))
    status("")
    table = _table(rows).encode(errors="replace")
    if output:
        write_whole(output, table)
    else:
        sys.stdout.buffer.write(table)
    unmarked = sum(bool(marks.remarks) and not marks.results for _, marks in rows)
    edited = sum(bool(marks.edited) for _, marks in rows)
    summary = f"Marked {counted(len(rows) - unmarked, 'hand-in')}."
    summary += f" Edited: {edited:,}." * bool(edited)
    summary += f" Could not be marked: {unmarked:,}; see their remarks." * bool(unmarked)
    say(summary, sys.stderr)


def _given(name: str) -> Lesson | Challenge:
    path = Path(name)
    if path.suffix.lower() != ".json" or not path.is_file():
        return lesson_named(name)[0]
    if (challenge := from_json(path.read_bytes(), f"file {name}").challenge) is None:
        raise ValueError(f"{name} holds no challenge. Give the file that you handed out.")
    return challenge


def _marked(file: Collected, given: Given) -> Iterator[Marks]:
    try:
        content = file.read()
        text = _text_of(content)
        if is_hand_in(text):
            yield mark_hand_in(read_hand_in(text), given)
        elif is_scene_file(text.encode()):
            yield mark_attempt(from_json(text, "hand-in"), given)
        elif links := links_in(text):
            yield from (_marked_link(link, given) for link in links)
        else:
            raise ValueError(
                "This file is empty or damaged, or holds no hand-in and no link. Ask for the file "
                "that Hand in saves."
            )
    except (ValueError, OSError) as error:
        yield Marks(remarks=[str(error)])


def _text_of(content: bytes) -> str:
    """Nothing for a picture or the like, of which the decoder would complain."""
    if not re.search(rb"optprec|scene=", content.replace(b"\0", b"")):
        return ""
    try:
        return decode(content, None)[0]
    except ValueError:
        return ""


def _marked_link(link: str, given: Given) -> Marks:
    try:
        return mark_attempt(from_link(link), given)
    except ValueError as error:
        return Marks(remarks=[str(error)])


def _table(rows: list[tuple[str, Marks]]) -> str:
    most = max(len(marks.results) for _, marks in rows)
    lines = (
        [
            file,
            marks.name,
            marks.title,
            marks.code,
            {None: "", True: "yes", False: "no"}[marks.edited],
            *(
                (marks.results.count(RIGHT), len(marks.results) - marks.n_free)
                if marks.results
                else ("", "")
            ),
            " ".join(marks.remarks),
            *marks.results,
            *[""] * (most - len(marks.results)),
        ]
        for file, marks in rows
    )
    return csv_text([*_COLUMNS, *(f"task {n}" for n in range(1, most + 1))], lines)
