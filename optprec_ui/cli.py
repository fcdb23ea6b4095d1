"""The `optprec` command."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from optprec_core import __version__
from optprec_core.comparison.methods import MAX_ROWS, METHODS, N_FOLDS, TIE_RULES

from .notation import counted

if TYPE_CHECKING:
    from optprec_core.dataset import Dataset

_LAYOUT = ("sheet", "delimiter", "decimal", "header", "encoding")
_SELECTION = ("label", "positive", "features", "code_text", "fill_gaps")
_RUNNING = ("methods", "folds", "seed", "max_rows")
_MOST_FEATURES_NAMED = 40


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_printable(message)}\n")


def main(arguments: Sequence[str] | None = None) -> None:
    """Open the app, or run a subcommand. An error is one line on stderr and exit status 2."""
    parser = _parser()
    options = parser.parse_args(arguments)
    from optprec_core.program import SolverError

    try:
        options.run(options)
    except (ValueError, OSError, SolverError) as error:
        parser.error(_explained(error))


def _parser() -> _Parser:
    parser = _Parser(prog="optprec", description="Open OptPrec Explorer in a browser.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--serve",
        metavar="HOST",
        help="let other machines in, without a password, under this name or address of yours",
    )
    parser.add_argument(
        "--allow-host",
        metavar="HOST",
        type=_host,
        action="append",
        help="also answer under this name, for a proxy on this machine; opens no other interface",
    )
    parser.set_defaults(run=_launch)
    commands = parser.add_subparsers(title="commands")

    fit = commands.add_parser("fit", help="fit the cascade to a file and print its stages")
    fit.set_defaults(run=_fit)
    fit.add_argument("file", metavar="FILE")
    fit.add_argument("--json", action="store_true", help="print one JSON object")
    _add_reading_flags(fit)
    method = fit.add_argument_group("the method")
    method.add_argument("-C", type=float, default=1.0, help="the cost of slack (default: 1)")
    method.add_argument("--max-stages", metavar="M", type=int, default=25, help="default: 25")
    method.add_argument("--target-recall", metavar="R", type=float)
    method.add_argument("--no-anchor", action="store_true", help="run the paper's program")
    method.add_argument("--kernel", choices=("linear", "rbf"), default="linear")
    method.add_argument("--combine", choices=("cascade", "average"), default="cascade")

    compare = commands.add_parser("compare", help="cross-validate OptPrec and its peers")
    compare.set_defaults(run=_compare)
    _add_comparison_flags(compare)
    _add_reading_flags(compare)

    site = commands.add_parser("site", help="build a course site that needs no server")
    site.set_defaults(run=_site)
    site.add_argument("folder", metavar="FOLDER", type=Path, help="new, empty, or an earlier build")
    site.add_argument(
        "scenes",
        metavar="SCENE",
        type=Path,
        nargs="*",
        help="a saved scene, a challenge or a file of data, to get a page under its file's name",
    )
    return parser


def _host(text: str) -> str:
    if "/" in text or text.count(":") == 1 or not text.strip("*. "):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a host's name: give one such as optprec.example.org, with no scheme, "
            "port or path."
        )
    return text


def _add_reading_flags(command: argparse.ArgumentParser) -> None:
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
        help="put the column's median in a feature's gaps, instead of dropping their rows",
    )
    reading.add_argument("--sheet")
    reading.add_argument("--delimiter")
    reading.add_argument("--decimal", choices=".,")
    reading.add_argument("--header", action=argparse.BooleanOptionalAction)
    reading.add_argument("--encoding")


def _add_comparison_flags(command: argparse.ArgumentParser) -> None:
    data = command.add_mutually_exclusive_group()
    data.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="default: the paper's three sets, from the folder in OPTPREC_DATA or the cache",
    )
    data.add_argument("--download", action="store_true", help="fetch missing sets from UCI")
    data.add_argument("--recorded", action="store_true", help="print the recorded table at once")
    command.add_argument(
        "--ties",
        choices=TIE_RULES,
        default="distance",
        help="a cascade ranks by stage and distance (default), by stage alone, or by stage with "
        "the positives first among ties",
    )
    command.add_argument("--csv", metavar="PATH", type=Path, help="also write every fold's figure")
    run = command.add_argument_group("the run")
    run.add_argument(
        "--methods",
        metavar="M",
        nargs="+",
        choices=METHODS,
        help=f"default: all of {', '.join(METHODS)}",
    )
    run.add_argument("--folds", metavar="K", type=int, help=f"default: {N_FOLDS}")
    run.add_argument("--seed", metavar="S", type=int, help="draws the folds (default: 0)")
    run.add_argument(
        "--max-rows", metavar="N", type=int, help=f"sample larger data (default: {MAX_ROWS})"
    )


def _launch(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    from .app.shell import site_folder

    flags = [f"--server.port={options.port}"] if options.port else []
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.serve:
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={options.serve}"]
    if names := [*filter(None, [options.serve]), *(options.allow_host or [])]:
        flags += [f"--server.allowedHosts={host}" for host in (*names, "localhost", "127.0.0.1")]
    cli.main(["run", str(site_folder() / "app.py"), *flags], prog_name="optprec")


def _site(options: argparse.Namespace) -> None:
    from .publishing.build import build_site

    build_site(options.folder, options.scenes, _say)


def _read(options: argparse.Namespace) -> tuple["Dataset", str]:
    """Return the file's data, with notes in terms of flags, and the name of its label."""
    from optprec_core.reading import read_table, select_dataset
    from optprec_core.reading.labels import choose_label

    given = {name: value for name, value in vars(options).items() if value is not None}
    table = read_table(options.file, **{name: given[name] for name in _LAYOUT if name in given})
    data = select_dataset(table, **{name: given[name] for name in _SELECTION if name in given})
    if options.label is None:
        label = choose_label(table, [table.name_of(key) for key in options.features or ()])[0]
    else:
        label = table.name_of(options.label)
    return replace(data, notes=tuple(map(_with_flags, data.notes))), label


