"""The flags that say how to read a file, and the reader's messages in their terms."""

import argparse
import re
from dataclasses import replace
from typing import TYPE_CHECKING, TextIO

from .output import say

if TYPE_CHECKING:
    from optprec_core.data.dataset import Dataset

LAYOUT = ("sheet", "delimiter", "decimal", "header", "encoding")
SELECTION = (
    "label",
    "positive",
    "features",
    "code_text",
    "fill_gaps",
    "id",
    "split",
    "scores",
    "text",
)
_MOST_FEATURES_NAMED = 40


def add_reading_flags(command: argparse.ArgumentParser) -> None:
    reading = command.add_argument_group("reading the file (guessed if not given)")
    reading.add_argument(
        "--label", metavar="L", help="the class column: a name, or a position from 0"
    )
    reading.add_argument("--positive", metavar="P", help="the class to retrieve")
    reading.add_argument("--features", metavar="F", nargs="+", help="the columns to fit on")
    reading.add_argument(
        "--code-text",
        action="store_true",
        default=None,
        help="code words as 0, 1, ...: those in --features, or all in a file without numbers",
    )
    reading.add_argument(
        "--fill-gaps",
        action="store_true",
        default=None,
        help="put the training rows' median in a feature's gaps, instead of dropping their rows",
    )
    help = "drop those rows without asking, however many they are"
    reading.add_argument(
        "--no-fill-gaps", dest="fill_gaps", action="store_const", const="never", help=help
    )
    reading.add_argument("--id", metavar="COLUMN", help="what you call each row (never guessed)")
    reading.add_argument("--split", metavar="COLUMN", help="says train or test (never guessed)")
    reading.add_argument("--scores", metavar="COLUMN", help="another model's (never guessed)")
    reading.add_argument("--text", metavar="COLUMN", help="messages, whose words become features")
    add_layout_flags(reading)


def add_layout_flags(group: "argparse._ArgumentGroup", prefix: str = "") -> None:
    group.add_argument(f"--{prefix}sheet", metavar="SHEET")
    group.add_argument(f"--{prefix}delimiter", metavar="CHARACTER")
    group.add_argument(f"--{prefix}decimal", choices=".,")
    group.add_argument(f"--{prefix}header", action=argparse.BooleanOptionalAction)
    group.add_argument(f"--{prefix}encoding", metavar="NAME")


def read(options: argparse.Namespace) -> tuple["Dataset", str, bool]:
    """Return the file's data with notes in terms of flags, its label, and whether it has sheets."""
    from optprec_core.reading import read_table, select_dataset
    from optprec_core.reading.labels import choose_label

    given = {name: value for name, value in vars(options).items() if value is not None}
    table = read_table(options.file, **{name: given[name] for name in LAYOUT if name in given})
    data = select_dataset(table, **{name: given[name] for name in SELECTION if name in given})
    if options.label is None:
        roles = [table.name_of(given[name]) for name in SELECTION[-4:] if name in given]
        features = [table.name_of(key) for key in options.features or ()]
        label = choose_label(table.without(roles), features)[0]
    else:
        label = table.name_of(options.label)
    return replace(data, notes=tuple(map(_with_flags, data.notes))), label, bool(table.sheets)


def say_choices(data: "Dataset", label: str, to: TextIO | None = None) -> None:
    from optprec_core.reading.phrases import listed, quoted

    say(f"Label: {quoted(label)}. Positive class: {quoted(data.class_names[1])}.", to)
    say(f"Features: {listed(data.feature_names, _MOST_FEATURES_NAMED)}.", to)


def explained(error: Exception, prefix: str = "") -> str:
    """Put the reader's question in terms of this command's flags, with a prefix for the layout."""
    from optprec_core.reading import AmbiguousFileError

    if not isinstance(error, AmbiguousFileError):
        return _with_flags(str(error), prefix)
    flag = prefix * (error.argument in LAYOUT) + error.argument.replace("_", "-")
    flags: dict[object, str] = {True: f"--{flag}", False: f"--no-{flag}", "never": f"--no-{flag}"}
    cures = (
        f"{flags.get(value, f'--{flag} {value!r}')} ({words})"
        for words, value in error.choices.items()
    )
    return f"{error.question} Pass {' or '.join(cures)}."


def _with_flags(sentence: str, prefix: str = "") -> str:
    """Name the flag where the reader's advice ends with an argument."""
    sentence = re.sub(r"(?<=pass )text=(?=['\"].*\.$)", "--text ", sentence)
    return re.sub(
        r"(?<=pass )(\w+)=(True|False)\.$",
        lambda found: f"--{'no-' * (found[2] == 'False')}{prefix}{found[1].replace('_', '-')}.",
        sentence,
    )