def _say_choices(data: "Dataset", label: str) -> None:
    from optprec_core.reading.phrases import listed, quoted

    _say(f"Label: {quoted(label)}. Positive class: {quoted(data.class_names[1])}.")
    _say(f"Features: {listed(data.feature_names, _MOST_FEATURES_NAMED)}.")


def _compare(options: argparse.Namespace) -> None:
    from .comparison.command import compare

    if options.file is None:
        _refuse(
            options, _SELECTION + _LAYOUT, "says how to read a file: name a FILE, or leave it out"
        )
    if options.recorded:
        _refuse(options, _RUNNING, "cannot change the recorded table: leave one of the two out")
    compare(options, None if options.file is None else _read(options)[0], _say)


def _refuse(options: argparse.Namespace, names: Sequence[str], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise ValueError(f"--{name.replace('_', '-')} {reason}.")


def _fit(options: argparse.Namespace) -> None:
    from optprec_core.explain.run import Settings, fit_run

    from .explorer.narration import narrate
    from .explorer.tables import stage_rows

    data, label = _read(options)
    settings = Settings(
        C=options.C,
        max_stages=options.max_stages,
        target_recall=options.target_recall,
        anchor=not options.no_anchor,
        kernel=options.kernel,
        combine=options.combine,
    )
    run = fit_run(data, settings=settings)
    rows, last = stage_rows(run), run.steps[-1]
    if options.json:
        report = {
            "rows": len(data),
            "positives": run.n_positives,
            "label": label,
            "positive_class": data.class_names[1],
            "features": data.feature_names,
            "notes": data.notes,
            "settings": vars(settings),
            "stop_reason": last.stage.stop_reason,
            "mean_precision": last.training.mean_precision,
            "stages": [
                {name.replace(" ", "_"): value for name, value in row.items() if name != "held out"}
                | {
                    "captured": data.row_ids[stage.captured].tolist(),
                    "weights": stage.weights.tolist(),
                    "threshold": stage.threshold,
                }
                for row, stage in zip(rows, run.stages, strict=True)
            ],
        }
        print(json.dumps(report))
        return
    _say_choices(data, label)
    program = "anchored" if settings.anchor else "paper's"
    _say(
        f"{counted(len(data), 'row')}, {counted(run.n_positives, 'positive')}, "
        f"{counted(len(data.feature_names), 'feature')}; the {program} program."
    )
    for note in data.notes:
        _say(note)
    names = (
        "stage",
        "captured",
        "recall",
        "mean precision",
        "guaranteed",
        "objective",
        "removed",
        "dual",
    )
    print()
    for cells in (names, *([_cell(row[name]) for name in names] for row in rows)):
        print(
            "  ".join(
                cell.rjust(max(len(name), 8)) for cell, name in zip(cells, names, strict=True)
            )
        )
    print()
    told = narrate(run, last.stage.index)
    _say(told.summary if last.stage.collapsed else told.beats[-1])


def _cell(value: Any) -> str:
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _explained(error: Exception) -> str:
    """Put the reader's question in terms of this command's flags."""
    from optprec_core.reading import AmbiguousFileError

    if not isinstance(error, AmbiguousFileError):
        return _with_flags(str(error))
    flags = {True: f"--{error.argument}", False: f"--no-{error.argument}"}
    cures = (
        f"{flags[value] if isinstance(value, bool) else f'--{error.argument} {value!r}'} ({words})"
        for words, value in error.choices.items()
    )
    return f"{error.question} Pass {' or '.join(cures)}."


def _with_flags(sentence: str) -> str:
    """Name the flag where the reader's advice ends with an argument."""
    return re.sub(
        r"(?<=pass )(\w+)=(True|False)\.$",
        lambda found: f"--{'no-' * (found[2] == 'False')}{found[1].replace('_', '-')}.",
        sentence,
    )


def _say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(_printable(text).encode(encoding, "replace").decode(encoding))


def _printable(text: str) -> str:
    """Keep a file's text from breaking the line or steering the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
